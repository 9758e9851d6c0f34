import { readdirSync } from 'node:fs';
import { expect, jest, test } from '@jest/globals';
import express from 'express';
import express4 from 'express4';
import { traitsOf } from '../../../core/src/engine/traits.ts';
import { afterTest, ask, clientOf, listen, quiet, say, scripted, serve, until } from '../../../tests/kit.ts';
import * as api from '../index.ts';
import { setVariables, upstream } from '../test-kit.ts';
import { MIDDLEWARES } from './middlewares.ts';

const { turnout, defineMiddleware, GatewayError } = api;
const only = (provider, rest = {}) => ({ routes: [{ model: '*', provider }], passthrough: false, ...rest });

test('it exports all that the other packages do, but for testing', async () => {
  const names = readdirSync(new URL('../../..', import.meta.url));
  for (const name of names.filter((other) => !['testing', 'tests', 'turnout'].includes(other))) {
    expect(api).toMatchObject({ ...(await import(`@turnout/${name}`)) });
  }
  expect(api).not.toHaveProperty('mockUpstream');
});

test('by default demo answers offline, gpt-* names its missing key, and the rest passes through', async () => {
  setVariables({ OPENAI_API_KEY: '' });
  const mock = await upstream([{ text: 'From Claude' }]);
  const openai = { plugin: 'openai-responses', baseUrl: mock.url, apiKeyEnv: 'OPENAI_API_KEY' };
  const { sdk, post } = await serve(turnout({ providers: { openai }, passthrough: { baseUrl: mock.url } }));

  const demo = await sdk.messages.create(ask({ model: 'demo', system: 'Be brief.' }));
  expect(demo.content[0].text).toMatch(
    /1 message, 0 tools, 9 characters of system text, effort medium.*: Hi$/,
  );
  expect(demo.usage.input_tokens).toBeGreaterThan(0);
  expect(await post(ask({ model: 'gpt-5.5' }))).toMatchObject({
    status: 401,
    text: expect.stringContaining('OPENAI_API_KEY'),
  });
  const headers = { 'x-api-key': 'sk-ant-own' };
  expect((await post(ask({ model: 'claude-opus-5' }), { headers })).json.content[0].text).toBe('From Claude');
  expect(mock.requests.map(({ headers }) => headers['x-api-key'])).toEqual(['sk-ant-own']);
});

test('providers are found by name, in routes and in fallbacks', async () => {
  const down = scripted([new GatewayError(503, 'Down')]);
  const spare = scripted(say('Spare'));
  const routes = [
    { model: 'test', provider: 'down', fallbacks: [{ provider: 'spare', upstreamModel: 'b' }] },
  ];
  const { post } = await serve(
    turnout({ providers: { down, spare }, routes, passthrough: false, log: quiet }),
  );

  expect((await post(ask())).json.content[0].text).toBe('Spare');
  expect([down.calls.length, spare.calls[0].context.model]).toEqual([1, 'b']);
});

test.each([
  [undefined, 'Rules'],
  [true, 'Rules'],
  [{ models: 'test' }, 'Rules'],
  [{ models: 'other' }, 'x-anthropic-billing-header: a\nRules'],
  [false, 'x-anthropic-billing-header: a\nRules'],
])('a middleware set to %j', async (attributionStripper, system) => {
  const provider = scripted();
  const { post } = await serve(turnout(only(provider, { middlewares: { attributionStripper } })));
  await post(ask({ system: 'x-anthropic-billing-header: a\nRules' }));
  expect(provider.calls[0].request.system).toBe(system);
});

test('the preset lists its middlewares in the order in which they run', () => {
  const names = Object.keys(MIDDLEWARES);
  for (const [at, name] of names.entries()) {
    const handler = MIDDLEWARES[name].factory(name === 'webSearch' ? { search: () => [] } : {});
    const { after = [] } = traitsOf(handler);
    expect([name, after.filter((other) => names.indexOf(other) > at)]).toEqual([name, []]);
  }
});

test('contextAwareness is off until it is asked for', async () => {
  const provider = scripted(undefined, { defaults: { contextWindow: 50_000 } });
  for (const middlewares of [{}, { contextAwareness: true }]) {
    await (await serve(turnout(only(provider, { middlewares })))).post(ask());
  }
  expect(provider.calls.map(({ request }) => JSON.stringify(request).includes('50000'))).toEqual([
    false,
    true,
  ]);
});

