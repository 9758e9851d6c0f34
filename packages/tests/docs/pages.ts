import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const FENCED = /^ *```(\w*)\n([^]*?)^ *```$/gm;

/** Every page of the manual, by its path from the repository's root. */
export const PAGES = new Map(
  globSync(['README.md', 'docs/**/*.md', '{packages,examples}/*/README.md', 'examples/README.md'], {
    cwd: ROOT,
  })
    .sort()
    .map((path) => [path, readFileSync(join(ROOT, path), 'utf8')]),
);
