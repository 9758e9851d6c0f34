import type { Caller } from '@turnout/core';
import type { SpendingQuery, SpendingSource } from '../options.ts';
import { usedShare } from '../page/browser/format.ts';
import { addTo, dearestFirst, noSpent } from '../spending.ts';
import type { BudgetReport, LedgerReport, LedgerRow } from './types.ts';

const DAY_MS = 24 * 60 * 60_000;
const MOST_ROWS = 100;

export const PERIODS = ['31', 'today', 'week', 'month', 'last-month', 'all'];

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** The first and last day of one of the page's periods, in UTC. The default is 31 days, a monthly budget's longest. */
export function periodOf(name: string | null, now: number): { from?: string; to: string } {
  const date = new Date(now);
  const monthStart = (back: number): number => Date.UTC(date.getUTCFullYear(), date.getUTCMonth() - back);
  if (name === 'all') return { to: dayOf(now) };
  if (name === 'last-month') return { from: dayOf(monthStart(1)), to: dayOf(monthStart(0) - 1) };
  if (name === 'month') return { from: dayOf(monthStart(0)), to: dayOf(now) };
  const days = name === 'today' ? 1 : name === 'week' ? 7 : 31;
  return { from: dayOf(now - (days - 1) * DAY_MS), to: dayOf(now) };
}

function firstDayOf({ per, renewsAt }: BudgetReport): string | undefined {
  return periodOf(per === 'day' ? 'today' : per, Date.parse(renewsAt) - 1).from;
}

function everyDay(rows: readonly LedgerRow[], from: string, to: string): LedgerRow[] {
  return Array.from({ length: (Date.parse(to) - Date.parse(from)) / DAY_MS + 1 }, (_, at) => {
    const day = dayOf(Date.parse(from) + at * DAY_MS);
    return rows.find((row) => row.day === day) ?? { day, ...noSpent() };
  });
}

/** The budgets, the fullest first, each with the part of its spending that is an estimate. */
async function budgetReports(
  ledger: SpendingSource,
  budgets: readonly BudgetReport[],
): Promise<BudgetReport[]> {
  const reports: BudgetReport[] = [];
  for (const [from, group] of Map.groupBy(budgets, firstDayOf)) {
    const { rows } = await ledger.usage({ by: 'caller', from });
    const estimates = new Map(rows.map(({ caller, estimated }) => [caller, estimated]));
    reports.push(...group.map((budget) => ({ ...budget, estimated: estimates.get(budget.caller) ?? 0 })));
  }
  return reports.sort((a, b) => usedShare(b) - usedShare(a) || (a.caller < b.caller ? -1 : 1));
}

/** A period's spending, and the budgets that the viewer may see. */
export async function ledgerReport(
  ledger: SpendingSource,
  viewer: Caller | undefined,
  scope: Omit<SpendingQuery, 'by'>,
): Promise<LedgerReport> {
  const { from, to, caller } = scope;
  const by = (key: string) => ledger.usage({ ...scope, by: key });
  const dearest = (rows: readonly LedgerRow[]): LedgerRow[] =>
    rows.toSorted(dearestFirst).slice(0, MOST_ROWS);
  // The ledger lists only the budgets that it has been asked about, so the viewer's own is asked for first.
  const [own, days, callers, models] = await Promise.all([
    ledger.budgetOf(viewer),
    by('day'),
    by('caller'),
    by('model'),
  ]);
  const budgets = !viewer || viewer.admin ? await ledger.budgets() : own ? [own] : [];
  return {
    currency: days.currency,
    caller,
    total: days.rows.reduce(addTo, noSpent()),
    byCaller: dearest(callers.rows),
    byModel: dearest(models.rows),
    days: from && to ? everyDay(days.rows, from, to) : [...days.rows],
    budgets: await budgetReports(ledger, budgets),
  };
}
