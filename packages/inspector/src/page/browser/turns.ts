import type { TurnRecord, TurnUsage } from '../../types.ts';
import { byId, h, headRow, keepingPlace, row, show } from './dom.ts';
import { money, percent, short } from './format.ts';
import { MARKS, marksOf } from './marks.ts';
import { estimate, PARTS } from './parts.ts';

type Column = readonly [string, (turn: TurnRecord) => string | undefined];

/** A column of the host's counts, or of the gateway's estimates where the host gave none. */
const counted = (name: string, kind: keyof TurnUsage): Column => [
  name,
  ({ usage, estimated }) => usage && (estimated ? estimate(usage[kind]) : short(usage[kind])),
];

const COLUMNS: Column[] = [
  ['Time', ({ time }) => new Date(time).toLocaleTimeString()],
  [
    'Prompt',
    ({ usage, estimated, promptTokens }) =>
      usage && !estimated ? short(promptTokens) : estimate(promptTokens),
  ],
  ['Window', ({ windowUsed }) => (windowUsed === undefined ? undefined : percent(windowUsed))],
  counted('Uncached', 'input'),
  counted('Cache read', 'cacheRead'),
  counted('Cache write', 'cacheWrite'),
  counted('Output', 'output'),
  ['First token', ({ firstTokenMs: ms }) => (ms === undefined ? undefined : `${(ms / 1000).toFixed(2)} s`)],
  ['Effort', ({ effort }) => effort],
  ['Model', ({ upstreamModel }) => upstreamModel],
  ['Target', ({ target }) => target],
  ...PARTS.map(([part, label]): Column => [label, ({ composition }) => estimate(composition?.[part])]),
];

export function costOf({ cost }: TurnRecord, currency: string): string {
  if (cost?.money === undefined) return cost ? 'No price' : '–';
  return (cost.estimated ? '≈' : '') + money(cost.money, currency);
}

/** All that the chart shows and more, newest first. The cost is beside the number, so a phone shows both. */
export function showTurns(turns: readonly TurnRecord[], currency: string): void {
  show('turns-head', headRow('Turn', 'Cost', 'What happened', ...COLUMNS.map(([name]) => name)));
  const rows = turns.map((turn, index) => {
    const events = marksOf(turns, index).map(({ kind, text }) =>
      h('span', { class: MARKS[kind].tone }, text),
    );
    const cells = COLUMNS.map(([, cell]) => cell(turn) ?? '–');
    const line = row([String(turn.turn)], costOf(turn, currency), h('div', {}, ...events), ...cells);
    line.dataset.turn = String(turn.turn);
    return line;
  });
  keepingPlace(byId('turns-box'), () => show('turns', ...rows.reverse()));
}
