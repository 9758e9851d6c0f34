import type UPlot from 'uplot';
import type { ThreadReport, TurnRecord } from '../../types.ts';
import { byId, h, show } from './dom.ts';
import { short } from './format.ts';
import { type Mark, marksOf } from './marks.ts';
import { PARTS, showParts } from './parts.ts';

declare const uPlot: typeof UPlot;

const HEIGHT = 330;
/** Below this share of the window, the bars would be too flat to read against it. */
const READABLE_SHARE = 0.25;
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

const box = byId('chart');
const whole = byId<HTMLInputElement>('whole');
let thread: ThreadReport | undefined;
let turns: TurnRecord[] = [];
let marks: Mark[][] = [];
/** The number of the turn that the reader points at. With none, the legend shows the latest. */
let pointed: number | undefined;
let scaleChosen = false;

const colour = (name: string): string => getComputedStyle(box).getPropertyValue(`--${name}`);
const font = (ratio = 1): string => `${11 * ratio}px ${getComputedStyle(box).fontFamily}`;
const peak = (): number => Math.max(1, ...turns.map((turn) => turn.promptTokens));
const ceiling = (): number => Math.max(peak(), whole.checked ? (thread?.contextWindow ?? 0) : 0) * 1.08;

function pointedIndex(): number {
  const index = turns.findIndex((turn) => turn.turn === pointed);
  return index < 0 ? turns.length - 1 : index;
}

/** uPlot stacks nothing by itself: each series is a running total, and the tallest is drawn first. */
function stacked(): UPlot.AlignedData {
  const upTo = (last: number, { composition }: TurnRecord): number =>
    PARTS.slice(0, last + 1).reduce((sum, [part]) => sum + (composition?.[part] ?? 0), 0);
  const layers = PARTS.map((_, last) => turns.map((turn) => upTo(last, turn)));
  return [turns.map((turn) => turn.turn), ...layers.reverse()];
}

function drawWindow(plot: UPlot, tokens: number): void {
  const { ctx, bbox } = plot;
  const y = plot.valToPos(tokens, 'y', true);
  if (y < bbox.top) return;
  ctx.strokeStyle = ctx.fillStyle = colour('muted');
  ctx.lineWidth = uPlot.pxRatio;
  ctx.setLineDash([5 * uPlot.pxRatio, 4 * uPlot.pxRatio]);
  ctx.beginPath();
  ctx.moveTo(bbox.left, y);
  ctx.lineTo(bbox.left + bbox.width, y);
  ctx.stroke();
  ctx.textAlign = 'left';
  ctx.fillText(`window ${short(tokens)}`, bbox.left + 4 * uPlot.pxRatio, y - 3 * uPlot.pxRatio);
}

/** A turn's marks stand on its bar. Their words go above the bars nearby, where earlier words leave room. */
function drawMarks(plot: UPlot): void {
  const { ctx, bbox } = plot;
  const line = 13 * uPlot.pxRatio;
  const tops = turns.map(({ turn, promptTokens }, index) => ({
    x: plot.valToPos(turn, 'x', true),
    y: plot.valToPos(promptTokens, 'y', true) - line / 4,
    here: marks[index] ?? [],
  }));
  let freeFrom = 0;
  ctx.textAlign = 'center';
  for (const { x, y, here } of tops.filter((top) => top.here.length > 0)) {
    for (const [level, mark] of here.entries()) {
      ctx.fillStyle = colour(mark.kind === 'edit' ? 'edit' : 'miss');
      ctx.fillText(mark.symbol, x, y - level * line);
    }
    const words = here.map((mark) => mark.label).join(', ');
    const half = ctx.measureText(words).width / 2;
    const centre = Math.min(Math.max(x, bbox.left + half), bbox.left + bbox.width - half);
    if (centre - half < freeFrom) continue;
    const nearby = tops.filter((top) => Math.abs(top.x - centre) < half + line / 2);
    const above = Math.max(Math.min(...nearby.map((top) => top.y - top.here.length * line)), line);
    ctx.fillStyle = colour('muted');
    ctx.fillRect(x - uPlot.pxRatio / 2, above, uPlot.pxRatio, Math.max(y - here.length * line - above, 0));
    ctx.fillStyle = colour('ink');
    ctx.fillText(words, centre, above);
    freeFrom = centre + half + line / 2;
  }
}

