/** Runs a job when a slot is free. */
export type Queue = <T>(job: () => Promise<T>) => Promise<T>;

/** Runs at most `places` jobs at a time, in the order in which they come. */
export function queue(places: number): Queue {
  const waiting: (() => void)[] = [];
  let free = places;
  return async (job) => {
    if (free > 0) free--;
    else await new Promise<void>((start) => waiting.push(start));
    try {
      return await job();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
}
