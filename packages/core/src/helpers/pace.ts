import { performance } from 'node:perf_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 10;
/** Reading the clock for every part would slow a stream, so a loop over parts asks once in so many. */
export const PARTS_PER_SLICE = 32;

// One clock for all work: many short jobs in a row stall the event loop as much as a long one.
let busySince: number | undefined;

function turnEnded(): void {
  busySince = undefined;
}

/** Ask between short steps of long work. When it is true, let the event loop run before going on. */
export function isOverdue(): boolean {
  if (busySince !== undefined) return performance.now() - busySince > TURN_MS;
  busySince = performance.now();
  setImmediate(turnEnded);
  return false;
}

/** `items.map(change)`, with gaps for other requests when it takes long. So `change` itself can stay a plain function. */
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
