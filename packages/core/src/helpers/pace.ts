import { performance } from 'node:perf_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 10;
/** A loop over parts checks `isOverdue` only once per this many parts, since reading the clock slows a stream. */
export const PARTS_PER_SLICE = 32;

// One clock for all work: many short jobs in a row stall the event loop as much as a long one.
let busySince: number | undefined;

function turnEnded(): void {
  busySince = undefined;
}

/** Whether synchronous work has held the event loop for too long. If so, yield to it before the next step. */
export function isOverdue(): boolean {
  if (busySince !== undefined) return performance.now() - busySince > TURN_MS;
  busySince = performance.now();
  setImmediate(turnEnded);
  return false;
}

/** `items.map(change)`, but it yields to the event loop when it takes long. */
export async function pacedMap<T, R>(
  items: readonly T[],
  change: (item: T, index: number) => R,
): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) {
    if (isOverdue()) await nextTurn();
    results.push(change(item, results.length));
  }
  return results;
}
