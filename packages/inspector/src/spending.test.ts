import { expect, test } from '@jest/globals';
import { defineMiddleware, GatewayError, gateway } from '@turnout/core';
import { mergeUsage } from '@turnout/core/kit';
import { ledger } from '@turnout/ledger';
import { passthrough } from '@turnout/passthrough';
import { priceList } from '@turnout/prices';
import { mockUpstream } from '@turnout/testing';
import express from 'express';
import { afterTest, ask, inSession, quiet, scripted, serve, until } from '../../tests/kit.ts';
import { chargeOf } from './cost.ts';
import { inspector } from './index.ts';
import { Pricing } from './pricing.ts';
import { agent, prefixCache, words } from './prompt/test-kit.ts';
import { Accounts, Book } from './spending.ts';
import { inspected, reporting } from './test-kit.ts';

const tokens = (input_tokens, output_tokens = 0) => ({ input_tokens, output_tokens });
const prices = { dear: { input: 10, output: 10 }, cheap: { input: 1, output: 1 } };

const breaksOff = scripted([{ type: 'start', usage: tokens(7000) }, new GatewayError(503, 'Gone.')]);
const hangs = scripted(async function* (_, { signal }) {
  yield { type: 'start', usage: tokens(3000) };
  yield { type: 'text', text: 'First' };
  await new Promise((resolve) => signal.addEventListener('abort', resolve));
});
/** Makes two side calls at once, of which the first ends last. */
const asksAside = defineMiddleware({
  name: 'aside',
  models: 'summarised',
  async handle(request, { exchange }) {
    await Promise.all(['slow', 'cheap'].map((model) => exchange.call({ ...request, model, max_tokens: 9 })));
  },
});
const slow = scripted(async () => {
  await new Promise((resolve) => setTimeout(resolve, 20));
  return [{ type: 'finish', reason: 'end_turn', usage: tokens(900) }];
});
const routes = [
  { model: 'flaky', upstreamModel: 'dear', provider: breaksOff, fallbacks: [{ provider: reporting() }] },
  { model: 'hangs', upstreamModel: 'dear', provider: hangs },
  { model: 'slow', upstreamModel: 'dear', provider: slow },
  { model: 'refuses', provider: scripted([new GatewayError(401, 'No.')]) },
  { model: /^(dear|cheap|local|summarised|gpt-.*)$/, provider: reporting(() => tokens(1000, 100)) },
];

test("the total equals the ledger's, also when threads and turns have been dropped", async () => {
  const cache = prefixCache();
  const upstream = await mockUpstream(({ body }) => ({ text: 'Done.', usage: cache(body) }));
  const bill = ledger({ url: 'sqlite::memory:', prices, log: quiet });
  afterTest(() => Promise.all([upstream.close(), bill.close()]));
  const inspect = inspector({ prices, maxThreads: 2, maxTurns: 2 });
  const app = await serve(
    inspect,
    bill,
    express.Router().use('/inspector', inspect.router),
    gateway({ routes, use: [asksAside], log: quiet }),
    passthrough({ baseUrl: upstream.url }),
  );

  for (const rounds of [0, 1, 2, 3]) await app.post(agent(rounds, { ttl: '1h', stream: rounds % 2 === 0 }));
  const iterations = [
    { type: 'compaction', ...tokens(150_000, 3000) },
    { type: 'message', ...tokens(1000, 5) },
    { type: 'message', ...tokens(3000, 5) },
  ];
  upstream.reply({
    status: 200,
    body: {
      type: 'message',
      content: [],
      stop_reason: 'end_turn',
      usage: { ...tokens(4000, 10), iterations },
    },
  });
  await app.post(agent(4));
  for (const model of ['flaky', 'summarised', 'local', 'gpt-5.6-sol', 'refuses']) {
    await app.post(ask({ model }), inSession(model));
  }
  await app.count({ model: 'summarised', messages: ask().messages });
  for await (const { type } of app.sdk.messages.stream(ask({ model: 'hangs' }))) {
    if (type === 'content_block_delta') break;
  }

  const CALLS = 4 + 2 + 2 + 3 + 1 + 1 + 2 + 1;
  let report;
  await until(async () => {
    report = await (await fetch(`${app.url}/inspector/conversations.json`)).json();
    return report.spending.calls === CALLS;
  });
  const { rows } = await bill.usage({ by: 'model' });
  const byName = (a, b) => a.model.localeCompare(b.model);
  expect(report.spending.byModel.toSorted(byName)).toMatchObject(
    rows.toSorted(byName).map((row) => ({
      ...row,
      cost: expect.closeTo(row.cost, 8),
      estimated: expect.closeTo(row.estimated, 8),
    })),
  );
  expect(report.spending.cost).toBeCloseTo(
    rows.reduce((sum, { cost }) => sum + cost, 0),
    8,
  );
  expect(report.spending.unpriced).toBe(3);
  expect(report.spending.wastedByCause[0]).toMatchObject({ causes: ['unfinished'], count: 2 });
  expect(report.conversations.flatMap(({ threads }) => threads)).toHaveLength(2);
});

