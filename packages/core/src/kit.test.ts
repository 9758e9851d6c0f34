import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import * as kit from './kit.ts';

const page = (name) => readFileSync(new URL(`../../../docs/reference/${name}.md`, import.meta.url), 'utf8');
const missing = (names, text) => names.filter((name) => !new RegExp(`\`${name}[(\`]`).test(text));
/** The headings and the first cell of each row: the places where a page defines a name. */
const definitionsIn = (text) => text.match(/^(#.*|\|[^|]*)/gm).join('\n');

test('the plugin API has a heading or a row for every value of the kit', () => {
  expect(missing(Object.keys(kit), definitionsIn(page('plugin-api')))).toEqual([]);
});

test('the plugin API names every member of the values that have members', () => {
  const values = [
    kit.schemas,
    kit.lenient,
    kit.remedies([]),
    kit.upstreamClient({}, { url: 'http://127.0.0.1' }),
  ];
  expect(missing(values.flatMap(Object.keys), page('plugin-api'))).toEqual([]);
});

test('the routing page has a row for every common remedy', () => {
  const names = kit.commonRemedies.map(({ name }) => name);
  expect(missing(names, definitionsIn(page('routing')))).toEqual([]);
});
