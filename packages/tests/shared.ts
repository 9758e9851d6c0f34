import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { test } from '@jest/globals';

// Streams and errors recorded from real providers are not ours to ship. They are replayed where they exist.
const DATA = resolve(process.env.TURNOUT_RECORDINGS ?? '../shared/data');

/** Like `test`, but skipped when the recordings are absent. */
export const sharedTest = existsSync(DATA) ? test : test.skip;

/** `{ name, text }` of a file, or of each file in a folder, such as `recorded/responses`. */
export function sharedFiles(path) {
  const full = resolve(DATA, path);
  const names = statSync(full).isDirectory() ? readdirSync(full) : [''];
  if (names.length === 0) throw new Error(`${path} is empty`);
  return names.map((name) => ({ name, text: readFileSync(resolve(full, name), 'utf8') }));
}
