import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import * as kit from './kit.ts';

const page = (name) => readFileSync(new URL(`../../../docs/reference/${name}.md`, import.meta.url), 'utf8');

test('docs/reference/plugin-api.md has a heading or a row for every value of the kit', () => {
  const text = page('plugin-api');
  const isDescribed = (name) => new RegExp(`^(###|\\|) \`${name}[(\`]`, 'm').test(text);
  expect(Object.keys(kit).filter((name) => !isDescribed(name))).toEqual([]);
});

test('the docs name every member of the tools that have members, and every common remedy', () => {
  const missing = (names, text) => names.filter((name) => !new RegExp(`\`${name}[(\`]`).test(text));
  const tools = [
    kit.schemas,
    kit.lenient,
    kit.remedies([]),
    kit.upstreamClient({}, { url: 'http://127.0.0.1' }),
  ];
  expect(missing(tools.flatMap(Object.keys), page('plugin-api'))).toEqual([]);
  expect(
    missing(
      kit.commonRemedies.map(({ name }) => name),
      page('routing'),
    ),
  ).toEqual([]);
});
