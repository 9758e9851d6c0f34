import { describe, expect, test } from '@jest/globals';
import {
  ask,
  forever,
  inSession,
  listen,
  quiet,
  recorder,
  say,
  scripted,
  serve,
  until,
} from '../../../tests/kit.ts';
import { defineMiddleware, defineProvider, GatewayError, gateway, textOf } from '../index.ts';
import { remedies, upstreamClient, withEffort } from '../kit.ts';

const user = (content) => ({ role: 'user', content });
const byLength = defineMiddleware({
  name: 'byLength',
  handle() {},
  count: async ({ messages }) => messages.reduce((sum, { content }) => sum + textOf(content).length, 0),
});
const finish = (usage) => [
  { type: 'text', text: 'ok' },
  { type: 'finish', reason: 'end_turn', usage },
];

async function setUp(route, options = {}) {
  const events = recorder();
  const router = gateway({ routes: [{ model: '*', ...route }], log: quiet, ...options });
  return { events, router, client: await serve(events, router) };
}

test('each request to the upstream is one call, with the effort that it really had', async () => {
  let requests = 0;
  const url = await listen((_req, res) =>
    res.writeHead(requests++ ? 200 : 400, { 'content-type': 'application/json' }).end('{}'),
  );
  const upstream = upstreamClient({}, { url });
  const cures = remedies([
    {
      name: 'lower',
      recognise: () => 'low',
      apply: (draft, effort) => ({ ...draft, request: withEffort(draft.request, effort) }),
    },
  ]);
  const provider = defineProvider({
    name: 'picky',
    stream: (request, context) =>
      cures.run({ request, context, settings: {} }, async function* (draft) {
        await upstream.json({}, draft.context);
        yield* say('ok');
      }),
  });
  const { client, events } = await setUp({ provider });
  await client.post(ask({ output_config: { effort: 'max' } }));
  const calls = await events.of('call');
  expect(calls.map(({ request }) => request.output_config.effort)).toEqual(['max', 'low']);
  expect(await events.of('call_end')).toMatchObject([
    { callId: calls[0].callId, error: { status: 400 } },
    { callId: calls[1].callId },
  ]);
  expect(await events.of('usage')).toMatchObject([{ callId: calls[1].callId }]);
});

describe('a call that ends early', () => {
  const warm = { input_tokens: 100, cache_read_input_tokens: 9900, output_tokens: 1 };
  const history = [user('x'.repeat(8000)), { role: 'assistant', content: 'ok' }, user('y'.repeat(48))];
  const endings = {
    cancelled: async function* () {
      yield await forever();
    },
    cut: () => [{ type: 'text', text: 'ok' }, new GatewayError(502, 'Cut.')],
    stopped: () => say('ok END more'),
  };

  async function billOf(ending, session) {
    const provider = scripted((_request, _context, call) => (call === 1 ? finish(warm) : endings[ending]()));
    const { client, events } = await setUp({ provider }, { use: [byLength] });
    await client.post(ask({ messages: history.slice(0, 1) }), inSession('a'));
    const leave = new AbortController();
    const second = client.post(ask({ messages: history, stop_sequences: ['END'] }), {
      ...inSession(session),
      signal: leave.signal,
    });
    await until(() => provider.calls.length === 2);
    if (ending === 'cancelled') leave.abort();
    await second.catch(() => {});
    return (await events.of('usage', 2))[1];
  }

  test.each(Object.keys(endings))(
    "takes its cached share from its thread's last call when it is %s",
    async (ending) => {
      expect(await billOf(ending, 'a')).toMatchObject({
        estimated: true,
        usage: { input_tokens: 150, cache_read_input_tokens: 9900 },
      });
    },
  );

  test("takes nothing from another conversation's", async () => {
    expect((await billOf('cut', 'b')).usage).toMatchObject({
      input_tokens: 8050,
      cache_read_input_tokens: 0,
    });
  });

  test('is billed as reported when its reply becomes an error', async () => {
    const provider = scripted([
      { type: 'start', usage: { ...warm, output_tokens: 700 } },
      new GatewayError(400, 'No.'),
    ]);
    const { client, events } = await setUp({ provider });
    await client.post(ask());
    expect(await events.of('usage')).toMatchObject([
      { usage: { cache_read_input_tokens: 9900, output_tokens: 700 } },
    ]);
  });
});

describe('a prompt that the usage shows to be cut', () => {
  const long = ask({ messages: [user('x'.repeat(20_000))] });
  const statusOf = async (tokens, fields) => {
    const provider = scripted(finish({ input_tokens: tokens }), fields);
    return (
      (await (await setUp({ provider }, { use: [byLength] })).client.post(long)).json.error?.message ??
      'served'
    );
  };

  test('is an overflow on a host that is known to cut, or that now names a smaller window', async () => {
    let asked = 0;
    const discover = async () => (asked++ ? { contextWindow: 4096 } : undefined);
    expect(await statusOf(3000, { discover })).toBe('prompt is too long: 20000 tokens > 4096 maximum');
    expect(await statusOf(3000, { defaults: { cutsPrompts: true } })).toBe('prompt is too long');
  });

  test('is not taken for one where only tokenizers differ, or where the host may leave its cache out', async () => {
    expect(await statusOf(15_000, { defaults: { cutsPrompts: true } })).toBe('served');
    expect(await statusOf(3000, { discover: async () => ({ contextWindow: 32_768 }) })).toBe('served');
  });
});

