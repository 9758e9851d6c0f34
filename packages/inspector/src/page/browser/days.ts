import type { BudgetReport, LedgerReport } from '../../report/types.ts';
import { bar, byId, h, row, show, small } from './dom.ts';
import { moment, money, percent, priced } from './format.ts';
import { showShares } from './spending.ts';

const NEARLY_SPENT = 0.8;
const MOST_BARS = 92;

const dateOf = (day = ''): string =>
  new Date(day).toLocaleDateString(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });

function budgetRow(budget: BudgetReport, currency: string): HTMLElement {
  const { caller, limit, per, spent, renewsAt } = budget;
  const share = limit > 0 ? spent / limit : 1;
  const tone = share >= 1 ? 'bad' : share >= NEARLY_SPENT ? 'warn' : '';
  const terms = `${money(spent, currency)} of ${money(limit, currency)} a ${per}. Renews ${moment(Date.parse(renewsAt))}.`;
  return row(
    [caller, small(terms)],
    bar(share, tone),
    h('span', { class: tone }, share >= 1 ? 'Used up' : percent(share)),
  );
}

export function showDays({ days, budgets, currency, total }: LedgerReport): void {
  const charted = days.slice(-MOST_BARS);
  const peak = Math.max(0, ...charted.map(({ cost }) => cost));
  const columns = charted.map((day) => {
    const title = `${dateOf(day.day)}: ${priced(day, day.calls, currency)}`;
    return h(
      'div',
      { title },
      h('span', { class: 'bar', style: `height: ${(day.cost / peak) * 100 || 0}%` }),
    );
  });
  show('days', ...columns);
  show('days-axis', ...[charted[0], charted.at(-1)].map((day) => h('span', {}, dateOf(day?.day))));
  show('days-note', `the tallest bar is ${money(peak, currency)}`);
  showShares('day-rows', days.filter(({ calls }) => calls > 0).reverse(), total, currency);
  byId('days-card').hidden = total.calls === 0 || days.length < 2;
  show('budgets', ...budgets.map((one) => budgetRow(one, currency)));
  byId('budgets-card').hidden = budgets.length === 0;
}
