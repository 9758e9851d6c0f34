import { hash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { afterTest, listen, until } from '../../../tests/kit.ts';
import { GatewayError } from '../index.ts';
import { upstreamClient } from '../kit.ts';

const KEY = 'a-key-that-is-long-enough-to-tell';

function recorder() {
  const calls = [];
  const sending = () => {
    const events = [];
    calls.push(events);
    return (event) => events.push(event);
  };
  return { calls, sending };
}
const received = (events) => String(Buffer.concat(events.flatMap(({ chunk }) => chunk ?? [])));

test.each([10, 100_000])('a signature is made of the %i characters that are sent', async (length) => {
  const url = await listen(async (req, res) =>
    res.end(JSON.stringify([req.headers['x-signed'], hash('sha256', await buffer(req))])),
  );
  const sign = async ({ method, url, headers, body }, { model }) => ({
    'X-Signed': [method, url.pathname, headers['x-team'], model, hash('sha256', body)].join(),
  });
  const client = upstreamClient({ headers: { 'X-Team': 'red' } }, { url: `${url}/go`, sign });
  const [signed, digest] = await client.json({ text: 'é'.repeat(length) }, { model: 'm' });
  expect(signed).toBe(`POST,/go,red,m,${digest}`);
});

test('a reply can be read as bytes, or as frames of its own', async () => {
  const url = await listen((_req, res) =>
    res.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.of(0, 255, 10))),
  );
  const client = upstreamClient({}, { url });
  expect(Buffer.concat(await Array.fromAsync(client.bytes({}, {}))).toString('hex')).toBe('00ff0a');
  const frames = (chunk) => [...chunk].map((byte) => ({ data: `${byte}` }));
  const events = await Array.fromAsync(client.events({}, {}, { frames }));
  expect(events.map(({ data }) => data)).toEqual([0, 255, 10]);
});

test('a slow reader gets all that came before a cut, and then the error', async () => {
  let reply;
  const url = await listen((_req, res) => (reply = res).write('data: 1\n\n'));
  const events = upstreamClient({}, { url }).events({}, {});
  await events.next();
  reply.write('data: 2\n\n', () => reply.destroy());
  await until(() => reply.closed);
  for (let turn = 0; turn < 10; turn++) await nextTurn();
  expect((await events.next()).value).toEqual({ data: 2 });
  await expect(events.next()).rejects.toMatchObject({ status: 502 });
});

test.each([false, true])('an abort closes the connection (after the head: %s)', async (answers) => {
  let reply;
  const url = await listen((_req, res) => (reply = res) && answers && res.write('data: 1\n\n'));
  const stop = new AbortController();
  const events = upstreamClient({}, { url }).events({}, { signal: stop.signal });
  if (answers) await events.next();
  const outcome = events.next().catch((error) => error);
  await until(() => reply);
  stop.abort();
  expect(await outcome).toMatchObject({ name: 'GatewayError' });
  await until(() => reply.closed);
});

describe('a recorder', () => {
  test.each([
    [200, `data: "${KEY} 한"\n\n`, 'data: "[redacted] 한"\n\n'],
    [401, `{"error":"Bad ${KEY}"}`, '{"error":"Bad [redacted]"}'],
  ])('gets the bytes of a %i, and no credential', async (status, text, expected) => {
    const url = await listen(async (_req, res) => {
      res.writeHead(status, { 'set-cookie': 'a=b', 'x-echo': KEY, 'x-ratelimit-tokens': '9' });
      for (const byte of Buffer.from(text)) await nextTurn(res.write(Buffer.of(byte)));
      res.end();
    });
    const { calls, sending } = recorder();
    const client = upstreamClient({ apiKey: KEY }, { url: `${url}/?key=secret-too` });
    await Array.fromAsync(client.events({ a: 1 }, { sending })).catch(() => {});
    const [[sent, response, ...rest]] = calls;
    expect(sent).toMatchObject({ url: `${url}/?key=[redacted]`, headers: { authorization: '[redacted]' } });
    expect(response).toMatchObject({
      status,
      headers: { 'set-cookie': '[redacted]', 'x-echo': '[redacted]', 'x-ratelimit-tokens': '9' },
    });
    expect([String(Buffer.concat(sent.body)), received(rest)]).toEqual(['{"a":1}', expected]);
  });

  test('hears of no lookup, and of no call that lacks its key', async () => {
    const url = await listen((_req, res) => res.end('1'));
    const { calls, sending } = recorder();
    const context = { sending, heard: () => calls.push('heard') };
    await upstreamClient({}, { url }).get(url, context);
    await upstreamClient({}, { url }).json({}, context, { lookup: true });
    await expect(upstreamClient({}, { url, apiKeyEnv: 'UNSET_KEY' }).json({}, context)).rejects.toThrow(
      'UNSET_KEY',
    );
    expect(calls).toEqual([]);
  });
});

test("a default key goes only to its maker's origin, and one that the operator named goes anywhere", async () => {
  process.env.MAKER_KEY = KEY;
  afterTest(() => delete process.env.MAKER_KEY);
  const host = () => listen((req, res) => res.writeHead(req.headers.authorization ? 200 : 401).end('1'));
  const [home, other] = [await host(), await host()];
  const client = (url, options = {}) => upstreamClient(options, { url, apiKeyEnv: 'MAKER_KEY', home });
  expect(await client(`${home}/v2`).json({}, {})).toBe(1);
  expect(await client(other, { apiKeyEnv: 'MAKER_KEY' }).json({}, {})).toBe(1);
  await expect(client(other).json({}, {})).rejects.toThrow('apiKeyEnv: MAKER_KEY');
  await expect(client(home).get(other)).rejects.toMatchObject({ status: 401 });
  expect([await client(other).key(), client(other).describe().credential]).toEqual([undefined, undefined]);
});

test.each([401, 200])('a host may reword a failure that comes with a %i', async (status) => {
  const url = await listen((_req, res) =>
    res.writeHead(status, { 'content-type': 'application/json' }).end('{"error":"No."}'),
  );
  const explain = ({ message }) => new GatewayError(403, `${message} Ask the operator.`);
  const client = upstreamClient({}, { url, explain });
  await expect(client.json({}, {})).rejects.toThrow('No. Ask the operator.');
  await expect(client.events({}, {}).next()).rejects.toThrow('No. Ask the operator.');
});
