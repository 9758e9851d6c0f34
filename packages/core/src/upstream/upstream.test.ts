import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { listen, until } from '../../../tests/kit.ts';
import { clientTools, toolNames, upstreamError } from '../index.ts';
import { endpointUrl, upstreamClient } from '../kit.ts';
import { jsonBytes } from './json-bytes.ts';

const SSE = { 'content-type': 'text/event-stream' };
const eventsAt = (url, options = {}) => upstreamClient(options, { url }).events({}, {});
const read = async (listener, options) => Array.fromAsync(eventsAt(await listen(listener), options));
const failure = (listener, options) => read(listener, options).catch((error) => error);

describe('events', () => {
  test('reads the same events wherever the bytes are cut', async () => {
    const bytes = Buffer.from('\uFEFFevent: a\r\n: note\r\ndata: {"t":\r\ndata: "한😀"}\r\n\r\ndata: [DONE]');
    let at = 0;
    const url = await listen(async (_req, res) => {
      res.writeHead(200, SSE).write(bytes.subarray(0, at));
      await nextTurn();
      await nextTurn();
      res.end(bytes.subarray(at));
    });
    for (; at < bytes.length; at++) {
      expect(await Array.fromAsync(eventsAt(url))).toEqual([
        { event: 'a', data: { t: '한😀' } },
        { data: '[DONE]' },
      ]);
    }
  });

  test('skips a keep-alive that is not JSON', async () => {
    const text = 'event: ping\ndata: ping\n\nevent: ping\ndata: {}\n\n';
    expect(await read((_req, res) => res.writeHead(200, SSE).end(text))).toEqual([
      { event: 'ping', data: {} },
    ]);
  });

  test('keeps the connection of a reader that stops at the last event', async () => {
    const ports = new Set();
    let ended = 0;
    const url = await listen((req, res) => {
      ports.add(req.socket.remotePort);
      res.writeHead(200, SSE).write('data: 1\n\n');
      setTimeout(() => res.end(() => setTimeout(() => ended++, 5)), 5);
    });
    for (let turn = 1; turn <= 6; turn++) {
      for await (const _ of eventsAt(url)) break;
      await until(() => ended === turn);
    }
    expect(ports.size).toBeLessThanOrEqual(2);
  });

  test.each([
    ['a reset', (_req, res) => res.destroy(), 502, 'connection to the upstream failed'],
    [
      'a cut',
      (_req, res) => res.writeHead(200, SSE).write('data: 1\n\n', () => res.destroy()),
      502,
      'connection',
    ],
    ['a redirect', (_req, res) => res.writeHead(307, { location: '/next' }).end(), 502, 'redirect (307)'],
    [
      'a web page',
      (_req, res) => res.writeHead(200, { 'content-type': 'text/html' }).end('<p>'),
      502,
      'baseUrl',
    ],
    ['a wrong path', (_req, res) => res.writeHead(404).end('page not found'), 404, 'baseUrl'],
    ['an error page', (_req, res) => res.writeHead(503).end('<html>'), 503, 'status 503'],
    [
      'an error in a 200',
      (_req, res) =>
        res
          .writeHead(200, { 'content-type': 'application/json' })
          .end('{"error":{"code":429,"message":"m"}}'),
      429,
      'm',
    ],
    ['an empty stream', (_req, res) => res.writeHead(200, SSE).end(': hello\n\n'), 502, 'nor events'],
    ['plain text', (_req, res) => res.writeHead(200).end('All is well\n'), 502, 'nor events'],
    ['binary frames', (_req, res) => res.writeHead(200).end(Buffer.of(0, 0, 1, 9)), 502, 'nor events'],
    ['a broken event', (_req, res) => res.writeHead(200, SSE).end('data: {\n\n'), 502, 'not valid JSON'],
    [
      'an endless event',
      (_req, res) => res.writeHead(200, SSE).write(`data: ${'x'.repeat(17 * 2 ** 20)}`),
      502,
      '16 MB',
    ],
    ['an endless error', (_req, res) => res.writeHead(500).write('x'.repeat(2 ** 20)), 500, 'xxx'],
  ])('%s is an error', async (_name, listener, status, message) => {
    const error = await failure(listener);
    expect([error.status, error.message]).toEqual([status, expect.stringContaining(message)]);
    expect(error.message).not.toContain('127.0.0.1');
  });

  test('silence past the idle limit is a 504, before or after the headers', async () => {
    const listeners = [() => {}, (_req, res) => res.writeHead(200, SSE).flushHeaders()];
    const errors = await Promise.all(listeners.map((listener) => failure(listener, { idleTimeoutMs: 20 })));
    expect(errors.map(({ status }) => status)).toEqual([504, 504]);
  });

  test('a key that the upstream echoes goes no further', async () => {
    const headers = { Authorization: 'Bearer hunter2' };
    const body = '{"error":{"message":"bad key hunter2"}}';
    const refused = await failure((_req, res) => res.writeHead(401).end(body), { headers });
    const event = await failure((_req, res) => res.writeHead(200, SSE).end(`data: ${body}\n\n`), { headers });
    const invalid = await failure(() => {}, { headers: { authorization: 'hunter2\n' } });
    expect([refused.message, event.message]).toEqual(['bad key [redacted]', 'bad key [redacted]']);
    expect(invalid.message).toBe(
      "A header of the upstream request is not valid. Check the provider's key and headers.",
    );
  });
});

