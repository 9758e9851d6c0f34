import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { Tiktoken } from 'js-tiktoken/lite';
import ranks from 'js-tiktoken/ranks/o200k_base';
import { SLICE_LENGTH, textCounter } from '../text-counter.ts';
import { countO200k } from './count.ts';
import { END, pieceEnd } from './split.ts';

const oracle = new Tiktoken(ranks);
const expected = (text) => oracle.encode(text, [], []).length;
const count = textCounter(countO200k);

const SENTENCES = [
  "We'll meet at 10:45, and they'RE bringing O'Neil's 12345 maps.",
  'const parseHTTPHeader = (raw) => raw?.split(/\\r\\n/u); // TODO\r\n\t\treturn;\n',
  'Поезд свернул на запасной путь. Ο σταθμός είναι κλειστός.',
  '火车在道岔处转向另一条轨道，然后缓缓驶入车站。',
  '列車はポイントで別の線路に入り、ゆっくりとホームへ向かった。',
  '기차가 분기기에서 다른 선로로 들어갔습니다.',
  'รถไฟเปลี่ยนรางที่ประแจแล้วค่อยๆแล่นเข้าสู่สถานีปลายทาง',
  'रेलगाड़ी दूसरी पटरी पर चली गई। ரயில் நிலையம் மூடப்பட்டது.',
  'تحوّل القطار إلى مسارٍ آخر ١٢٣٤. הרכבת עברה למסילה אחרת.',
  'Tàu đã chuyển đường ray. Größenwahn, İstanbul, ǅep, cafe\u0301.',
  '🚂👩‍👩‍👧 🇳🇴 ½ → ∑ 𝒜𝒷 𠀀\u00a0\u3000\ufeff',
];
const excerpt = fc
  .tuple(fc.constantFrom(...SENTENCES), fc.nat(60), fc.nat(60))
  .map(([sentence, start, length]) => sentence.slice(start % sentence.length).slice(0, length));
const awkward = fc.constantFrom(
  ...Array.from("aAsStTdDmMlLrReEvV'''   \t\n\r/.-1٣中ʰǅ\u0301\u00a0\u2028\u0085\0😀𝒜\ud800"),
);
const texts = fc.oneof(
  fc.array(excerpt, { maxLength: 6 }).map((parts) => parts.join('')),
  fc.string({ unit: awkward, maxLength: 40, size: 'max' }),
  fc.string({ unit: 'binary', maxLength: 20 }),
);

function piecesOf(text) {
  const bytes = Buffer.concat([Buffer.from(text), Buffer.of(END)]);
  const pieces = [];
  for (let start = 0; start < bytes.length - 1; ) {
    const end = pieceEnd(bytes, start);
    pieces.push(bytes.toString('utf8', start, end));
    start = end;
  }
  return pieces;
}

test('splits as the pattern of o200k_base does', async () => {
  const pattern = new RegExp(ranks.pat_str, 'gu');
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      expect(piecesOf(text)).toEqual(text.toWellFormed().match(pattern) ?? []);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('counts as js-tiktoken does, in any script', async () => {
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      expect(await count(text)).toBe(expected(text));
    }),
    { seed: 2, numRuns: 1000 },
  );
});

test.each([
  ['source code', readFileSync(new URL('split.ts', import.meta.url), 'utf8')],
  ['mixed scripts', SENTENCES.join('\n')],
  ['text with no spaces', '𠀀站，ab12;'],
])('stays exact across the slices of long %s', async (_, unit) => {
  const text = unit.repeat(Math.ceil((1.2 * SLICE_LENGTH) / unit.length));
  expect(await count(text)).toBe(expected(text));
});

test('counts special tokens as text', async () => {
  expect(await count('<|endoftext|>')).toBe(7);
});

test.each(['a', ' ', '😀', '中'])('counts a megabyte of "%s" at the rate of a short run', async (unit) => {
  const repeats = Math.floor(2 ** 20 / Buffer.byteLength(unit) / 128);
  const ratio = (await count(unit.repeat(128 * repeats))) / (repeats * expected(unit.repeat(128)));
  expect(ratio).toBeCloseTo(1, 2);
});
