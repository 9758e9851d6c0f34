// Runs the agent of examples/long-agent.ts three ways, prints what each sends, and draws
// docs/reference/context.svg.
import { writeFileSync } from 'node:fs';
import { EDITS, runLongAgent, WINDOW } from '../examples/long-agent.ts';
import { plot, type Series } from './context-plot.ts';

/** What a cached token is taken to cost beside one that is not. */
const CACHED_PRICE = 0.1;

// With a trigger of 0, every turn clears all but the newest results.
const SLIDING = EDITS.map((edit) => ({ ...edit, trigger: { type: 'input_tokens' as const, value: 0 } }));

function figuresOf({ prompts }: Series): Record<string, string> {
  const sent = prompts.reduce((sum, { tokens }) => sum + tokens, 0);
  const cached = prompts.reduce((sum, prompt) => sum + prompt.cached, 0);
  const rewrites = prompts.filter((prompt, turn) => prompt.cached < (prompts[turn - 1]?.tokens ?? 0));
  const whole = (value: number): string => Math.round(value).toLocaleString('en-US');
  return {
    'tokens sent': whole(sent),
    'cache share': `${((100 * cached) / sent).toFixed(1)}%`,
    'not cached': whole(sent - cached),
    'cost in tokens': whole(sent - cached + CACHED_PRICE * cached),
    'largest prompt': whole(Math.max(...prompts.map(({ tokens }) => tokens))),
    'prefix changes': whole(rewrites.length),
  };
}

async function main(): Promise<void> {
  // Unedited, the run needs a window that it cannot fill.
  const none = { name: 'No editing', ...(await runLongAgent([], 10_000_000)) };
  const sliding = { name: 'Sliding cut', ...(await runLongAgent(SLIDING)) };
  const steps = { name: 'Steps (Turnout)', ...(await runLongAgent(EDITS)) };
  const all = [none, sliding, steps];
  console.table(Object.fromEntries(all.map((series) => [series.name, figuresOf(series)])));
  const overflow = none.prompts.findIndex(({ tokens }) => tokens > WINDOW);
  console.log(`With no editing, the prompt outgrows ${WINDOW} tokens after ${overflow} calls.`);
  writeFileSync(new URL('../docs/reference/context.svg', import.meta.url), plot(all, WINDOW));
}

void main();
