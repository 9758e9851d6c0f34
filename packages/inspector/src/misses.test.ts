import { describe, expect, test } from '@jest/globals';
import { defineMiddleware, GatewayError } from '@turnout/core';
import { until } from '../../tests/kit.ts';
import { agent, marked, prefixCache, round, tool, words } from './prompt/test-kit.ts';
import { inspected, movableClock, reporting } from './test-kit.ts';

const missesIn = ({ turns }) => turns.flatMap((turn) => turn.miss ?? []);
const UNCACHED = { input_tokens: 12_000, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };

describe.each([
  ['on passthrough', 'claude-sonnet-4-5'],
  ['on a route', 'gpt-a'],
])('%s', (_, model) => {
  const at = (rounds, fields = {}) => agent(rounds, { model, ...fields });
  async function warmedUp(fields = {}) {
    const app = await inspected();
    for (const rounds of [0, 1, 2, 3]) await app.turn(at(rounds, fields));
    expect(app.turns.at(-1).usage.cacheRead).toBeGreaterThan(6000);
    expect(missesIn(app)).toEqual([]);
    return app;
  }

  test.each([
    ['system_changed', { system: words(2000, 'law') }],
    ['tools_changed', { tools: [tool('Read'), tool('Grep'), tool('Bash')] }],
    ['tools_changed', { tools: [tool('Bash'), tool('Read')] }],
    ['model_changed', { model: `${model}-b` }],
  ])('names %s, with the tokens that it cost, and only once', async (cause, change) => {
    const app = await warmedUp();
    const before = app.turns.at(-1);
    const { miss, usage } = await app.turn(at(4, change));
    expect(miss.cause).toBe(cause);
    expect(miss.tokens).toBeCloseTo(before.promptTokens - usage.cacheRead, -1);
    expect(miss.units).toBeCloseTo(miss.tokens * (usage.cacheWrite > 0 ? 1.15 : 0.9), -1);
    await app.turn(at(5, change));
    expect(missesIn(app)).toEqual([miss]);
  });

  test.each([2, 4, 6])('names the changed message %i', async (message) => {
    const app = await warmedUp();
    const request = at(4);
    request.messages[message] = round(message / 2 - 1, 'Read', words(2000, 'other'))[1];
    expect((await app.turn(request)).miss).toMatchObject({ cause: 'messages_changed', message });
  });

  test('names an expiry after five minutes, and not before', async () => {
    const wait = movableClock();
    const app = await warmedUp();
    wait(4);
    expect((await app.turn(at(4))).miss).toBeUndefined();
    wait(6);
    expect((await app.turn(at(5))).miss.cause).toBe('expired');
  });

  test('sees no miss in subagents, titles, a repeat, or a branch and the return from it', async () => {
    const app = await inspected();
    const session = { 'x-claude-code-session-id': 'session-1' };
    const title = {
      system: words(1500, 'title'),
      tools: [],
      output_config: { format: { type: 'json_schema' } },
    };
    await app.turn(at(0), session);
    await app.turn(at(0, title), session);
    await app.turn(at(1), session);
    for (const rounds of [0, 1]) {
      await app.turn(at(rounds, { system: words(3000, 'helper') }), {
        ...session,
        'x-claude-code-agent-id': 'a',
      });
    }
    const branch = [
      { role: 'assistant', content: 'Done.' },
      { role: 'user', content: words(1800, 'suggest') },
    ];
    await app.turn(at(1, { messages: marked([...at(1).messages, ...branch]) }), session);
    for (const rounds of [2, 2, 3]) await app.turn(at(rounds), session);

    expect(missesIn(app)).toEqual([]);
    const { conversations } = await app.report();
    expect(conversations.map(({ id }) => id)).toEqual(['session-1']);
    const threads = conversations[0].threads.map(({ kind, totals }) => `${kind} ${totals.turns}`);
    expect(threads).toEqual(['main 6', 'subagent 2', 'side 1']);
  });

  test('sees no miss in a prompt too short to cache', async () => {
    const app = await warmedUp();
    for (const system of ['One.', 'Two.']) await app.turn(at(0, { opening: 'Hello', system, tools: [] }));
    expect(missesIn(app)).toEqual([]);
  });
});

test.each(['x-api-key', 'authorization'])(
  "names a change of the caller's %s on passthrough",
  async (header) => {
    const app = await inspected();
    await app.turn(agent(0), { [header]: 'Bearer sk-ant-first' });
    expect((await app.turn(agent(1), { [header]: 'Bearer sk-ant-second' })).miss.cause).toBe(
      'credential_changed',
    );
  },
);

