import { expect, test } from '@jest/globals';
import { beforeCall, defineMiddleware, GatewayError, gateway, observeWire, textOf } from '@turnout/core';
import { forever, quiet, recorder, say, scripted, serve, until } from '../../tests/kit.ts';
import { readStream } from '../../tests/wire.ts';
import { passthrough } from './index.ts';
import { answer, anthropic, ask, json, refusal, streaming } from './test-kit.ts';

async function* shouted(request, next) {
  for await (const part of next(request)) {
    yield part.type === 'text' ? { ...part, text: part.text.toUpperCase() } : part;
  }
}
const shout = defineMiddleware({ name: 'shout', handle: (_request, { wrap }) => wrap(shouted) });
const whole = {
  id: 'msg_theirs',
  type: 'message',
  content: [{ type: 'text', text: 'hello' }],
  stop_reason: 'end_turn',
};
const eitherWay = (res, { text }) =>
  (JSON.parse(text).stream ? streaming(answer(['hel', 'lo'])) : json(200, whole))(res);

test.each(
  ['gpt-x', 'claude-routed', 'claude-x'].flatMap((model) => [true, false].map((stream) => [model, stream])),
)('a wrapper from before surrounds %s (stream: %s)', async (model, stream) => {
  const claude = passthrough({ baseUrl: (await anthropic(eitherWay)).baseUrl });
  const routes = [
    { model: 'gpt-*', provider: scripted(say('hello')) },
    { model: 'claude-routed', provider: claude },
  ];
  const events = recorder();
  const client = await serve(events, gateway({ routes, before: [shout] }), claude);
  const reply = await client.post(ask({ model, stream }));
  expect(textOf((stream ? readStream(reply.events) : reply.json).content)).toBe('HELLO');
  expect(await events.of('usage')).toHaveLength(1);
});

test('it surrounds the whole failover, and runs once', async () => {
  const { baseUrl } = await anthropic(refusal(529));
  let runs = 0;
  const once = defineMiddleware({
    name: 'once',
    handle: (_, { wrap }) => wrap((request, next) => (runs++, shouted(request, next))),
  });
  const fallbacks = [
    {
      provider: {
        name: 'silent',
        stream: async function* () {
          yield await forever();
        },
      },
    },
    { provider: scripted(say('hello')) },
  ];
  const routes = [{ model: '*', provider: passthrough({ baseUrl }), fallbacks }];
  const client = await serve(gateway({ routes, before: [once], log: quiet, idleTimeoutMs: 500 }));
  expect([textOf((await client.post(ask())).json.content), runs]).toEqual(['HELLO', 1]);
});

test('outside a gateway, wrap says where it belongs', async () => {
  const reply = await (await serve(shout, (_req, res) => res.end())).post(ask());
  expect([reply.status, reply.json.error.message]).toEqual([500, expect.stringContaining('before or use')]);
});

test("a side call reaches Claude with the caller's credential, and is billed", async () => {
  const { baseUrl, seen } = await anthropic(eitherWay);
  const consult = defineMiddleware({
    name: 'consult',
    handle: async (request, { exchange }) => ({
      ...request,
      system: textOf((await exchange.call(ask())).content),
    }),
  });
  const gpt = scripted();
  const routes = [
    { model: 'gpt-*', provider: gpt },
    { model: 'claude-*', provider: passthrough({ baseUrl }) },
  ];
  const events = recorder();
  const client = await serve(events, gateway({ routes, use: [consult] }));
  await client.post(ask({ model: 'gpt-x' }), { headers: { 'x-api-key': 'mine' } });
  expect([gpt.calls[0].request.system, seen[0].headers['x-api-key']]).toEqual(['hello', 'mine']);
  expect(await events.of('usage')).toMatchObject([{ model: 'claude-x', side: true }, { model: 'gpt-x' }]);
});

test('a check refuses a relayed turn, and no fallback is tried for it', async () => {
  const { baseUrl, seen } = await anthropic();
  const spare = scripted();
  const broke = (req, _res, next) => {
    beforeCall(req, ({ provider }) => {
      if (provider === 'anthropic') throw new GatewayError(402, 'No credit.');
    });
    next();
  };
  const routes = [{ model: '*', provider: passthrough({ baseUrl }), fallbacks: [{ provider: spare }] }];
  const client = await serve(broke, gateway({ routes }));
  expect([(await client.post(ask())).status, seen, spare.calls]).toEqual([402, [], []]);
  expect((await client.count(ask())).status).toBe(200);
});

