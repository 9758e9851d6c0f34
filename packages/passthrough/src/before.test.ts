import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { defineMiddleware, GatewayError, gateway } from '@turnout/core';
import express from 'express';
import { ask, forever, quiet, recorder, scripted, serve } from '../../tests/kit.ts';
import { passthrough } from './index.ts';
import { anthropic, answer, ODD_BODY, raw, streaming } from './test-kit.ts';

const secret = (model) => ask({ model, messages: [{ role: 'user', content: 'SECRET' }] });
const redactor = defineMiddleware({
  name: 'redactor',
  handle: (request) => JSON.parse(JSON.stringify(request).replaceAll('SECRET', 'hidden')),
});

async function setUp(before, { first = [], paths, ...options } = {}) {
  const { baseUrl, seen } = await anthropic();
  const provider = scripted(undefined, { count: (request) => (provider.calls.push({ request }), 1) });
  const claude = passthrough({ baseUrl, paths });
  const routes = [
    { model: 'gpt-*', provider },
    { model: 'claude-haiku-*', provider },
    { model: 'claude-gpt-x', provider },
    { model: 'claude-routed', provider: claude },
  ];
  const client = await serve(...first, gateway({ routes, before, log: quiet, ...options }), claude);
  const sent = () => [
    ...seen.map(({ text }) => text),
    ...provider.calls.map(({ request }) => JSON.stringify(request)),
  ];
  return { client, seen, provider, sent };
}

describe.each(['gpt-x', 'claude-routed', 'claude-unmapped'])('on %s', (model) => {
  test('it runs once for a turn, and once for a count', async () => {
    let runs = 0;
    const { client, sent } = await setUp([(_req, _res, next) => (runs++, next()), redactor]);
    await client.post(secret(model));
    await client.count(secret(model));
    expect(runs).toBe(2);
    expect(sent()).toEqual([expect.stringContaining('hidden'), expect.stringContaining('hidden')]);
  });

  test.each([
    ['a plain handler', (req, _res, next) => ((req.body.messages[0].content = 'hidden'), next())],
    [
      'a middleware',
      defineMiddleware({ name: 'm', handle: (request) => void (request.messages[0].content = 'hidden') }),
    ],
  ])('an edit in place by %s is sent', async (_, handler) => {
    for (const first of [[], [express.json()], [express.raw({ type: '*/*' })]]) {
      const { client, sent } = await setUp([handler], { first });
      await client.post(secret(model));
      expect(sent()).toEqual([expect.stringContaining('hidden')]);
    }
  });

  test.each([
    [
      'thrown',
      () => {
        throw new GatewayError(403, 'No.');
      },
    ],
    ['rejected', () => Promise.reject(new GatewayError(403, 'No.'))],
    ['passed to next', (_req, _res, next) => next(new GatewayError(403, 'No.'))],
  ])("a GatewayError that is %s gets Anthropic's envelope", async (_, handler) => {
    const events = recorder();
    const { client, sent } = await setUp([handler], { first: [events] });
    const reply = await client.post(secret(model));
    expect(reply.json).toEqual({ type: 'error', error: { type: 'permission_error', message: 'No.' } });
    expect([sent(), await events.of('end')]).toMatchObject([[], [{ status: 403 }]]);
  });
});

test.each([
  '/v1//messages',
  '//v1/messages',
  '/v1/Messages',
  '/V1/MESSAGES',
  '/v1/messages/',
  '/v1/%6dessages',
  '/v1%2Fmessages',
  '/v1/./messages',
  '/v1/x/../messages',
  '/v1/messages;a',
  '/v1/messages%20',
  '/v1/messages//count_tokens',
  '/v1/messages/batches',
  '/v1/complete',
  '/v1/chat/completions',
  '/v1/files',
])('nothing goes round it by %s', async (path) => {
  const { client, sent } = await setUp([redactor]);
  await text(await raw(client.url, { path, body: JSON.stringify(secret('claude-x')) }));
  expect(sent().join()).not.toContain('SECRET');
});

test.each([
  ['compressed', gzipSync(JSON.stringify(secret('claude-x'))), { 'content-encoding': 'gzip' }],
  ['of another content type', JSON.stringify(secret('claude-x')), { 'content-type': 'text/plain' }],
  ['with no model', JSON.stringify(secret(undefined)), {}],
  ['that is not JSON', '{"model":"claude-x","system":"SECRET",}', {}],
])('nothing goes round it in a body %s', async (_, body, headers) => {
  const { client, sent } = await setUp([redactor]);
  const { status } = await client.post(body, { headers });
  expect(sent()).toEqual(status === 200 ? [expect.stringContaining('hidden')] : []);
});

test('an endpoint that paths names is relayed', async () => {
  const { client, seen } = await setUp([redactor], { paths: ['/v1/messages', '/v1/files'] });
  expect((await client.post({}, { path: '/v1/files' })).status).toBe(200);
  expect(seen).toHaveLength(1);
});