function drawOverlay(plot: UPlot): void {
  plot.ctx.save();
  plot.ctx.font = font(uPlot.pxRatio);
  plot.ctx.textBaseline = 'bottom';
  if (thread?.contextWindow) drawWindow(plot, thread.contextWindow);
  drawMarks(plot);
  plot.ctx.restore();
}

function showPointed(): void {
  const index = pointedIndex();
  const turn = turns[index];
  if (!turn) return;
  showParts(turn);
  const here = marks[index] ?? [];
  const notes = here.map(({ kind, symbol, text }) => h('span', { class: kind }, `${symbol} ${text}. `));
  show('turn-note', ...notes, 'The parts are estimates. Point at a turn, or use the arrow keys.');
  box.ariaValueMin = String(turns[0]?.turn);
  box.ariaValueMax = String(turns.at(-1)?.turn);
  box.ariaValueNow = String(turn.turn);
  const said = [`Turn ${turn.turn}, ${short(turn.promptTokens)} tokens`, ...here.map((mark) => mark.text)];
  box.ariaValueText = said.join('. ');
}

function followCursor({ cursor }: UPlot): void {
  pointed = cursor.idx == null ? undefined : turns[cursor.idx]?.turn;
  showPointed();
}

const axis: UPlot.Axis = { stroke: () => colour('muted'), font: font(), ticks: { show: false } };
const bars = uPlot.paths.bars?.({ size: [0.8, 48] });
const chart = new uPlot(
  {
    width: 600,
    height: HEIGHT,
    padding: [18, 4, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    scales: {
      x: { time: false, range: (_, first, last) => [first - 0.6, Math.max(last, first + 7) + 0.6] },
      y: { range: () => [0, ceiling()] },
    },
    axes: [
      {
        ...axis,
        size: 26,
        grid: { show: false },
        space: 36,
        incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000],
      },
      {
        ...axis,
        size: 44,
        grid: { stroke: () => colour('line'), width: 1 },
        values: (_, at) => at.map(short),
      },
    ],
    series: [
      {},
      ...PARTS.toReversed().map(([part]) => ({
        paths: bars,
        width: 0,
        fill: () => colour(part),
        points: { show: false },
      })),
    ],
    hooks: { draw: [drawOverlay], setCursor: [followCursor] },
  },
  stacked(),
  box,
);

box.addEventListener('keydown', (event) => {
  const step = STEPS[event.key];
  if (step === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const turn = turns[Math.min(Math.max(pointedIndex() + step, 0), turns.length - 1)];
  if (turn) chart.setCursor({ left: chart.valToPos(turn.turn, 'x'), top: 1 });
});
whole.addEventListener('change', () => {
  scaleChosen = true;
  chart.setData(stacked());
});
new ResizeObserver(
  () => box.clientWidth > 0 && chart.setSize({ width: box.clientWidth, height: HEIGHT }),
).observe(box);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => chart.redraw());

export function showChart(next: ThreadReport): void {
  if (next.id === thread?.id && next.totals.turns === thread.totals.turns) return;
  if (next.id !== thread?.id) chart.setCursor({ left: -10, top: -10 });
  thread = next;
  turns = next.turns ?? [];
  marks = turns.map((_, index) => marksOf(turns, index));
  byId('whole-label').hidden = !next.contextWindow;
  if (!scaleChosen) whole.checked = peak() >= (next.contextWindow ?? 0) * READABLE_SHARE;
  chart.setData(stacked());
  showPointed();
}
