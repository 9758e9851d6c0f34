import { GatewayError } from '@turnout/core';

/** Anthropic's wording, which `windowGuard` and `overflowRewriter` give to every other upstream. */
const TOO_LONG = /prompt is too long(?:: \d{1,12} tokens > (\d{1,12}) maximum)?/;

/** Whether an error says that the prompt was too large, and the window if it names one. */
export function overflowOf(error: unknown): { window?: number } | undefined {
  if (!(error instanceof GatewayError) || error.retryable) return undefined;
  const match = TOO_LONG.exec(error.message);
  if (match?.[1]) return { window: Number(match[1]) };
  return match || error.code === 'context_length_exceeded' ? {} : undefined;
}
