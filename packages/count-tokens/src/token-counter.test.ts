import { expect, jest, test } from '@jest/globals';
import * as fc from 'fast-check';
import { afterTest } from '../../tests/kit.ts';
import { tokenCounter } from './index.ts';
import { image, png, user } from './test-kit.ts';

const count = tokenCounter();
const text = (value) => ({ type: 'text', text: value });
const result = (content) => ({ type: 'tool_result', tool_use_id: 'a', content });

function recording() {
  const seen = [];
  const tokenizer = (slice) => {
    seen.push(slice);
    return slice.length;
  };
  return { seen, count: tokenCounter({ tokenizer }) };
}

/** Makes the counter's clock advance by `step` at each reading, and tells whether the event loop ran. */
async function letsLoopRun(step, work) {
  const { performance } = await import('node:perf_hooks');
  await new Promise(setImmediate);
  let now = 0;
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => (now += step));
  afterTest(() => clock.mockRestore());
  let ran = false;
  setImmediate(() => (ran = true));
  await work();
  return ran;
}

test('a prompt costs exactly what its parts cost', async () => {
  const block = fc.oneof(
    fc.string().map(text),
    fc.string().map(result),
    fc.string().map((thinking) => ({ type: 'thinking', thinking })),
    fc.dictionary(fc.string(), fc.nat()).map((input) => ({ type: 'tool_use', id: 'a', name: 'b', input })),
    fc.nat(4000).map((width) => image(png(width, 500))),
  );
  const prompts = fc.record({
    system: fc.oneof(fc.string(), fc.array(fc.string().map(text))),
    tools: fc.array(
      fc.record({ name: fc.string(), description: fc.string(), input_schema: fc.constant({}) }),
    ),
    messages: fc.array(
      fc.record({ role: fc.constant('user'), content: fc.oneof(fc.string(), fc.array(block)) }),
    ),
  });
  const addsUp = fc.asyncProperty(prompts, async (prompt) => {
    const { system, tools, messages } = structuredClone(prompt);
    let total = (await count({ system, messages: [] })) + (await count({ tools, messages: [] }));
    for (const message of messages) total += await count({ messages: [message] });
    expect(await count(prompt)).toBe(total);
  });
  await fc.assert(addsUp, { seed: 3, numRuns: 100 });
  expect(await count({ system: '', tools: [], messages: [] })).toBe(0);
});

test('a string costs what its one block costs', async () => {
  const prompt = (form) => ({
    system: form('Be brief.'),
    messages: [
      { role: 'user', content: form('Hello there') },
      { role: 'user', content: [result(form('Done.'))] },
    ],
  });
  expect(await count(prompt((value) => [text(value)]))).toBe(await count(prompt((value) => value)));
});

test('reads all that a model reads, and nothing opaque', async () => {
  const counter = recording();
  const cache_control = { type: 'ephemeral' };
  await counter.count({
    system: [{ ...text('system'), cache_control }],
    tools: [
      { name: 'read', description: 'Reads.', input_schema: { type: 'object' }, cache_control },
      { name: 'web_search', type: 'web_search_20250305' },
    ],
    ...user(
      { type: 'thinking', thinking: 'thought', signature: 'opaque' },
      { type: 'redacted_thinking', data: 'opaque' },
      { type: 'tool_use', id: 'opaque', name: 'call', input: { a: 1 } },
      result([text('result'), image(png(1, 1)), { type: 'tool_reference', tool_name: 'found' }]),
      { type: 'document', title: 'title', source: { type: 'text', data: 'plain' } },
      { type: 'compaction', content: 'summary', encrypted_content: 'opaque' },
      { type: 'new', content: [null, { url: 'url', encrypted_content: 'opaque' }, image(png(2, 2))] },
    ),
  });
  expect(counter.seen.join(' ')).toBe(
    'system read Reads. {"type":"object"} web_search {"type":"web_search_20250305"} ' +
      'thought call {"a":1} result found title plain summary url',
  );
});

test('a turn pays only for its new text, also in a very large block', async () => {
  const counter = recording();
  const large = Array.from({ length: 60_000 }, (_, at) => at).join(' ');
  const before = await counter.count(user(result('old'), result(large)));
  expect(Math.max(...counter.seen.map((slice) => slice.length))).toBeLessThanOrEqual(16_384);
  counter.seen.length = 0;
  expect(await counter.count(user(result('old'), result(large), text('new')))).toBe(before + 3);
  expect(counter.seen).toEqual(['new']);
});

test('a very large tool is counted in slices, and never serialised whole', async () => {
  const description = 'a "word" '.repeat(60_000);
  const stringify = jest.spyOn(JSON, 'stringify');
  afterTest(() => stringify.mockRestore());
  const tools = [{ name: 'a', description, input_schema: {} }];
  expect(await recording().count({ tools, messages: [] })).toBeGreaterThan(description.length);
  expect(Math.max(...stringify.mock.results.map(({ value }) => value.length))).toBeLessThan(16_384);
});

test('a count from the caches does not wait for the event loop', async () => {
  const prompt = () => user(text('cached'), result('also cached'));
  await count(prompt());
  expect(await letsLoopRun(0, () => count(prompt()))).toBe(false);
});

test('many short counts in a row let the event loop run', async () => {
  await count(user(text('load')));
  const many = async () => {
    for (let at = 0; at < 20; at++) await count(user(text(`short ${at}`)));
  };
  expect(await letsLoopRun(1, many)).toBe(true);
});

test('names a tokenizer that returns no count', async () => {
  const wrong = tokenCounter({ tokenizer: (value) => value.split('') });
  await expect(wrong(user(text('a')))).rejects.toThrow('The tokenizer must return a number of tokens');
});
