import type { BudgetReport, LedgerReport } from '../../report/types.ts';
import { bar, byId, chip, flagged, h, row, show, small } from './dom.ts';
import { moment, money, percent, priced, usedShare } from './format.ts';
import { showShares } from './spending.ts';

const NEARLY_SPENT = 0.8;
const MOST_BARS = 92;

const dateOf = (day = ''): string =>
  new Date(day).toLocaleDateString(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });

function termsOf({ limit, per, spent, estimated = 0, renewsAt }: BudgetReport, currency: string): string {
  const amount = priced({ cost: spent, estimated, unpriced: 0 }, 0, currency);
  return `${amount} of ${money(limit, currency)} a ${per}. Renews ${moment(Date.parse(renewsAt))}.`;
}

/** A spent budget stops its caller's turns, so it needs attention. */
export function budgetTroubles({ budgets, currency }: LedgerReport): HTMLElement[] {
  return budgets
    .filter((budget) => usedShare(budget) >= 1)
    .map((budget) =>
      flagged(
        chip('warn', 'Budget'),
        'The budget of ',
        h('strong', {}, budget.caller),
        ' is used up.',
        small(termsOf(budget, currency)),
      ),
    );
}

function budgetRow(budget: BudgetReport, currency: string): HTMLElement {
  const share = usedShare(budget);
  const tone = share >= 1 ? 'bad' : share >= NEARLY_SPENT ? 'warn' : '';
  return row(
    [budget.caller, small(termsOf(budget, currency))],
    bar(share, tone),
    h('span', { class: tone }, share >= 1 ? 'Used up' : percent(share)),
  );
}

export function showDays({ days, budgets, currency, total }: LedgerReport): void {
  const charted = days.slice(-MOST_BARS);
  const [tallest = total] = charted.toSorted((a, b) => b.cost - a.cost);
  const columns = charted.map((day) => {
    const title = `${dateOf(day.day)}: ${priced(day, day.calls, currency)}`;
    return h(
      'div',
      { title },
      h('span', { class: 'bar', style: `height: ${(day.cost / tallest.cost) * 100 || 0}%` }),
    );
  });
  show('days', ...columns);
  show('days-axis', ...[charted[0], charted.at(-1)].map((day) => h('span', {}, dateOf(day?.day))));
  show('days-note', `the tallest bar is ${priced(tallest, tallest.calls, currency)}`);
  showShares('day-rows', days.filter(({ calls }) => calls > 0).reverse(), total, currency);
  byId('days-card').hidden = total.calls === 0 || days.length < 2;
  show('budgets', ...budgets.map((one) => budgetRow(one, currency)));
  byId('budgets-card').hidden = budgets.length === 0;
}
