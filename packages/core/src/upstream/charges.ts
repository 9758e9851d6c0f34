import { recordOf, type Wire } from '../helpers/lenient.ts';
import type { Usage } from '../spec/messages.ts';
import { defined } from '../spec/values.ts';

const amountOf = (value: unknown): number | undefined =>
  typeof value === 'number' && value >= 0 ? value : undefined;

/** With the customer's own key, OpenRouter's `cost` is only its fee, and the model's maker charges the rest. */
function costOf(usage: Wire): number | undefined {
  const cost = amountOf(usage.cost);
  const byMaker = usage.is_byok ? amountOf(recordOf(usage.cost_details).upstream_inference_cost) : 0;
  return cost === undefined ? undefined : cost + (byMaker ?? 0);
}

/**
 * What sets the price of a call beside its tokens: the tier that served it, and the `cost` in dollars that some hosts
 * put in their `usage`.
 *
 * @example const usage = { ...splitUsage(figures), ...chargesOf(chunk.usage, chunk.service_tier) };
 */
export function chargesOf(usage: Wire, tier: unknown): Partial<Usage> {
  const isSpecial = typeof tier === 'string' && !['', 'auto', 'default'].includes(tier);
  return defined({ service_tier: isSpecial ? tier : undefined, cost: costOf(usage) });
}
