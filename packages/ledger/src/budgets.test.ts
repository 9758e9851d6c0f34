import { Worker } from 'node:worker_threads';
import { expect, jest, test } from '@jest/globals';
import { GatewayError, gateway, identify, serveAs } from '@turnout/core';
import { passthrough } from '@turnout/passthrough';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, quiet, scripted, serve, until } from '../../tests/kit.ts';
import { ledger } from './index.ts';
import { newFile, PRICES, setClock, team } from './test-kit.ts';

const budget = { limit: 0.2, per: 'month' };

function otherProtocol(req, _res, next) {
  const error = (failure) => ({ status: failure.status, body: {} });
  serveAs(req, { name: 'other', request: (body) => body, reply: (reply) => reply, error });
  next();
}

test('a spent budget is a 402 on both paths, which says when it renews', async () => {
  setClock('2026-12-15T10:00:00Z');
  const { turn, calls, provider, anthropic, client, as, bill } = await team({ callers: { ann: { budget } } });
  expect([(await turn('ann')).status, (await turn('ann', 'passed')).status]).toEqual([200, 200]);
  await until(async () => (await calls()) === 2);

  for (const model of ['mapped', 'passed']) {
    const { status, headers, json } = await turn('ann', model, {
      stream: true,
      system: 'long '.repeat(200_000),
    });
    expect([status, headers.get('x-should-retry')]).toEqual([402, 'false']);
    expect(json.error).toEqual({
      type: 'billing_error',
      message: 'The budget of ann is spent: 0.2 of 0.2 USD a month. It renews on 2027-01-01 at 00:00 UTC.',
    });
  }
  expect((await client.post(ask(), { ...as('ann'), path: '/V1/messages/?beta=true' })).status).toBe(402);
  expect([provider.calls.length, anthropic.requests.length]).toEqual([1, 1]);
  expect((await client.count(ask({ model: 'passed', max_tokens: undefined }), as('ann'))).status).toBe(200);
  expect((await turn('bob')).status).toBe(200);
  expect(await bill.budgets()).toEqual([
    { caller: 'ann', ...budget, spent: 0.2, renewsAt: '2027-01-01T00:00:00.000Z' },
  ]);
});

test("the ledger's budget is each caller's, unless it has its own", async () => {
  const callers = {
    bob: { budget: { limit: Number.POSITIVE_INFINITY, per: 'day' } },
    eve: { budget: { limit: 0, per: 'day' } },
  };
  const { turn } = await team({ budget: { limit: 0.1, per: 'week' }, callers });
  const statuses = [];
  for (const id of ['ann', 'ann', 'cy', 'bob', 'bob', 'eve']) statuses.push((await turn(id)).status);
  expect(statuses).toEqual([200, 402, 200, 200, 200, 402]);
});

test('an infinite limit is no budget, so none is reported and no model is refused', async () => {
  const bob = { budget: { limit: Number.POSITIVE_INFINITY, per: 'day' } };
  const { turn, calls, bill, logged } = await team({ budget, callers: { bob } });
  await turn('bob', 'unknown');
  await until(async () => (await calls()) === 1);
  expect([await bill.budgets(), await bill.budgetOf({ id: 'bob', ...bob }), logged]).toEqual([
    [],
    undefined,
    [],
  ]);
});

test.each([
  ['day', '2026-03-31T00:00:00Z', '2026-04-01'],
  ['week', '2026-12-28T00:00:00Z', '2027-01-04'],
  ['month', '2028-02-01T00:00:00Z', '2028-03-01'],
])(
  'a budget per %s holds to its last moment, also after a restart, and then renews',
  async (per, start, renewal) => {
    const options = { url: `sqlite:${newFile()}`, budget: { limit: 0.1, per } };
    const first = await team(options);
    setClock(new Date(Date.parse(start) - 1).toISOString());
    await first.turn('ann');
    setClock(start);
    expect((await first.turn('ann')).status).toBe(200);
    await first.bill.close();

    setClock(new Date(Date.parse(renewal) - 1).toISOString());
    const second = await team(options);
    expect((await second.turn('ann')).json.error.message).toContain(
      `0.1 of 0.1 USD a ${per}. It renews on ${renewal}`,
    );
    setClock(renewal);
    expect([(await second.turn('ann')).status, (await second.turn('ann')).status]).toEqual([200, 402]);
  },
);

