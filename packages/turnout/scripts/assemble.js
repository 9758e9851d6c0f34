// A git install gets only the root package. This copies every built package into the root's `dist`.
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';

const SIBLING = /(from |import\()(['"])@turnout\/([\w-]+)(?:\/([\w-]+))?\2/g;

rmSync('dist', { recursive: true, force: true });
for (const source of globSync('packages/*/dist/**/*.{js,d.ts}')) {
  const target = source.replaceAll('\\', '/').replace(/^packages\/([^/]+)\/dist/, 'dist/$1');
  const folder = posix.dirname(target);
  const code = readFileSync(source, 'utf8').replace(
    SIBLING,
    (_match, keyword, quote, name, entry = 'index') => {
      return `${keyword}${quote}${posix.relative(folder, 'dist')}/${name}/${entry}.js${quote}`;
    },
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(target, code);
}
writeFileSync('dist/bin.js', "#!/usr/bin/env node\nimport './turnout/cli/start.js';\n", { mode: 0o755 });
