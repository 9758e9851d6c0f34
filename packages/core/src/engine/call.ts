import { setImmediate as nextTurn } from 'node:timers/promises';
import { asSent } from '../history/blocks.ts';
import { isOverdue, PARTS_PER_SLICE } from '../helpers/pace.ts';
import { redact } from '../helpers/redact.ts';
import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { ContentPart, FinishPart, Part } from '../spec/parts.ts';
import type { ProviderContext } from '../spec/provider.ts';
import { ignore, messageOf, stackOf } from '../spec/values.ts';
import { refuseUnserved } from '../messages/check.ts';
import { checkPart } from '../messages/check-part.ts';
import { endedEarly } from '../messages/message.ts';
import { checkStream, providerFault } from '../messages/plugin-faults.ts';
import { stopAt } from '../messages/stop-sequences.ts';
import { PartReader } from './bursts.ts';
import { Meter } from './meter.ts';
import type { OpenExchange, Way } from './routes.ts';
import { ANSWERED } from './turn.ts';

/** What a call needs of its attempt. */
export interface CallSite extends OpenExchange {
  readonly way: Way;
  /** For each call that is under way, the function that cancels it. */
  readonly openCalls: Set<() => void>;
  replyHeaders: Record<string, string> | undefined;
  readonly closed: boolean;
  heard(): void;
  providerRequest(request: MessagesRequest): MessagesRequest;
  providerContext(signal: AbortSignal, heard?: ProviderContext['heard']): ProviderContext;
}

/** Turns what a provider threw into the client's error. The stack of an unexpected one goes only to the log. */
export function providerFailure({ route, log }: CallSite, error: unknown, cancelled = false): GatewayError {
  if (error instanceof GatewayError) return error;
  const { name } = route.provider;
  if (!cancelled) log.error(`The provider "${name}" failed: ${redact(stackOf(error))}`);
  return new GatewayError(502, `The provider "${name}" failed: ${redact(messageOf(error))}`, {
    cause: error,
  });
}

function open(site: CallSite, request: MessagesRequest, context: ProviderContext): PartReader {
  const { provider } = site.route;
  const parts = checkStream(provider.stream(request, context), () =>
    providerFault(provider.name, 'returned no stream of parts. Write it as async *stream(request, context)'),
  );
  const stopped = request.stop_sequences?.length ? stopAt(request.stop_sequences, parts) : parts;
  return new PartReader(stopped[Symbol.asyncIterator]());
}

function isEmpty(part: ContentPart): boolean {
  return part.type === 'text' && part.text === '' && !part.citations && !part.deltas && !part.fields;
}

/** Some servers drop the start of a prompt that does not fit, and answer as if nothing had happened. */
function warnOfCut({ shortfall }: Meter, { fields }: FinishPart, { log, model }: CallSite): void {
  if (!shortfall || fields?.context_management) return;
  log.warn(
    `The host of ${JSON.stringify(model)} reports ${shortfall.reported} prompt tokens, of about ` +
      `${shortfall.counted} that were sent. It may have cut the prompt. Raise the server's context length ` +
      "(Ollama's num_ctx or OLLAMA_CONTEXT_LENGTH), or state the route's contextWindow.",
  );
}

/** The innermost step of an attempt. Its parts are checked, begin with a `start`, and end with full usage. */
export async function* callProvider(site: CallSite, edited: MessagesRequest): AsyncGenerator<Part> {
  const { turn, way, model, facts } = site;
  if (turn.stopped || site.closed) throw turn.stopped ?? ANSWERED;
  const { name } = site.route.provider;
  const request = site.providerRequest(edited);
  refuseUnserved(request, facts);
  const bill = turn.openCall(
    { target: way.name, provider: name, model, host: way.host },
    request,
    facts,
    site.side,
  );
  const meter = new Meter(site.count, site.log);
  const controller = new AbortController();
  const mute = request.max_tokens === 0 && site.route.provider.needsOutput === true;
  let parts: PartReader | undefined;
  let accepted = false;
  let count = 0;

  const heard = (upstreamRequestId?: string): void => {
    accepted = true;
    bill.upstreamRequestId = upstreamRequestId ?? bill.upstreamRequestId;
    site.heard();
  };
  // The upstream has the prompt, so a call that is given up may still be charged.
  const cancel = (): void => {
    if (!site.openCalls.delete(cancel)) return;
    controller.abort();
    void meter
      .total(undefined)
      .then((usage) => bill.settle(usage, { estimated: meter.estimated, partial: true }));
  };
  site.openCalls.add(cancel);

  try {
    parts = open(site, request, site.providerContext(controller.signal, heard));
    // The prompt is counted while the upstream reads it.
    const first = parts.next();
    first.catch(ignore);
    await meter.estimate(asSent(request, facts));
    yield { type: 'start', usage: meter.usage };

    for (let step = await first; !step.done; step = await parts.next()) {
      const part = step.value;
      checkPart(name, part);
      if (++count % PARTS_PER_SLICE === 0 && isOverdue()) await nextTurn();
      if (part.type === 'start') {
        meter.report(part.usage);
        site.replyHeaders = part.headers ?? site.replyHeaders;
        yield { ...part, usage: meter.usage };
      } else if (part.type === 'finish') {
        site.openCalls.delete(cancel);
        // After a stop sequence the upstream is still writing. Otherwise its connection is kept for the next call.
        if (part.reason === 'stop_sequence') controller.abort();
        const usage = await meter.total(part.usage);
        bill.settle(usage, { estimated: meter.estimated });
        warnOfCut(meter, part, site);
        return yield { ...part, usage, ...(mute && { reason: 'max_tokens' }) };
      } else if (!isEmpty(part)) {
        accepted = true;
        bill.content();
        const content = parts.inBurst ? await parts.joined(part) : part;
        meter.add(content);
        // A wrapper may hold parts back for a long time, so the watchdog hears of them here.
        site.heard();
        if (!mute) yield content;
      }
    }
    throw endedEarly(`The provider "${name}"`);
  } catch (error) {
    const failure = providerFailure(site, error, controller.signal.aborted);
    // An upstream that says no before it has worked charges nothing. One that breaks off, or goes silent, may.
    const brokeOff =
      failure.body === undefined && (failure.status === 504 || (accepted && failure.status >= 500));
    if (!meter.hasFigures && !brokeOff && !controller.signal.aborted) bill.settle();
    throw failure;
  } finally {
    cancel();
    parts?.close().catch(ignore);
  }
}