test('two processes on one database share a budget, and count each call once', async () => {
  const options = { url: `sqlite:${newFile()}`, budget: { limit: 1, per: 'month' } };
  const replicas = [await team(options), await team(options)];
  await Promise.all(replicas.map(({ bill }) => bill.ready()));
  for (let index = 0; index < 10; index++) expect((await replicas[index % 2].turn('ann')).status).toBe(200);
  for (const { bill, turn } of replicas) {
    await until(async () => (await bill.budgetOf({ id: 'ann' })).spent >= 1);
    expect((await turn('ann')).json.error.message).toContain('1 of 1 USD');
  }
});

test('a check makes no query', async () => {
  const { bill } = await team({ budget });
  await bill.budgetOf({ id: 'ann' });
  const queries = jest.spyOn(Worker.prototype, 'postMessage');
  for (let index = 0; index < 100; index++) await bill.budgetOf({ id: `caller ${index}` });
  expect(queries).not.toHaveBeenCalled();
  await bill.usage();
  expect(queries).toHaveBeenCalled();
});

test('a model with no price is refused for a caller with a budget, with the line to add', async () => {
  const { turn, provider, anthropic } = await team({ callers: { ann: { budget } } });
  const { status, json } = await turn('ann', 'unknown');
  expect([status, json.error.message]).toEqual([
    402,
    expect.stringContaining('prices: { "unknown": { input:'),
  ]);
  expect((await turn('ann', 'passed', { fallbacks: [{ model: 'claude-sonata-1' }] })).status).toBe(402);
  expect([provider.calls, anthropic.requests]).toEqual([[], []]);
  expect([(await turn('bob', 'unknown')).status, (await turn('ann', 'claude-opus-99')).status]).toEqual([
    200, 200,
  ]);
});

test('a model on a local server needs no price', async () => {
  const { turn } = await team({ budget, preset: 'llama.cpp' });
  expect((await turn('ann', 'unknown')).status).toBe(200);
});

/** A team whose provider answers only once `finish` is called. */
async function slowTeam(options) {
  const app = await team(options);
  const { promise, resolve } = Promise.withResolvers();
  const stream = app.provider.stream;
  let waiting = 0;
  app.provider.stream = async function* (...args) {
    waiting++;
    await promise;
    yield* stream(...args);
  };
  return { ...app, finish: resolve, started: (count) => until(() => waiting === count) };
}

test("open turns reserve their prompts, from their own caller's budget and only while they are open", async () => {
  const { turn, started, finish } = await slowTeam({ budget: { limit: 1, per: 'day' } });
  // 30,000 tokens, which reserve 0.6. Each call then costs 0.1.
  const long = (id) => turn(id, 'mapped', { system: 'word'.repeat(30_000) });
  const refused = [];
  const turns = ['ann', 'ann', 'ann', 'ann', 'bob'].map(async (id) => {
    const { status, headers } = await long(id);
    if (status !== 200) refused.push([id, status, headers.get('retry-after')]);
  });
  await Promise.all([started(3), until(() => refused.length === 2)]);
  finish();
  await Promise.all(turns);
  expect(refused).toEqual(Array(2).fill(['ann', 429, '5']));
  expect((await long('ann')).status).toBe(200);
});

test('a turn that fails keeps no reservation', async () => {
  const { turn } = await team({ budget, script: [new GatewayError(400, 'No.')] });
  const long = async () => (await turn('ann', 'mapped', { system: 'word'.repeat(30_000) })).status;
  expect([await long(), await long()]).toEqual([400, 400]);
});

