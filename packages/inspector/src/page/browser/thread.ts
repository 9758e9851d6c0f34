import type { ConversationReport, Report, ThreadReport } from '../../report/types.ts';
import type { ThreadKind } from '../../types.ts';
import { showChart } from './chart.ts';
import { byId, type Child, h, link, roving, show, small } from './dom.ts';
import { moment, plural, priced } from './format.ts';
import { alertOf, nameOf, titleOf } from './list.ts';
import { showSpent, showWasted } from './spending.ts';
import { showAdvice, showCountdown, showLargest, showTiles } from './summary.ts';
import { showTurns } from './turns.ts';

const KINDS: Record<ThreadKind, string> = { main: 'Main thread', subagent: 'Subagent', side: 'Side calls' };

/** Tells one state of a thread's turns from another, so that the chart and the tables are drawn only for a new one. */
let drawn = '';

/** In the order in which they began, so that a new thread moves no other. */
const inOrder = (threads: readonly ThreadReport[]): ThreadReport[] =>
  threads.toSorted((a, b) => a.startedAt - b.startedAt || (a.id < b.id ? -1 : 1));

/** Threads of one kind are numbered. */
function labelOf(thread: ThreadReport, { threads }: ConversationReport): string {
  const alike = inOrder(threads).filter(({ kind }) => kind === thread.kind);
  const number = alike.length > 1 ? ` ${alike.indexOf(thread) + 1}` : '';
  return KINDS[thread.kind] + number + (thread.continuedIn ? ' (ended)' : '');
}

function showThreads(conversation: ConversationReport, chosen: string, currency: string): void {
  const tabs = inOrder(conversation.threads).map((thread) => {
    const { id, kind, totals } = thread;
    const count = plural(totals.turns, kind === 'side' ? 'call' : 'turn');
    const { money: cost = 0, unpriced, turns } = totals;
    const sum = small(`${count} · ${priced({ ...totals, cost }, cost > 0 ? turns : unpriced, currency)}`);
    const tab = link(id, h('strong', {}, labelOf(thread, conversation)), sum);
    Object.assign(tab, {
      title: thread.model,
      ariaCurrent: id === chosen ? 'true' : null,
      tabIndex: id === chosen ? 0 : -1,
    });
    return h('li', {}, tab);
  });
  show('threads', ...tabs);
}

function noticesOf(thread: ThreadReport, conversation: ConversationReport, restartedAt?: number): Child[][] {
  const notices: Child[][] = [];
  const kept = (id: string | undefined): id is string => conversation.threads.some((one) => one.id === id);
  const alert = alertOf(conversation);
  if (alert && alert.thread.id !== thread.id) {
    notices.push([
      alert.chip,
      ` ${labelOf(alert.thread, conversation)}: `,
      link(alert.thread.id, alert.thread.advice.title),
    ]);
  }
  if (kept(thread.continuedIn)) notices.push([link(thread.continuedIn, 'Go to the thread that took over')]);
  if (kept(thread.continues)) {
    const text = 'The client went on here with a shorter history, so the turns are numbered anew. ';
    notices.push([text, link(thread.continues, 'See the turns before that')]);
  }
  const failed = thread.turns?.findLast(({ fault }) => fault);
  if (failed?.captured) {
    const command = h('code', {}, `turnout show ${failed.requestId}`);
    notices.push(['The last failed turn was captured. To read it, run this on the gateway: ', command]);
  }
  if (restartedAt) {
    notices.push([`The gateway restarted at ${moment(restartedAt)}, so these figures begin there.`]);
  }
  return notices;
}

/** `restarted` says that this page showed the thread before the gateway last started. */
export function showThread(
  thread: ThreadReport,
  conversation: ConversationReport,
  report: Report,
  restarted: boolean,
): void {
  const { currency, now, startedAt } = report;
  const { turns = [] } = thread;
  const latest = turns.at(-1);
  const served =
    latest?.target === undefined ? [] : [`this thread goes to ${latest.upstreamModel} on ${latest.target}`];
  show('title', titleOf(conversation, false));
  show('subtitle', [`Conversation ${nameOf(conversation)}`, ...served].join(' · '));
  const notices = noticesOf(thread, conversation, restarted ? startedAt : undefined);
  show('notices', ...notices.map((notice) => h('li', {}, ...notice)));
  showAdvice(thread);
  showSpent('', conversation.spending, conversation.spending.byModel, currency);
  showWasted('', conversation.spending, currency);
  showThreads(conversation, thread.id, currency);
  showTiles(thread, currency);
  showCountdown(thread, now);

  const state = `${thread.id} ${thread.startedAt} ${thread.totals.turns}`;
  if (state === drawn) return;
  if (!drawn.startsWith(`${thread.id} `)) {
    byId('turns-box').scrollTop = 0;
    const tab = byId('threads').querySelector<HTMLElement>('[aria-current]');
    byId('threads').scrollLeft = (tab?.offsetLeft ?? 0) - (tab?.offsetWidth ?? 0) / 2;
  }
  drawn = state;
  showChart(thread, currency);
  showLargest(thread);
  showTurns(turns, currency);
}

roving(byId('threads'));
