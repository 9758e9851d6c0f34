import type { Composition, PromptPart, ToolResultSize, ToolTokens } from '../types.ts';
import type { Tally } from './tally.ts';

const MAX_TOOLS = 8;
const MAX_RESULTS = 8;

const largestFirst = (a: ToolTokens, b: ToolTokens): number => b.tokens - a.tokens;

/** Scales figures one after another, carrying each rounding on, so that they keep their sum. */
function scaler(factor: number): (tokens: number) => number {
  let exact = 0;
  return (tokens) => {
    const before = Math.round(exact * factor);
    exact += tokens;
    return Math.round(exact * factor) - before;
  };
}

function byTool(results: readonly ToolResultSize[]): ToolTokens[] {
  const sums = new Map<string, number>();
  for (const { tool, tokens } of results) sums.set(tool, (sums.get(tool) ?? 0) + tokens);
  const tools = [...sums].map(([tool, tokens]) => ({ tool, tokens })).sort(largestFirst);
  if (tools.length <= MAX_TOOLS) return tools;
  const tokens = tools.splice(MAX_TOOLS - 1).reduce((sum, other) => sum + other.tokens, 0);
  return [...tools, { tool: '(others)', tokens }];
}

/** A tally in the provider's tokens: its parts add up to `total`. */
export function scaled(tally: Tally, total: number): { composition: Composition; largest: ToolResultSize[] } {
  const factor = total / (tally.total || 1);
  const parts = { ...tally.parts };
  const scalePart = scaler(factor);
  for (const part of Object.keys(parts) as PromptPart[]) parts[part] = scalePart(parts[part]);
  const scaleTool = scaler(parts.toolResults / (tally.parts.toolResults || 1));
  const tools = byTool(tally.results).map(({ tool, tokens }) => ({ tool, tokens: scaleTool(tokens) }));
  const largest = tally.results.toSorted(largestFirst).slice(0, MAX_RESULTS);
  return {
    composition: Object.assign(parts, { estimated: true as const, byTool: tools }),
    largest: largest.map((result) => ({ ...result, tokens: Math.round(result.tokens * factor) })),
  };
}
