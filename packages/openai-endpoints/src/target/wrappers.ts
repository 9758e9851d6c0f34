import { GatewayError, type MessagesRequest, type TextPart, type Wrapper } from '@turnout/core';
import { stopAt } from '@turnout/core/internal';
import { isThinking, recovering, withoutBlocks } from '@turnout/core/kit';

const FENCED = /^\s*```\w*\r?\n(.*?)\n```/s;

/** Makes a call that the host refuses once more, as `simpler` changes it for that refusal. */
export function retrying(
  simpler: (request: MessagesRequest, refused: GatewayError) => MessagesRequest | undefined,
): Wrapper {
  return (request, next) => {
    let mayRetry = true;
    return recovering(
      () => next(request),
      (error) => {
        const isRefusal = error instanceof GatewayError && [400, 403, 422].includes(error.status);
        const changed = mayRetry && isRefusal && !error.promptFault ? simpler(request, error) : undefined;
        mayRetry = false;
        return changed && (() => next(changed));
      },
    );
  };
}

/** Claude refuses thinking whose prompt has changed since. Its own clients then drop it, and OpenAI's cannot. */
export const withoutRefusedThinking = retrying((request, { message }) => {
  const messages = withoutBlocks(request.messages, isThinking);
  if (messages === request.messages || !message.includes('thinking')) return undefined;
  return { ...request, messages, ...(request.thinking?.type === 'enabled' && { thinking: undefined }) };
});

export const isBlank = (text: string): boolean => text.trim() === '';

/** Claude refuses a stop sequence of white space, such as a newline, so the answer is cut there in the gateway. */
export const stoppingAtBlanks: Wrapper = (request, next) => {
  const all = request.stop_sequences ?? [];
  const others = all.filter((sequence) => !isBlank(sequence));
  const parts = next({ ...request, stop_sequences: others.length > 0 ? others : undefined });
  return stopAt(all.filter(isBlank), parts, () => {});
};

/** A model that is only told to answer in JSON may put it in a code fence. Text that begins so is held, and unwrapped. */
export const withoutFence: Wrapper = async function* (request, next) {
  let held: TextPart | undefined;
  let hasBegun = false;
  for await (const part of next(request)) {
    if (part.type === 'text' && (held || (!hasBegun && part.text.trimStart().startsWith('`')))) {
      held = { ...(held ?? part), text: (held?.text ?? '') + part.text };
      continue;
    }
    if (held) yield { ...held, text: FENCED.exec(held.text)?.[1] ?? held.text };
    held = undefined;
    hasBegun = part.type === 'text' && (hasBegun || !isBlank(part.text));
    yield part;
  }
};
