// A git install gets only the root package. This copies every built package into the root's `dist`.
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';

const IMPORT = /(from |import\()(['"])([^'"\n]+)\2/g;
const SIBLING = /^@turnout\/([\w-]+)(?:\/([\w-]+))?$/;

// js-tiktoken takes 22 MB, and the token counter reads one vocabulary of 2 MB from it. The build carries that file,
// so an install from git does not keep the rest.
const VOCABULARY = 'js-tiktoken/ranks/o200k_base';
const VOCABULARY_COPY = 'dist/o200k_base.js';

/** The file in `dist` that an import means, or undefined if it stays as it is. */
function copyOf(specifier) {
  if (specifier === VOCABULARY) return VOCABULARY_COPY;
  const [, name, entry = 'index'] = SIBLING.exec(specifier) ?? [];
  return name && `dist/${name}/${entry}.js`;
}

rmSync('dist', { recursive: true, force: true });
for (const source of globSync('packages/*/dist/**/*.{js,d.ts}')) {
  const target = source.replaceAll('\\', '/').replace(/^packages\/([^/]+)\/dist/, 'dist/$1');
  const folder = posix.dirname(target);
  const code = readFileSync(source, 'utf8').replace(IMPORT, (unchanged, keyword, quote, specifier) => {
    const copy = copyOf(specifier);
    return copy
      ? `${keyword}${quote}${posix.relative(folder, 'dist')}/${posix.relative('dist', copy)}${quote}`
      : unchanged;
  });
  mkdirSync(folder, { recursive: true });
  writeFileSync(target, code);
}

const vocabulary = readFileSync(new URL(import.meta.resolve(VOCABULARY)), 'utf8');
writeFileSync(
  VOCABULARY_COPY,
  `/*! A copy of ${VOCABULARY}, under js-tiktoken's MIT licence. */\n${vocabulary}`,
);
writeFileSync('dist/bin.js', "#!/usr/bin/env node\nimport './turnout/cli/start.js';\n", { mode: 0o755 });