test("the user's own middlewares run before the preset's", async () => {
  const provider = scripted(undefined, { defaults: { efforts: ['low', 'high'] } });
  const handle = (request) => ({ ...request, output_config: { effort: 'max' } });
  const { post } = await serve(
    turnout(only(provider, { use: [defineMiddleware({ name: 'eager', handle })] })),
  );
  await post(ask());
  expect(provider.calls[0].request.output_config.effort).toBe('high');
});

test('without passthrough, an unmapped model gets a 404 that names it', async () => {
  const { post, count, sdk } = await serve(turnout({ passthrough: false }));
  for (const send of [post, count]) {
    const { status, json } = await send(ask({ model: 'claude-haiku-5-5' }));
    expect([status, json.error.type]).toEqual([404, 'not_found_error']);
    expect(json.error.message).toMatch(/claude-haiku-5-5.*nearest route/);
  }
  await expect(sdk.models.retrieve('nope')).rejects.toThrow(/404.*no route for the model nope/);
});

test.each([
  [5, express],
  [4, express4],
])("on Express %i, the host's own routes stay its own", async (_, host) => {
  const app = host().use('/llm', turnout(only(scripted())));
  const url = await listen(app.get('/llm/metrics', (_req, res) => res.send('mine')));
  expect((await clientOf(`${url}/llm`).post(ask())).status).toBe(200);
  expect(await (await fetch(`${url}/llm/metrics`)).text()).toBe('mine');
});

test('the token guards the API, the inspector and the metrics, and never goes upstream', async () => {
  setVariables({ TEST_TOKEN: 'sesame' });
  const mock = await upstream();
  const config = { auth: { tokenEnv: 'TEST_TOKEN' }, inspector: true, passthrough: { baseUrl: mock.url } };
  const { url, post } = await serve(turnout(config));
  const headers = { 'x-turnout-token': 'sesame', 'x-api-key': 'own-key' };

  for (const path of ['/v1/models', '/inspector/', '/inspector/conversations.json', '/metrics']) {
    const statuses = [(await fetch(url + path)).status, (await fetch(url + path, { headers })).status];
    expect([path, ...statuses]).toEqual([path, 401, 200]);
  }
  expect((await post(ask())).status).toBe(401);
  expect((await post(ask({ model: 'claude-opus-5' }), { headers })).status).toBe(200);
  expect(mock.requests.map((request) => request.headers['x-api-key'])).toEqual(['own-key']);
  expect(JSON.stringify(mock.requests)).not.toContain('sesame');
});

async function logged(config) {
  const lines = [];
  return {
    lines,
    ...(await serve(turnout({ ...config, log: { ...quiet, info: (line) => lines.push(line) } }))),
  };
}

test('each request is one log line, with no prompt text', async () => {
  const usage = { input_tokens: 100, cache_read_input_tokens: 900, output_tokens: 7 };
  const provider = scripted([say('Secret answer')[0], { type: 'finish', reason: 'end_turn', usage }]);
  const mock = await upstream([{ text: 'Secret', usage }]);
  const routes = [{ model: 'a-*', provider, upstreamModel: 'real', effort: 'high' }];
  const { lines, post, count } = await logged({ routes, passthrough: { baseUrl: mock.url } });

  await post(ask({ model: 'a-1', stream: true }));
  await count(ask({ model: 'a-1' }));
  await post(ask({ model: 'a-1', messages: 'wrong' }));
  await post(ask({ model: 'claude-opus-5' }));
  await until(() => lines.length === 4);
  expect(lines.map((line) => line.replace(/time=\d+ms/, 'time'))).toEqual([
    '200 model=a-1 route=a-* to=scripted/real effort=high in=1000 out=7 cache=90% time',
    '200 model=a-1 route=a-* to=scripted/real time note=count_tokens',
    expect.stringMatching(/^400 model=a-1 time error=invalid_request_error id=req_/),
    '200 model=claude-opus-5 route=passthrough in=1000 out=7 cache=90% time',
  ]);
});

test('a model id cannot break the log line or steer a terminal', async () => {
  const { lines, post } = await logged(only(scripted()));
  await post(ask({ model: 'a\n200 b\u001b[2J\u009b\u2028\u202e"é' }));
  await until(() => lines.length === 1);
  expect(lines[0]).toContain(String.raw`model="a\n200 b\u001b[2J\u{9b}\u{2028}\u{202e}\"é" `);
  expect(lines[0]).not.toMatch(/[\p{C}\p{Zl}]/u);
});

