import type { Usage } from '../spec/messages.ts';

function tokens(value: unknown): number {
  return typeof value === 'number' && Number.isFinite(value) && value > 0 ? Math.round(value) : 0;
}

/** Merges usage reports. A later figure replaces an earlier one, and all four counts in the result are numbers. */
export function mergeUsage(...layers: (Partial<Usage> | undefined)[]): Usage {
  const usage: Record<string, unknown> = {};
  for (const layer of layers) for (const key in layer) usage[key] = layer[key] ?? usage[key];
  return {
    ...usage,
    input_tokens: tokens(usage.input_tokens),
    cache_creation_input_tokens: tokens(usage.cache_creation_input_tokens),
    cache_read_input_tokens: tokens(usage.cache_read_input_tokens),
    output_tokens: tokens(usage.output_tokens),
  };
}

export function promptTokens(usage: Usage): number {
  return usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
}

/** Claude Code ignores a zero that follows an estimate, and would count a wholly cached prompt twice. */
export function withoutLateZero(usage: Usage): Usage {
  if (usage.input_tokens > 0 || promptTokens(usage) === 0) return usage;
  const lender =
    usage.cache_read_input_tokens > 0 ? 'cache_read_input_tokens' : 'cache_creation_input_tokens';
  return { ...usage, input_tokens: 1, [lender]: usage[lender] - 1 };
}
