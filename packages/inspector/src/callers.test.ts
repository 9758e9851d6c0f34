import { expect, test } from '@jest/globals';
import { GatewayError, gateway, requireToken } from '@turnout/core';
import { ledger } from '@turnout/ledger';
import express from 'express';
import { afterTest, inSession, quiet, scripted, serve, until } from '../../tests/kit.ts';
import { inspector } from './index.ts';
import { agent } from './prompt/test-kit.ts';
import { reporting } from './test-kit.ts';

const CALLERS = [
  { id: 'ann', budget: { limit: 5, per: 'month' } },
  { id: 'bob', budget: { limit: 1, per: 'day' } },
  { id: 'cat', admin: true },
];
const prices = { '*': { input: 1, output: 0 } };
const describe = () => ({
  url: 'https://user:SECRET@host.example/SECRET/v1?key=SECRET#SECRET',
  learnt: [{ model: 'm', remedy: 'image', setting: 'vision: false' }],
});
const failing = (status) => scripted([new GatewayError(status, 'No.')]);

async function team({
  guard = { verify: (token) => CALLERS.find(({ id }) => id === token) },
  ...options
}: any = {}) {
  const provider = reporting(() => ({ input_tokens: 100_000 }), {
    describe,
    discover: async () => ({ contextWindow: 8192 }),
  });
  const keyless = scripted(undefined, { describe: () => ({ credential: { source: 'MY_KEY', set: false } }) });
  const mapped = gateway({
    log: quiet,
    routes: [
      { model: 'm', name: 'busy', provider: failing(429), fallbacks: [{ name: 'spare', provider }] },
      { model: 'wrong', provider: failing(401) },
      { model: 'keyless', provider: keyless },
      { model: 'idle', provider: scripted() },
    ],
  });
  const bill = ledger({ url: 'sqlite::memory:', prices, budget: options.budget, log: quiet });
  afterTest(() => bill.close());
  let recorded = 0;
  const onTurn = () => recorded++;
  const inspect = inspector({
    prices,
    ledger: options.ledger ?? bill,
    targets: mapped.targets,
    onTurn,
    maxThreads: options.maxThreads,
  });
  const pages = express.Router().use('/inspector', inspect.router).get('/metrics', inspect.metrics);
  const app = await serve(requireToken({ token: 'root', ...guard }), inspect, bill, pages, mapped);
  const get = (token, path) =>
    fetch(app.url + path, { headers: { authorization: `Basic ${btoa(`:${token}`)}` } });
  return {
    get,
    json: async (token, name) => (await get(token, `/inspector/${name}`)).json(),
    async turn(token, model = 'm') {
      const before = recorded;
      await app.post(agent(0, { model }), inSession('same', { 'x-api-key': token }));
      await until(() => recorded > before);
    },
  };
}

test('a caller sees only its own, also when another sends the same session and prompt', async () => {
  const app = await team();
  for (const token of ['ann', 'bob', 'bob']) await app.turn(token);
  const all = await app.json('root', 'conversations.json');
  expect(all.conversations).toMatchObject([
    { id: 'same', caller: 'bob', threads: [{ totals: { turns: 2 } }] },
    { id: 'same', caller: 'ann', threads: [{ totals: { turns: 1 } }] },
  ]);
  expect(all.spending.byCaller).toMatchObject([
    { caller: 'bob', cost: 0.2 },
    { caller: 'ann', cost: 0.1 },
  ]);
  expect((await app.json('cat', 'conversations.json')).spending).toEqual(all.spending);

  const own = await app.json('ann', `conversations.json?thread=${all.conversations[0].lead}`);
  expect(own).toMatchObject({
    viewer: { caller: 'ann', seesAll: false, targets: false },
    spending: { calls: 1, cost: 0.1, byModel: [{ calls: 1 }] },
    conversations: [{ caller: 'ann' }],
  });
  expect(JSON.stringify(own)).not.toContain('bob');
});

test.each(['/metrics', '/inspector/targets.json'])('only admins get %s', async (path) => {
  const app = await team();
  const statuses = [];
  for (const token of ['root', 'cat', 'ann', 'stranger']) statuses.push((await app.get(token, path)).status);
  expect(statuses).toEqual([200, 200, 403, 401]);
});

