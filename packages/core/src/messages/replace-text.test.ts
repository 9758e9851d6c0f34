import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { ask } from '../../../tests/kit.ts';
import { foldReply } from './fold.ts';
import { replaceText } from './replace-text.ts';

const FINISH = { type: 'finish', reason: 'end_turn' };
const text = (value, id?) => ({ type: 'text', text: value, id });
const call = (id, json) => ({ type: 'tool_call', id, name: 'f', arguments: json });

async function* streamOf(parts) {
  for (const part of parts) {
    if (part instanceof Error) throw part;
    yield part;
  }
}
const run = (parts, ...rule) => Array.fromAsync(replaceText(streamOf(parts), ...rule));
const argumentsOf = (parts, id) => parts.map((part) => (part.id === id ? part.arguments : '')).join('');
const textOf = (parts) => parts.map((part) => (part.type === 'text' ? part.text : '')).join('');

const LONGEST = 8;
const patterns = fc.constantFrom(
  /ab/,
  /a{1,5}b?/g,
  /\bb\b/,
  /^a/,
  /a$/,
  /^b$/m,
  /(?<=a)["\\\n]/,
  /a(?!b)/,
  /😀|é/u,
  /(a)(b)/i,
  /b{0,2}/,
);
const texts = fc.string({
  unit: fc.constantFrom(...Array.from('aabbAn "\\\né😀u0')),
  maxLength: 40,
  size: 'max',
});
const sizes = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 });
const replacer = (match) => `<"${match}\\\n>`;
const whole = (value, pattern) =>
  value.replace(new RegExp(pattern, `${pattern.flags.replace('g', '')}g`), replacer);

function cut(value, lengths) {
  const pieces = [];
  for (let at = 0; at < value.length; at += pieces.at(-1).length) {
    pieces.push(value.slice(at, at + lengths[pieces.length % lengths.length]));
  }
  return pieces;
}

