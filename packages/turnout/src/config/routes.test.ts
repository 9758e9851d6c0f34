import { expect, test } from '@jest/globals';
import { ask, inSession, quiet, recorder, say, scripted, serve } from '../../../tests/kit.ts';
import { GatewayError, turnout } from '../index.ts';
import { setVariables, upstream } from '../test-kit.ts';

const keysOf = (mock) => mock.requests.map(({ headers }) => headers.authorization);

test('a list of keys is a pool: a conversation keeps its key, and a refused key is left', async () => {
  setVariables({ KEY_A: 'key-a', KEY_B: 'key-b' });
  let refused;
  const mock = await upstream(({ headers }) =>
    headers.authorization === refused ? { status: 401, error: 'No' } : { text: 'OK' },
  );
  const providers = { team: { plugin: 'openai-chat', baseUrl: mock.url, apiKeyEnv: ['KEY_A', 'KEY_B'] } };
  const seen = recorder();
  const { post } = await serve(
    seen,
    turnout({ providers, routes: [{ model: '*', provider: 'team' }], passthrough: false, log: quiet }),
  );
  const round = async () => {
    for (let at = 0; at < 12; at++) expect((await post(ask(), inSession(`session-${at}`))).status).toBe(200);
  };

  await round();
  await round();
  expect(new Set(keysOf(mock))).toEqual(new Set(['Bearer key-a', 'Bearer key-b']));
  expect(keysOf(mock).slice(12)).toEqual(keysOf(mock).slice(0, 12));
  refused = 'Bearer key-a';
  await round();
  expect(
    keysOf(mock)
      .slice(24)
      .filter((key) => key === refused),
  ).toHaveLength(1);
  expect(new Set((await seen.of('attempt')).map(({ target }) => target))).toEqual(new Set(['team']));
});

test('a list of providers is a pool with weights, whose members keep their names', async () => {
  const providers = { light: scripted(), heavy: scripted() };
  const gateway = turnout({
    providers,
    routes: [{ model: '*', provider: ['light', { provider: 'heavy', weight: 4 }] }],
    passthrough: false,
  });
  const { post } = await serve(gateway);
  for (let at = 0; at < 40; at++) await post(ask(), inSession(`session-${at}`));
  expect(providers.light.calls.length).toBeGreaterThan(0);
  expect(providers.heavy.calls.length).toBeGreaterThan(2 * providers.light.calls.length);
  expect((await gateway.targets()).map(({ target }) => target)).toEqual(['light', 'heavy']);
});

test('passthrough is a target with fallbacks, and a fallback, with the key of the config', async () => {
  setVariables({ COMPANY_KEY: 'company-key' });
  const mock = await upstream([{ status: 529, error: 'Busy' }, { text: 'From Claude' }]);
  const providers = { spare: scripted(say('Spare')), down: scripted([new GatewayError(503, 'Down')]) };
  const routes = [
    { model: 'claude-*', provider: 'passthrough', fallbacks: [{ provider: 'spare' }] },
    {
      model: 'test',
      provider: 'down',
      fallbacks: [{ provider: 'passthrough', upstreamModel: 'claude-haiku-5' }],
    },
  ];
  const { sdk } = await serve(
    turnout({ providers, routes, passthrough: { baseUrl: mock.url, apiKeyEnv: 'COMPANY_KEY' }, log: quiet }),
  );

  expect((await sdk.messages.create(ask({ model: 'claude-opus-5' }))).content[0].text).toBe('Spare');
  expect(await sdk.messages.create(ask())).toMatchObject({
    model: 'test',
    content: [{ text: 'From Claude' }],
  });
  expect(mock.requests.map(({ headers }) => headers['x-api-key'])).toEqual(['company-key', 'company-key']);
});

test('the plugin passthrough pools keys for Anthropic', async () => {
  const mock = await upstream([{ status: 429, error: 'Spent' }, { text: 'From Claude' }]);
  const providers = { claude: { plugin: 'passthrough', baseUrl: mock.url, apiKey: ['key-a', 'key-b'] } };
  const { post } = await serve(
    turnout({ providers, routes: [{ model: '*', provider: 'claude' }], passthrough: false, log: quiet }),
  );
  expect((await post(ask())).json.content[0].text).toBe('From Claude');
  expect(mock.requests.map(({ headers }) => headers['x-api-key']).sort()).toEqual(['key-a', 'key-b']);
});

test('a provider that is named passthrough comes first', async () => {
  const config = {
    providers: { passthrough: scripted(say('Mine')) },
    routes: [{ model: '*', provider: 'passthrough' }],
    passthrough: false,
  };
  expect((await (await serve(turnout(config))).post(ask())).json.content[0].text).toBe('Mine');
});

