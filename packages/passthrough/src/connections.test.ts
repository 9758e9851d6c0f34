import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { Stream } from '@anthropic-ai/sdk/streaming';
import { expect, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { ask, listen, parseEvents, serve, until } from '../../tests/kit.ts';
import { passthrough } from './index.ts';
import { anthropic, json, raw, sse } from './test-kit.ts';

const body = ask({ model: 'claude-x' });
const streaming = (res) => res.writeHead(200, { 'content-type': 'text/event-stream' });

test.each([
  ['a status below 100', 'HTTP/1.1 099 Odd\r\ncontent-length: 0\r\n\r\n', 502],
  ['a status above 599', 'HTTP/1.1 999 Odd\r\ncontent-length: 0\r\n\r\n', 502],
  ['a change of protocol', 'HTTP/1.1 101 Switching\r\nupgrade: x\r\nconnection: upgrade\r\n\r\n', 502],
  ['no HTTP', 'SSH-2.0\r\n', 502],
  ['a control character in the reason', 'HTTP/1.1 200 O\x7fK\r\ncontent-length: 2\r\n\r\n{}', 200],
  ['trailers that are only announced', 'HTTP/1.1 200 OK\r\ntrailer: x\r\ncontent-length: 2\r\n\r\n{}', 200],
])('%s from the host is answered', async (_, bytes, status) => {
  const { baseUrl } = await anthropic((res) => res.socket.end(bytes));
  expect((await (await serve(passthrough({ baseUrl }))).post(body)).status).toBe(status);
});

test('a reused socket that closes before any reply is retried, and a new one is not', async () => {
  const { baseUrl, seen } = await anthropic((res) =>
    [2, 4, 5].includes(seen.length) ? res.socket.destroy() : json(200, {})(res),
  );
  const client = await serve(passthrough({ baseUrl }));
  const statuses = [];
  for (let turn = 0; turn < 3; turn++) statuses.push((await client.post(body)).status);
  expect([statuses, seen.length]).toEqual([[200, 200, 502], 5]);
});

test.each(['/v1/messages', '/v1/files'])(
  'a 413 that comes before the body of %s was read is a 413',
  async (path) => {
    const baseUrl = await listen((_req, res) => json(413, { type: 'error' }, { connection: 'close' })(res));
    const client = await serve(passthrough({ baseUrl }));
    for (let turn = 0; turn < 3; turn++) {
      expect(
        (
          await client.post(
            { ...body, system: 'x'.repeat(12e6) },
            { path, headers: { 'anthropic-version': '2023-06-01' } },
          )
        ).status,
      ).toBe(413);
    }
  },
);

test('a client that reads nothing is dropped, and frees its upstream', async () => {
  const chunk = Buffer.alloc(1 << 20, ': ping\n\n');
  const { baseUrl, seen } = await anthropic(async (res) => {
    streaming(res);
    for (let sent = 0; sent < 200; sent++) if (!res.write(chunk)) await once(res, 'drain');
  });
  const client = await serve(passthrough({ baseUrl, idleTimeoutMs: 4000 }));
  const reply = await raw(client.url);
  await until(() => seen[0].closed);
  await expect(text(reply)).rejects.toThrow('aborted');
});

test("a login proxy's tokens stay behind, and the client's own headers pass", async () => {
  const behind = [
    'cf-access-jwt-assertion',
    'x-amzn-oidc-accesstoken',
    'x-goog-iap-jwt-assertion',
    'x-ms-token-aad-id-token',
    'x-auth-request-access-token',
    'x-forwarded-access-token',
    'x-pomerium-jwt-assertion',
    'remote-user',
    'x-acme-id-token',
  ];
  const passed = ['anthropic-beta', 'x-stainless-lang', 'x-claude-code-session-id', 'x-app', 'x-custom'];
  const { baseUrl, seen } = await anthropic();
  const client = await serve(passthrough({ baseUrl }));
  await client.post(body, { headers: Object.fromEntries([...behind, ...passed].map((name) => [name, 'v'])) });
  expect([...behind, ...passed].filter((name) => name in seen[0].headers)).toEqual(passed);
});

test('a stream that is cut at shutdown ends with an error event', async () => {
  const { baseUrl, seen } = await anthropic((res) => streaming(res).write(sse({ type: 'ping' })));
  const shutdown = new AbortController();
  const client = await serve(gateway({ routes: [], signal: shutdown.signal }), passthrough({ baseUrl }));
  const reply = await raw(client.url);
  await once(reply, 'readable');
  shutdown.abort();
  expect(parseEvents(await text(reply))).toMatchObject([
    { type: 'ping' },
    { error: { type: 'overloaded_error' } },
  ]);
  await until(() => seen[0].closed);
});

test.each([
  ['after an event with CRLF', 'event: ping\r\ndata: {}\r\n\r\n'],
  ['inside an event', 'event: content_block_delta\ndata: {"type":"content_bl'],
  ['before the blank line of an event', 'event: content_block_delta\ndata: {}\n'],
])("a stream that a shutdown cuts %s is an overload to Anthropic's SDK", async (_, sent) => {
  const { baseUrl } = await anthropic((res) => streaming(res).write(sent));
  const shutdown = new AbortController();
  const { url } = await serve(gateway({ routes: [], signal: shutdown.signal }), passthrough({ baseUrl }));
  const reply = await raw(url, { body: JSON.stringify({ ...body, stream: true }) });
  await once(reply, 'readable');
  shutdown.abort();
  const events = Stream.fromSSEResponse(new Response(await text(reply)), new AbortController());
  const read = async () => {
    for await (const event of events) expect(event).toEqual({});
  };
  await expect(read()).rejects.toThrow(/overloaded_error/);
});
