import { describe, expect, test } from '@jest/globals';
import { ask, clientOf, listen, quiet, scripted, serve, until } from '../../../tests/kit.ts';
import { fetchOf, identify, turnout } from '../index.ts';
import { folder, setVariables, upstream } from '../test-kit.ts';

const as = (token) => ({ headers: { 'x-api-key': token } });

describe('callers', () => {
  const auth = {
    token: 'operator-token',
    callers: {
      ann: { tokenEnv: 'ANN', models: ['test', 'claude-*'] },
      bob: { token: 'bob-token', admin: true },
    },
  };

  async function team(rest = {}) {
    setVariables({ ANN: 'ann-token\n' });
    const mock = await upstream();
    const lines = [];
    const routes = [
      { model: 'test', provider: scripted() },
      { model: 'other', provider: scripted() },
    ];
    const log = { ...quiet, info: (line) => lines.push(line) };
    const gateway = turnout({
      routes,
      auth,
      log,
      passthrough: { baseUrl: mock.url, apiKey: 'company-key' },
      ...rest,
    });
    return { ...(await serve(gateway)), gateway, mock, lines };
  }

  test('each is held to its models, is named in the log, and has a token that goes nowhere', async () => {
    const { post, mock, lines } = await team();
    const turns = [
      ['test', 'ann-token'],
      ['other', 'ann-token'],
      ['claude-opus-5', 'ann-token'],
      ['other', 'bob-token'],
      ['test', 'wrong-token'],
    ];
    for (const [model, token] of turns) await post(ask({ model }), as(token));
    await until(() => lines.length === 5);
    expect(lines.map((line) => `${line.slice(0, 3)} ${/caller=(\w+)/.exec(line)?.[1]}`)).toEqual([
      '200 ann',
      '403 ann',
      '200 ann',
      '200 bob',
      '401 undefined',
    ]);
    expect(JSON.stringify([lines, mock.requests])).not.toMatch(/(ann|bob|wrong)-token/);
  });

  test("on OpenAI's endpoints, which are off until asked for, refusals have OpenAI's envelope", async () => {
    const settings = {
      ledger: { url: 'sqlite::memory:', budget: { limit: 0, per: 'day' } },
      prices: { test: { input: 1, output: 1 } },
    };
    const chat = ({ url }, token) =>
      fetch(`${url}/v1/chat/completions`, { method: 'POST', body: JSON.stringify(ask()), ...as(token) });
    const [on, off] = [await team({ ...settings, openaiEndpoints: true }), await team()];
    const codeFor = async (token) => (await (await chat(on, token)).json()).error.code;
    expect([await codeFor('wrong'), await codeFor('ann-token')]).toEqual([
      'invalid_api_key',
      'insufficient_quota',
    ]);
    expect([(await chat(off, 'ann-token')).status, off.mock.requests]).toEqual([404, []]);
    await on.gateway.close();
  });

  test('a short token is taken only from this machine', async () => {
    const { post } = await team();
    const headers = { 'x-api-key': 'bob-token', 'x-forwarded-for': '203.0.113.7' };
    expect([(await post(ask(), { headers })).status, (await post(ask(), as('bob-token'))).status]).toEqual([
      401, 200,
    ]);
  });

  test('an admin sees their budgets before any has sent a turn', async () => {
    const ledger = { directory: await folder(), budget: { limit: 5, per: 'day' } };
    const { url, gateway } = await team({ inspector: true, ledger });
    const { budgets } = await (await fetch(`${url}/inspector/ledger.json`, as('bob-token'))).json();
    const csv = await (await fetch(`${url}/inspector/ledger.csv`, as('bob-token'))).text();
    await gateway.close();
    expect(csv).toContain('calls');
    expect(budgets).toMatchObject([
      { caller: 'ann', limit: 5, spent: 0 },
      { caller: 'bob', limit: 5, spent: 0 },
      { caller: 'operator', limit: 5, spent: 0 },
    ]);
  });

  test('only the operator and admins get the metrics', async () => {
    const { url } = await team({ inspector: true });
    const statusFor = async (token) => (await fetch(`${url}/metrics`, as(token))).status;
    expect(await Promise.all(['operator-token', 'bob-token', 'ann-token', ''].map(statusFor))).toEqual([
      200, 200, 403, 401,
    ]);
  });

  test.each(['ledger', 'inspector'])(
    'prices under %s, as an earlier release had them, count in both',
    async (key) => {
      const costs = [];
      const settings = {
        ledger: { url: 'sqlite::memory:' },
        inspector: { onTurn: ({ cost }) => costs.push(cost.money) },
      };
      Object.assign(settings[key], { prices: { test: { input: 0, output: 1e6 } } });
      const { post, gateway } = await team(settings);
      const { usage } = (await post(ask(), as('ann-token'))).json;
      await until(() => costs.length === 1);
      const { rows } = await gateway.ledger.usage();
      await gateway.close();
      expect([costs[0], rows[0].cost]).toEqual([usage.output_tokens, usage.output_tokens]);
      expect(settings[key].prices).toBeDefined();
    },
  );

  test("the ledger bills at the config's prices, and what close() has stored is there for the next gateway", async () => {
    const settings = {
      ledger: { directory: await folder(), budget: { limit: 1, per: 'month' } },
      prices: { test: { input: 0, output: 1e6 } },
    };
    const first = await team(settings);
    expect((await first.post(ask(), as('ann-token'))).status).toBe(200);
    await first.gateway.close();

    const { url, post, gateway } = await team(settings);
    const { rows } = await (await fetch(`${url}/usage.json?by=caller`, as('ann-token'))).json();
    expect(rows).toMatchObject([{ caller: 'ann', calls: 1, cost: rows[0].output }]);
    expect(await (await fetch(`${url}/usage.csv?by=caller`, as('operator-token'))).text()).toContain('ann');
    expect([(await post(ask(), as('ann-token'))).status, (await fetch(`${url}/usage.json`)).status]).toEqual([
      402, 401,
    ]);
    await gateway.close();
  });

  test.each([
    [
      { ann: { token: 'secret' }, bob: { token: 'secret' } },
      /auth\.callers\.bob: it has the same token as ann\./,
    ],
    [{ ann: { token: 'operator-token' } }, /auth\.callers\.ann: it has the same token as the operator/],
    [{ ann: { tokenEnv: 'NO_SUCH_VARIABLE' } }, /auth\.callers\.ann\.tokenEnv: NO_SUCH_VARIABLE is not set/],
    [{ ann: {} }, /auth\.callers\.ann: give it a tokenEnv/],
    [{ ann: 'secret' }, /auth\.callers\.ann: expected a map such as \{ tokenEnv: ANN_TOKEN \}$/],
    [{ ann: { token: `\${ANN}` } }, /auth\.callers\.ann\.token: variables are not expanded/],
    [{ ann: { tokenEnv: 'UNFILLED' } }, /auth\.callers\.ann\.tokenEnv: variables are not expanded/],
    [{ ann: { tokenHash: 'ann-token' } }, /^(?!.*ann-token).*ann\.tokenHash: expected sha256:/],
    [{ operator: { token: 'a' } }, /auth\.callers\.operator: this name belongs/],
    [
      { ann: { token: 'a', budget: { limit: 1, per: 'day' } } },
      /auth\.callers\.ann\.budget: .*Add ledger: true/,
    ],
    [{ ann: { token: 'a', budget: { limit: '$5', per: 'day' } } }, /budget\.limit: expected a plain number/],
  ])('%j stops the mount', (callers, message) => {
    setVariables({ UNFILLED: '<token>' });
    expect(() => turnout({ auth: { ...auth, callers } })).toThrow(message);
  });
});

