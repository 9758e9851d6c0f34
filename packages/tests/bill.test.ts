import { expect, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { passthrough } from '@turnout/passthrough';
import { anthropic } from '@turnout/provider-anthropic';
import { openaiChat } from '@turnout/provider-openai';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, quiet, recorder, serve } from './kit.ts';

const PATHS = {
  passed: (baseUrl) => passthrough({ baseUrl }),
  mapped: (baseUrl) => anthropic({ baseUrl, apiKey: 'key', preset: 'anthropic' }),
};

const block = (index, content_block, delta) => [
  { type: 'content_block_start', index, content_block },
  { type: 'content_block_delta', index, delta },
  { type: 'content_block_stop', index },
];
const start = {
  type: 'message_start',
  message: { id: 'msg_1', content: [], usage: { input_tokens: 300, output_tokens: 1 } },
};
const answer = block(1, { type: 'text', text: '' }, { type: 'text_delta', text: 'Going on.' });
// Anthropic's totals leave out the compaction, which is only in `iterations`.
const iterations = [
  { type: 'compaction', input_tokens: 90_000, output_tokens: 2000 },
  { type: 'message', input_tokens: 300, output_tokens: 40 },
];
const compacted = [
  start,
  ...block(0, { type: 'compaction', content: '' }, { type: 'compaction_delta', content: 'So far.' }),
  ...answer,
  {
    type: 'message_delta',
    delta: { stop_reason: 'end_turn' },
    usage: { input_tokens: 300, output_tokens: 40, iterations },
  },
  { type: 'message_stop' },
];

async function setUp(path, reply) {
  const claude = await mockUpstream([{ headers: { 'request-id': 'req_theirs' }, ...reply }]);
  afterTest(claude.close);
  const events = recorder();
  const routes = [{ model: 'claude-*', provider: PATHS[path](claude.url) }];
  return { events, client: await serve(events, gateway({ routes, log: quiet })) };
}
const request = ask({ model: 'claude-opus-5', stream: true });

test.each(Object.keys(PATHS))("Anthropic's own compaction is billed when the turn is %s", async (path) => {
  const { client, events } = await setUp(path, { events: compacted });
  const reply = await client.post(request);
  const usages = await events.of('usage');
  expect(usages.map(({ usage }) => [usage.input_tokens, usage.output_tokens])).toEqual([
    [90_000, 2000],
    [300, 40],
  ]);
  expect(new Set(usages.map(({ callId }) => callId)).size).toBe(2);
  expect([reply.headers.get('request-id'), usages[1].upstreamRequestId]).toEqual([
    'req_theirs',
    'req_theirs',
  ]);
});

test.each(Object.keys(PATHS))('a %s stream that the client leaves has one partial usage', async (path) => {
  const { client, events } = await setUp(path, {
    text: 'Some words',
    usage: { input_tokens: 300 },
    hang: true,
  });
  const stream = client.sdk.messages.stream(request).on('text', () => stream.abort());
  await expect(stream.done()).rejects.toThrow('aborted');
  expect(await events.of('usage')).toMatchObject([{ partial: true, usage: { input_tokens: 300 } }]);
});

test.each(Object.keys(PATHS))('a %s stream that breaks off has one partial usage', async (path) => {
  const { client, events } = await setUp(path, {
    text: 'Some words',
    usage: { input_tokens: 300 },
    endEarly: true,
  });
  await client.post(request);
  expect(await events.of('usage')).toMatchObject([{ partial: true, usage: { input_tokens: 300 } }]);
});

test.each(Object.keys(PATHS))("a %s turn's compaction has the turn's speed and region", async (path) => {
  const terms = { speed: 'fast', inference_geo: 'us' };
  const first = { ...start, message: { ...start.message, usage: { ...start.message.usage, ...terms } } };
  const { client, events } = await setUp(path, { events: compacted.with(0, first) });
  await client.post(request);
  expect(await events.of('usage')).toMatchObject([{ side: true, usage: terms }, { usage: terms }]);
});

test("a call that breaks off before its usage has the service tier of its thread's last call", async () => {
  const chunk = { choices: [{ index: 0, delta: { content: 'Hi' } }] };
  const last = {
    choices: [{ index: 0, finish_reason: 'stop' }],
    usage: { prompt_tokens: 300 },
    service_tier: 'priority',
  };
  const host = await mockUpstream([{ events: [chunk, last, '[DONE]'] }, { events: [chunk] }]);
  afterTest(host.close);
  const events = recorder();
  const routes = [{ model: '*', provider: openaiChat({ baseUrl: host.url }) }];
  const client = await serve(events, gateway({ routes, log: quiet }));
  await client.post(request);
  await client.post(request);
  expect((await events.of('usage')).at(-1)).toMatchObject({
    partial: true,
    usage: { service_tier: 'priority' },
  });
});
