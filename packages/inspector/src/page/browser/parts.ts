import type { PromptPart, TurnRecord } from '../../types.ts';
import { h, row, show } from './dom.ts';
import { percent, short } from './format.ts';

/** From the bottom of the chart to its top. Each has a colour of its name in the style sheet. */
export const PARTS: readonly (readonly [PromptPart, string])[] = [
  ['system', 'System'],
  ['tools', 'Tool definitions'],
  ['userText', 'User text'],
  ['assistantText', 'Assistant text'],
  ['thinking', 'Thinking'],
  ['toolCalls', 'Tool calls'],
  ['media', 'Media'],
  ['toolResults', 'Tool results'],
];

export function estimate(tokens: number | undefined): string {
  return tokens ? `≈${short(tokens)}` : '–';
}

/** The chart's legend, with the figures of one turn. */
export function showParts({ turn, composition, promptTokens, usage }: TurnRecord): void {
  const share = (tokens = 0): string => (tokens > 0 ? percent(tokens / promptTokens) : '');
  const tools = (composition?.byTool ?? []).map(({ tool, tokens }) => {
    const line = row([tool], estimate(tokens), share(tokens));
    return Object.assign(line, { className: 'tool', title: tool });
  });
  const lines = PARTS.toReversed().flatMap(([part, label]) => {
    const swatch = h('span', { class: 'swatch' });
    swatch.style.background = `var(--${part})`;
    const line = row([swatch, label], estimate(composition?.[part]), share(composition?.[part]));
    return part === 'toolResults' ? [line, ...tools] : [line];
  });
  show('legend-title', `Turn ${turn}: ${usage ? short(promptTokens) : estimate(promptTokens)} tokens`);
  show('legend', ...lines);
}
