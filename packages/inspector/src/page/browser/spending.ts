import type { LedgerRow } from '../../report/types.ts';
import type { Spending, Spent } from '../../types.ts';
import { cureOf, whatChanged } from './causes.ts';
import { bar, row, show, showTile, small } from './dom.ts';
import { capital, money, percent, plural, priced, short } from './format.ts';
import { amountOf, totalTokens, weigh } from './waste.ts';

/** Fills a table with the parts of a total, each with its share of the money. */
export function showShares(id: string, parts: readonly LedgerRow[], total: Spent, currency: string): void {
  const rows = parts.map((sum) =>
    row(
      [sum.model ?? sum.caller ?? sum.day ?? ''],
      bar(sum.cost / total.cost),
      small(`${short(totalTokens(sum))} tokens`),
      priced(sum, sum.calls, currency),
    ),
  );
  show(id, ...rows);
}

/** Fills the card `PREFIX-cost`: the total, and each model's part of it. */
export function showSpent(
  prefix: string,
  total: Spent,
  byModel: readonly LedgerRow[],
  currency: string,
): void {
  const { calls, estimated, unpriced } = total;
  const notes = [
    calls > 0 ? `for ${plural(calls, 'call')}.` : 'No call has been charged.',
    estimated > 0 && `${money(estimated, currency)} of it is estimated.`,
    unpriced > 0 && `${plural(unpriced, 'call')} had no price: state one under "prices".`,
  ];
  showTile(`${prefix}cost`, priced(total, calls, currency), notes.filter(Boolean).join(' '));
  showShares(`${prefix}models`, byModel, total, currency);
}

/** Fills the card `PREFIX-waste`: the total, and each cause's part of it. */
export function showWasted(prefix: string, spending: Spending, currency: string, withCures = false): void {
  const { wasted, wastedByCause } = spending;
  const { share, of, tone } = weigh(spending);
  if (wasted.count === 0) showTile(`${prefix}waste`, 'Nothing', 'No cache miss or unfinished call was seen');
  else showTile(`${prefix}waste`, amountOf(wasted, currency), `${percent(share)} of ${of}`, tone);
  const rows = wastedByCause.map(({ causes, ...sum }) => {
    const cures = withCures ? causes.slice(0, 1).map((cause) => small(cureOf(cause))) : [];
    const times = small(sum.count === 1 ? 'once' : `${sum.count} times`);
    return row([capital(whatChanged(causes)), ...cures], times, amountOf(sum, currency));
  });
  show(`${prefix}causes`, ...rows);
}
