import type { Report, ThreadKind, ThreadReport } from '../../types.ts';
import { byId, h, show } from './dom.ts';
import { ago, plural, short } from './format.ts';

const ORDER: ThreadKind[] = ['main', 'subagent', 'side'];
export const KINDS: Record<ThreadKind, string> = { main: 'Thread', subagent: 'Subagent', side: 'Side calls' };

/** The main threads first, and among them the longest. */
export function inOrder(threads: readonly ThreadReport[]): ThreadReport[] {
  return threads.toSorted(
    (a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) || b.totals.turns - a.totals.turns,
  );
}

function link({ id, kind, model, totals, contextTokens }: ThreadReport, chosen: boolean): HTMLElement {
  const figures = h('small', {}, `${plural(totals.turns, 'turn')} · ${short(contextTokens)}`);
  if (kind !== 'main') figures.prepend(`${KINDS[kind]} · `);
  if (totals.misses > 0)
    figures.append(' · ', h('span', { class: 'miss' }, plural(totals.misses, 'miss', 'misses')));
  const attributes = {
    id: `to-${id}`,
    href: `#${id}`,
    class: kind,
    ...(chosen && { 'aria-current': 'true' }),
  };
  return h('li', {}, h('a', attributes, h('strong', {}, model), figures));
}

export function showList({ conversations, now }: Report, chosen: string): void {
  const focused = document.activeElement?.id;
  const sections = conversations.flatMap(({ id, threads }) => {
    const idle = now - Math.max(...threads.map((thread) => thread.updatedAt));
    return [
      h('h2', { title: id }, `${id.slice(0, 8)} · ${ago(idle)}`),
      h('ul', {}, ...inOrder(threads).map((thread) => link(thread, thread.id === chosen))),
    ];
  });
  show('list', ...sections);
  if (focused?.startsWith('to-')) byId(focused)?.focus({ preventScroll: true });
}
