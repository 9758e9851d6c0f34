import { buffer } from 'node:stream/consumers';
import { brotliCompressSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { gateway, observe, requireToken, signatures } from '@turnout/core';
import compression from 'compression';
import express5 from 'express';
import express4 from 'express4';
import { clientOf, listen, scripted, serve, until } from '../../tests/kit.ts';
import { passthrough } from './index.ts';
import { anthropic, ask, ODD_BODY, raw, sse } from './test-kit.ts';

const mapped = () => gateway({ routes: [{ model: 'gpt-*', provider: scripted() }] });

describe.each([
  ['Express 4', express4],
  ['Express 5', express5],
])('%s', (_, express) => {
  test.each(['/v1/messages?beta=true', '/v1/messages/count_tokens', '/v1/files'])(
    '%s is byte-exact',
    async (path) => {
      const { baseUrl, seen } = await anthropic((res) =>
        res
          .writeHead(429, { 'anthropic-ratelimit-unified-status': 'rejected', 'retry-after': '7' })
          .end('{ "a" : 1.0 }'),
      );
      const url = await listen(express().use('/llm', mapped(), passthrough({ baseUrl: `${baseUrl}/v1/` })));
      const headers = {
        authorization: 'Bearer sk-ant-oat01-mine',
        'anthropic-beta': 'a,new-1',
        cookie: 's=1',
        'x-forwarded-for': 'x',
      };
      const reply = await clientOf(`${url}/llm`).post(ODD_BODY, { path, headers });

      expect(seen[0]).toMatchObject({ url: path, text: ODD_BODY });
      expect(seen[0].headers).toMatchObject({
        authorization: 'Bearer sk-ant-oat01-mine',
        'anthropic-beta': 'a,new-1',
        host: baseUrl.slice(7),
      });
      expect(Object.keys(seen[0].headers).filter((name) => /cookie|forwarded/.test(name))).toEqual([]);
      expect([reply.status, reply.text]).toEqual([429, '{ "a" : 1.0 }']);
      expect(Object.fromEntries(reply.headers)).toMatchObject({
        'anthropic-ratelimit-unified-status': 'rejected',
        'retry-after': '7',
      });
    },
  );

  test.each([
    ['chunked', { headers: { 'transfer-encoding': 'chunked' } }],
    ['gzip', { headers: { 'content-encoding': 'gzip' }, body: gzipSync(ODD_BODY) }],
    ['expect', { headers: { expect: '100-continue' } }],
  ])('a %s request arrives behind any parser', async (_name, options) => {
    for (const parser of [
      (_req, _res, next) => next(),
      express.json(),
      express.raw({ type: '*/*' }),
      express.text({ type: '*/*' }),
    ]) {
      const { baseUrl, seen } = await anthropic();
      const reply = await raw(
        await listen(express().use(parser, mapped(), passthrough({ baseUrl }))),
        options,
      );
      expect((await buffer(reply)).toString()).toBe('{"ok": 1}');
      expect(JSON.parse(seen[0].text)).toEqual(JSON.parse(ODD_BODY));
      expect(seen[0].headers['content-encoding']).toBeUndefined();
    }
  });

  test('events are not held back by compression()', async () => {
    const { baseUrl, seen } = await anthropic((res) =>
      res.writeHead(200, { 'content-type': 'text/event-stream' }).write(sse({ type: 'ping' })),
    );
    const url = await listen(express().use(compression(), passthrough({ baseUrl })));
    const reply = await raw(url, { headers: { 'accept-encoding': 'gzip' } });
    for await (const chunk of reply) {
      expect(String(chunk)).toBe(sse({ type: 'ping' }));
      break;
    }
    await until(() => seen[0].closed);
  });
});

test('only the listed paths are relayed', async () => {
  const { baseUrl, seen } = await anthropic();
  const { url } = await serve(passthrough({ baseUrl }), (_req, res) => res.status(418).end());
  for (const path of ['/api/hello', '/v1/../api', '/v1/%2e%2E/api', '/v1']) {
    expect((await raw(url, { path })).resume().statusCode).toBe(418);
  }
  expect(seen).toEqual([]);
});

test('a body for Claude that Turnout cannot read is for Anthropic to refuse', async () => {
  const { baseUrl, seen } = await anthropic();
  const { post } = await serve(passthrough({ baseUrl }));
  const bodies = [
    '{"model":"claude-x","broken',
    '{"model":"claude-x","messages":[null,3,{"content":[null]}]}',
    '{"model":"claude-x","messages":7}',
  ];
  for (const body of bodies) await post(body);
  expect(seen.map(({ text }) => text)).toEqual(bodies);
  expect(new Set(seen.map(({ port }) => port)).size).toBe(1);
});

test("the caller's credential passes, and the gateway's token does not", async () => {
  const { baseUrl, seen } = await anthropic();
  const { post } = await serve(requireToken('gate-token'), passthrough({ baseUrl }));
  await post(ask(), { headers: { 'x-turnout-token': 'gate-token', 'x-api-key': 'mine' } });
  await post(ask(), { headers: { authorization: 'Bearer gate-token', 'x-api-key': 'gate-token' } });
  expect(seen[0].headers['x-api-key']).toBe('mine');
  expect(JSON.stringify(seen)).not.toContain('gate-token');
});

test('failures on the way are errors, and a cut reply stays cut', async () => {
  const reset = await anthropic((res) => res.destroy());
  const silent = await anthropic(() => {});
  const cut = await anthropic((res) => res.write('half', () => res.destroy()));
  const through = async (options) => (await serve(passthrough(options))).post(ask());

  expect(await through({ baseUrl: reset.baseUrl })).toMatchObject({
    status: 502,
    json: { error: { type: 'api_error' } },
  });
  expect(await through({ baseUrl: silent.baseUrl, idleTimeoutMs: 50 })).toMatchObject({ status: 504 });
  await expect(through({ baseUrl: cut.baseUrl })).rejects.toThrow('terminated');
});

test('a client that leaves before the headers stops the upstream', async () => {
  const { baseUrl, seen } = await anthropic(() => {});
  const { post } = await serve(passthrough({ baseUrl }));
  const controller = new AbortController();
  const outcome = post(ask(), { signal: controller.signal }).catch((error) => error.name);
  await until(() => seen.length === 1);
  controller.abort();
  await until(() => seen[0].closed);
  expect(await outcome).toBe('AbortError');
});

test('a conversation of a mapped model goes on with Claude', async () => {
  const { baseUrl, seen } = await anthropic();
  const { post } = await serve(passthrough({ baseUrl }));
  const ours = {
    type: 'thinking',
    thinking: 'a',
    signature: signatures('any', 'http://127.0.0.1').seal('x'),
  };
  const claudes = { type: 'thinking', thinking: 'b', signature: 'EqQBCg' };
  const call = { type: 'tool_use', id: 't', name: 'f', input: {} };
  const user = (content) => ({ role: 'user', content });
  const assistant = (...content) => ({ role: 'assistant', content });
  const result = user([{ type: 'tool_result', tool_use_id: 't' }]);
  await post(
    ask({
      thinking: { type: 'enabled', budget_tokens: 1024 },
      context_management: { edits: [{ type: 'clear_thinking_20251015' }] },
      messages: [
        user('1'),
        assistant(claudes),
        user('2'),
        assistant(ours),
        user('3'),
        assistant(ours, call),
        result,
      ],
    }),
  );
  expect(JSON.parse(seen[0].text)).toEqual(
    ask({
      thinking: { type: 'disabled' },
      context_management: { edits: [] },
      messages: [user('1'), assistant(claudes), user('2'), user('3'), assistant(call), result],
    }),
  );
});

describe('observers', () => {
  async function observed(respond) {
    const events = [];
    const { baseUrl } = await anthropic(respond);
    const watch = (req, _res, next) => next(observe(req, (event) => events.push(event)));
    const bytes = await buffer(await raw((await serve(watch, mapped(), passthrough({ baseUrl }))).url));
    await until(() => events.at(-1)?.type === 'end');
    return { events, bytes };
  }

  test.each([
    ['identity', Buffer.from],
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
    ['zstd', zstdCompressSync],
  ])('read a copy of a stream in %s', async (encoding, encode) => {
    const sent = encode(
      sse(
        {
          type: 'message_start',
          message: { usage: { input_tokens: 3, cache_read_input_tokens: 900, output_tokens: 1 } },
        },
        { type: 'content_block_start', content_block: { type: 'compaction' } },
        {
          type: 'message_delta',
          delta: { stop_reason: 'end_turn' },
          usage: {
            output_tokens: 9,
            input_tokens: null,
            iterations: [{ type: 'compaction', input_tokens: 70 }],
          },
          context_management: { applied_edits: [{ type: 'clear_tool_uses_20250919' }] },
        },
      ),
    );
    const { events, bytes } = await observed((res) =>
      res.writeHead(200, { 'content-type': 'text/event-stream', 'content-encoding': encoding }).end(sent),
    );
    expect(bytes.equals(sent)).toBe(true);
    expect(events).toMatchObject([
      { type: 'request' },
      { type: 'attempt', route: 'passthrough', model: 'claude-x' },
      { type: 'call' },
      { type: 'first_token' },
      { type: 'compaction' },
      { type: 'edit' },
      { type: 'usage', side: true, usage: { input_tokens: 70 } },
      { type: 'usage', usage: { input_tokens: 3, cache_read_input_tokens: 900, output_tokens: 9 } },
      { type: 'call_end' },
      { type: 'end', status: 200, stopReason: 'end_turn' },
    ]);
  });

  test('see an overflow', async () => {
    const error = { type: 'invalid_request_error', message: 'prompt is too long: 210 tokens > 200 maximum' };
    const { events } = await observed((res) =>
      res.writeHead(400).end(JSON.stringify({ type: 'error', error })),
    );
    expect(events.slice(-3)).toMatchObject([
      { type: 'overflow', tokens: 210, limit: 200 },
      { type: 'call_end', error: { status: 400 } },
      { type: 'end', status: 400, errorType: 'invalid_request_error', errorMessage: error.message },
    ]);
  });

  test('do not disturb a reply that they cannot read', async () => {
    const { events, bytes } = await observed((res) =>
      res.writeHead(200, { 'content-encoding': 'gzip' }).end('not gzip'),
    );
    expect([String(bytes), events.at(-1)]).toEqual(['not gzip', { type: 'end', status: 200 }]);
  });
});