describe('stop sequences', () => {
  const wrapping = (wrapper) => ({
    use: [defineMiddleware({ name: 'w', handle: (_, { wrap }) => wrap(wrapper) })],
  });

  test('end the answer as the wrappers leave it', async () => {
    const provider = scripted([{ type: 'text', text: 'hmm END' }, ...say('yes END no')]);
    const { client } = await setUp(
      { provider },
      wrapping(async function* (request, next) {
        for await (const part of next(request)) {
          yield part.text?.startsWith('hmm') ? { ...part, type: 'thinking' } : part;
        }
      }),
    );
    const { json } = await client.post(ask({ stop_sequences: ['END'] }));
    expect(json).toMatchObject({
      stop_reason: 'stop_sequence',
      content: [{ thinking: 'hmm END' }, { text: 'yes ' }],
    });
    expect(provider.calls[0].context.signal.aborted).toBe(true);
  });

  test('that a wrapper adds hold too', async () => {
    const options = wrapping((request, next) => next({ ...request, stop_sequences: ['END'] }));
    const { client } = await setUp({ provider: scripted(say('yes END no')) }, options);
    expect(textOf((await client.post(ask())).json.content)).toBe('yes ');
  });
});

describe('failover', () => {
  const failing = (status, options) => scripted([new GatewayError(status, 'No.', options)]);

  test('an edit in place is made once, whatever fallbacks follow', async () => {
    const spare = scripted();
    const edit = (req, _res, next) => ((req.body.messages[0].content += '!'), next());
    const { client } = await setUp(
      { provider: failing(503), fallbacks: [{ provider: failing(503) }, { provider: spare }] },
      { use: [edit] },
    );
    await client.post(ask());
    expect(spare.calls[0].request.messages).toEqual([user('Hi!')]);
  });

  test('a fallback with no key does not hide a healthy one after it', async () => {
    const fallbacks = [{ provider: failing(401) }, { provider: scripted(), name: 'spare é' }];
    const reply = await (await setUp({ provider: failing(503), fallbacks })).client.post(ask());
    expect([reply.status, reply.headers.get('x-turnout-target')]).toEqual([200, 'spare %C3%A9']);
  });

  test('the refusal of one prompt puts no target on cooldown', async () => {
    const provider = failing(429, { promptFault: 'size' });
    const { client, router } = await setUp({ provider, fallbacks: [{ provider: scripted() }] });
    expect((await client.post(ask())).status).toBe(200);
    expect((await router.targets())[0].rests).toEqual([]);
  });
});

test('what the model did not get is in a header and in the end event', async () => {
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
  const { client, events } = await setUp({ provider: scripted(), vision: false });
  const reply = await client.post(ask({ stream: true, messages: [user([image, image])] }));
  expect([reply.headers.get('x-turnout-omitted'), await events.of('end')]).toMatchObject([
    'image=2',
    [{ omitted: { image: 2 } }],
  ]);
  expect((await client.post(ask())).headers.has('x-turnout-omitted')).toBe(false);
});

describe('reload', () => {
  test('lets an open turn finish as it began, and keeps cooldowns', async () => {
    const gate = Promise.withResolvers();
    const down = scripted([new GatewayError(503, 'Down.')], { name: 'down' });
    const old = scripted(() => gate.promise);
    const routes = (spare) => [{ model: '*', provider: down, fallbacks: [{ provider: spare }] }];
    const { client, router } = await setUp(routes(old)[0]);
    const open = client.post(ask());
    await until(() => old.calls.length === 1);
    router.reload({ routes: routes(scripted(say('new'))), log: quiet });
    expect(() => router.reload({ routes: [{ model: '*' }] })).toThrow('provider');
    expect(textOf((await client.post(ask())).json.content)).toBe('new');
    gate.resolve(say('old'));
    await router.idle();
    expect([textOf((await open).json.content), down.calls.length]).toEqual(['old', 1]);
  });
});

test('explain says which route would serve a request, and why', async () => {
  const provider = scripted();
  const routes = [
    { model: 'other', provider },
    {
      model: 'gpt-*',
      provider,
      name: 'small',
      when: (_, { subagent, req }) => subagent || req.get('x-team') === 'a',
    },
    { model: '*', provider },
  ];
  const { explain } = gateway({ routes });
  const verdicts = async (question) =>
    (await explain({ model: 'gpt-x', ...question })).routes.map(({ verdict }) => verdict);
  expect(await verdicts()).toEqual(['other_model', 'rule_failed', 'taken']);
  expect(await verdicts({ headers: { 'X-Team': 'a' } })).toEqual(['other_model', 'taken']);
  expect((await explain({ model: 'gpt-x', subagent: true })).targets).toMatchObject([
    { target: 'small', model: 'gpt-x' },
  ]);
  expect((await explain({ model: 'gpt-x', caller: { id: 'ci', models: ['a'] } })).refusal).toMatch(
    'may not use',
  );
});
