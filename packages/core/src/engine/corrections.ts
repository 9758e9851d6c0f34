import { LRUCache } from 'lru-cache';
import type { CorrectedFacts } from '../spec/errors.ts';
import type { ModelFacts } from '../spec/facts.ts';
import type { Turn } from './turn.ts';

/** A host may gain a feature, so it is asked for it again after this long. */
const MEMORY_MS = 60 * 60_000;
/** Clients choose model ids and conversation ids. */
const MOST_ENTRIES = 2048;

const keyOf = (scope: CorrectedFacts['scope'], model: string, turn: Turn): string =>
  JSON.stringify(scope === 'everyone' ? [model] : [model, turn.caller?.id, turn.conversationId]);

/** The facts that one target's refusals have corrected, such as a feature that a cloud turned out to lack. */
export class Corrections {
  #facts: LRUCache<string, ModelFacts> | undefined;

  for(model: string, turn: Turn): ModelFacts | undefined {
    const facts = this.#facts;
    return facts?.get(keyOf('conversation', model, turn)) ?? facts?.get(keyOf('everyone', model, turn));
  }

  keep(model: string, turn: Turn, { facts, scope }: CorrectedFacts): void {
    this.#facts ??= new LRUCache({ max: MOST_ENTRIES, ttl: MEMORY_MS });
    // A conversation that has corrections of its own must not share them.
    const own = keyOf('conversation', model, turn);
    this.#facts.set(this.#facts.has(own) ? own : keyOf(scope, model, turn), facts);
  }
}