describe('with no auth', () => {
  const headers = { 'x-forwarded-for': '203.0.113.7' };

  async function app(rest = {}, ...before) {
    const mock = await upstream();
    const passthrough = { baseUrl: mock.url, paths: ['/v1/*', '/other'] };
    const gateway = turnout({ routes: [{ model: 'test', provider: scripted() }], passthrough, ...rest });
    return { ...(await serve(...before, gateway, (_req, res) => res.send('The app'))), mock, gateway };
  }

  test("a stranger is refused on the gateway's paths, and reaches the app on all others", async () => {
    const { url, post, mock } = await app({ inspector: true });
    for (const path of [
      '/v1/messages',
      '/V1//Messages/',
      '/v1/messages/count_tokens',
      '/v1/messages/batches',
    ]) {
      expect((await post(ask(), { path, headers })).status).toBe(403);
    }
    for (const path of ['/v1/models', '/inspector/', '/metrics']) {
      expect((await fetch(url + path, { headers })).status).toBe(403);
    }
    for (const path of ['/', '/v1/orders', '/other', '/usage.json', '/metrics-of-mine']) {
      expect(await (await fetch(url + path, { headers })).text()).toBe('The app');
    }
    expect(mock.requests).toEqual([]);
  });

  test('a stranger is served once identify() has named them, or when the app says that it guards the router', async () => {
    for (const { post } of [
      await app(
        {},
        identify(() => ({ id: 'ann' })),
      ),
      await app({ auth: false }),
    ]) {
      expect((await post(ask(), { headers })).status).toBe(200);
    }
  });

  test('a call through fetchOf is this machine, whatever its URL', async () => {
    const call = fetchOf((await app()).gateway);
    const init = { method: 'POST', body: JSON.stringify(ask()) };
    expect((await call('https://api.example/v1/messages', init)).status).toBe(200);
    expect((await call('https://api.example/v1/messages', { ...init, headers })).status).toBe(403);
  });
});