test("gives the ledger's days and budgets, and a caller cannot ask for another's", async () => {
  const app = await team();
  for (const token of ['ann', 'bob', 'bob']) await app.turn(token);
  const seen = async (token, query = '') => {
    const { days, budgets } = await app.json(token, `ledger.json${query}`);
    expect(days).toHaveLength(31);
    return [days.reduce((sum, { calls }) => sum + calls, 0), ...budgets.map(({ caller }) => caller)];
  };
  expect(await seen('root')).toEqual([3, 'bob', 'ann']);
  expect(await seen('root', '?caller=bob')).toEqual([2, 'bob', 'ann']);
  expect(await seen('ann', '?caller=bob')).toEqual([1, 'ann']);
  expect(await (await app.get('ann', '/inspector/ledger.csv?caller=bob')).text()).toMatch(/\nann,[^\n]*\n$/);
});

test("a caller keeps its totals when others' conversations push its own out", async () => {
  const app = await team({ maxThreads: 1 });
  for (const token of ['ann', 'bob']) await app.turn(token);
  expect(await app.json('ann', 'conversations.json')).toMatchObject({
    conversations: [],
    spending: { cost: 0.1 },
  });
});

test('refuses a period that it does not know', async () => {
  const response = await (await team()).get('root', '/inspector/ledger.csv?period=lastmonth');
  expect([response.status, await response.text()]).toEqual([400, expect.stringContaining('last-month')]);
});

test.each([
  ['day', '2026-03-04', '2026-03-03'],
  ['week', '2026-03-09', '2026-03-02'],
  ['month', '2026-03-01', '2026-02-01'],
])('the budget of a %s says how much of its own period is an estimate', async (per, renewsAt, first) => {
  const budgetOf = async () => ({ caller: 'ann', limit: 5, per, spent: 2, renewsAt });
  const usage = async ({ from }) => ({ rows: from === first ? [{ caller: 'ann', estimated: 0.5 }] : [] });
  const app = await team({ ledger: { usage, spreadsheet: usage, budgetOf, budgets: budgetOf } });
  expect((await app.json('ann', 'ledger.json')).budgets).toMatchObject([{ spent: 2, estimated: 0.5 }]);
});

test('a spent budget says when it renews', async () => {
  const app = await team();
  for (let turn = 0; turn <= 10; turn++) await app.turn('bob');
  const [{ threads }] = (await app.json('bob', 'conversations.json')).conversations;
  expect(threads[0].advice.text).toMatch(/the budget is spent.*1 of 1 USD a day\. It renews on \d{4}-/);
});

test('with no callers, the token sees all, and the one budget shows before any turn', async () => {
  const app = await team({ guard: {}, budget: { limit: 3, per: 'week' } });
  expect((await app.json('root', 'ledger.json')).budgets).toMatchObject([{ limit: 3, spent: 0 }]);
  await app.turn('root');
  expect(await app.json('root', 'conversations.json')).toMatchObject({
    viewer: { seesAll: true, ledger: true, targets: true },
    spending: { calls: 1, byCaller: [] },
  });
  expect((await app.get('root', '/metrics')).status).toBe(200);
});

test('a ledger that is away gives a 503 that names no address, and the rest still works', async () => {
  const away = () => Promise.reject(new Error('postgres://SECRET'));
  const app = await team({ ledger: { usage: away, spreadsheet: away, budgetOf: away, budgets: away } });
  const response = await app.get('ann', '/inspector/ledger.json');
  expect([response.status, await response.text()]).toEqual([503, expect.not.stringContaining('SECRET')]);
  expect((await app.get('ann', '/inspector/conversations.json')).status).toBe(200);
});

test("shows each target's health and lessons, and of its URL only the host", async () => {
  const app = await team();
  for (const model of ['m', 'wrong']) await app.turn('ann', model);
  const { targets } = await app.json('root', 'targets.json');
  expect(targets).toMatchObject([
    { target: 'busy', health: 'resting', rests: [{ model: 'm', status: 429 }] },
    {
      target: 'spare',
      health: 'healthy',
      host: 'host.example',
      learnt: [{ setting: 'vision: false' }],
      discovered: [{ model: 'm', contextWindow: 8192 }],
    },
    { health: 'failing', failure: { status: 401 } },
    { health: 'no_key', keySource: 'MY_KEY' },
    { health: 'unused' },
  ]);
  expect(JSON.stringify(targets)).not.toContain('SECRET');
});