test('however a text is cut, the result is that of replacing in the whole of it', () =>
  fc.assert(
    fc.asyncProperty(texts, sizes, patterns, async (value, lengths, pattern) => {
      const parts = [text(''), ...cut(value, lengths).map((piece) => text(piece)), FINISH];
      const got = await run(parts, pattern, replacer, { longest: LONGEST });
      expect(textOf(got)).toBe(whole(value, pattern));
      if (!'b{0,2}'.includes(pattern.source)) {
        expect(got.every((part) => part.text?.isWellFormed() ?? true)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 1500 },
  ));

test('however arguments are escaped, cut and interleaved, each string is replaced and the JSON stays valid', () =>
  fc.assert(
    fc.asyncProperty(
      texts,
      texts,
      sizes,
      patterns,
      fc.boolean(),
      async (key, value, lengths, pattern, escapes) => {
        const inputOf = (change) => ({ [change(key)]: [change(value), 1, { [change('x')]: null }] });
        const plain = JSON.stringify(inputOf((same) => same));
        const escape = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
        const json = escapes ? plain.replace(/[abé\ud800-\udfff]/g, escape) : plain;
        const parts = cut(json, lengths).flatMap((piece) => [call('one', piece), call('two', piece)]);
        const got = await run([...parts, FINISH], pattern, replacer, { longest: LONGEST });
        const expected = inputOf((item) => whole(item, pattern));
        expect([JSON.parse(argumentsOf(got, 'one')), JSON.parse(argumentsOf(got, 'two'))]).toEqual([
          expected,
          expected,
        ]);
      },
    ),
    { seed: 2, numRuns: 1000 },
  ));

test('arguments with no match pass as they were written, even when they are no JSON', () =>
  fc.assert(
    fc.asyncProperty(texts, sizes, async (value, lengths) => {
      const json = `{"id": 9007199254740993, "a":"${value}`;
      const parts = cut(json, lengths).map((piece) => call('a', piece));
      expect(argumentsOf(await run([...parts, FINISH], /z/, replacer, { longest: 2 }), 'a')).toBe(json);
    }),
    { seed: 3, numRuns: 500 },
  ));

test('it holds back no more than the longest match, even of a match that never ends', async () => {
  let [given, most, received] = [0, 0, 0];
  async function* source() {
    for (; given < 2000; given += 10) {
      most = Math.max(most, given - received);
      yield text((given < 1000 ? 'x' : 'a').repeat(10));
    }
    yield FINISH;
  }
  for await (const part of replaceText(source(), /a+/, (match) => match)) received += part.text?.length ?? 0;
  expect([most, received]).toEqual([128, 2000]);
});

test('thinking is left alone, blocks keep their order, and no match spans two of them', async () => {
  const thinking = { type: 'thinking', text: 'secret', signature: 'signed' };
  const hidden = { type: 'block', block: { type: 'redacted_thinking', data: 'secret' } };
  const cited = { ...text('ret', 'b'), citations: [{ type: 'char_location' }] };
  const parts = [
    thinking,
    hidden,
    text('a sec', 'a'),
    cited,
    text(' sec', 'b'),
    text('ret', 'b'),
    call('c', '{}'),
    FINISH,
  ];
  const { content } = await foldReply(await run(parts, /secret/, () => '*'), ask());
  expect(content).toMatchObject([
    { thinking: 'secret', signature: 'signed' },
    { data: 'secret' },
    { text: 'a sec' },
    { text: 'ret *', citations: cited.citations },
    { type: 'tool_use' },
  ]);
});

test('a whole block is replaced too, and the replacer gets the groups', async () => {
  const pieces = ['{"query":"id', '-3"}'].map((partial_json) => ({ type: 'input_json_delta', partial_json }));
  const parts = [
    { type: 'block', block: { type: 'text', text: 'id-' }, deltas: [{ type: 'text_delta', text: '1' }] },
    { type: 'block', block: { type: 'tool_use', id: 'id-0', name: 'f', input: { a: 'id-2' } } },
    { type: 'block', block: { type: 'server_tool_use', input: {} }, deltas: pieces },
    FINISH,
  ];
  const { content } = await foldReply(await run(parts, /id-(\d)/, (_, digit) => `#${digit}`), ask());
  expect(content).toMatchObject([
    { text: '#1' },
    { id: 'id-0', input: { a: '#2' } },
    { input: { query: '#3' } },
  ]);
});

test('a reply that fails does not release half of a match', async () => {
  const got = [];
  const parts = replaceText(streamOf([text('The key: sk-12'), new Error('cut')]), /sk-\d{4}/, () => '*', {
    longest: 7,
  });
  await expect(
    (async () => {
      for await (const part of parts) got.push(part);
    })(),
  ).rejects.toThrow('cut');
  expect(textOf(got)).toBe('The key');
});

test('a wrong argument is named', async () => {
  expect(() => run([], 'a', () => '')).toThrow('a RegExp');
  expect(() => run([], /a/, 'b')).toThrow('a function');
  expect(() => run([], /a/, () => '', { longest: 0 })).toThrow('longest');
  await expect(run([text('a'), FINISH], /a/, () => undefined)).rejects.toThrow('must return a string');
});

test('the quote of a citation is replaced, and its place is kept', async () => {
  const citation = { type: 'char_location', cited_text: 'a secret', document_index: 0 };
  const block = { type: 'text', text: 'b', citations: [citation] };
  const parts = [
    { ...text('a'), citations: [citation] },
    { type: 'block', block, deltas: [{ type: 'citations_delta', citation }] },
    FINISH,
  ];
  const { content } = await foldReply(await run(parts, /secret/, () => '*'), ask());
  const replaced = { ...citation, cited_text: 'a *' };
  expect(content.map(({ citations }) => citations)).toEqual([[replaced], [replaced, replaced]]);
});
