import { expect, test } from '@jest/globals';
import { ask } from '../../../tests/kit.ts';
import { sharedFiles, sharedTest } from '../../../tests/shared.ts';
import { call, chunk, setUp, stream, text } from './test-kit.ts';

const relay = async (reply) => (await setUp()).relay(reply);
const _ = undefined;
const HI = chunk({ content: 'Hi' });

test.each([
  ['no index', [call(_, 'a', 'f', '{"n"'), call(_, _, _, ':1}'), call(_, 'b', 'f', '{"n":2}')]],
  ['index 0 for all', [call(0, 'a', 'f', '{"n":1}'), call(0, 'b', 'f', '{"n"'), call(0, _, _, ':2}')]],
  [
    'a new id on each fragment',
    [call(0, 'a', 'f', '{"n"'), call(0, 'b', _, ':1}'), call(1, 'c', 'f', ''), call(1, 'd', '', '{"n":2}')],
  ],
  [
    'empty ids',
    [call(0, 'a', 'f', ''), call(0, '', _, '{"n":1}'), call(1, 'b', 'f', '{"n":2}'), call(1, '', _, '')],
  ],
  ['no id', [call(0, _, 'f', '{"n":1}'), call(1, _, 'f', '{"n":2}')]],
  ['neither id nor index', [call(_, _, 'f', '{"n":1}'), call(_, _, 'f', '{"n":2}')]],
  [
    'one id for all',
    [
      call(0, 'a', 'f', '{"n"'),
      call(1, 'a', 'f', '{"n"'),
      call(0, 'a', 'f', ':1}'),
      call(1, 'a', 'f', ':2}'),
    ],
  ],
  [
    'a repeated name',
    [call(0, 'a', 'f', '{"n"'), call(0, _, 'f', ':1}'), call(0, _, 'f', ''), call(1, 'b', 'f', '{"n":2}')],
  ],
  ['a first index of 1', [call(1, 'a', 'f', '{"n":1}'), call(2, 'b', 'f', '{"n":2}')]],
  ['objects for arguments', [call(0, 'a', 'f', { n: 1 }), call(1, 'b', 'f', { n: 2 })]],
  ['interleaving', [call(0, 'a', 'f', '{"n"'), call(1, 'b', 'f', '{"n":2}'), call(0, _, _, ':1}')]],
  ['a late name', [call(0, 'a', _, '{"n":1}'), call(0, _, 'f', _), call(1, 'b', 'f', '{"n":2}')]],
])('two calls survive %s', async (_quirk, deltas) => {
  const { content, stop_reason } = await relay(stream(...deltas));
  expect(content).toMatchObject([
    { name: 'f', input: { n: 1 } },
    { name: 'f', input: { n: 2 } },
  ]);
  expect(content[0].id).not.toBe(content[1].id);
  expect(stop_reason).toBe('tool_use');
});

test.each([call(0, 'a', 'f', ''), call(0, 'a', 'f', null), { function_call: { name: 'f' } }])(
  '%j is a call with no arguments',
  async (delta) => {
    expect((await relay(stream(delta))).content).toMatchObject([
      { type: 'tool_use', id: expect.any(String), name: 'f', input: {} },
    ]);
  },
);

test.each([
  [
    'length over a cut call',
    [chunk(call(0, 'a', 'f', '{"n"'), 'length'), chunk({}, 'tool_calls')],
    'max_tokens',
  ],
  ['a filter', [HI, { choices: [{ finish_reason: 'content_filter' }] }], 'refusal'],
  ['a refusal', stream({ refusal: 'No.' }), 'refusal'],
  ['tool_calls with only text', [HI, chunk({}, 'tool_calls')], 'end_turn'],
  ['[DONE] with no reason', [HI, '[DONE]'], 'end_turn'],
  ['a reset after the finish', { events: [HI, chunk({}, 'stop')], cut: true }, 'end_turn'],
])('the stop reason of %s', async (_case, reply, expected) => {
  expect((await relay(reply)).stop_reason).toBe(expected);
});

