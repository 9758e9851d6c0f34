import { DatabaseSync } from 'node:sqlite';
import { expect, test } from '@jest/globals';
import { GatewayError, gateway } from '@turnout/core';
import { passthrough } from '@turnout/passthrough';
import { afterTest, ask, scripted, serve, until } from '../../tests/kit.ts';
import { ledger, usageCsv } from './index.ts';
import { newFile, setClock, team, USAGE } from './test-kit.ts';

const callers = { root: { admin: true } };
const figures = (calls, cost, unpriced = 0) => ({
  calls,
  input: 1000 * calls,
  cacheRead: 2000 * calls,
  cacheWrite: 400 * calls,
  output: 100 * calls,
  cost,
  unpriced,
  estimated: 0,
});

async function twoDays() {
  const app = await team({ callers });
  setClock('2026-03-01T23:59:59Z');
  await app.turn('ann');
  await app.turn('bob', 'passed', { stream: true });
  await until(async () => (await app.calls()) === 2);
  setClock('2026-03-02T00:00:00Z');
  await app.turn('ann', 'passed');
  await app.turn('ann', 'unknown', { stream: true });
  await until(async () => (await app.calls()) === 4);
  return {
    ...app,
    rows: async (id, query) => (await (await app.get(id, `/usage.json?${query}`)).json()).rows,
  };
}

test('mapped and passed calls are summed by the key that was asked for', async () => {
  const { get, rows } = await twoDays();
  expect(await (await get('root', '/usage.json')).json()).toEqual({
    currency: 'USD',
    rows: [
      { caller: 'ann', ...figures(3, 0.2, 1) },
      { caller: 'bob', ...figures(1, 0.1) },
    ],
  });
  expect(await rows('root', 'by=model')).toEqual([
    { model: 'mapped', ...figures(1, 0.1) },
    { model: 'passed', ...figures(2, 0.2) },
    { model: 'unknown', ...figures(1, 0, 1) },
  ]);
  expect(await rows('root', 'by=day&from=2026-03-02&to=')).toEqual([
    { day: '2026-03-02', ...figures(2, 0.1, 1) },
  ]);
  for (const by of ['by=day,caller', 'by=day&by=caller']) {
    expect(await rows('root', `${by}&from=2026-03-01&to=2026-03-01`)).toEqual([
      { day: '2026-03-01', caller: 'ann', ...figures(1, 0.1) },
      { day: '2026-03-01', caller: 'bob', ...figures(1, 0.1) },
    ]);
  }
});

test('a caller sees only its own usage, and an admin may pick one', async () => {
  const { get, rows } = await twoDays();
  const bobs = [{ model: 'passed', ...figures(1, 0.1) }];
  expect(await rows('bob', 'by=model')).toEqual(bobs);
  expect(await rows('root', 'by=model&caller=bob')).toEqual(bobs);
  expect(await (await get('bob', '/usage.csv')).text()).not.toContain('ann');
  expect((await get('bob', '/usage.json?caller=ann')).status).toBe(403);
});

test('a wrong query is a 400 that names the key', async () => {
  const { get } = await team();
  const wrong = [
    'by=user',
    'by=day,',
    'from=yesterday',
    'to=2026-02-30',
    'form=2026-01-01',
    'from=2026-02-02&to=2026-02-01',
  ];
  for (const query of wrong) {
    const response = await get('ann', `/usage.json?${query}`);
    const named = expect.stringMatching(`^${query.split('=')[0]}: `);
    expect([response.status, (await response.json()).error.message]).toEqual([400, named]);
  }
});

test('a name stays text in the CSV', async () => {
  const { turn, get } = await team({ callers });
  const header = 'calls,input,cacheRead,cacheWrite,output,cost,unpriced,estimated';
  expect(await (await get('root', '/usage.csv?by=day')).text()).toBe(`day,${header}\n`);
  for (const id of ['=1+1', '@a', 'a;=b', 'b,"c"\nd', 'zoë']) await turn(id);
  const response = await get('root', '/usage.csv');
  expect(response.headers.get('content-type')).toBe('text/csv; charset=utf-8');
  const lines = ["'=1+1", "'@a", '"a;=b"', '"b,""c""\nd"', 'zoë'].map(
    (name) => `${name},1,1000,2000,400,100,0.1,0,0\n`,
  );
  expect(await response.text()).toBe(`caller,${header}\n${lines.join('')}`);
});