test('a middleware that edits nothing leaves the bytes, and values that we do not know', async () => {
  const { client, seen } = await setUp([defineMiddleware({ name: 'idle', handle() {} })]);
  const news = JSON.stringify(
    ask({
      model: 'claude-x',
      output_config: { effort: 'ultra' },
      thinking: { type: 'new' },
      tool_choice: { type: 'new' },
      messages: [{ role: 'developer', content: [{ type: 'new' }] }],
    }),
  );
  for (const body of [ODD_BODY, news]) await client.post(body);
  expect(seen.map(({ text }) => text)).toEqual([ODD_BODY, news]);
});

test("it may change the model, and the reply keeps the client's", async () => {
  const rename = defineMiddleware({ name: 'rename', handle: (request) => ({ ...request, model: 'gpt-x' }) });
  const { client, provider } = await setUp([rename]);
  expect((await client.post(ask({ model: 'alias' }))).json.model).toBe('alias');
  expect(provider.calls[0].context.model).toBe('gpt-x');
});

test('observers see the request as it left', async () => {
  const events = recorder();
  const { client } = await setUp([redactor], { first: [events] });
  await client.post(secret('claude-x'));
  expect(JSON.stringify([await events.of('request'), events.events])).not.toContain('SECRET');
});

test('one that hangs is a 504 that names it', async () => {
  const { client } = await setUp([defineMiddleware({ name: 'stuck', handle: forever })], {
    idleTimeoutMs: 50,
  });
  const reply = await client.post(secret('claude-x'));
  expect([reply.status, reply.json.error.message]).toEqual([504, expect.stringContaining('"stuck"')]);
});

describe("a prompt for another provider's model", () => {
  const batch = (...models) => ({
    requests: models.map((model) => ({ custom_id: model, params: secret(model) })),
  });

  test.each([
    ['/v1/messages/batches', batch('claude-x', 'gpt-x')],
    ['/v1/Messages//batches/', batch('gpt-x[1m]')],
    ['/v1/messages/batches', batch('claude-gpt-x')],
    ['/v1/chat/completions', secret('gpt-x')],
    ['/v1/v1/chat/completions', secret('gpt-x')],
    ['/v1/responses/compact', secret('gpt-x')],
    ['/v1/responses/input_tokens', secret('gpt-x')],
    ['/v1/images/generations', secret('gpt-x')],
    ['/v1/responses', '{"input":"SECRET","\\u006dodel":"\\u0067pt-x"}'],
  ])('never goes to Anthropic by %s', async (path, body) => {
    const { client, sent } = await setUp([], { paths: ['/v1/*'] });
    const reply = await client.post(body, { path });
    expect([reply.status, sent()]).toEqual([400, []]);
    expect(reply.json.error.message).toMatch(/gpt-x.* belongs to another provider/);
  });

  test.each([
    ['always', {}, 400],
    ['only for subagents', { when: (_request, { subagent }) => subagent }, 200],
  ])("is known by Claude's own id too, when its route holds %s", async (_name, rule, status) => {
    const { baseUrl, seen } = await anthropic(streaming(answer('Hi')));
    const routes = [{ model: 'claude-*', provider: scripted(), ...rule }];
    const client = await serve(gateway({ routes, log: quiet }), passthrough({ baseUrl }));
    const reply = await client.post(batch('claude-opus-5'), { path: '/v1/messages/batches' });
    expect([reply.status, seen.length]).toEqual([status, status === 200 ? 1 : 0]);
  });

  test.each([
    ['/v1/messages/batches', batch('claude-x', 'claude-routed')],
    [
      '/v1/chat/completions',
      { ...secret('claude-x'), metadata: { model: 'gpt-x' }, user: '"model":"gpt-x"' },
    ],
  ])("is not seen in %s when only Claude's ids are named", async (path, body) => {
    const { client, seen } = await setUp([]);
    expect((await client.post(body, { path, headers: { 'x-api-key': 'sk-ant-mine' } })).status).toBe(200);
    expect(seen[0].text).toBe(JSON.stringify(body));
  });
});

test("a stream whose model it renames, and that no route takes, keeps the client's model id", async () => {
  const { baseUrl, seen } = await anthropic(streaming(answer('Hi')));
  const rename = defineMiddleware({
    name: 'rename',
    handle: (request) => ({ ...request, model: 'claude-b' }),
  });
  const { post } = await serve(gateway({ routes: [], before: [rename] }), passthrough({ baseUrl }));
  const reply = await post(ask({ model: 'claude-a', stream: true }));
  expect(reply.events[0].message).toMatchObject({ id: 'msg_theirs', model: 'claude-a' });
  expect(JSON.parse(seen[0].text).model).toBe('claude-b');
});
