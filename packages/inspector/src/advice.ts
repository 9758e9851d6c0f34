import { amount, percent, short } from './page/browser/format.ts';
import type { Advice, ThreadReport, TurnRecord } from './types.ts';

const NEARLY_FULL = 0.8;
/** With less history than this, a summary saves too little to be worth what it forgets. */
const WORTH_COMPACTING = 30_000;

type Figures = Pick<ThreadReport, 'contextTokens' | 'contextWindow' | 'cacheExpiresAt' | 'nextTurn'>;

/** One line on what to do next. `latest` is the thread's last turn. */
export function adviceOf(figures: Figures, latest: TurnRecord, now: number, currency: string): Advice {
  const { contextTokens, contextWindow, cacheExpiresAt, nextTurn } = figures;
  const cold = amount(nextTurn.cold, currency);
  const costs = nextTurn.warm
    ? `The next turn costs about ${amount(nextTurn.warm, currency)} warm and ${cold} cold.`
    : `No cache is reported, so the next turn costs about ${cold}.`;
  const compact = (why: string): Advice => ({ action: 'compact', text: `Compact now: ${why}. ${costs}` });

  if (latest.overflows > 0 && latest.status !== 200) return compact('the prompt no longer fits the window');
  const used = contextWindow ? contextTokens / contextWindow : 0;
  if (used >= NEARLY_FULL) return compact(`the window is ${percent(used)} full`);
  if (cacheExpiresAt === undefined || now < cacheExpiresAt)
    return { action: 'go_on', text: `Go on. ${costs}` };
  // A summary replaces the messages only.
  const history = contextTokens - (latest.composition?.system ?? 0) - (latest.composition?.tools ?? 0);
  if (history >= WORTH_COMPACTING) {
    return compact(`the cache is cold, so all ${short(contextTokens)} tokens are paid for again anyway`);
  }
  return { action: 'go_on', text: `Go on: the cache is cold, but there is little to compact. ${costs}` };
}
