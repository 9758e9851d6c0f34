import type { Outline } from './prompt/outline.ts';
import type { CacheMiss } from './types.ts';

/** Less than this is a prompt too short to cache, or a provider's rounding to whole cache blocks. */
const MIN_TOKENS = 1024;
/** With nothing changed, a small shortfall is a cache that lags a little behind. */
const MIN_UNEXPLAINED_SHARE = 0.05;

type Why = Pick<CacheMiss, 'cause' | 'message'>;

/** What is kept of a turn, to compare later ones with. */
export interface Sent {
  outline: Outline;
  model: string;
  account: string;
  sentAt: number;
  /** From then on, others can read what it cached. */
  answeredAt: number;
  promptTokens: number;
  cacheRead: number;
  cacheWrite: number;
  /** What is known of its provider's cache. */
  cache: CacheHabits;
}

/** Whether a model has ever reported cache reads, and writes. */
export interface CacheHabits {
  reads: boolean;
  writes: boolean;
}

/** How much of its prompt a turn left in the cache. A provider that reports no writes caches all of it. */
export function cachedBy({ cache, cacheRead, cacheWrite, promptTokens }: Sent): number {
  if (cache.writes) return cacheRead + cacheWrite;
  return cache.reads && promptTokens >= MIN_TOKENS ? promptTokens : 0;
}

function sharedMessages(before: Outline, now: Outline): number {
  const length = Math.min(before.messages.length, now.messages.length);
  let at = 0;
  while (at < length && before.messages[at] === now.messages[at]) at++;
  return at;
}

/** Higher the more two prompts share, and below zero where `before` is a branch that `now` does not follow. */
function kinship(before: Outline, now: Outline): number {
  const shared = sharedMessages(before, now);
  if (shared < before.messages.length && before.replies >= now.replies) return -1;
  return shared + (before.system === now.system && before.tools === now.tools ? 0.5 : 0);
}

/**
 * The earlier turn that this one goes on from. That is not always the latest: a client may branch off to ask
 * for a suggestion or a summary, and then return to the thread.
 */
function baselineOf(recent: readonly Sent[], now: Sent): Sent | undefined {
  const readable = recent.filter((before) => before.answeredAt <= now.sentAt);
  let best = readable.at(-1);
  let bestScore = 0;
  for (const sent of readable) {
    const score = kinship(sent.outline, now.outline);
    if (score >= bestScore) [best, bestScore] = [sent, score];
  }
  return best;
}

function changeOf(before: Outline, now: Outline): Why {
  if (before.tools !== now.tools) return { cause: 'tools_changed' };
  if (before.system !== now.system) return { cause: 'system_changed' };
  const message = sharedMessages(before, now);
  if (message < before.messages.length) return { cause: 'messages_changed', message };
  // Some providers keep deferred tools out of the prefix, so they are the last suspect.
  return { cause: before.deferredTools === now.deferredTools ? 'unknown' : 'tools_changed' };
}

/** The first three lose the cache whatever the prompt is. */
function causeOf(before: Sent, now: Sent): Why {
  if (before.model !== now.model) return { cause: 'model_changed' };
  if (before.account !== now.account) return { cause: 'credential_changed' };
  if (now.sentAt - before.sentAt > before.outline.ttl) return { cause: 'expired' };
  return changeOf(before.outline, now.outline);
}

/** The reported usage says whether the cache missed. The hashes only say why. */
export function missOf(recent: readonly Sent[], now: Sent): Omit<CacheMiss, 'units'> | undefined {
  const before = baselineOf(recent, now);
  if (!before) return undefined;
  const expected = Math.min(cachedBy(before), now.promptTokens);
  const tokens = expected - now.cacheRead;
  if (tokens < MIN_TOKENS) return undefined;
  const why = causeOf(before, now);
  return why.cause === 'unknown' && tokens < expected * MIN_UNEXPLAINED_SHARE
    ? undefined
    : { ...why, tokens };
}
