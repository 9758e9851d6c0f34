import type { ContentBlock, StopReason, Usage } from '@turnout/core';
import { lenient, promptTokens, type Wire } from '@turnout/core/kit';

export const nowInSeconds = (): number => Math.floor(Date.now() / 1000);

/** Why an answer is not whole, in the words of Chat. Nothing for one that is. */
export function cutShortBy(reason: StopReason | null): 'length' | 'content_filter' | undefined {
  if (reason === 'refusal') return 'content_filter';
  return reason === 'end_turn' || reason === 'tool_use' || reason === 'stop_sequence' ? undefined : 'length';
}

/** Usage under an endpoint's names for its two sides. OpenAI's input includes the cache, and Anthropic's does not. */
export function usageAs(input: string, output: string, usage: Usage): Wire {
  const prompt = promptTokens(usage);
  return {
    [`${input}_tokens`]: prompt,
    [`${input}_tokens_details`]: {
      cached_tokens: usage.cache_read_input_tokens,
      cache_write_tokens: usage.cache_creation_input_tokens,
    },
    [`${output}_tokens`]: usage.output_tokens,
    [`${output}_tokens_details`]: {
      reasoning_tokens: lenient.record(usage.output_tokens_details).thinking_tokens ?? 0,
    },
    total_tokens: prompt + usage.output_tokens,
  };
}

/** The text of a call to a custom tool. A model that ignores the wrapping gets what it wrote passed on. */
export function customInput(json: string): string {
  const { input } = lenient.record(lenient.json(json));
  return typeof input === 'string' ? input : json;
}

/** The web pages that a text block cites. The block lies between `start` and `end` in its message's text. */
export function citedPages({ citations }: ContentBlock, start: number, end: number): Wire[] {
  return lenient
    .records(citations)
    .filter(({ url }) => typeof url === 'string')
    .map(({ url, title }) => ({ url, title: lenient.string(title), start_index: start, end_index: end }));
}
