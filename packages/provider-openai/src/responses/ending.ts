import { GatewayError, type StopReason, type Usage, upstreamError } from '@turnout/core';
import { chargesOf, lenient, splitUsage, type Wire } from '@turnout/core/kit';

/** Why a response ended, from its last event. A response that failed or never finished is thrown. */
export function stopReasonOf(type: unknown, response: Wire): StopReason {
  const status = type === 'response.incomplete' ? 'incomplete' : (response.status ?? 'completed');
  if (response.error) throw upstreamError(response.error);
  if (status === 'completed') return 'end_turn';
  if (status !== 'incomplete') throw upstreamError({ message: 'The upstream did not finish its answer.' });
  return lenient.record(response.incomplete_details).reason === 'content_filter' ? 'refusal' : 'max_tokens';
}

export function noAnswer(): GatewayError {
  return new GatewayError(502, 'The upstream ended its stream with no answer. Try again.', {
    code: 'empty_reply',
  });
}

export function usageOf(response: Wire): Partial<Usage> {
  const usage = lenient.record(response.usage);
  const cache = lenient.record(usage.input_tokens_details);
  const tokens = splitUsage({
    prompt: usage.input_tokens,
    cacheRead: cache.cached_tokens,
    cacheWrite: cache.cache_write_tokens,
    output: usage.output_tokens,
    reasoning: lenient.record(usage.output_tokens_details).reasoning_tokens,
  });
  return { ...tokens, ...chargesOf(usage, response.service_tier) };
}
