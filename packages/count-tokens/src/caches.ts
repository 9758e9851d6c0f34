import type { ContentBlock, Tool } from '@turnout/core';
import { fingerprint } from '@turnout/core/internal';
import { andThen, type Count, paced } from './pace.ts';

const GENERATION_SIZE = 20_000;

/** Counts by key. It holds two generations at most, and an entry that is used moves to the newer one. */
export class CountCache {
  readonly #generationSize: number;
  #recent = new Map<number, number>();
  #older = new Map<number, number>();

  constructor(generationSize: number = GENERATION_SIZE) {
    this.#generationSize = generationSize;
  }

  get(key: number): number | undefined {
    const recent = this.#recent.get(key);
    if (recent !== undefined) return recent;
    const older = this.#older.get(key);
    return older === undefined ? undefined : this.set(key, older);
  }

  set(key: number, count: number): number {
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

/** Remembers a cost across requests, by a hash that holds no prompt text. */
export function byContent<T extends string | ContentBlock | Tool>(
  costOf: (item: T) => Count,
): (item: T) => Count {
  const cache = new CountCache();
  return (item) => {
    const key = fingerprint(item);
    const known = cache.get(key);
    return known === undefined
      ? andThen(costOf(item), (count) => paced(cache.set(key, count)))
      : paced(known);
  };
}
