import type { ThreadReport, TurnRecord } from '../../types.ts';
import { byId, h, row, show } from './dom.ts';
import { amount, clock, percent, plural, short } from './format.ts';
import { KINDS } from './list.ts';
import { whyMissed } from './marks.ts';
import { estimate } from './parts.ts';

function showTile(id: string, value: string, note: string): void {
  show(id, value);
  show(`${id}-note`, note);
}

export function showCountdown({ cacheExpiresAt, contextTokens }: ThreadReport, now: number): void {
  if (cacheExpiresAt === undefined) showTile('countdown', '–', 'No cache is reported');
  else if (cacheExpiresAt > now) showTile('countdown', clock(cacheExpiresAt - now), 'Each turn renews it');
  else showTile('countdown', 'Expired', `${short(contextTokens)} tokens are cold`);
}

function showLargest({ largestToolResults: results = [] }: ThreadReport): void {
  const most = results[0]?.tokens || 1;
  const rows = results.map(({ tool, tokens, message }) => {
    const bar = h('span', { class: 'bar' });
    bar.style.width = percent(tokens / most);
    const line = row([tool], bar, estimate(tokens), h('small', {}, `message ${message}`));
    return Object.assign(line, { title: tool });
  });
  const table = h(
    'table',
    { class: 'largest', 'aria-label': 'Largest tool results' },
    h('tbody', {}, ...rows),
  );
  show('largest', rows.length > 0 ? table : h('p', { class: 'note' }, 'The latest prompt has none.'));
}

function showMisses(turns: readonly TurnRecord[]): void {
  const items = turns.toReversed().flatMap(({ turn, miss }) => {
    if (!miss) return [];
    const cost = `${miss.cause} · ${short(miss.tokens)} tokens paid for again · ${short(miss.units)} units extra`;
    const title = h('strong', { class: 'miss' }, `Turn ${turn}: `);
    return [h('li', {}, title, whyMissed(miss), h('small', {}, cost))];
  });
  show(
    'misses',
    items.length > 0 ? h('ul', {}, ...items) : h('p', { class: 'note' }, 'None in these turns.'),
  );
}

export function showSummary(thread: ThreadReport, currency: string): void {
  const { contextTokens, contextWindow, totals, advice, turns = [] } = thread;
  const latest = turns.at(-1);
  if (!latest) return;
  const upstream = `${latest.upstreamModel} on ${latest.provider ?? 'no provider'}`;
  const facts = [`${KINDS[thread.kind]} of ${latest.conversationId}`, `route ${latest.route}`, upstream];
  show('title', thread.model);
  show('subtitle', facts.join(' · '));
  show('advice', advice.text);
  byId('advice').className = advice.action;

  const fill =
    contextWindow && `${percent(contextTokens / contextWindow)} of the ${short(contextWindow)} window`;
  showTile('context', short(contextTokens), fill || 'The window is unknown');
  const input = totals.input + totals.cacheRead + totals.cacheWrite;
  const lost = `${plural(totals.misses, 'miss', 'misses')}, ${short(totals.missedTokens)} tokens lost`;
  showTile('hits', percent(totals.cacheRead / (input || 1)), totals.misses > 0 ? lost : 'No misses');
  showTile('cost', amount(totals, currency), `${short(input)} tokens in, ${short(totals.output)} out`);
  showLargest(thread);
  showMisses(turns);
}
