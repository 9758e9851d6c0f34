import { once } from 'node:events';
import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { createProxyMiddleware } from 'http-proxy-middleware';
import { attributionStripper } from 'turnout';
import { mockUpstream } from 'turnout/testing';
import { afterTest, ask, clientOf, listen, serve, until } from '../packages/tests/kit.ts';
import { createApp } from './own-proxy.ts';

const body = JSON.stringify(ask({ system: 'x-anthropic-billing-header: cch=1;\nSé breve.', stream: true }));

async function start(script?) {
  const mock = await mockUpstream(script);
  afterTest(mock.close);
  return { mock, client: clientOf(await listen(createApp(mock.url))) };
}

test.each([
  ['with a length', { 'content-length': Buffer.byteLength(body) }, body],
  ['in chunks', { 'transfer-encoding': 'chunked' }, body],
  ['compressed', { 'content-encoding': 'gzip' }, gzipSync(body)],
  ['after Expect', { expect: '100-continue' }, body],
])('a body sent %s goes on edited', async (_, headers, bytes) => {
  const { mock, client } = await start();
  const sent = request(`${client.url}/v1/messages`, { method: 'POST', headers }).end(bytes);
  const [response] = await once(sent, 'response');
  await once(response.resume(), 'end');
  expect(response.statusCode).toBe(200);
  expect(mock.requests[0].body.system).toBe('Sé breve.');
  expect(mock.requests[0].headers['content-encoding']).toBeUndefined();
});

test.each(['/v1/messages', '/v1/files'])('a body for %s that needs no edit keeps its bytes', async (path) => {
  const { mock, client } = await start([{ body: {} }]);
  const text = JSON.stringify(ask(), null, 3).replace('{', '{"big": 12345678901234567890,');
  await client.post(text, { path });
  expect(mock.requests).toMatchObject([{ path, text }]);
});

test('events stream, and a client that leaves closes the upstream request', async () => {
  const { mock, client } = await start([{ text: 'Hello', hang: true }]);
  for await (const event of await client.sdk.messages.create(ask({ stream: true }))) {
    if (event.type === 'content_block_delta') break;
  }
  await until(() => mock.requests[0].closedEarly);
  expect(mock.requests).toHaveLength(1);
});

test('a client that has left during an earlier middleware is not proxied', async () => {
  const { mock } = await start();
  const leaving = new AbortController();
  let passedOn = false;
  const slow = (req, res, next) => {
    if (req.body.model !== 'leaves') return next();
    res.once('close', () => {
      next();
      passedOn = true;
    });
    leaving.abort();
  };
  const client = await serve(attributionStripper(), slow, createProxyMiddleware({ target: mock.url }));
  await expect(client.post(ask({ model: 'leaves' }), { signal: leaving.signal })).rejects.toBeDefined();
  await until(() => passedOn);
  await client.post(ask({ model: 'stays' }));
  expect(mock.requests.map((sent) => sent.body.model)).toEqual(['stays']);
});
