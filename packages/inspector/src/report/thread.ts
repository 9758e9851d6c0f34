import type { PriceList } from '@turnout/prices';
import { adviceOf, nextTurnOf } from '../advice/advice.ts';
import { type Basis, type Forecast, forecastOf } from '../advice/forecast.ts';
import type { Situation } from '../advice/situation.ts';
import { tipsOf } from '../advice/tips.ts';
import { type Pricer, pricerOf } from '../cost.ts';
import { cachedBy, isUnmarked, lifeOf } from '../misses.ts';
import type { Thread } from '../threads.ts';
import type { TurnRecord } from '../types.ts';
import type { ThreadReport } from './types.ts';

/** A forecast prices several turns, so it is kept from one poll to the next. */
const forecasts = new WeakMap<Thread, { state: string; prices: PriceList; forecast: Forecast }>();

function forecastFor(thread: Thread, basis: Basis, prices: PriceList): Forecast {
  const state = `${thread.totals.turns} ${basis.cachedTokens}`;
  const known = forecasts.get(thread);
  if (known?.state === state && known.prices === prices) return known.forecast;
  const price: Pricer = thread.charge ? pricerOf(thread.charge, prices) : ({ input }) => ({ units: input });
  const forecast = forecastOf(basis, price);
  forecasts.set(thread, { state, prices, forecast });
  return forecast;
}

function situationOf(thread: Thread, now: number, prices: PriceList): Situation {
  const { turns } = thread;
  const latest = turns.at(-1) as TurnRecord;
  // A turn that ended before the host gave its size has only a local count, which may be far off.
  const sized = turns.findLast(({ usage, estimated, partial }) => usage && !(estimated && partial)) ?? latest;
  const last = thread.recent.at(-1);
  const contextTokens = sized.promptTokens + (sized.usage?.output ?? 0);
  const cachedTokens = last ? Math.min(cachedBy(last), contextTokens) : 0;
  const { system = 0, tools = 0 } = sized.composition ?? {};
  const basis: Basis = { turns, contextTokens, historyTokens: contextTokens - system - tools, cachedTokens };
  let cache: Situation['cache'];
  if (last && cachedTokens > 0) {
    cache = { expiresAt: last.sentAt + lifeOf(last), lifeMs: lifeOf(last), guessed: last.rule.guessed };
    const writes = last.outline.hourCache && !last.rule.automatic ? 'hour' : 'short';
    if (last.habits.writes && !isUnmarked(last)) basis.writes = writes;
  }
  return {
    ...basis,
    latest,
    spending: thread.conversation.book.report(),
    cache,
    replaced: thread.continuedIn !== undefined,
    forecast: forecastFor(thread, basis, prices),
    currency: prices.currency,
    now,
  };
}

export function threadReport(
  thread: Thread,
  detailed: boolean,
  now: number,
  prices: PriceList,
): ThreadReport {
  const { id, startedAt, continues, continuedIn, totals, turns, largestToolResults } = thread;
  const situation = situationOf(thread, now, prices);
  const { latest, contextTokens, cache } = situation;
  const [advice, ...warnings] = adviceOf(situation);
  return {
    id,
    kind: latest.kind,
    model: latest.model,
    startedAt,
    updatedAt: latest.time,
    continues,
    continuedIn,
    contextTokens,
    contextWindow: latest.contextWindow,
    cacheExpiresAt: cache?.expiresAt,
    cacheLifeGuessed: cache?.guessed || undefined,
    nextTurn: nextTurnOf(situation),
    advice,
    totals,
    ...(detailed && { warnings, tips: tipsOf(situation, advice), largestToolResults, turns }),
  };
}