test.each([
  ['a stream that just ends', [HI], /before the answer was finished/],
  [
    'a cut with a reason on every chunk',
    [chunk({ content: 'H' }, 'stop'), chunk({ content: 'i' }, 'stop')],
    /before the answer/,
  ],
  ['[DONE] alone', ['[DONE]'], /no answer/],
  ['tool_calls with nothing', [chunk({}, 'tool_calls')], /no answer/],
  ['a server out of resources', [HI, chunk({}, 'insufficient_system_resource'), '[DONE]'], /gave up/],
  ['broken arguments', stream(call(0, 'a', 'f', '{"n"')), /not a JSON object/],
  [
    'an error in a chunk',
    [HI, { error: { message: 'Outer', metadata: { raw: '{"error":{"message":"Inner"}}' } } }],
    /Inner/,
  ],
  ['an error in a choice', [{ choices: [{ error: { message: 'Down' }, finish_reason: 'error' }] }], /Down/],
  ['an error after the finish', [HI, chunk({}, 'stop'), { object: 'error', message: 'Late' }], /Late/],
])('%s is an error', async (_case, events, message) => {
  expect((await relay(events)).error.message).toMatch(message);
});

const COUNTS = { prompt_tokens: 100, completion_tokens: 9 };
const CACHED = { ...COUNTS, prompt_tokens_details: { cached_tokens: 75 } };

test.each([
  { choices: [], usage: CACHED },
  { usage: { ...COUNTS, prompt_cache_hit_tokens: 75 } },
  { choices: [{ usage: { ...COUNTS, cached_tokens: 75 } }] },
  { x_groq: { usage: CACHED } },
  { usage: { ...CACHED, completion_tokens: 2, total_tokens: 109 } },
])('usage is read from %j', async (last) => {
  const { usage } = await relay([
    { choices: [] },
    { ...HI, usage: { completion_tokens: 1 } },
    chunk({}, 'stop'),
    last,
    '[DONE]',
  ]);
  expect(usage).toMatchObject({ input_tokens: 25, cache_read_input_tokens: 75, output_tokens: 9 });
});

test('a server that does not stream is understood', async () => {
  const tool_calls = [
    { function: { name: 'f', arguments: '' } },
    { function: { name: 'f', arguments: '{"n":1}' } },
  ];
  const message = { reasoning: 'Plan.', content: 'Hi', tool_calls };
  expect(
    await relay({ body: { choices: [{ message, finish_reason: 'stop' }], usage: COUNTS } }),
  ).toMatchObject({
    content: [{ thinking: 'Plan.' }, text('Hi'), { input: {} }, { input: { n: 1 } }],
    usage: { input_tokens: 100 },
  });
});

sharedTest('recorded streams keep their text, reasoning, calls and usage', async () => {
  const { sdk, mock } = await setUp();
  const join = (items, pick) => items.map((item) => pick(item) ?? '').join('');
  let seed = 7;
  for (const file of sharedFiles('recorded/chat')) {
    const events = file.text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const deltas = events.flatMap(({ choices }) => choices[0]?.delta ?? []);
    const items = deltas.flatMap(({ content }) =>
      typeof content === 'string' ? text(content) : (content ?? []),
    );
    const calls = deltas.flatMap(({ tool_calls }) => tool_calls ?? []).map((item) => item.function);
    const reported = events.findLast(({ usage }) => usage).usage;
    for (let round = 0; round < 3; round++) {
      seed = (seed * 48_271) % 2_147_483_647;
      mock.reply({ events: [...events, '[DONE]'], chunkSize: 5 + (seed % 400) });
      const { content, usage } = await sdk.messages.stream(ask()).finalMessage();
      expect(join(content, (item) => item.text)).toBe(join(items, (item) => item.text));
      expect(join(content, (item) => item.thinking)).toBe(
        join(deltas, (item) => item.reasoning_content) + join(items, (item) => item.thinking?.[0].text),
      );
      expect(
        content.filter(({ type }) => type === 'tool_use').map(({ name, input }) => [name, input]),
      ).toEqual(calls.length > 0 ? [[calls[0].name, JSON.parse(join(calls, (item) => item.arguments))]] : []);
      expect(usage.cache_read_input_tokens).toBe(reported.prompt_tokens_details?.cached_tokens ?? 0);
      expect(usage.input_tokens + usage.cache_read_input_tokens).toBe(reported.prompt_tokens);
      expect(usage.output_tokens).toBe(reported.total_tokens - reported.prompt_tokens);
    }
  }
});
