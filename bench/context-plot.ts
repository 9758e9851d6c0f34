export interface Series {
  name: string;
  prompts: readonly { tokens: number; cached: number }[];
}

interface Panel {
  title: string;
  top: number;
  ticks: number[];
  /** The values of one series, by call. */
  values: (series: Series) => number[];
  /** A level to mark, and its name. */
  rule?: [number, string];
}

// Mid tones on no background, since an image cannot know the theme of the page that shows it.
const INK = '#747c87';
const STROKES = [
  `stroke="#9a6fe0" stroke-dasharray="6 4"`,
  `stroke="#d1691a"`,
  `stroke="#2b87d9" stroke-width="2.4"`,
];
const [LEFT, WIDTH, HEIGHT] = [56, 680, 190];

const label = (x: number, y: number, text: string | number, more = ''): string =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${more}>${text}</text>`;
const stroke = (path: string, style = ''): string => `<path d="${path}" fill="none" ${style}/>`;

function draw({ title, top, ticks, values, rule }: Panel, all: readonly Series[]): string[] {
  const calls = Math.max(...all.map(({ prompts }) => prompts.length - 1));
  const most = Math.max(...ticks);
  const x = (call: number): number => LEFT + (WIDTH * call) / calls;
  const y = (value: number): number => top + HEIGHT * (1 - value / most);
  const level = (value: number): string => `M${LEFT} ${y(value).toFixed(1)}h${WIDTH}`;
  const curve = (series: Series): string => {
    const points = values(series);
    const leaves = points.findIndex((value) => value > most);
    const shown = leaves < 0 ? points : points.slice(0, leaves);
    return `M${shown.map((value, call) => `${x(call).toFixed(1)} ${y(value).toFixed(1)}`).join('L')}`;
  };
  const marks = Array.from({ length: Math.floor(calls / 50) + 1 }, (_, n) => n * 50);
  return [
    label(LEFT, top - 14, title, 'font-size="15" font-weight="600"'),
    ...ticks.flatMap((tick) => [
      stroke(level(tick), `stroke="${INK}" stroke-width="1" opacity="0.3"`),
      label(LEFT - 8, y(tick) + 4, tick === 0 ? 0 : `${tick / 1000}k`, 'text-anchor="end"'),
    ]),
    ...marks.map((call) => label(x(call), y(0) + 18, call, 'text-anchor="middle"')),
    ...(rule
      ? [
          stroke(level(rule[0]), `stroke="${INK}"`),
          label(x(calls), y(rule[0]) - 6, rule[1], 'text-anchor="end"'),
        ]
      : []),
    ...all.map((series, index) => stroke(curve(series), STROKES[index])),
  ];
}

function uncachedSoFar({ prompts }: Series): number[] {
  let sum = 0;
  return prompts.map(({ tokens, cached }) => (sum += tokens - cached));
}

/** An SVG of up to three runs: the size of each prompt, and the tokens that missed the cache so far. */
export function plot(all: readonly Series[], window: number): string {
  const quarters = (most: number): number[] => [0, 1, 2, 3, 4].map((n) => (n * most) / 4);
  const missed = Math.max(...all.flatMap(uncachedSoFar));
  const panels: Panel[] = [
    {
      title: 'Tokens in each prompt',
      top: 76,
      ticks: quarters(window * 1.25),
      values: ({ prompts }) => prompts.map(({ tokens }) => tokens),
      rule: [window, `The window: ${window / 1000}k`],
    },
    {
      title: 'Tokens that missed the cache, in total',
      top: 340,
      ticks: quarters(Math.ceil(missed / 200_000) * 200_000),
      values: uncachedSoFar,
    },
  ];
  const legend = all.flatMap(({ name }, index) => [
    stroke(`M${LEFT + 170 * index} 20h28`, STROKES[index]),
    label(LEFT + 170 * index + 36, 25, name, 'font-size="14"'),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 580" width="760" height="580" role="img"`,
    `  font-family="system-ui, sans-serif" font-size="13" fill="${INK}" stroke-width="1.8" stroke-linejoin="round">`,
    '<title>Prompt size and cache misses of a long agent run, by kind of editing</title>',
    ...legend,
    ...panels.flatMap((panel) => draw(panel, all)),
    label(LEFT + WIDTH / 2, 572, 'Tool calls', 'text-anchor="middle"'),
    '</svg>\n',
  ].join('\n');
}
