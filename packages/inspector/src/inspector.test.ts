import { expect, test } from '@jest/globals';
import { defineMiddleware, gateway } from '@turnout/core';
import * as fc from 'fast-check';
import { ask, scripted, serve, until } from '../../tests/kit.ts';
import { sharedFiles, sharedTest } from '../../tests/shared.ts';
import { inspector } from './index.ts';
import { agent, round, tool, words } from './prompt/test-kit.ts';
import { inspected, reporting } from './test-kit.ts';

const USAGE = {
  input_tokens: 1000,
  cache_read_input_tokens: 20_000,
  cache_creation_input_tokens: 4000,
  output_tokens: 500,
};
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const counter = (count) => defineMiddleware({ name: 'counter', count, handle() {} });

test.each([true, false])('records a turn on passthrough and changes no byte (stream: %s)', async (stream) => {
  const app = await inspected({ prices: { 'claude-*': { input: 3, output: 15 } } });
  app.upstream.reply({ text: 'Done.', usage: USAGE });
  const body = JSON.stringify(agent(1, { stream, output_config: { effort: 'high' } }), null, 3);
  expect(await app.turn(body, { 'x-claude-code-session-id': 'abc' })).toMatchObject({
    conversationId: 'abc',
    kind: 'main',
    turn: 1,
    route: 'passthrough',
    model: 'claude-sonnet-4-5',
    effort: 'high',
    status: 200,
    stopReason: 'end_turn',
    firstTokenMs: expect.any(Number),
    usage: { input: 1000, cacheRead: 20_000, cacheWrite: 4000, output: 500 },
    cost: { units: 8000, money: 0.0315 },
    promptTokens: 25_000,
    contextWindow: 200_000,
    windowUsed: 0.1275,
  });
  expect(app.upstream.requests[0].text).toBe(body);
});

test('sorts a prompt into parts that add up to the reported total', async () => {
  const routes = [{ model: '*', provider: reporting(() => USAGE) }];
  const app = await inspected({}, { routes });
  const page = { type: 'document', source: { type: 'text', media_type: 'text/plain', data: words(1000) } };
  const messages = [
    { role: 'user', content: [{ type: 'text', text: words(500) }, page] },
    { role: 'system', content: words(1000) },
    {
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: words(700), signature: 's' },
        { type: 'text', text: words(300) },
        { type: 'tool_use', id: 'w', name: 'Write', input: { text: words(1400) } },
      ],
    },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'w', content: words(100) }] },
    ...round(1, 'Read', [{ type: 'text', text: words(1000) }, page]),
    ...round(2, 'Read', words(2500)),
  ];
  const tools = [tool('Read', 1000), tool('Unfound', 5000, { defer_loading: true })];
  const { composition } = await app.turn(agent(0, { messages, tools }));

  const { estimated, byTool, ...parts } = composition;
  const near = (tokens) => expect.closeTo(tokens * 2, -2.3);
  expect(estimated).toBe(true);
  expect(parts).toEqual({
    system: near(3000),
    tools: near(1000),
    userText: near(500),
    assistantText: near(300),
    thinking: near(700),
    toolCalls: near(1400),
    toolResults: near(4600),
    media: near(1000),
  });
  expect(sum(Object.values(parts))).toBe(25_000);
  expect(byTool).toEqual([
    { tool: 'Read', tokens: near(4500) },
    { tool: 'Write', tokens: near(100) },
  ]);
  expect(sum(byTool.map(({ tokens }) => tokens))).toBe(parts.toolResults);
  expect((await app.threads())[0].largestToolResults).toEqual([
    { tool: 'Read', message: 7, tokens: near(2500) },
    { tool: 'Read', message: 5, tokens: near(2000) },
    { tool: 'Write', message: 3, tokens: near(100) },
  ]);
});

test("a tool's screenshots count as its results", async () => {
  const app = await inspected();
  const image = { type: 'image', source: { type: 'url', url: 'https://example.com/screen.png' } };
  const messages = [
    { role: 'user', content: 'Go.' },
    ...round(1, 'Read'),
    ...round(2, 'Screenshot', [image, image, image]),
  ];
  const { composition } = await app.turn(agent(0, { messages }));
  expect([composition.media, composition.byTool[0].tool]).toEqual([0, 'Screenshot']);
  expect((await app.threads())[0].largestToolResults[0].tool).toBe('Screenshot');
});

test.each([
  [{ 'user-agent': 'claude-cli/2.1.0 (external, cli)' }, 'claude-code'],
  [{ originator: 'codex_exec' }, 'codex'],
  [{ 'user-agent': 'Anthropic/Python 0.70.0' }, 'sdk'],
])('takes the headers %j for %s', async (headers, client) => {
  expect(await (await inspected()).turn(agent(0), headers)).toMatchObject({ client });
});

