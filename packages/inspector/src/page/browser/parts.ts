import type { PromptPart, TurnRecord } from '../../types.ts';
import { h, row, show } from './dom.ts';
import { percent, short } from './format.ts';

/** From the bottom of the chart to its top. Each has a colour of its name in the style sheet. */
export const PARTS: readonly (readonly [PromptPart, string])[] = [
  ['system', 'System text'],
  ['tools', 'Tool definitions'],
  ['userText', 'User text'],
  ['assistantText', 'Assistant text'],
  ['thinking', 'Thinking'],
  ['toolCalls', 'Tool calls'],
  ['media', 'Images and files'],
  ['toolResults', 'Tool results'],
];

export function estimate(tokens: number | undefined): string {
  return tokens ? `≈${short(tokens)}` : '–';
}

/** The chart's legend, with the figures of one turn. */
export function showParts({ turn, composition, promptTokens, usage, estimated }: TurnRecord): void {
  const share = (tokens = 0): string => (tokens > 0 ? percent(tokens / promptTokens) : '');
  const tools = (composition?.byTool ?? []).map(({ tool, tokens }) =>
    Object.assign(row([tool], estimate(tokens), share(tokens)), { className: 'tool' }),
  );
  const lines = PARTS.map(([part, label]) => {
    const swatch = h('span', { class: 'swatch', style: `background: var(--${part})` });
    return row([swatch, label], estimate(composition?.[part]), share(composition?.[part]));
  });
  show(
    'legend-title',
    `Turn ${turn}: ${usage && !estimated ? short(promptTokens) : estimate(promptTokens)} tokens`,
  );
  // The tools are listed under their results, which are the top of each bar.
  show('legend', ...lines.splice(-1), ...tools, ...lines.reverse());
}