const demo = { plugin: 'demo' };
const route = (fields) => ({ providers: { demo }, routes: [{ model: 'a', provider: 'demo', ...fields }] });

test.each([
  [[], /turnout: expected a map with keys/],
  [{ route: [] }, /: route: unknown key; the keys are providers, routes/],
  [{ providers: [demo] }, /: providers: expected a map of names/],
  [{ providers: { a: 'demo' } }, /: providers\.a: expected a map/],
  [{ providers: { a: {} } }, /: providers\.a\.plugin: expected openai-responses, openai-chat/],
  [{ providers: { a: { plugin: './mine.js' } } }, /: providers\.a\.plugin: .*loadConfig\(\)/],
  [
    { providers: { a: { plugin: 'openai-chat', baseURL: 'x' } } },
    /: providers\.a\.baseURL: unknown key.*baseUrl/,
  ],
  [{ providers: { a: { plugin: 'anthropic', baseUrl: 'x' } } }, /: providers\.a\.baseUrl: expected a URL/],
  [{ routes: { a: demo } }, /: routes: expected a list/],
  [route({ provider: 'dem' }), /: routes\.0\.provider: no provider is named "dem"; the names are demo/],
  [route({ provider: 'toString' }), /: routes\.0\.provider: no provider is named/],
  [route({ provider: demo }), /: routes\.0\.provider.*expected a provider/],
  [route({ effort: 'huge' }), /: routes\.0\.effort: .*"xhigh".*"huge"/],
  [route({ window: 1 }), /: routes\.0\.window: unknown key.*contextWindow/],
  [route({ fallbacks: [{ provider: 'b' }] }), /: routes\.0\.fallbacks\.0\.provider: no provider/],
  [{ middlewares: { compacter: true } }, /: middlewares\.compacter: unknown key.*compactor/],
  [{ middlewares: { compactor: 'no' } }, /: middlewares\.compactor: expected true, false or/],
  [{ middlewares: { countTokens: { x: 1 } } }, /: middlewares\.countTokens\.x: unknown key/],
  [{ passthrough: { url: 'x' } }, /: passthrough\.url: unknown key/],
  [{ inspector: { x: 1 } }, /: inspector\.x: unknown key/],
  [{ auth: 'sesame' }, /: auth: expected a map such as \{ tokenEnv: TURNOUT_TOKEN \}$/],
  [{ auth: { token: undefined } }, /: auth\.token: it is undefined/],
  [{ auth: { tokenEnv: undefined } }, /: auth\.tokenEnv: expected the name/],
  [{ auth: { token: 'a', tokenEnv: 'B' } }, /: auth: give token or tokenEnv/],
  [{ auth: { tokenEnv: 'NO_SUCH_VARIABLE' } }, /: auth\.tokenEnv: NO_SUCH_VARIABLE is not set/],
  [{ server: { port: 70_000 } }, /: server\.port: expected a port/],
  [{ log: 'loud' }, /: log: expected debug/],
])('%j is refused with its path', (config, message) => {
  expect(() => turnout(config)).toThrow(message);
});

const chat = (options) => ({
  providers: { a: { plugin: 'openai-chat', baseUrl: 'http://127.0.0.1:9', ...options } },
});

test.each([
  [Promise.resolve({ auth: { token: 'secret' } }), 'Await it'],
  [{ auth: Promise.resolve({ token: 'secret' }) }, 'auth: it is a promise'],
  [{ auth: { token: `\${TOKEN}` } }, 'auth.token: variables are not expanded'],
  [chat({ apiKey: `\${KEY}` }), 'a.apiKey: variables are not expanded'],
  [chat({ apiKey: '“key”' }), 'a.apiKey: expected ASCII'],
  [chat({ baseUrl: `http://\${HOST}/v1` }), 'a.baseUrl: variables are not expanded'],
  [
    chat({ headers: { authorization: 'Bearer $KEY' } }),
    'a.headers.authorization: variables are not expanded',
  ],
  [chat({ headers: { 'X Title': 'a' } }), 'a.headers.X Title: expected the name of a header'],
  [chat({ headers: { 'X-Title': 'a – b' } }), 'a.headers.X-Title: expected ASCII'],
  [chat({ headers: { 'X-Title': 'a\n' } }), 'a.headers.X-Title: expected ASCII on one line'],
  [{ middlewares: { compactor: { model: 'absent' } } }, 'middlewares.compactor.model: no route'],
  [{ middlewares: { media: { describeWith: 'absent' } } }, 'middlewares.media.describeWith: no route'],
])('a config that could never work stops the mount (%#)', (config, problem) => {
  expect(() => turnout(config)).toThrow(problem);
});

