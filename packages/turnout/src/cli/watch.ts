import { stat } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';

/** Two looks fit well within the two seconds in which a saved file is taken up. */
const POLL_MS = 400;

/** What tells one version of each file from the next, by its path. */
export type Stamps = Map<string, string>;

/** `stat` follows links, so a file that is replaced by a rename or behind a link gets a new stamp too. */
async function stampOf(file: string, notAfter: number): Promise<string> {
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile()) return 'none';
  return stats.ctimeMs > notAfter ? 'newer' : [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
}

/** A file that was changed after `notAfter` gets a stamp that no later look will match. */
export async function stampsOf(files: Iterable<string>, notAfter = Infinity): Promise<Stamps> {
  return new Map(
    await Promise.all([...files].map(async (file) => [file, await stampOf(file, notAfter)] as const)),
  );
}

export async function hasChanged(stamps: Stamps): Promise<boolean> {
  return [...(await stampsOf(stamps.keys()))].some(([file, stamp]) => stamp !== stamps.get(file));
}

/**
 * Calls `onChange` whenever the files differ from `known()`, and have then stayed the same for a moment, so that
 * their writer has finished. It polls, since the system's events miss links, mounted volumes and network drives.
 */
export async function watch(
  known: () => Stamps,
  onChange: () => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  let seen: Stamps | undefined;
  while (await delay(POLL_MS, true, { signal, ref: false }).catch(() => false)) {
    if (!(await hasChanged(known()))) seen = undefined;
    else if (seen && !(await hasChanged(seen))) await onChange();
    else seen = await stampsOf(known().keys());
  }
}