test('a report says which part of the cost is an estimate', async () => {
  const { turn, bill } = await team({
    script: [{ type: 'finish', reason: 'end_turn', usage: { input_tokens: 1e5 } }],
  });
  for (const model of ['claude-opus-5-5', 'claude-opus-99']) await turn('ann', model);
  expect((await bill.usage()).rows).toMatchObject([{ calls: 2, cost: 0.8, estimated: 0.4, unpriced: 0 }]);
});

test('a spreadsheet names its currency and its period, and Excel reads it as UTF-8', async () => {
  setClock('2026-03-02T00:00:00Z');
  const { turn, bill } = await team();
  await turn('Zoë');
  expect((await bill.spreadsheet({ from: '2026-03-01', to: '2026-03-31' })).split('\n')).toEqual([
    '\uFEFFcaller,calls,input,cacheRead,cacheWrite,output,cost,unpriced,estimated,currency,from,to',
    'Zoë,1,1000,2000,400,100,0.1,0,0,USD,2026-03-01,2026-03-31',
    '',
  ]);
});

test('a report of many pages is whole, as JSON and as CSV', async () => {
  const file = newFile();
  const { bill, get } = await team({ url: `sqlite:${file}`, callers });
  await bill.ready();
  const database = new DatabaseSync(file, { timeout: 20_000 });
  database.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1234)
    INSERT INTO turnout_days SELECT '2026-01-01', printf('%04d', i), 'm', 'USD', i, 0, 0, 0, 0, 1, 0, 0 FROM n`);
  database.close();
  const report = await (await get('root', '/usage.json')).json();
  expect(report.rows.map(({ calls }) => calls)).toEqual(
    Array.from({ length: 1234 }, (_, index) => index + 1),
  );
  expect(await (await get('root', '/usage.csv')).text()).toBe(usageCsv(report));
});

test('a call that breaks off is billed, and a refused call or a count is not', async () => {
  const script = ({ model }) =>
    model === 'mapped'
      ? [{ type: 'start', usage: USAGE }, { type: 'text', text: 'Hel' }, new GatewayError(502, 'Gone.')]
      : [new GatewayError(400, 'No.')];
  const { turn, client, as, bill } = await team({ script });
  await turn('ann', 'refused');
  await client.count(ask({ model: 'passed', max_tokens: undefined }), as('ann'));
  await turn('ann');
  await until(async () => (await bill.usage()).rows.length > 0);
  expect((await bill.usage({ by: 'model' })).rows).toMatchObject([
    { model: 'mapped', calls: 1, input: 1000, estimated: 0.1 },
  ]);
});

test("an upstream's compaction is billed once, beside the answer", async () => {
  const iterations = [
    { type: 'compaction', ...USAGE },
    { type: 'message', ...USAGE },
  ];
  const { turn, bill } = await team({
    script: [{ type: 'finish', reason: 'end_turn', usage: { ...USAGE, iterations } }],
  });
  await turn('ann');
  expect((await bill.usage()).rows).toEqual([{ caller: 'ann', ...figures(2, 0.2) }]);
});

test('mounted alone, even twice, it bills one anonymous caller and lets nothing go round it', async () => {
  const { anthropic } = await team();
  const bill = ledger({ url: 'sqlite::memory:' });
  afterTest(() => bill.close());
  const routes = [{ model: 'test', provider: scripted() }];
  const client = await serve(bill, gateway({ routes, use: [bill] }), passthrough({ baseUrl: anthropic.url }));
  await client.post(ask());
  expect((await bill.usage()).rows).toMatchObject([{ caller: 'anonymous', calls: 1 }]);
  expect((await client.post({}, { path: '/v1/messages/batches' })).status).toBe(403);
});

test.each([
  [{ url: './turnout.db' }, 'url: expected sqlite:'],
  [{ url: 'postgres://ann:se#cret@127.0.0.1/db' }, 'Percent-encode'],
  [{ url: `postgres://ann:$\{PASSWORD}@127.0.0.1/db` }, 'variables are not expanded'],
  [{ url: 'postgres://ann:secret@127.0.0.1/db?sslmode=yes' }, 'expected sslmode'],
  [{ urlEnv: 'TURNOUT_TEST_UNSET' }, 'TURNOUT_TEST_UNSET is not set'],
  [{ budget: { limit: 1, per: 'year' } }, 'budget.per'],
])('the options %j are refused at mount', (options, message) => {
  expect(() => ledger(options)).toThrow(message);
  expect(() => ledger(options)).not.toThrow('cret');
});
