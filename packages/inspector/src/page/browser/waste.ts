import type { Spending, TurnUsage, Wasted } from '../../types.ts';
import { priced, short } from './format.ts';

/** Waste is always worth a look from the large share of what was spent, and never below the small one. */
const [LARGE_SHARE, SMALL_SHARE] = [0.25, 0.05];
/** In the currency of the prices. */
const MUCH_MONEY = 1;

export const totalTokens = ({ input, cacheRead, cacheWrite, output }: TurnUsage): number =>
  input + cacheRead + cacheWrite + output;

export const amountOf = (waste: Wasted, currency: string): string =>
  waste.cost > 0 ? priced(waste, waste.count, currency) : `${short(waste.tokens)} tokens`;

/** How bad some waste is. The advice and the card both ask here, so that they cannot disagree. */
export function weigh(spending: Spending): { share: number; of: string; tone?: 'warn' | 'bad' } {
  const { wasted, cost } = spending;
  const byMoney = wasted.cost > 0 || (cost > 0 && wasted.unpriced === 0);
  const share = byMoney ? wasted.cost / cost : wasted.tokens / (totalTokens(spending) || 1);
  const of = byMoney ? 'what was spent' : 'all tokens';
  const amount = Math.min(wasted.cost / MUCH_MONEY, 1);
  if (share >= LARGE_SHARE) return { share, of, tone: amount === 1 ? 'bad' : 'warn' };
  // The more money it is, the smaller the share that counts.
  return { share, of, tone: share * amount >= SMALL_SHARE ? 'warn' : undefined };
}
