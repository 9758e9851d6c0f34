import { setImmediate as nextTurn } from 'node:timers/promises';
import { isOverdue } from '@turnout/core/middleware';

/** A count that is a promise only when there is something to wait for. */
export type Count = number | Promise<number>;

/**
 * Call it after each short step of work. It returns the value at once, or a promise of it if the event loop is due a
 * turn.
 */
export function paced<T>(value: T): T | Promise<T> {
  return isOverdue() ? nextTurn(value) : value;
}

export function andThen(count: Count, use: (count: number) => Count): Count {
  return typeof count === 'number' ? use(count) : count.then(use);
}

/** Adds up costs in order, and makes no promise until one of them is a promise. */
export function sum<T>(items: Iterable<T>, costOf: (item: T) => Count): Count {
  const rest = items[Symbol.iterator]();
  let total = 0;
  for (let step = rest.next(); !step.done; step = rest.next()) {
    const cost = costOf(step.value);
    if (typeof cost !== 'number') return cost.then((first) => sumRest(total + first, rest, costOf));
    total += cost;
  }
  return total;
}

async function sumRest<T>(total: number, rest: Iterator<T>, costOf: (item: T) => Count): Promise<number> {
  for (let step = rest.next(); !step.done; step = rest.next()) {
    const cost = costOf(step.value);
    total += typeof cost === 'number' ? cost : await cost;
  }
  return total;
}
