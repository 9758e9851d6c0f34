import { type Exchange, GatewayError, type MessagesRequest, type Next, type Part } from '@turnout/core';
import { mergeUsage, promptTokens } from '@turnout/core/internal';
import { overflowOf } from './recognise.ts';
import { lowerCap, promptTooLong, type Room } from './remedy.ts';

const WINDOW_FULL = 'model_context_window_exceeded';

/** Turns an overflow into Anthropic's error, after one retry if only the output cap was too much. */
export async function* recover(
  exchange: Exchange,
  minOutputTokens: number | undefined,
  original: MessagesRequest,
  next: Next,
): AsyncGenerator<Part> {
  const room: Room = { minOutputTokens };
  let request = original;
  let begun = false;
  for (;;) {
    const isRetry = request !== original;
    try {
      for await (const part of next(request)) {
        if (part.type === 'start') room.estimate = promptTokens(mergeUsage(part.usage));
        else if (part.type !== 'finish') begun = true;
        // Some servers answer a prompt that fills the window with an empty success.
        else if (part.reason === WINDOW_FULL && !begun) throw promptTooLong({}, room);
        const hitLowerCap = isRetry && part.type === 'finish' && part.reason === 'max_tokens';
        yield hitLowerCap ? { ...part, reason: WINDOW_FULL } : part;
      }
      return;
    } catch (error) {
      const stated = error instanceof GatewayError ? overflowOf(error) : undefined;
      if (!stated) throw error;
      if (!isRetry) exchange.report({ type: 'overflow', tokens: stated.tokens, limit: stated.limit });
      // An error that gives the size of the prompt may leave out the cap, which is known here.
      const overflow = { ...stated, maxTokens: stated.maxTokens ?? (stated.tokens && request.max_tokens) };
      const cap = isRetry || begun ? undefined : lowerCap(overflow, room);
      if (cap === undefined || cap >= (request.max_tokens ?? Infinity))
        throw promptTooLong(overflow, room, error);
      exchange.log.debug(`The window of ${exchange.model} has room for ${cap} output tokens. Trying again.`);
      request = { ...request, max_tokens: cap };
    }
  }
}