test('a body is sent as JSON, as a form or as it is', async () => {
  const url = await listen(async (req, res) =>
    res.end(JSON.stringify([req.headers['content-type'], String((await once(req, 'data'))[0])])),
  );
  const post = (body) => upstreamClient({}, { url }).json(body, {});
  expect(await post(Buffer.from('raw'))).toEqual(['application/octet-stream', 'raw']);
  expect(await post({ a: 1 })).toEqual(['application/json', '{"a":1}']);
  expect(await post(new URLSearchParams({ a: '1' }))).toEqual(['application/x-www-form-urlencoded', 'a=1']);
});

test.each([
  [
    { error: { message: 'm' } },
    { status: 429, headers: { 'retry-after': '1.2' } },
    { status: 429, type: 'rate_limit_error', headers: { 'retry-after': '2' } },
  ],
  [
    { detail: 'm' },
    { status: 400, headers: { 'retry-after-ms': '300', 'set-cookie': 'c' } },
    { retryable: false, headers: { 'retry-after': '1', 'retry-after-ms': '300' } },
  ],
  [[{ error: { code: 503, message: 'm', status: 'UNAVAILABLE' } }], undefined, { status: 503 }],
  [
    { type: 'error', error: { code: 'insufficient_quota', message: 'm' } },
    undefined,
    { status: 429, retryable: false },
  ],
  [
    { type: 'response.failed', response: { error: { code: 'context_length_exceeded', message: 'm' } } },
    undefined,
    { status: 400, code: 'context_length_exceeded' },
  ],
  [
    { type: 'error', error: { type: 'overloaded_error', message: 'm' } },
    undefined,
    { status: 529, type: 'overloaded_error' },
  ],
  [
    { error: { message: 'Provider error', code: 400, metadata: { raw: '{"error":{"message":"m"}}' } } },
    undefined,
    { status: 400 },
  ],
  [{ error: 'm' }, undefined, { status: 502, retryable: true }],
])('upstreamError reads %j', (body, response, expected) => {
  expect(upstreamError(body, response)).toMatchObject({ message: 'm', ...expected });
});

test.each([
  ['http://h', 'http://h/v1/responses'],
  ['http://h/v1/', 'http://h/v1/responses'],
  ['http://h/v1/responses/', 'http://h/v1/responses'],
  ['http://h/api', 'http://h/api/v1/responses'],
  ['http://h/v1beta/openai', 'http://h/v1beta/openai/responses'],
  ['http://h/openai/deployments/d?api-version=1', 'http://h/openai/deployments/d/responses?api-version=1'],
])('the base URL %s is joined as %s', (base, url) => {
  expect(endpointUrl(base, '/responses')).toBe(url);
});

test('tool names are fitted, stay distinct and come back', () => {
  const originals = ['Read', 'a.b', 'a_b', `${'x'.repeat(70)}1`, `${'x'.repeat(70)}2`];
  const names = toolNames(originals.map((name) => ({ name })));
  const short = originals.map((name) => names.shorten(name));
  expect(new Set(short.filter((name) => /^[\w-]{1,64}$/.test(name))).size).toBe(5);
  expect(short.map((name) => names.restore(name))).toEqual(originals);
});

test('clientTools puts found tools last, in the order found, and refuses server tools', () => {
  const tool = (name, defer_loading) => ({ name, input_schema: {}, defer_loading });
  const found = (tool_name) => ({
    role: 'user',
    content: [{ type: 'tool_result', content: [{ type: 'tool_reference', tool_name }] }],
  });
  const tools = [tool('a', true), tool('b'), tool('c', true), tool('d')];
  expect(clientTools({ tools, messages: [found('c'), found('a')] }).map(({ name }) => name)).toEqual([
    'b',
    'd',
    'c',
    'a',
  ]);
  expect(() => clientTools({ tools: [{ type: 'web_search_20250305' }], messages: [] })).toThrow(
    'tools.0: the provider of this model has no web search',
  );
});

test('a body is serialised exactly as JSON.stringify would', async () => {
  const same = async (body) => expect(String(await jsonBytes(body))).toBe(JSON.stringify(body));
  const anything = fc.anything({ withDate: true, withSparseArray: false, stringUnit: 'binary' });
  await fc.assert(fc.asyncProperty(fc.dictionary(fc.string(), anything), same), { seed: 3 });
  await same({ skipped: undefined, input: ['→'.repeat(500_000), undefined, '\ud800'], model: 'm' });
  for (const start of ['', '"']) {
    await same({ input: [{ content: [{ text: start + '😀'.repeat(2 ** 20), gone: undefined }] }] });
  }
});

test('upstreamError takes a response of fetch', () => {
  const response = new Response('', { status: 429, headers: { 'retry-after': '7' } });
  expect(upstreamError('Slow down.', response)).toMatchObject({
    status: 429,
    headers: { 'retry-after': '7' },
  });
});

test("clientTools names a tool in OpenAI's form", () => {
  expect(() => clientTools({ messages: [], tools: [{ type: 'function' }] })).toThrow(
    "tools.0: this is OpenAI's form",
  );
});