test('a reload changes prices and the budget together, and an open turn finishes as it began', async () => {
  const { turn, started, finish, bill } = await slowTeam({ budget });
  const open = turn('ann');
  await started(1);
  const prices = { mapped: { input: 1000, output: 0, cacheRead: 0, cacheWrite: 0 } };
  expect(bill.reload({ url: 'sqlite::memory:', prices, budget: { limit: 1, per: 'day' } })).toEqual([]);
  expect(await bill.budgets()).toMatchObject([{ caller: 'ann', limit: 1 }]);
  finish();
  expect([(await open).status, (await turn('ann')).status, (await turn('ann')).status]).toEqual([
    200, 200, 402,
  ]);
  expect((await bill.usage()).rows).toMatchObject([{ calls: 2, cost: 1.1 }]);
});

test('a reload with a wrong option or another currency changes nothing', async () => {
  const { bill } = await team({ budget });
  const larger = { limit: 9, per: 'day' };
  expect(() => bill.reload({ budget: larger, prices: { a: {} } })).toThrow('prices.a');
  expect(bill.reload({ budget: larger, currency: 'EUR', url: 'sqlite:other.db' })).toEqual([
    'url',
    'currency',
  ]);
  expect(await bill.budgetOf()).toMatchObject(budget);
});

test.each(['mapped', 'passed'])(
  'a caller that is identified after the ledger is held to its budget on %s',
  async (model) => {
    const { anthropic, provider } = await team();
    const bill = ledger({ url: 'sqlite::memory:', prices: PRICES, log: quiet });
    afterTest(() => bill.close());
    const { post, count } = await serve(
      bill,
      identify(() => ({ id: 'ann', budget: { limit: 0.1, per: 'month' } })),
      gateway({ routes: [{ model: 'mapped', provider }] }),
      passthrough({ baseUrl: anthropic.url, models: ['passed'] }),
    );
    expect([(await post(ask({ model }))).status, (await post(ask({ model }))).status]).toEqual([200, 402]);
    expect(provider.calls.length + anthropic.requests.length).toBe(1);
    expect((await bill.usage()).rows).toMatchObject([{ caller: 'ann', calls: 1 }]);
    expect((await count(ask({ model }))).status).not.toBe(402);
  },
);

test.each([
  ['after the gateway', (bill) => [gateway({ routes: [] }), bill], 500],
  ['in use', (bill) => [gateway({ routes: [{ model: '*', provider: scripted() }], use: [bill] })], 500],
  ['in before', (bill) => [gateway({ routes: [], before: [bill] })], 200],
  ['on both sides', (bill) => [bill, gateway({ routes: [] }), bill], 200],
])('a ledger that is mounted %s refuses a turn only if it misses others', async (_, handlers, status) => {
  const bill = ledger({ url: 'sqlite::memory:', log: quiet });
  const anthropic = await mockUpstream();
  afterTest(() => Promise.all([bill.close(), anthropic.close()]));
  const { post } = await serve(...handlers(bill), passthrough({ baseUrl: anthropic.url }));
  const reply = await post(ask({ model: 'claude-opus-5' }));
  expect([reply.status, reply.text.includes('before the gateway')]).toEqual([status, status === 500]);
});

test('a turn of another protocol is billed and limited, also when it becomes one after the ledger', async () => {
  const { provider } = await team();
  const bill = ledger({ url: 'sqlite::memory:', prices: PRICES, budget, log: quiet });
  afterTest(() => bill.close());
  const { post } = await serve(bill, otherProtocol, gateway({ routes: [{ model: 'mapped', provider }] }));
  const status = async () => (await post(ask({ model: 'mapped' }), { path: '/other' })).status;
  expect([await status(), await status(), await status()]).toEqual([200, 200, 402]);
});
