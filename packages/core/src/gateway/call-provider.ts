import { GatewayError } from '../errors.ts';
import { asSent } from '../history/blocks.ts';
import { endedEarly } from '../reply/message.ts';
import type { MessagesRequest } from '../types/messages.ts';
import type { Part } from '../types/parts.ts';
import { redact } from '../upstream/redact.ts';
import { messageOf, stackOf } from '../values.ts';
import type { Attempt } from './attempt.ts';
import { checkPart } from './check-part.ts';
import { Meter } from './meter.ts';
import { checkStream, ignore, providerFault } from './plugin-faults.ts';
import { stopAt } from './stop-sequences.ts';

/** The stack of an unexpected error goes to the log alone. */
export function providerFailure({ route, log, signal }: Attempt, error: unknown): GatewayError {
  if (error instanceof GatewayError) return error;
  const { name } = route.provider;
  if (!signal.aborted) log.error(`The provider "${name}" failed: ${redact(stackOf(error))}`);
  return new GatewayError(502, `The provider "${name}" failed: ${redact(messageOf(error))}`, {
    cause: error,
  });
}

function open(attempt: Attempt, request: MessagesRequest, signal: AbortSignal): AsyncIterator<Part> {
  const { provider } = attempt.route;
  const parts = checkStream(provider.stream(request, attempt.providerContext(signal)), () =>
    providerFault(provider.name, 'returned no stream of parts. Write it as async *stream(request, context)'),
  );
  return (request.stop_sequences?.length ? stopAt(request.stop_sequences, parts) : parts)[
    Symbol.asyncIterator
  ]();
}

/** The innermost step of a call. Its parts are checked, begin with a `start`, and end with full usage. */
export async function* callProvider(attempt: Attempt, edited: MessagesRequest): AsyncGenerator<Part> {
  const { name } = attempt.route.provider;
  const request = attempt.providerRequest(edited);
  const meter = new Meter(attempt.count, attempt.log);
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  let parts: AsyncIterator<Part> | undefined;
  let upstreamDone = false;
  let silent = true;

  attempt.signal.throwIfAborted();
  attempt.signal.addEventListener('abort', abort);
  attempt.emit({ type: 'call', request, model: attempt.model, facts: attempt.facts });
  try {
    parts = open(attempt, request, controller.signal);
    // The prompt is counted while the upstream reads it.
    const first = parts.next();
    first.catch(ignore);
    await meter.estimate(asSent(request, attempt.facts));
    yield { type: 'start', usage: meter.usage };

    for (let step = await first; !step.done; step = await parts.next()) {
      const part = step.value;
      checkPart(name, part);
      if (part.type === 'start') {
        meter.report(part.usage);
        yield { ...part, usage: meter.usage };
      } else if (part.type === 'finish') {
        upstreamDone = part.reason !== 'stop_sequence';
        const usage = await meter.total(part.usage);
        attempt.emit({ type: 'usage', usage, ...(meter.estimated && { estimated: true }) });
        return yield { ...part, usage };
      } else if (part.type !== 'text' || part.text !== '' || part.citations || part.deltas || part.fields) {
        if (silent) attempt.emit({ type: 'first_token' });
        silent = false;
        meter.add(part);
        yield part;
      }
    }
    throw endedEarly(`The provider "${name}"`);
  } catch (error) {
    throw providerFailure(attempt, error);
  } finally {
    attempt.signal.removeEventListener('abort', abort);
    // An upstream that has finished keeps its connection for the next call.
    if (!upstreamDone) abort();
    parts?.return?.().catch(ignore);
  }
}
