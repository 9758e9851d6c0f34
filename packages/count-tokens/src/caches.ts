import type { ContentBlock, Tool } from '@turnout/core';
import { fingerprint, type RecentObjects } from '@turnout/core/middleware';
import { LRUCache } from 'lru-cache';
import { andThen, type Count, paced } from './pace.ts';

const MOST_COUNTS = 40_000;

/** A cache of counts. It is bounded by `maxSize`, since with `max` lru-cache would allocate all its memory up front. */
export function countCache(most: number): LRUCache<number, number> {
  return new LRUCache({ maxSize: most, sizeCalculation: () => 1 });
}

/** Remembers the cost of an object: by default, for as long as the object lives. */
export function byIdentity<T extends object>(
  costOf: (item: T) => Count,
  known: WeakMap<T, number> | RecentObjects<T, number> = new WeakMap(),
): (item: T) => Count {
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
  const cache = countCache(MOST_COUNTS);
  return (item) => {
    const key = fingerprint(item);
    const known = cache.get(key);
    if (known !== undefined) return paced(known);
    return andThen(costOf(item), (count) => {
      cache.set(key, count);
      return paced(count);
    });
  };
}