test('side calls that overlap each keep their own usage and route', async () => {
  const app = await inspected({ prices }, { routes, use: [asksAside] });
  await app.turn(ask({ model: 'summarised' }));
  expect(app.turns.slice(0, 2).sort((a, b) => a.usage.input - b.usage.input)).toMatchObject([
    { kind: 'side', route: 'slow', upstreamModel: 'dear', usage: { input: 900 } },
    { kind: 'side', upstreamModel: 'cheap', usage: { input: 1000 } },
  ]);
});

test("a conversation's cost covers all its threads, by model, and marks what has no price", async () => {
  const app = await inspected({ prices, maxThreads: 2 }, { routes });
  const session = { 'x-claude-code-session-id': 'one' };
  await app.turn(ask({ model: 'dear' }), { ...session, 'x-claude-code-agent-id': 'a' });
  await app.turn(ask({ model: 'dear' }), { ...session, 'x-claude-code-agent-id': 'b' });
  for (const model of ['local', 'cheap']) await app.turn(ask({ model }), session);
  const [{ spending, threads }] = (await app.report()).conversations;
  expect(spending).toMatchObject({
    calls: 4,
    cost: expect.closeTo(0.0231, 9),
    unpriced: 1,
    unpricedTokens: 1100,
  });
  expect(spending.byModel.map(({ model, unpriced }) => `${model} ${unpriced}`)).toEqual([
    'dear 0',
    'cheap 0',
    'local 1',
  ]);
  expect(threads.map(({ totals }) => totals.unpriced)).toEqual([1, 0]);
});

test('the misses of dropped turns are still counted, and the estimate is what turns really cost', async () => {
  const app = await inspected({ maxTurns: 6 });
  for (let at = 0; at < 9; at++) await app.turn(agent(at, { system: `At ${at}.${words(2000)}` }));
  const { spending, conversations } = await app.report();
  const [{ totals, advice, nextTurn }] = conversations[0].threads;
  const wasted = app.turns.reduce((sum, { miss }) => sum + (miss?.money ?? 0), 0);
  expect(totals).toMatchObject({ misses: 8, missedMoney: expect.closeTo(wasted, 9) });
  expect(spending.wastedByCause).toMatchObject([
    { causes: ['system_changed'], count: 8, cost: expect.closeTo(wasted, 9) },
  ]);
  expect(advice.title).toMatch(/^Fix the cache: 6 of the last 6 turns/);
  const { cost } = await app.turn(agent(9, { system: `At 9.${words(2000)}` }));
  expect(nextTurn.expected.money / cost.money).toBeCloseTo(1, 1);
});

test('a turn of several rounds misses on its first, and its rounds count towards the next estimate', async () => {
  const twice = defineMiddleware({
    name: 'twice',
    handle(_request, { exchange }) {
      exchange.wrap(async function* (request, next) {
        for await (const part of next(request)) if (part.type === 'finish') break;
        yield* next(request);
      });
    },
  });
  const app = await inspected({ prices: { '*': prices.dear } }, { use: [twice] });
  await app.turn(agent(1, { model: 'gpt-a' }));
  const turn = await app.turn(agent(2, { model: 'gpt-a', system: 'New.' }));
  expect(turn).toMatchObject({
    miss: { cause: 'system_changed' },
    earlierCallsMoney: app.turns[2].cost.money,
  });
});

test('nothing is priced until someone reads it, or many calls wait, and then nothing is lost', async () => {
  const list = priceList({ prices });
  let lookUps = 0;
  const accounts = new Accounts();
  const counted = { ...list, chargeOf: (call) => ++lookUps && list.chargeOf(call) };
  const pricing = new Pricing(accounts, false);
  const charge = chargeOf({ model: 'cheap', bill: { model: 'cheap', usage: mergeUsage(tokens(1e6)) } });
  const add = () =>
    pricing.add({
      turn: { usage: charge.tokens },
      charge,
      rounds: [],
      prices: counted,
      thread: { totals: {}, conversation: { book: new Book() } },
    });
  for (let count = 0; count < 2000; count++) add();
  expect(lookUps).toBe(0);
  add();
  await until(() => accounts.report().cost === 2001);
  add();
  expect(accounts.report().cost).toBe(2002);
});
