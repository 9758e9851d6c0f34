import { type Exchange, GatewayError, type MessagesRequest, type Next, type Part } from '@turnout/core';
import { mergeUsage, promptTokens, recovering } from '@turnout/core/kit';
import { overflowOf } from '@turnout/core/overflow';
import { lowerCap, promptTooLong, type Room } from './remedy.ts';

const WINDOW_FULL = 'model_context_window_exceeded';

/** What the two calls of one attempt share. */
interface Recovery {
  exchange: Exchange;
  original: MessagesRequest;
  next: Next;
  room: Room;
  /** The output cap for a retry, once a refusal has left room for one. */
  lowered?: number;
}

/** Throws the client's error, or sets `lowered` so that the call is retried with a smaller `max_tokens`. */
function judge(recovery: Recovery, error: unknown, request: MessagesRequest, mayRetry: boolean): void {
  const { exchange, original, room } = recovery;
  const stated = error instanceof GatewayError ? overflowOf(error) : undefined;
  if (!stated) return;
  if (request === original) exchange.report({ type: 'overflow', tokens: stated.tokens, limit: stated.limit });
  // An error that gives the size of the prompt may leave out the cap, which is known here.
  const overflow = { ...stated, maxTokens: stated.maxTokens ?? (stated.tokens && request.max_tokens) };
  const cap = mayRetry ? lowerCap(overflow, room) : undefined;
  if (cap === undefined || cap >= (request.max_tokens ?? Infinity)) {
    throw promptTooLong(overflow, room, error);
  }
  exchange.log.debug(`The window of ${exchange.model} has room for ${cap} output tokens. Trying again.`);
  recovery.lowered = cap;
}

// Not declared inside `recover`: V8 would keep each such generator, and its prompt, until a full collection.
async function* call(recovery: Recovery, request: MessagesRequest): AsyncGenerator<Part> {
  const { original, next, room } = recovery;
  const isRetry = request !== original;
  let silent = true;
  recovery.lowered = undefined;
  try {
    for await (const part of next(request)) {
      if (part.type === 'start') room.estimate = promptTokens(mergeUsage(part.usage));
      else if (part.type !== 'finish') silent = false;
      // Some servers answer a prompt that fills the window with an empty success.
      else if (part.reason === WINDOW_FULL && silent) throw promptTooLong({}, room);
      const hitLowerCap = isRetry && part.type === 'finish' && part.reason === 'max_tokens';
      yield hitLowerCap ? { ...part, reason: WINDOW_FULL } : part;
    }
  } catch (error) {
    judge(recovery, error, request, silent && !isRetry);
    throw error;
  }
}

/** Turns an overflow into Anthropic's error, after one retry if only the output cap was too much. */
export function recover(
  exchange: Exchange,
  minOutputTokens: number | undefined,
  original: MessagesRequest,
  next: Next,
): AsyncIterable<Part> {
  const recovery: Recovery = { exchange, original, next, room: { minOutputTokens } };
  const retry = (): AsyncIterable<Part> => call(recovery, { ...original, max_tokens: recovery.lowered });
  return recovering(
    () => call(recovery, original),
    () => (recovery.lowered === undefined ? undefined : retry),
  );
}