const image = { type: 'image', source: { type: 'url', url: 'http://127.0.0.1:9/a.png' } };
const user = (content) => ({ role: 'user', content });
const screenshot = [
  user('Look'),
  { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'Read', input: {} }] },
  user([{ type: 'tool_result', tool_use_id: 'a', content: [image] }]),
];
const summarised = [
  user([image, { type: 'text', text: 'word '.repeat(500) }]),
  { role: 'assistant', content: [{ type: 'compaction', content: 'Short' }] },
  user('Go'),
];
const pdf = { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data: 'JVBERi0=' } };
const SUBAGENT = { 'x-claude-code-agent-id': 'a' };

test.each([
  [{ subagent: true }, {}, SUBAGENT, true],
  [{ subagent: true }, {}, {}, false],
  [{ subagent: false }, {}, {}, true],
  [{ images: true }, { messages: [user([image])] }, {}, true],
  [{ images: true }, { messages: screenshot }, {}, true],
  [{ images: true }, { messages: [user('{"type":"image"}')] }, {}, false],
  [{ images: true }, { messages: summarised }, {}, false],
  [{ images: false }, {}, {}, true],
  [{ documents: true }, { messages: [user([pdf])] }, {}, true],
  [{ documents: true }, { messages: screenshot }, {}, false],
  [{ webSearch: true }, { tools: [{ type: 'web_search_20250305', name: 'web_search' }] }, {}, true],
  [{ webSearch: true }, { tools: [{ name: 'web_search', input_schema: { type: 'object' } }] }, {}, false],
  [{ minTokens: 400 }, { messages: [user('word '.repeat(500))] }, {}, true],
  [{ minTokens: 400 }, { system: 'word '.repeat(500) }, {}, true],
  [{ minTokens: 400 }, { messages: [user('word '.repeat(300))] }, {}, false],
  [{ minTokens: 400 }, { messages: summarised }, {}, false],
  [{ minTokens: 1, images: true }, { messages: 'wrong', tools: 1 }, {}, false],
  [{ caller: 'ann' }, {}, {}, true],
  [{ caller: ['bob', 'anne'] }, {}, {}, false],
  [{ header: { 'X-Team': 7 } }, {}, { 'x-team': '7' }, true],
  [{ header: { 'x-team': 'blue' } }, {}, { 'x-team': 'blueberry' }, false],
  [{ caller: 'ann', subagent: true }, {}, {}, false],
])('when %j (case %#)', async (when, fields, headers, holds) => {
  const mock = await upstream(undefined, { strict: false });
  const routes = [{ model: 'test', when, provider: 'passthrough', upstreamModel: 'ruled' }];
  const auth = { callers: { ann: { token: 'ann-token' } } };
  const { post } = await serve(turnout({ routes, auth, passthrough: { baseUrl: mock.url, models: 'test' } }));
  await post(ask(fields), { headers: { ...headers, 'x-turnout-token': 'ann-token' } });
  expect(mock.requests.map(({ body }) => body.model)).toEqual([holds ? 'ruled' : 'test']);
});

const demo = { plugin: 'demo' };
const route = (fields) => ({ providers: { demo }, routes: [{ model: 'a', provider: 'demo', ...fields }] });
const keys = (options) => ({
  providers: { a: { plugin: 'openai-chat', baseUrl: 'http://127.0.0.1:9', ...options } },
});

test.each([
  [route({ provider: [] }), /routes\.0\.provider: expected at least one provider/],
  [route({ provider: ['demo', 'dem'] }), /routes\.0\.provider\.1: no provider is named "dem"/],
  [
    route({ provider: [{ provider: 'demo', weight: 0 }] }),
    /routes\.0\.provider\.0\.weight: expected a weight above 0/,
  ],
  [
    route({ provider: [{ provider: 'demo', upstreamModel: 'b' }] }),
    /routes\.0\.provider\.0\.upstreamModel: unknown key/,
  ],
  [route({ when: { subAgent: true } }), /routes\.0\.when\.subAgent: unknown key.*subagent/],
  [route({ when: { images: 'yes' } }), /routes\.0\.when\.images: expected true or false/],
  [route({ when: null }), /routes\.0\.when: expected a map/],
  [keys({ apiKeyEnv: [] }), /providers\.a\.apiKeyEnv: expected at least one/],
  [keys({ apiKey: ['secret', 'secret'] }), /providers\.a\.apiKey: it lists one entry twice$/],
  [{ passthrough: { apiKeyEnv: ['A', 'B'] } }, /passthrough: it takes one key.*plugin: passthrough/],
  [{ before: [{ plugin: './a.mjs' }] }, /before\.0: .*loadConfig\(\)/],
  [{ prices: { a: { input: 1 } } }, /: prices\.a\.output: this key is required/],
  [{ ledger: { url: 'mysql://a' } }, /ledger\.url: expected sqlite/],
  [{ log: { format: 'yaml' } }, /log\.format: expected text or json/],
  [{ maxInFlightBytes: '256MB' }, /maxInFlightBytes: /],
])('%j is refused with its path', (config, message) => {
  expect(() => turnout(config)).toThrow(message);
});