test.each([
  ['the 1-hour marker', {}, '1h', {}, { units: 11_000 }],
  ['a reported split', {}, '1h', { cache_creation: { ephemeral_1h_input_tokens: 1000 } }, { units: 8750 }],
  ['other rates', { cacheRates: { read: 0.5, write: 1 } }, '5m', {}, { units: 15_000 }],
  [
    'cache prices',
    {
      prices: {
        other: { input: 9, output: 9 },
        'up-*': { input: 2, output: 10, cacheRead: 1, cacheWrite: 3 },
      },
    },
    '5m',
    {},
    { units: 8000, money: 0.039 },
  ],
])('prices a turn with %s', async (_, options, ttl, extra, cost) => {
  const provider = reporting(() => ({ ...USAGE, ...extra }));
  const app = await inspected(options, { routes: [{ model: '*', upstreamModel: 'up-1', provider }] });
  expect((await app.turn(agent(0, { ttl }))).cost).toEqual(cost);
});

test.each([
  ['claude-sonnet-4-20250514', '', 200_000],
  ['claude-3-7-sonnet-latest', '', 200_000],
  ['claude-sonnet-4-5-20250929', 'context-1m-2025-08-07', 1_000_000],
  ['claude-opus-4-6', '', 1_000_000],
  ['claude-haiku-5-5', '', 1_000_000],
  ['claude-mine', '', 5000],
  ['kimi', '', undefined],
])('knows the window of %s on passthrough', async (model, beta, tokens) => {
  const app = await inspected({ contextWindows: { '*-mine': 5000 } });
  expect((await app.turn(ask({ model }), { 'anthropic-beta': beta })).contextWindow).toBe(tokens);
});

sharedTest('knows the window of every listed Claude model', async () => {
  const app = await inspected();
  const { models } = JSON.parse(sharedFiles('models.json')[0].text);
  const listed = models.filter(({ backend, contextWindow }) => backend === 'anthropic' && contextWindow);
  expect(listed.length).toBeGreaterThan(10);
  for (const { id, contextWindow } of listed) {
    expect(await app.turn(ask({ model: id }))).toMatchObject({ model: id, contextWindow });
  }
});

test('records edits and compactions, the prompt after them, and the summary call apart', async () => {
  const compacting = defineMiddleware({
    name: 'compacting',
    async handle(request, { exchange }) {
      if (exchange.side) return undefined;
      await exchange.call({ ...request, model: 'cheap' });
      exchange.report({ type: 'edit', edits: [{ type: 'clear', cleared_input_tokens: 70 }] });
      exchange.report({ type: 'compaction' });
      return { ...request, messages: [{ role: 'user', content: 'A summary.' }] };
    },
  });
  const routes = [
    { model: 'cheap', provider: reporting() },
    { model: 'dear', provider: reporting(), contextWindow: 50_000 },
  ];
  const app = await inspected({}, { routes, use: [compacting] });
  await app.turn(agent(3, { model: 'dear' }));
  const [summary, turn] = app.turns;
  expect(summary).toMatchObject({ kind: 'side', route: 'cheap', upstreamModel: 'cheap', compactions: 0 });
  expect(summary.composition.toolResults).toBeGreaterThan(5000);
  expect(turn).toMatchObject({
    kind: 'main',
    route: 'dear',
    contextWindow: 50_000,
    edits: [{ type: 'clear', clearedTokens: 70 }],
    compactions: 1,
    composition: { toolResults: 0 },
  });
});

test("bills Anthropic's own compaction once, and takes the context from the answer", async () => {
  const app = await inspected();
  const iterations = [
    { type: 'compaction', input_tokens: 150_000, output_tokens: 3000 },
    { type: 'message', input_tokens: 4000, output_tokens: 10 },
  ];
  const usage = { input_tokens: 4000, output_tokens: 10, iterations };
  app.upstream.reply({ status: 200, body: { type: 'message', content: [{ type: 'compaction' }], usage } });
  await app.turn(agent(0));
  expect(app.turns).toMatchObject([
    { kind: 'side', usage: { input: 150_000, output: 3000 } },
    { kind: 'main', promptTokens: 4000, compactions: 1 },
  ]);
});

test('records a turn whose client left, with a local estimate', async () => {
  const provider = scripted(async function* (_, { signal }) {
    yield { type: 'text', text: 'First' };
    await new Promise((resolve) => signal.addEventListener('abort', resolve));
  });
  const app = await inspected({}, { routes: [{ model: '*', provider }] });
  // The first token arrives while the provider still waits, so nothing holds the stream back.
  for await (const event of app.sdk.messages.stream(agent(1))) {
    if (event.type === 'content_block_delta') break;
  }
  await until(() => app.turns.length === 1);
  expect(app.turns[0]).toMatchObject({
    status: 499,
    estimated: true,
    partial: true,
    promptTokens: expect.closeTo(5250, -3.5),
  });
});

