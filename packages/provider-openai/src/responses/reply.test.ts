import { describe, expect, test } from '@jest/globals';
import { ask, until } from '../../../tests/kit.ts';
import {
  added,
  completed,
  done,
  event,
  functionCall,
  MODEL,
  message,
  reasoning,
  setUp,
  streamed,
  streamOf,
  THINKING,
  text,
} from './test-kit.ts';

async function replyTo(reply, fields = {}) {
  const { post } = await setUp({ script: [Array.isArray(reply) ? { events: reply } : reply] });
  return post({ thinking: THINKING, ...fields });
}

const args = (index, delta) => event('function_call_arguments.delta', index, { delta });
const opened = (index, id) => added(index, functionCall(id, ''));
const inputs = ({ json }) => json.content.map((block) => block.input);
const incomplete = (reason) => ({
  type: 'response.incomplete',
  response: { incomplete_details: { reason } },
});

describe('hosts differ', () => {
  const items = [reasoning('rs_1', 'blob', 'Hm, 雪'), message('Hello 雪'), functionCall('call_1', '{"a":1}')];
  const { events } = streamOf(...items);

  test.each([
    ['a plain stream, a byte at a time', { events, chunkSize: 1 }],
    ['a new item id on every event', events.map((one, at) => ({ ...one, item_id: `id-${at}` }))],
    ['no output_index', events.map((one) => ({ ...one, output_index: undefined }))],
    ['no deltas', events.filter((one) => !one.delta)],
    ['no finished items', events.filter((one) => !one.type.endsWith('item.done') || one.output_index === 0)],
    ['only the last event', [completed(items)]],
    [
      'a last event with no output',
      [...events.slice(0, -1), { type: 'response.done', response: { output: [] } }],
    ],
    ['a last event with other indexes', [...events.slice(0, -1), completed(items.slice(1))]],
    ['unknown events', [{ type: 'response.novel' }, added(9, { type: 'novel' }), ...events, '[DONE]']],
    ['one JSON body', { status: 200, body: { status: 'completed', output: items } }],
  ])('%s', async (_, reply) => {
    expect((await replyTo(reply)).json).toMatchObject({
      stop_reason: 'tool_use',
      content: [{ thinking: 'Hm, 雪' }, text('Hello 雪'), { id: 'call_1', name: 'Read', input: { a: 1 } }],
    });
  });

  test('raw reasoning text, and arguments only when they are done', async () => {
    const { json } = await replyTo([
      event('reasoning_text.delta', 0, { delta: 'Hm' }),
      done(0, { type: 'reasoning', content: [{ type: 'reasoning_text', text: 'Hm' }] }),
      opened(1, 'a'),
      event('function_call_arguments.done', 1, { arguments: '{"a":1}' }),
      completed(),
    ]);
    expect(json.content).toMatchObject([{ thinking: 'Hm' }, { input: { a: 1 } }]);
  });

  test('calls that interleave, or share an id or an index, stay apart', async () => {
    const woven = [
      opened(0, 'a'),
      opened(1, 'b'),
      args(0, '{"a"'),
      args(1, '{"b":2}'),
      args(0, ':1}'),
      completed(),
    ];
    const [one, two] = [functionCall('a', '{"a":1}'), functionCall('b', '{"b":2}')];
    const oneIndex = [...streamed(one, 0), ...streamed(two, 0), completed()];
    for (const reply of [woven, oneIndex, streamOf(one, { ...two, call_id: 'a' })]) {
      expect(inputs(await replyTo(reply))).toEqual([{ a: 1 }, { b: 2 }]);
    }
  });

  test('a call with empty arguments has an empty input', async () => {
    expect(inputs(await replyTo(streamOf(functionCall('a', ''))))).toEqual([{}]);
  });
});

describe('endings', () => {
  const hello = streamed(message('Hello'), 0);

  test.each([
    ['max_tokens', [...hello, incomplete('max_output_tokens')]],
    ['max_tokens', [opened(0, 'a'), args(0, '{"a'), incomplete('max_output_tokens')]],
    ['refusal', [...hello, incomplete('content_filter')]],
    ['refusal', [event('refusal.delta', 0, { delta: 'No.' }), completed()]],
    ['end_turn', { events: [...hello, completed()], cut: true }],
  ])('%s (%#)', async (reason, reply) => {
    expect((await replyTo(reply)).json.stop_reason).toBe(reason);
  });

  test.each([
    ['ends early', hello],
    ['has lost a delta', [...hello.toSpliced(1, 1), completed()]],
    ['ends with only [DONE]', [...hello, '[DONE]']],
    ['is cut', { events: hello, cut: true }],
    [
      'fails',
      [...hello, { type: 'response.failed', response: { error: { code: 'server_error', message: 'x' } } }],
    ],
    ['is cancelled', [...hello, { type: 'response.done', response: { status: 'cancelled' } }]],
    ['completes inside a call', [...hello, opened(1, 'a'), completed()]],
    [
      'contradicts its arguments',
      [opened(0, 'a'), args(0, '{"a":1}'), done(0, functionCall('a', '{"a":12}')), completed()],
    ],
  ])('a stream that %s ends in an error', async (_, reply) => {
    const types = (await replyTo(reply, { stream: true })).events.map((one) => one.type);
    expect(types.at(-1)).toBe('error');
    expect(types).not.toContain('message_delta');
  });

  const overflow = { code: 'context_length_exceeded', message: 'Too much input.' };
  test.each([
    { type: 'error', ...overflow },
    { type: 'error', error: overflow },
    { type: 'response.failed', response: { error: overflow } },
  ])('an early %j is a real HTTP error', async (last) => {
    const early = [{ type: 'response.created' }, added(0, reasoning('rs_1')), last];
    const { status, json } = await replyTo(early, { stream: true });
    expect([status, json.error.message]).toEqual([400, 'Too much input.']);
  });

  test('an HTTP error keeps its status and retry-after, and loses the key', async () => {
    const { status, headers, json } = await replyTo({
      status: 429,
      error: 'Slow, test-key',
      headers: { 'retry-after': '7' },
    });
    expect([status, headers.get('retry-after'), json.error.message]).toEqual([429, '7', 'Slow, [redacted]']);
  });

  test('an answer in another protocol points at baseUrl', async () => {
    const { status, json } = await replyTo({ status: 200, body: { choices: [] } });
    expect([status, json.error.message]).toEqual([502, expect.stringContaining('baseUrl')]);
  });
});

test.each([
  [75, 10, [15, 75, 10]],
  [100, 0, [1, 99, 0]],
])('a prompt of 100 with %d read and %d written is reported as %j', async (read, written, expected) => {
  const input_tokens_details = { cached_tokens: read, cache_write_tokens: written };
  const { usage } = (
    await replyTo([completed([], { usage: { input_tokens: 100, input_tokens_details, output_tokens: 9 } })])
  ).json;
  expect([usage.input_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens]).toEqual(
    expected,
  );
  expect(usage.output_tokens).toBe(9);
});

test('silent reasoning opens its block at once, and a client that leaves stops the upstream', async () => {
  const { client, mock } = await setUp({
    script: [{ events: [added(0, reasoning('rs_1', 'partial'))], hang: true }],
  });
  const stream = await client.sdk.messages.create(ask({ model: MODEL, thinking: THINKING, stream: true }));
  let block;
  for await (const one of stream) if ((block = one.content_block)) break;
  expect(block.type).toBe('thinking');
  await until(() => mock.requests[0].closedEarly);
});
