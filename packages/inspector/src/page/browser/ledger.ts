import type { LedgerReport, Report } from '../../report/types.ts';
import { HERE, load } from './api.ts';
import { showDays } from './days.ts';
import { byId, h, show } from './dom.ts';
import { priced } from './format.ts';
import { showShares, showSpent } from './spending.ts';

/** The ledger is a database that others share, so it is asked less often than the inspector. */
const POLL_MS = 10_000;

const period = byId<HTMLSelectElement>('period');
const whose = byId<HTMLSelectElement>('whose');
let report: Report;
let asked = { at: -Infinity, calls: 0 };
/** The ledger's last answer. */
export let lastLedger: LedgerReport | undefined;

type Sums = Pick<LedgerReport, 'total' | 'byModel' | 'byCaller' | 'currency'>;

/** `scope` says which calls the sums cover. */
function showSums({ total, byModel, byCaller, currency }: Sums, scope: string): void {
  showSpent('total-', total, byModel, currency);
  showShares('callers', byCaller, total, currency);
  byId('callers-card').hidden =
    !report.viewer.seesAll || byCaller.every(({ caller }) => caller === 'anonymous');
  show('total-cost-scope', scope);
  show('all-cost', priced(total, total.calls, currency));
  show('all-note', scope);
}

/** The list only grows, so that the choice stays where it is. */
function offer(names: readonly string[]): void {
  const offered = new Set(Array.from(whose.options, ({ value }) => value));
  const fresh = [...new Set(names)].filter((name) => !offered.has(name));
  whose.append(...fresh.map((name) => h('option', { value: name }, name)));
  whose.hidden = !report.viewer.seesAll || whose.length < 3;
}

async function refresh(): Promise<void> {
  const mine = (asked = { at: performance.now(), calls: report.spending.calls });
  const query = { period: period.value, caller: whose.value };
  const link = byId<HTMLAnchorElement>('export');
  link.href = `${HERE}ledger.csv?${new URLSearchParams(query).toString()}`;
  link.download = `turnout-${period.value}.csv`;
  const ledger = await load<LedgerReport>('ledger', query).catch(() => undefined);
  if (mine !== asked) return;
  lastLedger = ledger;
  // Without an answer, the figures on the page might be those of another caller or period.
  document.body.classList.toggle('no-ledger', !ledger);
  if (!ledger) return show('all-cost', '–');
  showSums(
    ledger,
    `Spent ${period.selectedOptions[0]?.text.toLowerCase()}${whose.value && ` by ${whose.value}`}`,
  );
  showDays(ledger);
  offer([...ledger.byCaller, ...ledger.budgets].map(({ caller = '' }) => caller));
}

/** Shows what was spent: from the ledger if there is one, and else since the gateway started. */
export function showSpending(next: Report, isOpen: boolean): void {
  report = next;
  const { spending, currency, viewer } = report;
  for (const id of ['ledger-choices', 'ledger-cards']) byId(id).hidden = !viewer.ledger;
  const isDue = performance.now() - asked.at > POLL_MS || (isOpen && asked.calls !== spending.calls);
  if (!viewer.ledger) showSums({ ...spending, total: spending, currency }, 'Spent since the gateway started');
  else if (isDue) void refresh();
}

for (const choice of [period, whose]) choice.addEventListener('change', () => void refresh());
