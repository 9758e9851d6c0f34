import type { ConversationReport, Report, ThreadReport } from '../../report/types.ts';
import { load, Refused } from './api.ts';
import { byId, link, show } from './dom.ts';
import { moment } from './format.ts';
import { showSpending } from './ledger.ts';
import { OVERVIEW, showList } from './list.ts';
import { showOverview } from './overview.ts';
import { showCountdown } from './summary.ts';
import { showThread } from './thread.ts';

const POLL_MS = 1500;

interface Found {
  thread: ThreadReport;
  conversation: ConversationReport;
}

/** The thread that was last shown. */
let last: Found | undefined;
/** When the gateway that first answered this page had started. */
let firstStart: number | undefined;
/** The server's clock less this browser's. */
let skew = 0;
let lastAsked = 0;
let poll: ReturnType<typeof setTimeout> | undefined;

function find({ conversations }: Report, id: string | undefined): Found | undefined {
  const conversation = conversations.find(({ threads }) => threads.some((thread) => thread.id === id));
  const thread = conversation?.threads.find((one) => one.id === id);
  return conversation && thread && { thread, conversation };
}

/** Where the page moves by itself: at first to the newest conversation, and later only along with a compaction. */
function destinationOf(report: Report, chosen: string): string | undefined {
  if (chosen === '') return report.spending.byCaller.length > 1 ? OVERVIEW : report.conversations[0]?.lead;
  if (last?.thread.id !== chosen || last.thread.continuedIn) return undefined;
  let successor: string | undefined;
  for (let at = find(report, chosen); (at = find(report, at?.thread.continuedIn)); ) successor = at.thread.id;
  return successor;
}

function showGone(report: Report, chosen: string, restarted: boolean): void {
  const seen = last?.thread.id === chosen ? last : undefined;
  const current = report.conversations.find(({ key }) => key === seen?.conversation.key);
  const own = report.viewer.seesAll ? '' : ' It shows you only your own.';
  show('gone-title', seen && restarted ? 'The gateway has restarted' : 'This thread is not here');
  show(
    'gone-text',
    `The inspector keeps the most recent threads since the gateway started, at ${moment(report.startedAt)}.${own} If this one is still going, it comes back here with its next turn.`,
  );
  const to = current ? link(current.lead, 'its current thread') : link(OVERVIEW, 'the overview');
  show('gone-link', 'Go to ', to);
}

function render(report: Report, chosen: string): void {
  const found = find(report, chosen);
  const view = found ? 'thread' : chosen === '' || chosen === OVERVIEW ? 'summary' : 'gone';
  const { caller, seesAll } = report.viewer;
  const restarted = (firstStart ??= report.startedAt) !== report.startedAt;
  skew = report.now - Date.now();
  if (byId(view).hidden) scrollTo(0, 0);
  for (const id of ['thread', 'summary', 'gone']) byId(id).hidden = id !== view;
  show('viewer', caller === undefined ? '' : `${caller}: ${seesAll ? 'all callers' : 'your own only'}`);
  showList(report, chosen || OVERVIEW);
  showSpending(report, view === 'summary');
  if (found) {
    last = found;
    showThread(found.thread, found.conversation, report, restarted);
  } else if (view === 'gone') showGone(report, chosen, restarted);
  else {
    last = undefined;
    void showOverview(report, restarted);
  }
}

function showStatus(text: string, live: boolean): void {
  show('status', text);
  document.body.classList.toggle('offline', !live);
}

async function refresh(): Promise<void> {
  clearTimeout(poll);
  const asked = ++lastAsked;
  const chosen = location.hash.slice(1);
  try {
    const report = await load<Report>('conversations', { thread: chosen });
    if (asked !== lastAsked || chosen !== location.hash.slice(1)) return;
    const destination = destinationOf(report, chosen);
    if (destination) location.replace(`#${destination}`);
    else render(report, chosen);
    showStatus('Live', true);
  } catch (error) {
    if (asked !== lastAsked) return;
    if (error instanceof Refused) return showStatus('The token was refused. Reload to give another.', false);
    showStatus(`No answer (${(error as Error).message}). Trying again.`, false);
  }
  if (!document.hidden) poll = setTimeout(() => void refresh(), POLL_MS);
}

addEventListener('hashchange', () => void refresh());
document.addEventListener('visibilitychange', () => document.hidden || void refresh());
byId('skip').addEventListener('click', () => byId('main').focus());
setInterval(() => last && showCountdown(last.thread, Date.now() + skew), 250);
void refresh();
