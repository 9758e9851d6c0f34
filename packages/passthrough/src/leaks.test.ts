import { describe, expect, test } from '@jest/globals';
import { gateway, identify } from '@turnout/core';
import { quiet, scripted, serve } from '../../tests/kit.ts';
import { ANTHROPIC_URL, upstreamHeaders } from './headers.ts';
import { passthrough } from './index.ts';
import { anthropic, ask } from './test-kit.ts';

async function setUp(options = {}, first = []) {
  const { baseUrl, seen } = await anthropic();
  const routes = [
    { model: 'gpt-*', provider: scripted() },
    { model: 'qwen3-coder', provider: scripted() },
    { model: /^(glm-5|claude-sol|claude-haiku-5)$/, provider: scripted(), when: () => false },
  ];
  const app = (req, res) => res.status(418).json({ path: req.path });
  const client = await serve(
    ...first,
    gateway({ routes, log: quiet }),
    passthrough({ baseUrl, ...options }),
    app,
  );
  return { client, seen };
}

describe('an id that no route takes', () => {
  test.each([
    ['qwen3-coder:latest', 'The nearest route is qwen3-coder.'],
    ['gtp-5', 'The nearest route is gpt-*.'],
    ['glm-5', '"when" does not hold'],
    ['claude-sol', '"when" does not hold'],
  ])('%s is a 404 here', async (model, hint) => {
    const { client, seen } = await setUp();
    const described = await fetch(`${client.url}/v1/models/${model}`);
    for (const reply of [await client.post(ask({ model })), await client.count(ask({ model }))]) {
      expect([reply.status, reply.json.error.message]).toEqual([404, expect.stringContaining(hint)]);
    }
    expect([described.status, seen]).toEqual([404, []]);
  });

  test.each(['claude-opus-9', 'claude-haiku-5', 'Claude-Opus-5[1m]', 'us.anthropic.claude-opus-5'])(
    "%s is Claude's, and is relayed",
    async (model) => {
      const { client, seen } = await setUp();
      expect([(await client.post(ask({ model }))).status, seen.length]).toEqual([200, 1]);
    },
  );

  test('is relayed when models names it', async () => {
    const { client } = await setUp({ models: ['claude-*', 'glm-*'] });
    const statusOf = async (model) => (await client.post(ask({ model }))).status;
    expect(await Promise.all(['glm-5', 'claude-x', 'kimi'].map(statusOf))).toEqual([200, 200, 404]);
  });

  test.each([
    ['/v1/messages', '{"model":"qwen3-coder","system":"private",}', 400],
    ['/v1/messages', '{"system":"private"}', 400],
    ['/v1/messages/batches', { requests: [{ params: ask() }, { params: ask({ model: 'qwen' }) }] }, 404],
  ])('stays here in a body for %s that is no turn', async (path, body, status) => {
    const { client, seen } = await setUp();
    expect([(await client.post(body, { path })).status, seen]).toEqual([status, []]);
  });
});

describe('paths', () => {
  const sdk = { 'anthropic-version': '2023-06-01' };

  test.each([
    ['/v1/orders', sdk],
    ['/v1/embeddings', sdk],
    ['/v1/filesystem', sdk],
    ['/v1/messages/42/read', sdk],
    ['/v1/models', {}],
    ['/v1/models/3/train', {}],
    ['/v1/complete/order', {}],
    ['/v1/files', {}],
    ['/v1/sessions', { authorization: 'Bearer app-login' }],
    ['/v1/chat/completions', { authorization: 'Bearer sk-proj-openai' }],
  ])("%s with %j is the app's", async (path, headers) => {
    const { client, seen } = await setUp();
    expect([(await client.post(ask(), { path, headers })).status, seen]).toEqual([418, []]);
  });

  test.each(['/v1/files', '/v1/skills/skill_1/versions', '/v1/messages/batches'])(
    "%s is Anthropic's",
    async (path) => {
      const { client, seen } = await setUp();
      await client.post({}, { path, headers: sdk });
      expect(seen).toMatchObject([{ url: path }]);
    },
  );
});

test.each([
  ['Basic YW5uOnNlY3JldA==', undefined],
  ['Bearer app-login', undefined],
  ['Bearer sk-ant-oat01-mine', 'Bearer sk-ant-oat01-mine'],
])('the Authorization %s reaches Anthropic as %s', async (authorization, sent) => {
  const { client, seen } = await setUp();
  await client.post(ask(), { headers: { authorization, 'x-api-key': 'sk-ant-api03-mine' } });
  expect([seen[0].headers.authorization, seen[0].headers['x-api-key']]).toEqual([sent, 'sk-ant-api03-mine']);
});

describe("a caller's models", () => {
  const advisor = (model) => ({ type: 'advisor_20260301', name: 'advisor', model });
  const added = (model) => ({
    role: 'system',
    content: [{ type: 'tool_addition', tool: { type: 'tool_definition', definition: advisor(model) } }],
  });
  const naming = [
    ['an advisor', (model) => ({ tools: [advisor(model)] })],
    ['a fallback', (model) => ({ fallbacks: [{ model }] })],
    ['an advisor that the history adds', (model) => ({ messages: [...ask().messages, added(model)] })],
  ];
  const asCaller = () => setUp({}, [identify(() => ({ id: 'ci', models: ['claude-x', 'claude-haiku-*'] }))]);

  test.each(naming)('bind %s', async (_, fields) => {
    const { client, seen } = await asCaller();
    expect([(await client.post(ask(fields('claude-opus-5')))).status, seen]).toEqual([403, []]);
    expect((await client.post(ask(fields('claude-haiku-5')))).status).toBe(200);
  });

  test('leave Anthropic no choice of a fallback', async () => {
    const { client } = await asCaller();
    expect((await client.post(ask({ fallbacks: 'default' }))).status).toBe(403);
  });

  test("do not bind a tool's arguments or schema", async () => {
    const { client } = await asCaller();
    const tools = [{ name: 'f', input_schema: { properties: { model: { const: 'opus' } } } }];
    const call = {
      role: 'assistant',
      content: [{ type: 'tool_use', id: 't', name: 'f', input: { model: 'opus' } }],
    };
    expect((await client.post(ask({ tools, messages: [call] }))).status).toBe(200);
  });
});

test.each([
  [ANTHROPIC_URL, 'key-of-the-app', undefined],
  [ANTHROPIC_URL, 'sk-ant-api03-mine', 'sk-ant-api03-mine'],
  ['http://127.0.0.1:4000', 'key-of-the-relay', 'key-of-the-relay'],
])('at %s, the x-api-key %s is sent as %s', (url, given, sent) => {
  expect(upstreamHeaders(url, { 'x-api-key': given }, undefined)['x-api-key']).toBe(sent);
});
