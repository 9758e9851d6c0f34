import { setImmediate as nextTurn } from 'node:timers/promises';
import { isOverdue, PARTS_PER_SLICE } from '../helpers/pace.ts';
import { redact } from '../helpers/redact.ts';
import { checkPart, isEmptyText } from '../messages/check-part.ts';
import { endedEarly } from '../messages/message.ts';
import { checkStream, providerFault } from '../messages/plugin-faults.ts';
import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { ContentPart, Part } from '../spec/parts.ts';
import { ignore, messageOf, stackOf } from '../spec/values.ts';
import type { Attempt } from './attempt.ts';
import { BurstReader } from './bursts.ts';
import { refuseCutPrompt } from './cut-prompt.ts';
import { planCall, providerRequest } from './plan.ts';
import { ProviderCalls } from './provider-calls.ts';

/** Turns what a provider threw into the client's error. The stack of an unexpected one goes only to the log. */
export function providerFailure({ target, log }: Attempt, error: unknown, cancelled: boolean): GatewayError {
  if (error instanceof GatewayError) return error;
  const { name } = target.provider;
  if (!cancelled) log.error(`The provider "${name}" failed: ${redact(stackOf(error))}`);
  return new GatewayError(502, `The provider "${name}" failed: ${redact(messageOf(error))}`, {
    cause: error,
  });
}

function outputOf(part: ContentPart): string {
  return part.type === 'block' ? '' : ((part.type === 'tool_call' ? part.arguments : part.text) ?? '');
}

/**
 * The innermost step of an attempt. Its parts are checked, begin with a `start`, and end with full usage.
 * `isStopped` says that a stop sequence has ended the answer, so that the rest is not waited for.
 */
export async function* callProvider(
  attempt: Attempt,
  edited: MessagesRequest,
  isStopped: () => boolean,
): AsyncGenerator<Part> {
  const { provider } = attempt.target;
  const request = await providerRequest(attempt, edited);
  const calls = new ProviderCalls(attempt, await planCall(attempt, request));
  const mute = request.max_tokens === 0 && provider.needsOutput === true;
  let parts: BurstReader | undefined;
  let count = 0;
  try {
    const stream = checkStream(provider.stream(request, calls.context), () =>
      providerFault(
        provider.name,
        'returned no stream of parts. Write it as async *stream(request, context)',
      ),
    );
    parts = new BurstReader(stream);
    // The prompt is counted while the upstream reads it.
    const first = parts.next();
    first.catch(ignore);
    await calls.prompt.estimate();
    yield { type: 'start', usage: calls.newMeter().soFar };

    for (let step = await first; !step.done; step = await parts.next()) {
      const part = step.value;
      const call = calls.current;
      checkPart(provider.name, part);
      if (++count % PARTS_PER_SLICE === 0 && isOverdue()) await nextTurn();
      if (part.type === 'start') {
        call.meter.report(part.usage);
        attempt.replyHeaders = part.headers ?? attempt.replyHeaders;
        yield { ...part, usage: call.meter.soFar };
      } else if (part.type === 'finish') {
        const usage = await calls.finish(part);
        if (!part.fields?.context_management) await refuseCutPrompt(attempt, call.meter);
        return yield { ...part, usage, ...(mute && { reason: 'max_tokens' }) };
      } else if (part.type !== 'text' || !isEmptyText(part)) {
        call.content(part.type === 'block' ? part.block : undefined);
        const content = parts.inBurst ? await parts.joined(part) : part;
        call.meter.add(outputOf(content));
        // A wrapper may hold parts back for a long time, so the watchdog hears of them here.
        attempt.heard();
        if (!mute) yield (attempt.chain.checked = content);
      }
      if (isStopped()) return yield { type: 'finish', reason: 'stop_sequence', usage: await calls.stop() };
    }
    throw endedEarly(`The provider "${provider.name}"`);
  } catch (error) {
    const failure = providerFailure(attempt, error, calls.context.signal.aborted);
    calls.fail(failure);
    throw failure;
  } finally {
    calls.cancel();
    parts?.close().catch(ignore);
  }
}