describe('web pages', () => {
  const origin = 'https://page.example';
  const preflight = (url) =>
    fetch(`${url}/v1/messages`, {
      method: 'OPTIONS',
      headers: {
        origin,
        'access-control-request-method': 'POST',
        'access-control-request-headers': 'x-api-key',
      },
    });

  async function app(rest = {}, ...before) {
    const [mock, provider] = [await upstream(), scripted()];
    const gateway = turnout({
      routes: [{ model: 'test', provider }],
      passthrough: { baseUrl: mock.url },
      ...rest,
    });
    return { ...(await serve(...before, gateway, (_req, res) => res.send('The app'))), mock, provider };
  }

  test('an allowed origin is served with a token: its preflight, both paths and errors', async () => {
    const { url, post } = await app({ auth: { token: 'sesame', allowedOrigins: [origin] } });
    const asked = await preflight(url);
    expect([asked.status, asked.headers.get('access-control-allow-headers')]).toEqual([204, 'x-api-key']);
    for (const [model, token, status] of [
      ['test', 'sesame', 200],
      ['claude-opus-5', 'sesame', 200],
      ['test', 'wrong', 401],
    ]) {
      const reply = await post(ask({ model, stream: true }), {
        headers: { origin, 'x-turnout-token': token },
      });
      expect([reply.status, reply.headers.get('access-control-allow-origin')]).toEqual([status, origin]);
    }
  });

  test('with no auth, a page that nobody allowed spends nothing', async () => {
    const { url, post, mock, provider } = await app();
    for (const type of [
      'text/plain;charset=UTF-8',
      'application/x-www-form-urlencoded',
      'Multipart/Form-Data',
      '',
    ]) {
      for (const page of [origin, 'null']) {
        expect((await post(ask(), { headers: { origin: page, 'content-type': type } })).status).toBe(403);
      }
    }
    expect((await preflight(url)).status).toBe(403);
    expect([provider.calls, mock.requests]).toEqual([[], []]);
  });

  test("with no auth, the app's own pages, routes and CORS work as they are", async () => {
    const plain = { origin, 'content-type': 'text/plain' };
    const { url, post } = await app();
    expect((await post(ask(), { headers: { ...plain, origin: url } })).status).toBe(200);
    expect((await post(ask(), { headers: { ...plain, 'sec-fetch-site': 'same-origin' } })).status).toBe(200);
    // A browser sends JSON only after a preflight, which a proxy in front may have granted.
    expect((await post(ask(), { headers: { origin } })).status).toBe(200);
    expect((await post('a', { path: '/form', headers: plain })).text).toBe('The app');
    const cors = (_req, res, next) => res.set('access-control-allow-origin', origin) && next();
    expect((await (await app({}, cors)).post(ask(), { headers: plain })).status).toBe(200);
  });
});

test('the preset is a listener for bare node:http', async () => {
  const url = await listen(turnout({ passthrough: false, auth: {}, inspector: true }));
  expect((await clientOf(url).post(ask({ model: 'demo', stream: true }))).events.at(-1).type).toBe(
    'message_stop',
  );
  expect((await fetch(`${url}/inspector/`)).status).toBe(200);
  expect((await (await fetch(`${url}/nothing`)).json()).error.type).toBe('not_found_error');
});
