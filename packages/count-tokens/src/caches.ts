import { hash } from 'node:crypto';
import { andThen, type Count, paced } from './pace.ts';

const GENERATION_SIZE = 25_000;
const WIDE = /[\u0100-\uffff]/;

/** A key that stands for a text in a cache. SHA-1 is the cheapest hash whose collisions need an attack. */
export function keyOf(text: string): string {
  // Text beyond Latin-1 is held as UTF-16, and is hashed sooner than it is converted to UTF-8.
  // The two encodings of the digest keep the two kinds of key apart.
  return WIDE.test(text)
    ? hash('sha1', Buffer.from(text, 'utf16le'), 'base64')
    : hash('sha1', text, 'binary');
}

/** Counts by key. It holds two generations at most, and an entry that is used moves to the newer one. */
export class CountCache {
  readonly #generationSize: number;
  #recent = new Map<string, number>();
  #older = new Map<string, number>();

  constructor(generationSize: number = GENERATION_SIZE) {
    this.#generationSize = generationSize;
  }

  get(key: string): number | undefined {
    const recent = this.#recent.get(key);
    if (recent !== undefined) return recent;
    const older = this.#older.get(key);
    return older === undefined ? undefined : this.set(key, older);
  }

  set(key: string, count: number): number {
    if (this.#recent.size >= this.#generationSize) {
      this.#older = this.#recent;
      this.#recent = new Map();
    }
    this.#recent.set(key, count);
    return count;
  }
}

/** Remembers the cost of an object for as long as the object lives. */
export function byIdentity<T extends object>(costOf: (item: T) => Count): (item: T) => Count {
  const known = new WeakMap<T, number>();
  return (item) =>
    known.get(item) ??
    andThen(costOf(item), (count) => {
      known.set(item, count);
      return paced(count);
    });
}
