import { createReadStream } from 'node:fs';
import { lstat, mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { lenient } from '@turnout/core/kit';

export interface Limits {
  maxBytes: number;
  maxAgeDays: number;
}

interface Entry {
  name: string;
  size: number;
  mtimeMs: number;
}

const SUFFIX = '.capture.json';
const OWN_ID = /^req_[\da-f]{32}$/;
/** Nothing with another name is ever read or deleted. */
const OWN_FILE = /^req_[\da-f]{32}\.capture\.json(\.tmp)?$/;
/** Each write lists the folder, so that processes which share it keep to one limit. This keeps that list short. */
const MOST_FILES = 5000;
const DAY_MS = 24 * 3600_000;
/** An unfinished file of this age is left from a crash. */
const UNFINISHED_MS = 3600_000;
/** A file's `otherIds` are within this many bytes of its start. */
const HEAD_BYTES = 4096;

/** Gives `fallback` for a file or a folder that is not there. Another process may prune at any time. */
function ifMissing<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (lenient.record(error).code === 'ENOENT') return fallback;
    throw error;
  };
}

/** The captures in one directory. */
export class Folder {
  readonly #dir: string;
  /** A finished file never changes, so its size and time are asked for once. */
  #known = new Map<string, Entry>();

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** Writes a file under another name first, so that a reader never sees half of one. */
  async write(id: string, text: string, limits: Limits): Promise<void> {
    const isNew = await mkdir(this.#dir, { recursive: true, mode: 0o700 });
    // The directory is often inside a project, and prompts must not be committed by accident.
    if (isNew) await writeFile(join(this.#dir, '.gitignore'), '*\n', { mode: 0o600 });
    await this.prune(limits, Buffer.byteLength(text));
    const file = join(this.#dir, id + SUFFIX);
    try {
      await writeFile(`${file}.tmp`, text, { mode: 0o600, flag: 'wx' });
      await rename(`${file}.tmp`, file);
    } finally {
      await rm(`${file}.tmp`, { force: true });
    }
  }

  /** Deletes the captures that are too old, and then the oldest, until a new one of `spareBytes` fits. */
  async prune({ maxBytes, maxAgeDays }: Limits, spareBytes = 0): Promise<void> {
    let total = spareBytes;
    for (const [index, { name, size, mtimeMs }] of (await this.#newestFirst()).entries()) {
      const maxAgeMs = name.endsWith(SUFFIX) ? maxAgeDays * DAY_MS : UNFINISHED_MS;
      const isKept =
        Date.now() - mtimeMs <= maxAgeMs && (total += size) <= maxBytes && index + 1 < MOST_FILES;
      if (!isKept) await rm(join(this.#dir, name), { force: true });
    }
  }

  /** The file of the gateway's own id. Anything else is never made into a path. */
  async fileOf(id: string): Promise<string | undefined> {
    if (!OWN_ID.test(id)) return undefined;
    const file = join(this.#dir, id + SUFFIX);
    return (await lstat(file).catch(ifMissing(undefined)))?.isFile() ? file : undefined;
  }

  /** The newest file that lists this id among its `otherIds`. */
  async search(id: string): Promise<string | undefined> {
    for (const { name } of await this.#newestFirst()) {
      const file = join(this.#dir, name);
      if (!name.endsWith(SUFFIX)) continue;
      const head = await readText(createReadStream(file, { end: HEAD_BYTES })).catch(ifMissing(''));
      const [, ids = ''] = /"otherIds": (\[.*?\]),\n/s.exec(head) ?? [];
      if ([lenient.json(ids)].flat().includes(id)) return file;
    }
    return undefined;
  }

  async #newestFirst(): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const name of await readdir(this.#dir).catch(ifMissing([]))) {
      const entry = this.#known.get(name) ?? (await this.#entryOf(name));
      if (entry) entries.push(entry);
    }
    const finished = entries.filter(({ name }) => name.endsWith(SUFFIX));
    this.#known = new Map(finished.map((entry) => [entry.name, entry]));
    return entries.sort((a, b) => b.mtimeMs - a.mtimeMs);
  }

  async #entryOf(name: string): Promise<Entry | undefined> {
    if (!OWN_FILE.test(name)) return undefined;
    const stats = await lstat(join(this.#dir, name)).catch(ifMissing(undefined));
    return stats?.isFile() ? { name, size: stats.size, mtimeMs: stats.mtimeMs } : undefined;
  }
}
