import type { MediaText } from '@turnout/core';
import { LRUCache } from 'lru-cache';

const MOST_CHARS = 16_000_000;
/** What an entry costs beside its text. */
const ENTRY_CHARS = 256;
/** How long a lasting failure is remembered, so that it is not repeated on every turn. */
const FAILURE_MS = 10 * 60_000;

/** The text made of a file. A `failure` that is `lasting` is remembered for a while, and a `passing` one not at all. */
export interface Reading extends MediaText {
  failure?: 'lasting' | 'passing';
}

/** Keeps the text of files, so that later turns have the same words. The least recently used goes first. */
export class Memory {
  readonly #texts = new LRUCache<string, Reading>({
    maxSize: MOST_CHARS,
    sizeCalculation: ({ text }) => text.length + ENTRY_CHARS,
  });
  readonly #pending = new Map<string, Promise<Reading>>();

  get(key: string): Reading | undefined {
    return this.#texts.get(key);
  }

  /** The remembered text, else what `make` gives. Turns that ask at the same time share one `make`. */
  async once(key: string, signal: AbortSignal, make: () => Promise<Reading>): Promise<Reading> {
    for (let other = this.#pending.get(key); other; other = this.#pending.get(key)) {
      // When the client of the other turn leaves, its work stops, and this turn takes over.
      const shared = await other.catch(() => undefined);
      if (shared) return shared;
    }
    signal.throwIfAborted();
    const known = this.get(key);
    if (known) return known;
    const made = this.#keep(key, make()).finally(() => this.#pending.delete(key));
    this.#pending.set(key, made);
    return made;
  }

  async #keep(key: string, making: Promise<Reading>): Promise<Reading> {
    const reading = await making;
    if (reading.failure !== 'passing') {
      this.#texts.set(key, reading, { ttl: reading.failure ? FAILURE_MS : 0 });
    }
    return reading;
  }
}
