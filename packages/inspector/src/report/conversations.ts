import { setImmediate as nextTick } from 'node:timers/promises';
import { isOverdue } from '@turnout/core/kit';
import type { PriceList } from '@turnout/prices';
import type { Thread, Threads } from '../threads.ts';
import { threadReport } from './thread.ts';
import type { ConversationReport, Report } from './types.ts';

/**
 * The thread that the user types in. A client also sends one-off requests in a session, for a web search say, so a
 * main thread with a past comes before one without. `threads` are newest first.
 */
function leadOf(threads: readonly Thread[]): Thread {
  const live = threads.filter(({ place, continuedIn }) => place.kind === 'main' && !continuedIn);
  return (live.find(({ totals, continues }) => totals.turns > 1 || continues) ??
    live[0] ??
    threads[0]) as Thread;
}

/** The JSON of an object, left open in a list that is its last field. */
const openedAt = (fields: object, list: string): string =>
  `${JSON.stringify(fields).slice(0, -1)},"${list}":[`;

/**
 * The text of `conversations.json`, a thread at a time, since a full store is many megabytes.
 * With `onlyThread`, the other threads come without their turns.
 */
export async function* conversationsText(
  store: Threads,
  { viewer, firstModel }: Pick<Report, 'viewer' | 'firstModel'>,
  onlyThread: string | null,
  prices: PriceList,
): AsyncGenerator<string> {
  await store.pricing.catchUp();
  const now = Date.now();
  const caller = viewer.seesAll ? undefined : viewer.caller;
  const head: Omit<Report, 'conversations'> = {
    now,
    startedAt: store.startedAt,
    currency: prices.currency,
    viewer,
    firstModel,
    spending: store.accounts.report(caller),
  };
  // The lists are copied first, since turns that end meanwhile reorder them.
  const listed = store.conversations(caller).map((one) => ({ ...one, threads: [...one.threads].reverse() }));
  let text = openedAt(head, 'conversations');
  for (const [position, { book, threads, ...names }] of listed.entries()) {
    const fields: Omit<ConversationReport, 'threads'> = {
      ...names,
      lead: leadOf(threads).id,
      spending: book.report(),
    };
    text += (position > 0 ? ',' : '') + openedAt(fields, 'threads');
    for (const [index, thread] of threads.entries()) {
      const detailed = onlyThread === null || onlyThread === thread.id;
      text += (index > 0 ? ',' : '') + JSON.stringify(threadReport(thread, detailed, now, prices));
      if (!detailed && !isOverdue()) continue;
      yield text;
      text = '';
      await nextTick();
    }
    text += ']}';
  }
  yield `${text}]}`;
}