test('the wire is reported with no credential', async () => {
  const { baseUrl } = await anthropic(streaming(answer('Hi')));
  const wire = [];
  const events = recorder();
  const tap = (req, _res, next) => next(observeWire(req, (event) => wire.push(event)));
  const client = await serve(events, tap, passthrough({ baseUrl }));
  await client.post(ask({ stream: true }), { headers: { 'x-api-key': 'sk-ant-api03-a-long-secret-key' } });
  const [{ callId }] = await events.of('call');
  expect(wire.slice(0, 2)).toMatchObject([
    { type: 'sent', callId },
    { type: 'response', status: 200 },
  ]);
  expect(
    wire
      .slice(2)
      .map(({ chunk }) => String(chunk))
      .join(''),
  ).toBe(answer('Hi'));
  expect(JSON.stringify(wire[0].headers)).not.toContain('secret');
});

/** The usage of a thread's second turn, which is cancelled before any reply. */
async function cancelledBill(changes) {
  const usage = { input_tokens: 4, cache_read_input_tokens: 9000, cache_creation_input_tokens: 1000 };
  const { baseUrl, seen } = await anthropic(
    (res) => seen.length === 1 && streaming(answer('Hi', usage))(res),
  );
  const events = recorder();
  const client = await serve(events, passthrough({ baseUrl }));
  const metadata = { user_id: 'user_1_session_2f1c' };
  await client.post(ask({ stream: true, metadata, system: 'It is 10:00.' }));
  await events.of('end');
  const leave = new AbortController();
  const messages = [
    ...ask().messages,
    { role: 'assistant', content: 'Hi' },
    { role: 'user', content: 'word '.repeat(400) },
  ];
  const cancelled = client
    .post(ask({ messages, metadata, system: 'It is 10:00.', ...changes }), { signal: leave.signal })
    .catch(() => {});
  await until(() => seen.length === 2);
  leave.abort();
  await cancelled;
  return (await events.of('usage', 2))[1];
}

test.each([
  ['nothing else', {}],
  [
    'an attribution line',
    {
      system: ['x-anthropic-billing-header: cch=1;', 'It is 10:00.'].map((text) => ({ type: 'text', text })),
    },
  ],
  ['a deferred tool', { tools: [{ name: 'late', input_schema: {}, defer_loading: true }] }],
])("a cancelled turn that adds messages and %s is billed its thread's cached share", async (_, changes) => {
  const bill = await cancelledBill(changes);
  expect(bill).toMatchObject({
    estimated: true,
    partial: true,
    usage: { input_tokens: 4, cache_read_input_tokens: 10_000 },
  });
  expect(bill.usage.cache_creation_input_tokens).toBeGreaterThan(400);
});

test.each([
  ['other tools', { tools: [{ name: 'other', input_schema: {} }] }],
  ['another system text of the same length', { system: 'It is 10:01.' }],
])('a cancelled turn with %s reads nothing from the cache', async (_, changes) => {
  const bill = await cancelledBill(changes);
  expect(bill.usage.cache_read_input_tokens).toBe(0);
  expect(bill.usage.cache_creation_input_tokens).toBeGreaterThan(400);
});

test('a turn that is cancelled before it is sent is not billed', async () => {
  const { baseUrl } = await anthropic(eitherWay);
  const leave = new AbortController();
  const events = recorder();
  const client = await serve(
    events,
    passthrough({ baseUrl, apiKey: () => (leave.abort(), new Promise(() => {})) }),
  );
  await client.post(ask(), { signal: leave.signal }).catch(() => {});
  await events.of('end');
  expect(await events.of('usage', 0)).toEqual([]);
});

test('each try that Claude declined is named, so that it can be priced', async () => {
  const content = [{ type: 'fallback', trigger: { category: 'cyber' } }];
  const declined = {
    ...whole,
    content,
    stop_reason: 'refusal',
    stop_details: null,
    usage: { input_tokens: 9 },
  };
  const events = recorder();
  const client = await serve(
    events,
    passthrough({ baseUrl: (await anthropic(json(200, declined))).baseUrl }),
  );
  await client.post(ask());
  expect(await events.of('usage')).toMatchObject([{ declined: ['cyber', null] }]);
});