test.each(['ECONNREFUSED', 1302])("the log has the cause of an upstream's failure: %s", async (code) => {
  const lines = [];
  const provider = scripted([new GatewayError(502, 'Failed', { code })]);
  const { post } = await serve(
    turnout(only(provider, { log: { ...quiet, info: (line) => lines.push(line) } })),
  );
  await post(ask());
  await until(() => lines.length > 0);
  expect(lines[0]).toMatch(new RegExp(`error=api_error cause=${code} `));
});

test("a failed turn's line has the host's words and its request id, and no key or prompt", async () => {
  const secret = 'Our merger with Acme closes on Friday.';
  const baseUrl = await listen((req, res) => {
    const message = `Key key-of-the-host may not send ${JSON.stringify(secret)}: flagged`;
    res.writeHead(500, { 'x-request-id': 'host-7', 'content-type': 'application/json' });
    req.resume().on('end', () => res.end(JSON.stringify({ error: { message } })));
  });
  const lines = [];
  const write = (line) => lines.push(line);
  const { post } = await serve(
    turnout({
      providers: { a: { plugin: 'openai-chat', baseUrl, apiKey: 'key-of-the-host' } },
      routes: [{ model: 'test', provider: 'a', fallbacks: [{ provider: 'a', upstreamModel: 'b' }] }],
      passthrough: { baseUrl },
      log: { debug: write, info: write, warn: write, error: write },
    }),
  );
  for (const model of ['test', 'claude-opus-5']) {
    await post(ask({ model, messages: [{ role: 'user', content: secret }] }));
    await until(() => lines.at(-1)?.includes(` model=${model} `));
    expect(lines.at(-1)).toMatch(/ id=req_\w+ upstream_id=host-7 message=".*may not send .*: flagged"$/);
    if (model === 'test') expect(lines.join()).not.toContain('key-of');
  }
  expect(lines.join()).not.toContain('merger');
});

test('the line names what the model did not get, and the effort that was really sent', async () => {
  const mock = await upstream([
    {
      status: 400,
      body: {
        error: {
          message:
            "Unsupported value: 'reasoning_effort' does not support 'xhigh' with this model. Supported values are: 'low', 'medium', and 'high'.",
        },
      },
    },
    { text: 'Done' },
  ]);
  const { lines, post } = await logged({
    providers: { a: { plugin: 'openai-chat', baseUrl: mock.url } },
    routes: [{ model: 'test', provider: 'a', vision: false }],
    passthrough: false,
  });
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'iVBORw0KGgo=' } };
  const messages = [
    { role: 'user', content: [image] },
    { role: 'assistant', content: 'Seen' },
    ...ask().messages,
  ];
  await post(ask({ messages, output_config: { effort: 'xhigh' } }));
  await until(() => lines.some((line) => line.startsWith('200')));
  expect(mock.requests.map(({ body }) => body.reasoning_effort)).toEqual(['xhigh', 'high']);
  expect(lines.at(-1)).toMatch(/ effort=high .* omitted=image:1$/);
});

test.each([
  ['warn', 'text', [expect.stringMatching(/ warning: 500 model=test .* message="Out of memory"$/)]],
  ['warn', 'json', [expect.stringMatching(/"level":"warn".*"errorMessage":"Out of memory"/)]],
  ['error', 'text', []],
])('at the level %s, the %s log has only these turns: %j', async (level, format, expected) => {
  const lines = [];
  for (const name of ['info', 'warn']) {
    jest.spyOn(console, name).mockImplementation((line) => lines.push(line));
  }
  afterTest(() => jest.restoreAllMocks());
  const mock = await upstream([{ text: 'Fine' }, { status: 500, error: 'Out of memory' }]);
  const gateway = turnout({
    providers: { a: { plugin: 'openai-chat', baseUrl: mock.url } },
    routes: [{ model: 'test', provider: 'a' }],
    log: { level, format },
  });
  const { post } = await serve(gateway);
  const statuses = [];
  for (const model of ['test', 'unrouted', 'test']) statuses.push((await post(ask({ model }))).status);
  await gateway.close();
  expect([statuses, lines]).toEqual([[200, 404, 500], expected]);
});