test('keeps the turns of a thread in order when the first is slow to count', async () => {
  const { promise: slow, resolve } = Promise.withResolvers();
  const count = ({ system, messages }) =>
    system === 'slow' && messages.length === 0 ? slow : Promise.resolve(1);
  const app = await inspected({}, { use: [counter(count)] });
  await app.post(ask({ model: 'gpt-1', system: 'slow' }));
  await app.post(ask({ model: 'gpt-2' }));
  await app.turn(ask({ model: 'gpt-other', messages: [{ role: 'user', content: 'Another thread.' }] }));
  resolve(1);
  await until(() => app.turns.length === 3);
  expect(app.turns.map(({ model, turn }) => `${model} ${turn}`)).toEqual([
    'gpt-other 1',
    'gpt-1 1',
    'gpt-2 2',
  ]);
});

test('a failing counter or callback fails no request and spoils no record', async () => {
  async function onTurn(turn) {
    turn.usage.input = -1;
    throw new Error('The ledger is down.');
  }
  const app = await inspected({ onTurn }, { use: [counter(() => Promise.reject(new Error('No.')))] });
  expect((await app.post(agent(0, { model: 'gpt-a' }))).status).toBe(200);
  await until(() => app.warnings.length > 0);
  expect(app.warnings).toEqual(["The inspector's onTurn failed: The ledger is down."]);
  const [turn] = (await app.threads())[0].turns;
  expect(turn.usage.input).toBeGreaterThan(3000);
  expect(turn.composition).toBeUndefined();
});

test('an onTurn that a reload adds gets records with their cost', async () => {
  const inspect = inspector();
  const client = await serve(inspect, gateway({ routes: [{ model: 'gpt-*', provider: reporting() }] }));
  const turns = [];
  inspect.reload({ onTurn: (turn) => turns.push(turn) });
  await client.post(agent(0, { model: 'gpt-5.6-sol' }));
  await until(() => turns.length > 0);
  expect(turns[0].cost.units).toBeGreaterThan(0);
});

test('records a request of any shape on passthrough', async () => {
  const app = await inspected();
  const any = fc.jsonValue({ maxDepth: 2 });
  const or = (shape) => fc.oneof(any, shape, shape, shape);
  const type = or(fc.constantFrom('text', 'tool_use', 'tool_result', 'image', 'thinking'));
  const block = (content) =>
    or(fc.record({ type, content, text: any, name: any, source: any, cache_control: any }));
  const blocks = or(fc.array(block(or(fc.array(block(any), { maxLength: 2 }))), { maxLength: 3 }));
  const messages = or(
    fc.array(or(fc.record({ role: or(fc.constant('user')), content: blocks })), { maxLength: 3 }),
  );
  const requests = fc.record({
    model: fc.constant('claude'),
    system: blocks,
    tools: blocks,
    messages,
    output_config: any,
  });
  for (const request of await fc.sample(requests, { seed: 5, numRuns: 100 })) {
    app.upstream.reply({ usage: USAGE });
    await app.post(request);
  }
  await until(() => app.turns.length + app.warnings.length === 100);
  expect(app.warnings).toEqual([]);
});

test('leaves out counts and the models that the filter does not name', async () => {
  const app = await inspected({ models: 'gpt-*' });
  await app.count({ model: 'gpt-a', messages: ask().messages });
  await app.post(agent(0));
  await app.turn(ask({ model: 'gpt-b' }));
  expect(app.turns.map(({ model }) => model)).toEqual(['gpt-b']);
  expect((await app.get('/metrics')).match(/^turnout_requests_total.*/gm)).toEqual([
    'turnout_requests_total{route="gpt-*",status="200"} 1',
  ]);
});

test('works with no options, beside a second inspector', async () => {
  const client = await serve(
    inspector(),
    inspector(),
    gateway({ routes: [{ model: '*', provider: scripted() }] }),
  );
  expect((await client.post(ask())).json.content).toMatchObject([{ type: 'text', text: 'Hello' }]);
});

test.each([
  [{ price: {} }, 'price: unknown key'],
  [{ prices: { a: { input: 1 } } }, 'prices.a.output: this key is required'],
  [{ cacheRates: { read: -1 } }, 'cacheRates.read'],
  [{ maxTurns: 0 }, 'maxTurns'],
  [{ ledger: true }, 'ledger: expected what ledger() returns'],
  [{ targets: [] }, 'targets: expected a function'],
])('refuses the options %j', (options, message) => {
  expect(() => inspector(options)).toThrow(`inspector: ${message}`);
});
