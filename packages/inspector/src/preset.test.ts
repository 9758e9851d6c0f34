import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { expect, test } from '@jest/globals';
import { GatewayError, turnout } from 'turnout';
import { afterTest, ask, scripted, serve, until } from '../../tests/kit.ts';

async function running(config) {
  const gateway = turnout({ inspector: true, log: 'silent', ...config });
  afterTest(() => gateway.close());
  const app = await serve(gateway);
  const get = (name, headers = {}) => fetch(`${app.url}/inspector/${name}`, { headers });
  const json = async (name, headers?) => (await get(`${name}.json`, headers)).json();
  const thread = async () => (await json('conversations')).conversations[0]?.threads[0];
  return { ...app, gateway, get, json, thread };
}

test('a failed turn that was captured has the id of its file', async () => {
  const dir = await mkdtemp(`${tmpdir()}/inspector-`);
  afterTest(() => rm(dir, { recursive: true }));
  const routes = [{ model: 'test', provider: scripted([new GatewayError(400, 'No.')]) }];
  const app = await running({ routes, capture: { dir } });
  await app.post(ask());
  await until(async () => (await app.thread())?.turns[0].captured);
  expect((await readdir(dir)).join()).toContain((await app.thread()).turns[0].requestId);
});

test('admins see how the last reload went', async () => {
  const app = await running({ routes: [] });
  expect(() => app.gateway.reload({ routes: 'wrong' })).toThrow('routes');
  expect((await app.json('targets')).reload.error).toContain('routes');
});

test('the demo model is free', async () => {
  const app = await running({});
  await app.post(ask({ model: 'demo' }));
  await until(app.thread);
  expect((await app.thread()).advice.text).toBe('Go on. The model is free.');
});

test("before any turn, an admin sees everyone's budget, the operator's too, and can export", async () => {
  const app = await running({
    auth: { token: 'root', callers: { ann: { token: 'ann', admin: true }, bob: { token: 'bob' } } },
    ledger: { url: 'sqlite::memory:', budget: { limit: 5, per: 'month' } },
  });
  const { budgets } = await app.json('ledger', { 'x-api-key': 'ann' });
  expect(budgets.map(({ caller }) => caller)).toEqual(['ann', 'bob', 'operator']);
  expect(await (await app.get('ledger.csv', { 'x-api-key': 'ann' })).text()).toContain('caller,model,calls');
  expect(await (await app.get('')).text()).toContain('password');
});
