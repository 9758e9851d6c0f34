import { type CacheRule, MINUTE } from './cache-rules.ts';
import type { Outline } from './prompt/outline.ts';
import type { CacheMiss, MissCause } from './types.ts';

/** A smaller shortfall is a prompt too short to cache, or a provider's rounding to whole cache blocks. */
const MIN_TOKENS = 1024;
/** Every Claude model can cache a prompt of this many tokens. */
const MIN_MARKED_TOKENS = 4096;
/** With nothing changed, a shortfall below this share is a cache that lags a little, or an estimate's error. */
const UNEXPLAINED_SHARE = { reported: 0.05, estimated: 0.5 };

/** What is kept of a call, to compare later ones with. */
export interface Sent {
  outline: Outline;
  model: string;
  account: string;
  sentAt: number;
  /** From then on, other calls can read what this one cached. */
  answeredAt: number;
  promptTokens: number;
  cacheRead: number;
  cacheWrite: number;
  /** The host gave no figures, so these three are the gateway's. */
  estimated: boolean | undefined;
  rule: CacheRule;
  /** Shared by all calls of this model on this target. */
  habits: CacheHabits;
}

/** What a model's calls have shown of its cache. */
export interface CacheHabits {
  /** Whether it has ever reported cache reads, and writes. */
  reads: boolean;
  writes: boolean;
  /** The longest pause after which a whole prompt was still cached, in milliseconds. */
  longestPause: number;
}

export interface Comparison {
  miss?: Omit<CacheMiss, 'units' | 'money'>;
  /** How the prompt differs from the one that it continues. */
  changes: MissCause[];
}

/** How much of its prompt a call left in the cache. A provider that reports no writes caches all of it. */
export function cachedBy(sent: Sent): number {
  const { habits, rule, cacheRead, cacheWrite, promptTokens } = sent;
  if (habits.writes || isUnmarked(sent)) return cacheRead + cacheWrite;
  return (habits.reads || rule.automatic) && promptTokens >= MIN_TOKENS ? promptTokens : 0;
}

/** Whether a call left a long part of its prompt out of the cache, for want of a mark on its history. */
export function isUnmarked({ rule, outline, promptTokens, cacheRead, cacheWrite }: Sent): boolean {
  const isLong = promptTokens >= MIN_MARKED_TOKENS && promptTokens - cacheRead - cacheWrite >= MIN_TOKENS;
  return rule.needsMark === true && !outline.marked && isLong;
}

/** How long the cache keeps a call's prompt, in milliseconds. */
export function lifeOf({ rule, habits }: Sent): number {
  return Math.max(rule.minutes * MINUTE, rule.guessed ? habits.longestPause : 0);
}

export function sharedMessages(before: Outline, now: Outline): number {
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
 * The earlier call that this one goes on from. That is not always the latest: a client may branch off to ask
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

const holding = (tests: Partial<Record<MissCause, boolean>>): MissCause[] =>
  (Object.keys(tests) as MissCause[]).filter((cause) => tests[cause]);

/** A new model or account, or a known expiry, loses the cache whatever the prompt is, so these come first. */
function causesOf(before: Sent, now: Sent, changes: readonly MissCause[]): MissCause[] {
  const late = now.sentAt - before.sentAt > lifeOf(before);
  const causes = holding({
    model_changed: before.model !== now.model,
    credential_changed: before.model === now.model && before.account !== now.account,
    expired: late && !(before.rule.guessed && changes.length > 0),
    unmarked: isUnmarked(before),
  }).concat(changes);
  // Some providers keep deferred tools out of the prefix, so they are the last suspect.
  const deferredChanged = before.outline.deferredTools !== now.outline.deferredTools;
  return causes.length === 0 && deferredChanged ? ['tools_changed'] : causes;
}

/** A call that read the whole of an earlier prompt shows that its model's cache lasts for that pause. */
function learn(before: Sent, now: Sent): void {
  const { habits, cacheRead, estimated } = now;
  if (habits !== before.habits || estimated || cacheRead < MIN_TOKENS) return;
  if (before.promptTokens - cacheRead >= MIN_TOKENS) return;
  habits.longestPause = Math.max(habits.longestPause, now.sentAt - before.sentAt);
}

/**
 * Compares a call with the one that it continues. The reported usage says whether it missed, and the hashes why.
 * `rewritten` says that the history was edited or compacted. When the upstream does that, no hash shows it.
 */
export function compare(recent: readonly Sent[], now: Sent, rewritten: boolean): Comparison {
  const before = baselineOf(recent, now);
  if (!before) return { changes: [] };
  const message = sharedMessages(before.outline, now.outline);
  const edited = message < before.outline.messages.length;
  const changes = holding({
    tools_changed: before.outline.tools !== now.outline.tools,
    system_changed: before.outline.system !== now.outline.system,
    messages_changed: edited || rewritten,
  });
  const causes = causesOf(before, now, changes);
  learn(before, now);
  // An estimate cannot show a miss, but a changed prompt or model is certain to cause one.
  if (now.estimated && causes.length === 0) return { changes };

  const expected = Math.min(isUnmarked(before) ? before.promptTokens : cachedBy(before), now.promptTokens);
  const tokens = expected - (now.estimated && changes.includes('tools_changed') ? 0 : now.cacheRead);
  const share = causes.length > 0 ? 0 : UNEXPLAINED_SHARE[before.estimated ? 'estimated' : 'reported'];
  if (tokens < Math.max(MIN_TOKENS, expected * share)) return { changes };
  const [cause = 'unknown', ...more] = causes;
  return { changes, miss: { cause, causes: [cause, ...more], tokens, ...(edited && { message }) } };
}
