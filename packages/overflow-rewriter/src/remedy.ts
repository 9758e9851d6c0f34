import { GatewayError, type Overflow } from '@turnout/core/overflow';

/** Some servers refuse a request that fills the window exactly. */
const MARGIN = 16;
const USEFUL_TOKENS = 1024;
const USEFUL_SHARE = 1 / 8;
const ESTIMATE_ERROR = 1.1;

export interface Room {
  /** The operator's choice of the least cap that is worth a retry. */
  minOutputTokens?: number;
  /** Our own count of the prompt, for when the upstream gives none. */
  estimate?: number;
}

function leastUseful({ maxTokens = Infinity }: Overflow, { minOutputTokens }: Room): number {
  return minOutputTokens ?? Math.min(USEFUL_TOKENS, Math.ceil(maxTokens * USEFUL_SHARE));
}

/** A `max_tokens` with which the prompt fits, or nothing when no useful room is left. */
export function lowerCap(overflow: Overflow, room: Room): number | undefined {
  const { tokens, limit, maxTokens, atLeast } = overflow;
  if (!limit || !maxTokens) return undefined;
  let cap = limit - MARGIN - (tokens ?? 0);
  if (tokens === undefined || atLeast) {
    // There is only one retry, so a guess errs on the low side.
    cap = Math.floor(
      Math.min(cap, Math.min(maxTokens, limit) / 2, limit - (room.estimate ?? 0) * ESTIMATE_ERROR),
    );
  }
  return cap >= leastUseful(overflow, room) && cap < maxTokens ? cap : undefined;
}

function refusal(message: string, cause: unknown): GatewayError {
  return new GatewayError(400, message, { code: 'context_length_exceeded', cause });
}

/** The error on which clients compact. */
export function promptTooLong(overflow: Overflow, room: Room, cause?: unknown): GatewayError {
  const { tokens = 0, limit = 0 } = overflow;
  // For a prompt that fits but leaves no room, the maximum is the largest prompt that would leave some.
  const maximum = tokens > limit ? limit : limit - MARGIN - leastUseful(overflow, room);
  return GatewayError.promptTooLong(maximum > 0 && tokens > maximum ? { tokens, limit: maximum } : {}, cause);
}

/** The error for a client that has to act by itself: by lowering `max_tokens` if that will do. */
export function errorFor(overflow: Overflow, room: Room, cause: unknown): GatewayError {
  if (lowerCap(overflow, room) === undefined) return promptTooLong(overflow, room, cause);
  const { tokens, maxTokens, limit } = overflow;
  const figures = tokens === undefined ? '' : `: ${tokens} + ${maxTokens} > ${limit}`;
  return refusal(
    `input length and \`max_tokens\` exceed context limit${figures}, decrease input length or \`max_tokens\` and try again`,
    cause,
  );
}
