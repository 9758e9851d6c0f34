import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { isRecord, JsonScanner, lenient, parseExact, referencedSchema } from '../kit.ts';
import { isLongInteger } from '../spec/values.ts';

describe('parseExact', () => {
  test.each([
    '9007199254740993',
    '{"id":-9223372036854775807}',
    '{"a":[1,{"b":[18446744073709551615]}],"c":"日本 1234567890123456789"}',
    '{"a":"é€","id":1000000000000000000000000}',
  ])('%s keeps its digits', (json) => {
    expect([JSON.stringify(parseExact(json)), JSON.stringify(lenient.json(json))]).toEqual([json, json]);
  });

  test.each([
    '9007199254740991',
    '9007199254740992',
    '9223372036854776000',
    '1e30',
    '0.12345678901234567890',
  ])('%s stays a number, also beside a long integer', (json) =>
    expect(parseExact(`[${json},9007199254740993]`)[0]).toBe(Number(json)),
  );

  test('a long integer is no record, and an object that looks like one is no long integer', () => {
    const [long, lookalike] = parseExact('[9007199254740993,{"rawJSON":"1"}]');
    expect([long, lookalike].map((value) => [isLongInteger(value), isRecord(value)])).toEqual([
      [true, false],
      [false, true],
    ]);
  });

  test('deep nesting does not exhaust the stack before the limits are checked', () => {
    expect(parseExact('['.repeat(100_000) + ']'.repeat(100_000))).toHaveLength(1);
  });
});

test('the scanner finds the same marks however a text is cut', () => {
  const strings = fc.string({ unit: fc.constantFrom(...Array.from('a"\\{}[],')) });
  return fc.assert(
    fc.property(fc.dictionary(strings, fc.array(strings)), fc.integer({ min: 1, max: 5 }), (value, size) => {
      const json = JSON.stringify(value, null, 1);
      const scanner = new JsonScanner();
      let marks = '';
      for (let at = 0; at < json.length; at += size) {
        scanner.push(json.slice(at, at + size), (char) => (marks += char)).push('');
      }
      const emptied = Object.values(value).map((list) => `"":${JSON.stringify(list.map(() => ''))}`);
      expect(marks).toBe(`{${emptied.join()}}`);
      expect(scanner).toMatchObject({ depth: 0, inString: false, deepest: emptied.length > 0 ? 2 : 1 });
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['#/$defs/a~1b', 'slash'],
  ['#/$defs/List%3CT%3E', 'generic'],
  ['#/anyOf/0', 'first'],
  ['#', 'root'],
  ['#/$defs/constructor', undefined],
  ['#/$defs/%', undefined],
  ['other.json#/anyOf/0', undefined],
])('the reference %s leads to %s', ($ref, title) => {
  const $defs = { 'a/b': { title: 'slash' }, 'List<T>': { title: 'generic' } };
  expect(referencedSchema({ $ref }, { title: 'root', anyOf: [{ title: 'first' }], $defs })?.title).toBe(
    title,
  );
});
