import type { Report, ThreadReport } from '../../types.ts';
import { showChart } from './chart.ts';
import { byId, show } from './dom.ts';
import { inOrder, showList } from './list.ts';
import { showCountdown, showSummary } from './summary.ts';
import { showTurns } from './turns.ts';

const POLL_MS = 1500;
const PATIENCE_MS = 10_000;

let shown: ThreadReport | undefined;
/** The server's clock less this browser's. */
let skew = 0;
let lastAsked = 0;
let poll: ReturnType<typeof setTimeout> | undefined;

async function load(thread: string): Promise<Report> {
  // Built from its parts, because fetch refuses an address that was opened with a password in it.
  const url = `${location.origin}${location.pathname}conversations.json?thread=${encodeURIComponent(thread)}`;
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`status ${response.status}`);
  return (await response.json()) as Report;
}

function render(report: Report, chosen: string): void {
  skew = report.now - Date.now();
  shown = report.conversations.flatMap(({ threads }) => threads).find(({ id }) => id === chosen);
  showList(report, chosen);
  byId('thread').hidden = !shown;
  byId('empty').hidden = Boolean(shown);
  if (!shown) return;
  showSummary(shown, report.currency);
  showCountdown(shown, report.now);
  showChart(shown);
  showTurns(shown.turns ?? [], report.currency);
}

function showStatus(text: string, live: boolean): void {
  show('status', text);
  byId('status').classList.toggle('live', live);
}

async function refresh(): Promise<void> {
  clearTimeout(poll);
  const asked = ++lastAsked;
  const chosen = location.hash.slice(1);
  try {
    const report = await load(chosen);
    if (asked !== lastAsked) return;
    const [newest] = inOrder(report.conversations[0]?.threads ?? []);
    const kept = report.conversations.some(({ threads }) => threads.some(({ id }) => id === chosen));
    if (newest && !kept) location.replace(`#${newest.id}`);
    else render(report, chosen);
    showStatus('Live', true);
  } catch (error) {
    if (asked !== lastAsked) return;
    showStatus(`No answer (${(error as Error).message}). Trying again.`, false);
  }
  if (!document.hidden) poll = setTimeout(() => void refresh(), POLL_MS);
}

addEventListener('hashchange', () => void refresh());
document.addEventListener('visibilitychange', () => document.hidden || void refresh());
byId('skip').addEventListener('click', () => byId('main').focus());
setInterval(() => shown && showCountdown(shown, Date.now() + skew), 250);
void refresh();
