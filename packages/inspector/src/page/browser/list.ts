import type { Advice, ConversationReport, Report, ThreadReport } from '../../report/types.ts';
import { byId, chip, h, roving, show, small } from './dom.ts';
import { ago, plural, priced, shortId } from './format.ts';

export const OVERVIEW = 'overview';
/** A subagent's trouble stops counting once the conversation has gone on without it for this long. */
const STALE_MS = 5 * 60_000;
const MOST_DROPPED_ROWS = 50;

/** The reasons that need someone's attention. */
const ALERTS: Partial<Record<Advice['reason'], string>> = {
  failing: 'Failing',
  overflow: 'Too long',
  missing: 'Wasting',
  unfinished: 'Wasting',
  unstable: 'Uncached',
  full: 'Nearly full',
};

/** Sorts threads so that red advice comes first. */
const redFirst = (a: ThreadReport, b: ThreadReport): number =>
  Number(b.advice.tone === 'bad') - Number(a.advice.tone === 'bad') || a.startedAt - b.startedAt;

export const updatedAt = ({ threads }: ConversationReport): number =>
  Math.max(...threads.map((thread) => thread.updatedAt));

const leadOf = ({ threads, lead }: ConversationReport): ThreadReport =>
  threads.find(({ id }) => id === lead) as ThreadReport;

/** The most urgent trouble among a conversation's current threads. */
export function alertOf(
  conversation: ConversationReport,
): { thread: ThreadReport; chip: HTMLElement } | undefined {
  const since = updatedAt(conversation) - STALE_MS;
  const [thread] = conversation.threads
    .filter(
      ({ id, updatedAt: at, advice }) => ALERTS[advice.reason] && (id === conversation.lead || at >= since),
    )
    .sort(redFirst);
  return thread && { thread, chip: chip(thread.advice.tone, ALERTS[thread.advice.reason] ?? '') };
}

/** A conversation of several models is named for the one that cost most, since its cost stands beside the name. */
export function titleOf(conversation: ConversationReport, brief = true): string {
  const [dearest, ...others] = conversation.spending.byModel;
  if (!dearest || others.length === 0) return leadOf(conversation).model;
  return `${dearest.model} ${brief ? `+${others.length}` : `and ${plural(others.length, 'more model')}`}`;
}

export const nameOf = ({ id, caller }: ConversationReport): string =>
  caller === undefined ? shortId(id) : `${caller} · ${shortId(id)}`;

/**
 * The rows in the order in which they were first shown. A new conversation goes at the end, and a dropped one keeps
 * its row, so that nothing moves under the pointer until the reader sorts the list.
 */
const rows = new Map<string, ConversationReport>();
let shown: { report: Report; chosen: string } | undefined;

function item(
  conversation: ConversationReport,
  kept: boolean,
  { now, currency }: Report,
  chosen: string,
): HTMLElement {
  const { lead, spending, threads } = conversation;
  const alert = kept ? alertOf(conversation) : undefined;
  const facts = `${nameOf(conversation)} · ${kept ? ago(now - updatedAt(conversation)) : 'dropped'}`;
  const model = titleOf(conversation);
  const cost = priced(spending, spending.calls, currency);
  const attributes = {
    href: `#${lead}`,
    class: kept ? '' : 'dropped',
    title: `${model}, ${conversation.id}`,
    tabindex: '-1',
    ...(threads.some(({ id }) => id === chosen) && { 'aria-current': 'true' }),
  };
  const cells = [h('strong', {}, model), h('span', {}, cost), small(facts), alert?.chip ?? h('span', {})];
  return h('li', {}, h('a', attributes, ...cells));
}

export function showList(report: Report, chosen: string): void {
  const { conversations } = report;
  const kept = new Set(conversations.map(({ key }) => key));
  if (shown?.report.startedAt !== report.startedAt || rows.size > kept.size + MOST_DROPPED_ROWS) rows.clear();
  const isFirst = shown === undefined;
  shown = { report, chosen };
  for (const conversation of conversations) rows.set(conversation.key, conversation);
  show('list', ...[...rows.values()].map((one) => item(one, kept.has(one.key), report, chosen)));
  const stop = byId('list').querySelector('[aria-current]') ?? byId('list').querySelector('a');
  stop?.setAttribute('tabindex', '0');
  if (isFirst) stop?.scrollIntoView({ block: 'nearest' });
  show('list-title', `Conversations (${kept.size})`);
  byId('sort').classList.toggle('needless', rows.size < 2);
  byId('to-overview').ariaCurrent = chosen === OVERVIEW ? 'true' : null;
}

roving(byId('list'));
byId('sort').addEventListener('click', () => {
  rows.clear();
  if (shown) showList(shown.report, shown.chosen);
  byId('list').scrollTo(0, 0);
});
