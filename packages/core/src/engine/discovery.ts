import { LRUCache } from 'lru-cache';
import * as v from 'valibot';
import { within } from '../helpers/within.ts';
import { factsSchema } from '../options/facts.ts';
import type { ModelFacts } from '../spec/facts.ts';
import type { Provider } from '../spec/provider.ts';
import { defined } from '../spec/values.ts';

const TIMEOUT_MS = 2000;
/** How long a turn waits for a newer answer when an older one is at hand. */
const REFRESH_WAIT_MS = 200;
/** A local server may be restarted with another window at any time. */
const FRESH_MS = 30_000;
/** A host that gave no window may be about to load the model, so it is asked again sooner. */
const INCOMPLETE_MS = 2000;
/** The cache is bounded, because a route with a glob lets clients invent model ids. */
const MOST_MODELS = 256;

interface Entry {
  facts?: ModelFacts;
  until: number;
  /** How many answers in a row gave no window. Each one doubles the wait before the next question. */
  misses: number;
  asking?: Promise<void>;
}

const caches = new WeakMap<Provider, LRUCache<string, Entry>>();

async function ask(provider: Provider, model: string, entry: Entry): Promise<void> {
  const controller = new AbortController();
  const answer = async (): Promise<unknown> => provider.discover?.(model, { signal: controller.signal });
  const facts = await within(TIMEOUT_MS, answer()).catch(() => undefined);
  controller.abort();
  // A host that is too busy to answer has not changed, so its last answer stays.
  const valid = facts && v.is(factsSchema, facts) ? defined(facts as ModelFacts) : undefined;
  entry.facts = valid ?? entry.facts;
  entry.misses = valid?.contextWindow ? 0 : entry.misses + 1;
  entry.until =
    Date.now() + (entry.misses ? Math.min(FRESH_MS, INCOMPLETE_MS * 2 ** (entry.misses - 1)) : FRESH_MS);
  entry.asking = undefined;
}

/** Asks the host about a model, unless its last answer is recent and no `fresh` one is wanted. The promise never rejects. */
export function discover(
  provider: Provider,
  model: string,
  { fresh = false } = {},
): Promise<unknown> | undefined {
  if (!provider.discover) return undefined;
  const cache = caches.get(provider) ?? new LRUCache<string, Entry>({ max: MOST_MODELS });
  caches.set(provider, cache);
  let entry = cache.get(model);
  if (!entry) {
    entry = { until: 0, misses: 0 };
    cache.set(model, entry);
  }
  if (fresh) entry.until = 0;
  if (entry.until > Date.now()) return undefined;
  entry.asking ??= ask(provider, model, entry);
  return entry.until === 0 ? entry.asking : within(REFRESH_WAIT_MS, entry.asking);
}

/** What the host last said of a model. */
export function discovered(provider: Provider, model: string): ModelFacts | undefined {
  return caches.get(provider)?.get(model)?.facts;
}

export function allDiscovered(provider: Provider): Record<string, ModelFacts> {
  const entries = [...(caches.get(provider) ?? [])];
  return Object.fromEntries(entries.flatMap(([model, { facts }]) => (facts ? [[model, facts]] : [])));
}
