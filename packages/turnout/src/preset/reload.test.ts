import { expect, test } from '@jest/globals';
import { afterTest, ask, quiet, say, scripted, serve, until } from '../../../tests/kit.ts';
import { GatewayError, turnout } from '../index.ts';
import { setVariables, upstream } from '../test-kit.ts';

const as = (token) => ({ headers: { 'x-api-key': token } });
const only = (provider, rest = {}) => ({
  routes: [{ model: 'test', provider }],
  passthrough: false,
  log: quiet,
  ...rest,
});
const textOf = ({ json }) => json.content?.[0].text;

async function mounted(config) {
  const router = turnout(config);
  afterTest(() => router.close());
  return { router, ...(await serve(router)) };
}

test('routes and callers change together, and an open turn finishes as it began', async () => {
  const { promise, resolve: release } = Promise.withResolvers();
  const slow = scripted(() => promise);
  const { router, post } = await mounted(only(slow, { auth: { callers: { ann: { token: 'a' } } } }));
  const open = post(ask(), as('a'));
  await until(() => slow.calls.length === 1);

  expect(router.lastReload()).toBeUndefined();
  router.reload(only(scripted(say('New')), { auth: { callers: { bob: { token: 'b' } } } }));
  expect(router.lastReload()).toEqual({ at: expect.any(Number), needsRestart: [] });
  expect([(await post(ask(), as('a'))).status, textOf(await post(ask(), as('b')))]).toEqual([401, 'New']);
  release(say('Old'));
  expect(textOf(await open)).toBe('Old');
});

test.each([
  [{ routes: [{ model: 'test', provider: 'absent' }] }, /routes\.0\.provider/],
  [{ cooldownMs: -1 }, /cooldownMs/],
  [{ inspector: { maxTurns: 0 } }, /inspector\.maxTurns/],
  [{ auth: { callers: { ann: { tokenEnv: 'NO_SUCH_VARIABLE' } } } }, /NO_SUCH_VARIABLE/],
  [{ auth: undefined }, /auth: no token would be needed/],
  [{ auth: { allowedHosts: ['a.example'] } }, /auth: no token would be needed/],
  [{ auth: false }, /auth: everyone would be served/],
  [{ ledger: { budget: { limit: 1, per: 'day' } } }, /ledger: .*needs a restart/],
])('a reload with %j changes nothing', async (change, message) => {
  const { router, post } = await mounted(only(scripted(say('Old')), { auth: { token: 'old' } }));
  const next = only(scripted(say('New')), { auth: { token: 'new' }, ...change });
  expect(() => router.reload(next)).toThrow(message);
  expect(router.lastReload().error).toMatch(message);
  expect([textOf(await post(ask(), as('old'))), (await post(ask(), as('new'))).status]).toEqual(['Old', 401]);
});

test('a reload may add a guard, and revoke the last caller', async () => {
  const { router, post } = await mounted(only(scripted(), { auth: false }));
  router.reload(only(scripted(), { auth: { callers: {} } }));
  expect((await post(ask())).status).toBe(401);
});

test('the inspector says how the last reload went', async () => {
  const config = only(scripted(), { inspector: true });
  const { router, url } = await mounted(config);
  expect(() => router.reload({ ...config, rutes: [] })).toThrow();
  const { reload } = await (await fetch(`${url}/inspector/targets.json`)).json();
  expect(reload.error).toMatch(/^rutes: unknown key/);
});

test('a cooldown lives on', async () => {
  const down = scripted([new GatewayError(503, 'Down')]);
  const config = {
    ...only(down),
    routes: [{ model: 'test', provider: down, fallbacks: [{ provider: scripted() }] }],
  };
  const { router, post } = await mounted(config);
  await post(ask());
  router.reload({ ...config, routes: [{ model: 'other', provider: scripted() }, ...config.routes] });
  expect([(await post(ask())).status, down.calls.length]).toEqual([200, 1]);
});

test('a provider keeps its lessons until its options or its key change, also by an edit in place', async () => {
  setVariables({ HOST_KEY: 'first' });
  const refusal = {
    error: { message: "Unsupported parameter: 'temperature' is not supported with this model." },
  };
  const mock = await upstream(({ body }) =>
    'temperature' in body ? { status: 400, body: refusal } : { text: 'Hi' },
  );
  const entry = {
    plugin: 'openai-chat',
    baseUrl: mock.url,
    apiKeyEnv: 'HOST_KEY',
    headers: { 'x-team': 'a' },
  };
  const config = only('host', { providers: { host: entry } });
  const { router, post } = await mounted(config);
  async function callsAfter(change) {
    change();
    router.reload(config);
    const before = mock.requests.length;
    expect((await post(ask({ temperature: 0.5 }))).status).toBe(200);
    return mock.requests.length - before;
  }

  expect(await callsAfter(() => {})).toBe(2);
  expect(await callsAfter(() => (config.cooldownMs = 5))).toBe(1);
  expect(await callsAfter(() => (entry.headers['x-team'] = 'b'))).toBe(2);
  expect(await callsAfter(() => (process.env.HOST_KEY = 'second'))).toBe(2);
  expect(mock.requests.at(-1).headers).toMatchObject({ authorization: 'Bearer second', 'x-team': 'b' });
});

test('the ledger and the inspector keep what they have, and take the new prices and budgets', async () => {
  const usage = { input_tokens: 0, output_tokens: 1 };
  const provider = scripted([say('Hi')[0], { type: 'finish', reason: 'end_turn', usage }]);
  const costs = [];
  const at = (price, rest) =>
    only(provider, {
      prices: { test: { input: 0, output: price * 1e6 } },
      ledger: { url: 'sqlite::memory:', ...rest },
      inspector: { onTurn: ({ cost }) => costs.push(cost.money) },
    });
  const { router, url, post } = await mounted(at(1));
  await post(ask());
  await until(() => costs.length === 1);
  router.reload(at(10));
  await post(ask());
  await until(() => costs.length === 2);
  expect(costs).toEqual([1, 10]);
  expect((await router.ledger.usage()).rows).toMatchObject([{ calls: 2, cost: 11 }]);
  expect(await (await fetch(`${url}/metrics`)).text()).toMatch(/^turnout_tokens_total\{.*output.*\} 2$/m);

  const { needsRestart } = router.reload(
    at(10, { url: 'sqlite:./never.db', budget: { limit: 5, per: 'month' } }),
  );
  expect([needsRestart, (await post(ask())).status]).toEqual([['ledger.url'], 402]);
  expect(router.reload(only(provider)).needsRestart).toEqual(['ledger']);
  expect((await post(ask())).status).toBe(402);
});

test('a turn that is open during a reload has its old price, in the ledger and in the inspector', async () => {
  const { promise, resolve: release } = Promise.withResolvers();
  const slow = scripted(() => promise);
  const costs = [];
  const at = (price) =>
    only(slow, {
      prices: { test: { input: 0, output: price * 1e6 } },
      ledger: { url: 'sqlite::memory:' },
      inspector: { onTurn: ({ cost }) => costs.push(cost.money) },
    });
  const { router, post } = await mounted(at(1));
  const open = post(ask());
  await until(() => slow.calls.length === 1);
  router.reload(at(10));
  release([
    say('Hi')[0],
    { type: 'finish', reason: 'end_turn', usage: { input_tokens: 0, output_tokens: 1 } },
  ]);
  await open;
  await until(() => costs.length === 1);
  expect([costs, (await router.ledger.usage()).rows]).toMatchObject([[1], [{ cost: 1 }]]);
});
