import { setImmediate as nextTurn } from 'node:timers/promises';

/** Times each turn of the event loop. The function that it returns stops, and gives the longest in ms. */
export function watchStalls(): () => Promise<number> {
  let longest = 0;
  let last = performance.now();
  const lap = (): void => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
    watcher = setImmediate(lap);
  };
  let watcher = setImmediate(lap);
  return async () => {
    await nextTurn();
    clearImmediate(watcher);
    return longest;
  };
}
