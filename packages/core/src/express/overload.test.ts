import { once } from 'node:events';
import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { ask, say, scripted, serve, until } from '../../../tests/kit.ts';
import { gateway } from '../index.ts';
import { bytesInFlight } from '../http/in-flight.ts';

const sized = (bytes) => ask({ system: 'x'.repeat(bytes) });

/** A gateway for 1 MB, in which one turn of 600 KB waits until it is released. */
async function busyGateway() {
  const { promise, resolve: release } = Promise.withResolvers();
  const provider = scripted((_request, _context, call) => (call === 1 ? promise : say('Done')));
  const client = await serve(gateway({ routes: [{ model: 'test', provider }], maxInFlightBytes: 1e6 }));
  const open = client.post(sized(600_000));
  await until(() => provider.calls.length === 1);
  async function finish() {
    release(say('Done'));
    expect((await open).json.content[0].text).toBe('Done');
    await until(() => bytesInFlight() === 0);
  }
  return { client, finish };
}

/** Declares a body, and sends none of it. */
function declare(url, bytes) {
  const req = request(`${url}/v1/messages`, { method: 'POST', headers: { 'content-length': bytes } });
  req.on('error', () => {}).flushHeaders();
  return req;
}

test.each([
  [600_000, 529, '2'],
  [40e6, 413, undefined],
])('a declared body of %d bytes is a %d before it is sent', async (bytes, status, retryAfter) => {
  const { client, finish } = await busyGateway();
  const req = declare(client.url, bytes);
  const [reply] = await once(req, 'response');
  expect([reply.statusCode, reply.headers['retry-after']]).toEqual([status, retryAfter]);
  req.destroy();
  await finish();
});

test.each([
  ['inflates', gzipSync(JSON.stringify(sized(600_000))), { 'content-encoding': 'gzip' }],
  ['holds many values', ask({ extra: Array(60_000).fill(0) }), {}],
])('a small body that %s is a 529, while a small turn fits', async (_, body, headers) => {
  const { client, finish } = await busyGateway();
  expect((await client.post(body, { headers })).json.error.type).toBe('overloaded_error');
  expect((await client.post(ask())).status).toBe(200);
  await finish();
  expect((await client.post(body, { headers })).status).toBe(200);
});

test('a turn that is alone fits whatever its size', async () => {
  const client = await serve(
    gateway({ routes: [{ model: 'test', provider: scripted() }], maxInFlightBytes: 1000 }),
  );
  await until(() => bytesInFlight() === 0);
  expect((await client.post(sized(5000))).status).toBe(200);
});

test('a body that is declared and does not come keeps nobody out', async () => {
  const client = await serve(
    gateway({ routes: [{ model: 'test', provider: scripted() }], maxInFlightBytes: 1e6 }),
  );
  const body = JSON.stringify(sized(900_000));
  const slow = declare(client.url, body.length);
  await until(() => bytesInFlight() > 0);
  await until(async () => (await client.post(sized(600_000))).status === 200);
  await until(() => bytesInFlight() < 100_000);
  const [reply] = await once(slow.end(body), 'response');
  expect(reply.resume().statusCode).toBe(200);
  await until(() => bytesInFlight() === 0);
});

test('a client that leaves in the middle of its body gives its share back', async () => {
  const client = await serve(gateway({ routes: [] }));
  const req = declare(client.url, 500_000);
  await until(() => bytesInFlight() > 0);
  req.destroy();
  await until(() => bytesInFlight() === 0);
  expect(bytesInFlight()).toBe(0);
});