test("on a route the credential is the provider's, even where two providers have one name", async () => {
  const cache = prefixCache({ explicit: false });
  let down = false;
  const first = reporting((request) => {
    if (down) throw new GatewayError(503, 'Down.');
    return cache(request);
  });
  const routes = [{ model: 'gpt-*', provider: first, fallbacks: [{ provider: reporting() }] }];
  const app = await inspected({}, { routes });
  for (const rounds of [0, 1]) await app.turn(agent(rounds, { model: 'gpt-a' }), { 'x-api-key': 'one' });
  const changed = await app.turn(agent(2, { model: 'gpt-a', system: 'Short.' }), { 'x-api-key': 'two' });
  expect(changed.miss.cause).toBe('system_changed');
  down = true;
  const moved = await app.turn(agent(3, { model: 'gpt-a', system: 'Short.' }));
  expect(moved).toMatchObject({ failovers: 1, miss: { cause: 'credential_changed' } });
});

test('the 1-hour cache expires after an hour', async () => {
  const wait = movableClock();
  const app = await inspected();
  await app.turn(agent(0, { ttl: '1h' }));
  wait(50);
  app.upstream.reply({ usage: { ...UNCACHED, input_tokens: 1, cache_creation_input_tokens: 5000 } });
  expect((await app.turn(agent(1, { ttl: '1h' }))).miss.cause).toBe('unknown');
  wait(61);
  expect((await app.turn(agent(2, { ttl: '1h' }))).miss).toMatchObject({ cause: 'expired', units: 9500 });
});

test('a moved marker, a string for one block and a new attribution line explain no miss', async () => {
  const app = await inspected();
  const system = (line) =>
    [`x-anthropic-billing-header: ${line}`, words(2000)].map((text) => ({ type: 'text', text }));
  await app.turn(agent(0, { system: system('cch=1') }));
  app.upstream.reply({ usage: UNCACHED });
  expect((await app.turn(agent(1, { system: system('cch=2') }))).miss.cause).toBe('unknown');
});

test('compares a block of megabytes to its last character, in either form', async () => {
  const app = await inspected();
  const text = words(300_000);
  const session = { 'x-claude-code-session-id': 'one' };
  const send = (content) => {
    app.upstream.reply({ usage: { ...UNCACHED, input_tokens: 1, cache_creation_input_tokens: 9000 } });
    return app.turn(
      agent(0, { messages: [{ role: 'user', content: 'Hi' }, ...round(0, 'Read', content)] }),
      session,
    );
  };
  await send([{ type: 'text', text, cache_control: { type: 'ephemeral' } }]);
  expect((await send(text)).miss.cause).toBe('unknown');
  expect((await send(`${text}!`)).miss).toMatchObject({ cause: 'messages_changed', message: 2 });
});

test('a found tool is a cause only where the provider puts it in the prefix', async () => {
  const app = await inspected();
  const tools = [tool('Read'), tool('Found', 100, { defer_loading: true }), tool('Bash')];
  for (const model of ['claude-sonnet-4-5', 'gpt-a']) {
    for (const rounds of [0, 1]) await app.turn(agent(rounds, { model, opening: model }));
    await app.turn(agent(2, { model, opening: model, tools }));
  }
  expect(app.turns.filter((turn) => turn.miss)).toMatchObject([
    { model: 'gpt-a', miss: { cause: 'tools_changed' } },
  ]);
});

test('sees no miss where the provider reports no cache', async () => {
  const app = await inspected({}, { routes: [{ model: '*', provider: reporting(() => UNCACHED) }] });
  for (const request of [agent(0), agent(1), agent(2, { system: 'Other.' })]) await app.turn(request);
  expect(app.turns.map((turn) => turn.miss)).toEqual([undefined, undefined, undefined]);
});

test('sees no miss where the client asks for no caching', async () => {
  const app = await inspected();
  await app.turn(agent(0));
  const opening = { role: 'user', content: 'No markers here.' };
  await app.turn(agent(0, { messages: [opening] }));
  expect((await app.turn(agent(0, { messages: [opening, ...round(0)] }))).usage.cacheRead).toBe(0);
  expect(missesIn(app)).toEqual([]);
});

test('a turn cannot miss what a turn that was still unanswered would cache', async () => {
  const wait = movableClock();
  const { promise: both, resolve } = Promise.withResolvers();
  const usage = { ...UNCACHED, input_tokens: 1, cache_creation_input_tokens: 9000 };
  let calls = 0;
  async function* stream() {
    // The gateway notes a call when its provider first waits.
    await new Promise(setImmediate);
    if (++calls === 2) resolve(wait(0.01));
    await both;
    yield { type: 'text', text: 'Done.' };
    yield { type: 'finish', reason: 'end_turn', usage };
  }
  const app = await inspected({}, { routes: [{ model: '*', provider: { name: 'slow', stream } }] });
  await Promise.all([app.post(agent(1)), app.post(agent(1))]);
  await until(() => app.turns.length === 2);
  expect(missesIn(app)).toEqual([]);
  expect((await app.turn(agent(1))).miss.cause).toBe('unknown');
});

