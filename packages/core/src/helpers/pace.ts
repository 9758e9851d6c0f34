import { performance } from 'node:perf_hooks';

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
