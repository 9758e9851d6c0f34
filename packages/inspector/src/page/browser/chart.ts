import type { ThreadReport } from '../../report/types.ts';
import type { TurnRecord } from '../../types.ts';
import { byId, h, show } from './dom.ts';
import { short } from './format.ts';
import { MARKS, type Mark, marksOf } from './marks.ts';
import { PARTS, showParts } from './parts.ts';
import { costOf } from './turns.ts';

/** Below this share of the window, the bars would be too flat to read against it. */
const READABLE_SHARE = 0.25;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

const box = byId('chart');
let thread: ThreadReport | undefined;
let turns: TurnRecord[] = [];
let marks: Mark[][] = [];
let currency = '';
/** The numbers of the turn that a key or a click chose, and of the one under the mouse. With neither, the latest is shown. */
let [chosen, hovered]: (number | undefined)[] = [];

const pointedIndex = (): number =>
  Math.max(
    turns.findLastIndex(({ turn }) => turn <= (hovered ?? chosen ?? Infinity)),
    0,
  );
const symbolOf = (kind: Mark['kind']): HTMLElement => h('b', { class: MARKS[kind].tone }, MARKS[kind].symbol);

/** Each turn is a column of its prompt's parts, with its marks on top. */
function draw(): void {
  const peak = Math.max(1, ...turns.map((turn) => turn.promptTokens));
  const window = thread?.contextWindow ?? 0;
  const top = peak >= window * READABLE_SHARE ? Math.max(peak, window) : peak;
  const height = (tokens = 0): string => `${((tokens / top) * 100).toFixed(2)}%`;
  const numberedEvery = Math.ceil(turns.length / 10);
  const columns = turns.map(({ turn, composition }, index) => {
    const parts = PARTS.map(([part]) =>
      h('span', { style: `height: ${height(composition?.[part])}; background: var(--${part})` }),
    );
    const symbols = (marks[index] ?? []).map(({ kind }) => symbolOf(kind));
    const attributes = { 'data-turn': String(turn), class: turn % numberedEvery === 0 ? 'numbered' : '' };
    return h('div', attributes, ...parts, ...symbols);
  });
  const lines = [0, 0.5, 1].map((share) => {
    const label = share === 1 && top === window ? `${short(top)} window` : short(top * share);
    return h('p', { style: `bottom: ${height(top * share)}` }, label);
  });
  show('chart', ...lines, ...columns);
  showPointed();
}

function showPointed(): void {
  const index = pointedIndex();
  const turn = turns[index];
  if (!turn) return;
  showParts(turn);
  const here = marks[index] ?? [];
  const notes = here.map(({ kind, text }) => h('span', { class: MARKS[kind].tone }, ` ${text}.`));
  const cost = turn.cost?.money === undefined ? '' : ` cost ${costOf(turn, currency)}`;
  show('turn-note', h('strong', {}, `Turn ${turn.turn}${cost}.`), ...notes);
  box.querySelector('.pointed')?.classList.remove('pointed');
  if (hovered ?? chosen) box.querySelectorAll('div')[index]?.classList.add('pointed');
  byId('latest').classList.toggle('needless', chosen === undefined);
  box.ariaValueMin = String(turns[0]?.turn);
  box.ariaValueMax = String(turns.at(-1)?.turn);
  box.ariaValueNow = String(turn.turn);
  const said = [`Turn ${turn.turn}, ${short(turn.promptTokens)} tokens`, ...here.map((mark) => mark.text)];
  box.ariaValueText = said.join('. ');
}

function point(choice: number | undefined, underMouse?: number): void {
  [chosen, hovered] = [choice, underMouse];
  showPointed();
}

const turnAt = ({ target }: Event): number | undefined =>
  Number((target as HTMLElement).closest('div')?.dataset.turn) || undefined;

box.addEventListener('pointermove', (event) => event.pointerType === 'mouse' && point(chosen, turnAt(event)));
box.addEventListener('pointerleave', () => point(chosen));
box.addEventListener('click', (event) => point(turnAt(event)));
byId('latest').addEventListener('click', () => point(undefined));
box.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') point(undefined);
  const step = STEPS[event.key];
  if (step === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  point(turns[Math.min(Math.max(pointedIndex() + step, 0), turns.length - 1)]?.turn);
});

export function showChart(next: ThreadReport, money: string): void {
  // After a restart a thread comes back with the same id, and its turns are numbered anew.
  if (next.id !== thread?.id || next.startedAt !== thread.startedAt) chosen = hovered = undefined;
  [thread, turns, currency] = [next, next.turns ?? [], money];
  marks = turns.map((_, index) => marksOf(turns, index));
  const kinds = new Set(marks.flat().map(({ kind }) => kind));
  show('key', ...[...kinds].map((kind) => h('li', {}, symbolOf(kind), ` ${MARKS[kind].meaning}`)));
  draw();
}
