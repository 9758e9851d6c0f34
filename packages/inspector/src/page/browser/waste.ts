import type { Spending, TurnUsage, Wasted } from '../../types.ts';
import { priced, short } from './format.ts';

/** From these shares of what was spent, waste is worth a look: always, and when it is much money. */
const [LARGE_SHARE, SOME_SHARE] = [0.25, 0.1];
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
  const isMuch = wasted.cost >= MUCH_MONEY;
  if (share >= LARGE_SHARE) return { share, of, tone: isMuch ? 'bad' : 'warn' };
  return { share, of, tone: isMuch && share >= SOME_SHARE ? 'warn' : undefined };
}