test('a failed turn hides no change', async () => {
  const app = await inspected();
  await app.turn(agent(0));
  app.upstream.reply({ status: 529, error: 'Busy.' });
  const failed = await app.turn(agent(1, { system: 'New.' }));
  expect([failed.status, failed.usage, failed.miss]).toEqual([529, undefined, undefined]);
  expect((await app.turn(agent(1, { system: 'New.' }))).miss.cause).toBe('system_changed');
});

test('a turn whose usage a stop sequence cut off is no miss', async () => {
  const counts = defineMiddleware({ name: 'counts', count: async () => 9000, handle() {} });
  const app = await inspected({}, { use: [counts] });
  for (const rounds of [0, 1, 2]) await app.turn(agent(rounds, { model: 'gpt-a' }));
  const stopped = await app.turn(agent(3, { model: 'gpt-a', stop_sequences: ['.'] }));
  expect(stopped).toMatchObject({ stopReason: 'stop_sequence', estimated: true });
  await app.turn(agent(4, { model: 'gpt-a' }));
  expect(missesIn(app)).toEqual([]);
});

test('names the tools and the system text when both change', async () => {
  const app = await inspected();
  await app.turn(agent(1));
  const { miss } = await app.turn(agent(2, { system: 'New.', tools: [tool('Grep')] }));
  expect(miss).toMatchObject({ cause: 'tools_changed', causes: ['tools_changed', 'system_changed'] });
});

test.each([
  ['gpt-5.6-sol', 3, 'missing'],
  ['qwen3', 0, 'unstable'],
])(
  'system text that changes on every turn of %s, which never reports a read',
  async (model, misses, reason) => {
    const app = await inspected({}, { routes: [{ model: '*', provider: reporting() }] });
    for (const at of [0, 1, 2, 3]) {
      await app.turn(agent(at, { model, tools: [], system: `${at}${words(2000)}` }));
    }
    expect(app.turns.map(({ usage }) => usage.cacheRead)).toEqual([0, 0, 0, 0]);
    expect(await app.threads()).toMatchObject([{ totals: { misses }, advice: { reason } }]);
  },
);

test.each([false, true])(
  'warns of a GPT model that reports no read (another session had one: %s)',
  async (hadHit) => {
    const provider = reporting(({ max_tokens }) =>
      max_tokens === 1 ? { cache_read_input_tokens: 9000 } : UNCACHED,
    );
    const app = await inspected({}, { routes: [{ model: '*', provider }] });
    if (hadHit) await app.turn(agent(0, { model: 'gpt-5.6-sol', opening: 'Other.', max_tokens: 1 }));
    for (let rounds = 0; rounds < 10; rounds++) await app.turn(agent(rounds, { model: 'gpt-5.6-sol' }));
    expect((await app.threads())[0].advice.text).toMatch(
      /^Fix the cache: 9 of the last 10.*reported no cache hit/,
    );
  },
);

test.each([
  ['gpt-5.6-sol', {}, 30],
  ['gpt-a', { cacheMinutes: { 'gpt-*': 90 } }, 90],
])('the cache of %s with %j lives %i minutes', async (model, options, minutes) => {
  const wait = movableClock();
  const app = await inspected(options);
  const { time } = await app.turn(agent(20, { model }));
  wait(minutes - 1);
  expect(await app.threads()).toMatchObject([
    { cacheExpiresAt: time + minutes * 60_000, advice: { reason: 'fine' } },
  ]);
  wait(2);
  expect(await app.threads()).toMatchObject([{ advice: { reason: 'cold' } }]);
});

test('where the life of a cache is a guess, a hit after a long pause lengthens it', async () => {
  const wait = movableClock();
  const provider = reporting(() => ({ input_tokens: 100, cache_read_input_tokens: 9000 }));
  const app = await inspected({}, { routes: [{ model: '*', provider }] });
  await app.turn(agent(0, { model: 'qwen3' }));
  wait(40);
  const { time } = await app.turn(agent(1, { model: 'qwen3' }));
  const [{ cacheExpiresAt, cacheLifeGuessed }] = await app.threads();
  expect([Math.floor((cacheExpiresAt - time) / 60_000), cacheLifeGuessed]).toEqual([40, true]);
});

test('an edit that Anthropic makes itself is named, and only on the turn where it grew', async () => {
  const app = await inspected();
  await app.turn(agent(3));
  const context_management = {
    applied_edits: [{ type: 'clear_tool_uses_20250919', cleared_input_tokens: 4000 }],
  };
  const usage = { ...UNCACHED, input_tokens: 1, cache_creation_input_tokens: 7000 };
  for (const rounds of [4, 5]) {
    app.upstream.reply({
      status: 200,
      body: { type: 'message', stop_reason: 'end_turn', usage, context_management },
    });
    await app.turn(agent(rounds));
  }
  expect(missesIn(app).map(({ cause }) => cause)).toEqual(['messages_changed', 'unknown']);
});
