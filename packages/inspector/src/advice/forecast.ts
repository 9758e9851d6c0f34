import { type Billable, excess, type Pricer } from '../cost.ts';
import type { Cost, TurnRecord } from '../types.ts';

/** How many of the latest answered turns an estimate rests on. */
const RECENT_TURNS = 6;
/** A summary's length is not known before it is written, so compacting is priced with this one. */
const SUMMARY_TOKENS = 4000;

export interface Basis {
  /** The thread's turns, oldest first. */
  turns: readonly TurnRecord[];
  contextTokens: number;
  /** The part of `contextTokens` that is messages, and so can be cleared or compacted. */
  historyTokens: number;
  /** How much of the context the cache holds while it lasts. */
  cachedTokens: number;
  /** Which cache the provider writes new tokens to. Absent when it reports no writes. */
  writes?: 'short' | 'hour';
}

/** What some possible next steps cost. None of it depends on the time. */
export interface Forecast {
  /** The tokens of the next turn's prompt and answer. */
  prompt: number;
  output: number;
  warm?: Cost;
  cold: Cost;
  /** The next turn, if it misses as much as the recent ones did. */
  usual: Cost;
  /** The least turn that renews the cache. */
  renewal: Cost;
  /** What the messages add to each turn. */
  history: Cost;
  /** Asking for a summary while the cache lasts, and caching the summary. */
  compaction: Cost;
  /** What compacting saves on each later turn. */
  saving: Cost;
}

/** The latest turns that were answered in full, oldest first. */
export function answered(turns: readonly TurnRecord[], count = RECENT_TURNS): TurnRecord[] {
  return turns.filter(({ usage, partial }) => usage && !partial).slice(-count);
}

const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
const outputOf = ({ usage }: TurnRecord): number => usage?.output ?? 0;

/** What the client usually adds between an answer and the next prompt: its text, and tool results. */
function growthOf(recent: readonly TurnRecord[]): number {
  const steps = recent.slice(1).map((turn, at) => {
    const before = recent[at] as TurnRecord;
    return Math.max(turn.promptTokens - before.promptTokens - outputOf(before), 0);
  });
  return Math.round(mean(steps));
}

/** The share of the cache that a turn usually loses. A first turn has nothing to lose, and an unmarked history was never in it. */
function lossOf(recent: readonly TurnRecord[]): number {
  const later = recent.filter(({ turn, miss }) => turn > 1 && miss?.cause !== 'unmarked');
  return mean(
    later.map(({ miss, usage }) => (miss ? miss.tokens / (miss.tokens + (usage?.cacheRead ?? 0)) : 0)),
  );
}

export function forecastOf(basis: Basis, price: Pricer): Forecast {
  const { contextTokens, historyTokens, cachedTokens, writes } = basis;
  const recent = answered(basis.turns);
  const prompt = contextTokens + growthOf(recent);
  const output = Math.round(mean(recent.map(outputOf)));
  const earlierCalls = mean(recent.map((turn) => turn.earlierCallsMoney ?? 0));

  const tokensFor = (size: number, cacheRead: number, answer: number): Billable => {
    const cacheWrite = writes ? size - cacheRead : 0;
    const cacheWrite1h = writes === 'hour' ? cacheWrite : 0;
    return { input: size - cacheRead - cacheWrite, cacheRead, cacheWrite, cacheWrite1h, output: answer };
  };
  const turnReading = (cacheRead: number): Cost => {
    const { units, money } = price(tokensFor(prompt, cacheRead, output));
    return money === undefined ? { units } : { units, money: money + earlierCalls };
  };
  const fixed = contextTokens - historyTokens;
  // Where the cache holds less than half of the history, as with no mark on it, the rest is paid for in full.
  const readable = cachedTokens > fixed + historyTokens / 2 ? Infinity : cachedTokens;
  const resending = (size: number): Cost => price(tokensFor(size, Math.min(size, readable), 0));
  const renewal = resending(contextTokens);
  return {
    prompt,
    output,
    warm: cachedTokens > 0 ? turnReading(cachedTokens) : undefined,
    cold: turnReading(0),
    usual: turnReading(Math.round(cachedTokens * (1 - lossOf(recent)))),
    renewal,
    history: excess(renewal, resending(fixed)),
    compaction: price(tokensFor(contextTokens + SUMMARY_TOKENS, cachedTokens, SUMMARY_TOKENS)),
    saving: excess(renewal, resending(fixed + SUMMARY_TOKENS)),
  };
}
