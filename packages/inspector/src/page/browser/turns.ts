import type { TurnRecord } from '../../types.ts';
import { h, row, show } from './dom.ts';
import { amount, percent, short } from './format.ts';
import { marksOf } from './marks.ts';
import { estimate, PARTS } from './parts.ts';

type Column = readonly [string, (turn: TurnRecord, currency: string) => string | undefined];

const COLUMNS: Column[] = [
  ['Time', ({ time }) => new Date(time).toLocaleTimeString()],
  ['Prompt', ({ usage, promptTokens }) => (usage ? short(promptTokens) : estimate(promptTokens))],
  ['Window', ({ windowUsed }) => (windowUsed === undefined ? undefined : percent(windowUsed))],
  ['Uncached', ({ usage }) => usage && short(usage.input)],
  ['Cache read', ({ usage }) => usage && short(usage.cacheRead)],
  ['Cache write', ({ usage }) => usage && short(usage.cacheWrite)],
  ['Output', ({ usage }) => usage && short(usage.output)],
  ['Cost', ({ cost }, currency) => cost && amount(cost, currency)],
  ['First token', ({ firstTokenMs: ms }) => (ms === undefined ? undefined : `${(ms / 1000).toFixed(2)} s`)],
  ['Effort', ({ effort }) => effort],
  ...PARTS.map(([part, label]): Column => [label, ({ composition }) => estimate(composition?.[part])]),
  ['Model', ({ upstreamModel }) => upstreamModel],
];

/** All that the chart shows and more, newest first. */
export function showTurns(turns: readonly TurnRecord[], currency: string): void {
  const names = ['Turn', 'Events', ...COLUMNS.map(([name]) => name)];
  show('turns-head', h('tr', {}, ...names.map((name) => h('th', { scope: 'col' }, name))));
  const rows = turns.map((turn, index) => {
    const events = marksOf(turns, index).map(({ kind, text }) => h('span', { class: kind }, text));
    const cells = COLUMNS.map(([, cell]) => cell(turn, currency) ?? '–');
    return row([String(turn.turn)], h('div', {}, ...events), ...cells);
  });
  show('turns', ...rows.reverse());
}
