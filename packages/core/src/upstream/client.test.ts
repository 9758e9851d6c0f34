import { setImmediate as nextTurn } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import * as v from 'valibot';
import { ask, listen, quiet, serve, until } from '../../../tests/kit.ts';
import { defineProvider, gateway, identify, upstreamError } from '../index.ts';
import { schemas, upstreamClient } from '../kit.ts';

const SSE = { 'content-type': 'text/event-stream' };
const JSON_TYPE = { 'content-type': 'application/json' };
const clientOf = async (listener, options = {}) => upstreamClient(options, { url: await listen(listener) });
const outcome = (client, body = {}) => Array.fromAsync(client.events(body, {})).catch((error) => error);

/** A stream that holds `middle` after some text, sent a few bytes at a time. */
const around = (middle) => async (_req, res) => {
  const text = `data: {"text":"Half"}\n\n${middle}\n\ndata: [DONE]\n\n`;
  res.writeHead(200, SSE);
  for (let at = 0; at < text.length && !res.destroyed; at += 9) {
    res.write(text.slice(at, at + 9));
    await nextTurn();
  }
  res.end();
};

describe('inside a 200', () => {
  test.each([
    'error: {"code":500,"message":"it died"}',
    'error: it died',
    '{"error":{"message":"it died"}}',
    '{\n  "error": {\n    "message": "it died"\n  }\n}',
    'Internal Server Error: it died',
    'event: error\ndata: it died',
    'event: error\r\ndata: {"message":"it died"}',
    'data: [ERROR] it died',
    'data: {"error":"it died"}',
    'data: [{"error":{"message":"it died"}}]',
    'data: {"choices":null,"base_resp":{"status_code":1013,"status_msg":"it died"}}',
    'data: {"code":1234,"msg":"it died"}',
    'data: {"detail":"it died"}',
    'data: {"error_code":336100,"error_msg":"it died"}',
    'data: {"success":false,"errors":[{"code":7000,"message":"it died"}]}',
  ])('%j is a failure, with its words', async (middle) => {
    const error = await outcome(await clientOf(around(middle)));
    expect([error.status >= 500, error.message]).toEqual([true, expect.stringContaining('it died')]);
  });

  test('an error event with no data is a failure', async () => {
    expect(await outcome(await clientOf(around('event: error')))).toMatchObject({ status: 502 });
  });

  test.each([
    ': an error in a comment',
    'x-trace: 1',
    'data: {"choices":[{"delta":{"content":"error: x"}}],"base_resp":{"status_code":0},"error":null}',
    'data: {"code":0,"message":"Success","choices":[]}',
    'data: {"error":{"code":0,"message":""},"usage":{}}',
    'data: {"type":"log","message":"failed once"}',
  ])('%j is none', async (middle) => {
    expect((await outcome(await clientOf(around(middle)))).at(-1)).toEqual({ data: '[DONE]' });
  });

  test('a whole body can be a failure too', async () => {
    const body = '{"choices":null,"base_resp":{"status_code":1008,"status_msg":"insufficient balance"}}';
    const client = await clientOf((_req, res) => res.writeHead(200, JSON_TYPE).end(body));
    const expected = { status: 402, message: 'insufficient balance' };
    expect(await outcome(client)).toMatchObject(expected);
    await expect(client.json({}, {})).rejects.toMatchObject(expected);
  });

  test.each([SSE, JSON_TYPE])('countless values are refused before they are parsed, in %j', async (type) => {
    const sending = (json) =>
      clientOf((_req, res) => res.writeHead(200, type).end(type === SSE ? `data: ${json}\n\n` : json));
    const many = `[${'{},'.repeat(300_000)}1]`;
    expect((await outcome(await sending(many))).message).toContain('250000 JSON values');
    expect(await outcome(await sending(JSON.stringify(`"${many}`)))).toHaveLength(1);
  });
});

test('JSON lines are events', async () => {
  const type = { 'content-type': 'application/x-ndjson' };
  const client = await clientOf((_req, res) => res.writeHead(200, type).end('{"a":1}\r\n\n{"a":2}'));
  expect(await outcome(client)).toEqual([{ data: { a: 1 } }, { data: { a: 2 } }]);
});

test('a lookup is a GET with the key', async () => {
  const url = await listen((req, res) =>
    res.end(JSON.stringify([req.method, req.url, req.headers.authorization])),
  );
  expect(await upstreamClient({ apiKey: 'k' }, { url }).get(`${url}/props`)).toEqual([
    'GET',
    '/props',
    'Bearer k',
  ]);
});

test.each([
  [200, 'data: 1\n\n', [{ data: 1 }]],
  [400, '{"error":"plain words"}', { message: 'plain words' }],
])('a compressed %i is read', async (status, text, expected) => {
  const client = await clientOf((_req, res) =>
    res.writeHead(status, { 'content-encoding': 'gzip' }).end(gzipSync(text)),
  );
  expect(await outcome(client)).toMatchObject(expected);
});

describe('connections', () => {
  test('a kept one that closes before any reply is retried on a new one, and a new one is not', async () => {
    let calls = 0;
    const client = await clientOf((req, res) =>
      [2, 4, 5].includes(++calls) ? req.socket.destroy() : res.end('1'),
    );
    const call = async () => {
      // undici takes a connection back a turn after its reply.
      for (let turn = 0; turn < 3; turn++) await nextTurn();
      return client.json({}, {}).catch(({ status }) => status);
    };
    expect([await call(), await call(), await call(), calls]).toEqual([1, 1, 502, 4]);
  });

  test('a failure whose body stalls keeps its status, and loses its connection', async () => {
    let closed = false;
    const client = await clientOf((_req, res) =>
      res
        .on('close', () => (closed = true))
        .writeHead(503)
        .write('busy'),
    );
    expect(await outcome(client)).toMatchObject({ status: 503, message: 'busy' });
    await until(() => closed);
  });

  test('a 413 that comes before the body was read is a 413', async () => {
    const client = await clientOf((req, res) =>
      res.writeHead(413).end('too large', () => req.socket.destroy()),
    );
    for (let turn = 0; turn < 3; turn++) {
      expect((await outcome(client, { text: 'x'.repeat(12e6) })).status).toBe(413);
    }
  });
});

describe('a secret', () => {
  const KEY = 'Zm9v/c2VjcmV0+a2V5==';
  test.each([
    ['escaped slashes', KEY.replace('/', '\\/')],
    ['escaped letters', KEY.replace('m', '\\u006d')],
    ['JSON in JSON', KEY.replace('/', '\\\\/')],
    ['a URL', encodeURIComponent(KEY)],
    ['HTML', KEY.replace('/', '&#x2F;')],
    ['base64', btoa(KEY).replaceAll('=', '')],
  ])('stays out of an error, spelt with %s', async (_name, spelt) => {
    const body = `{"error":{"message":"Bad ${spelt}."}}`;
    for (const listener of [
      (_req, res) => res.writeHead(401).end(body),
      around(`data: ${body}`),
      around(body),
    ]) {
      expect((await outcome(await clientOf(listener, { apiKey: KEY }))).message).toBe('Bad [redacted].');
    }
  });

  test('in the query stays out of errors and descriptions', async () => {
    const url = await listen((req, res) => res.writeHead(400).end(`No ${req.url}`));
    const client = upstreamClient({}, { url: `${url}/?api-version=2025-04-01&key=a%2Fb+secret` });
    const shown = '/?api-version=2025-04-01&key=[redacted]';
    expect([(await outcome(client)).message, client.describe().url]).toEqual([`No ${shown}`, url + shown]);
  });

  test('of a local server may be a stand-in, and a header may look like a template', () => {
    expect(v.is(schemas.provider.apiKey, '<not-needed>')).toBe(true);
    expect(v.is(schemas.provider.headers, { 'x-user': '{{user}}' })).toBe(true);
  });

  test('is no name of a variable, and a placeholder is no secret', () => {
    const names = ['my_key', 'OPENAI_API_KEY_2', 'AzureOpenAiProductionKey2'];
    const keys = [`gsk_${'Abc123Def456G'.repeat(4)}`, 'f0'.repeat(16), 'Ab3dEf6hIj9lMn2pQr5tUv8x'];
    expect([...names, ...keys].filter((name) => v.is(schemas.envName, name))).toEqual(names);
    const secrets = ['pa$s{word', 'env-1234', '%2Fabc'];
    const marks = [
      '${env:T}',
      '${{ secrets.T }}',
      'Bearer {{ t }}',
      'os.environ/T',
      '$(pass t)',
      '%T%',
      '<your key>',
    ];
    expect([...secrets, ...marks].filter((text) => v.is(schemas.secret, text))).toEqual(secrets);
  });
});

test("an apiKey function gets the caller, and its silence never spends the environment's key", async () => {
  const sent = [];
  const url = await listen((req, res) => res.end(String(sent.push(req.headers.authorization))));
  const apiKey = ({ caller, model }) => (caller.id === 'ann' ? `ann-${model}` : undefined);
  const upstream = upstreamClient({ apiKey }, { url, apiKeyEnv: 'PATH' });
  const provider = defineProvider({
    name: 'keyed',
    async *stream(request, context) {
      await upstream.json(request, context);
      yield { type: 'finish', reason: 'end_turn' };
    },
  });
  const routes = [{ model: 'test', provider }];
  const client = await serve(
    identify((req) => ({ id: req.get('x-user') })),
    gateway({ routes, log: quiet }),
  );
  const statusOf = async (user) => (await client.post(ask(), { headers: { 'x-user': user } })).status;
  expect([await statusOf('ann'), await statusOf('bob'), sent]).toEqual([200, 401, ['Bearer ann-test']]);
});

test.each([
  [400, { message: 'Your credit balance is too low to access the API.' }, 402],
  [400, { code: 'Arrearage', message: 'Access denied.' }, 402],
  [403, { message: "Your team doesn't have any credits yet." }, 402],
  [403, { message: 'Your team has used all available credits or reached its monthly spending limit.' }, 402],
  [403, { message: 'Key limit exceeded (total limit).' }, 402],
  [403, { message: 'Your account has an overdue balance.' }, 402],
  [403, { message: '用户额度不足' }, 402],
  [400, { message: 'Budget has been exceeded! Current cost: 10.1, Max budget: 10' }, 402],
  [400, { code: 'insufficient_quota', message: 'Top up.' }, 402],
  [400, { message: 'Credit limit exceeded' }, 402],
  [400, { message: 'budget_tokens is too low' }, 400],
  [undefined, { code: 'insufficient_quota', message: 'You exceeded your current quota.' }, 429],
  [429, { message: 'Insufficient balance' }, 429],
  [400, { message: "Tool 'insufficient_funds' is named twice" }, 400],
  [400, { message: 'messages.0.role: insufficient balance is no role' }, 400],
  [413, { code: 'rate_limit_exceeded', message: 'Limit 6000, Requested 14368' }, 429],
  [413, { type: 'request_too_large', message: 'Too large' }, 413],
  [undefined, { code: 1210, message: 'max_tokens must be at most 8192' }, 400],
  [undefined, { message: 'Unsupported parameter: temperature' }, 400],
  [undefined, { message: 'The worker died with max_tokens 8192' }, 502],
  [undefined, { code: 'failed_to_download_image' }, 400],
  [undefined, { code: 'image_file_not_found' }, 400],
  [undefined, { code: 'data_residency_mismatch' }, 400],
  [undefined, { code: 1002, message: 'rate limit exceeded' }, 429],
])('a %s with %j is a %i', (status, error, expected) => {
  expect(upstreamError({ error }, { status }).status).toBe(expected);
});

test.each([
  [{ resets_in_seconds: 9000 }, {}, '9000'],
  [{ resets_in_seconds: 9000 }, { 'retry-after': '3' }, '3'],
  [{ resets_at: 1 }, {}, '0'],
  [{ details: [{}, { retryDelay: '41.2s' }] }, {}, '42'],
  [{ message: 'Please try again in 1m2.5s. Visit our site.' }, {}, '63'],
  [{ message: 'Please retry after 20 seconds.' }, {}, '20'],
  [{ message: 'Request was throttled. Expected available in 5 seconds.' }, {}, '5'],
  [{ message: 'Try again in 1 minute and 30 seconds' }, {}, '90'],
  [{ message: 'Try again in 20 seconds and see.' }, {}, '20'],
  [{ message: 'Try again in 20ms' }, {}, '1'],
  [{ message: 'Please wait 60 seconds before retrying.' }, {}, '60'],
  [{ message: 'Your quota will reset after 1h2m3s.' }, {}, '3723'],
  [{ retry_after_ms: 2500 }, {}, '3'],
  [{ metadata: { retry_after_seconds: 5 } }, {}, '5'],
  [{ message: 'At most 60 requests in 60 seconds' }, {}, undefined],
  [{ message: 'Try again in 2 regions', resets_at: null, retry_after: '' }, {}, undefined],
])('the wait of %j with the headers %j is %s', (error, headers, expected) => {
  expect(upstreamError([{ error }], { status: 429, headers }).headers['retry-after']).toBe(expected);
});

test.each(['apiKey', 'apiKeyEnv'])('a list as %s is refused at once', (name) => {
  expect(() => upstreamClient({ [name]: ['A', 'B'] }, { url: 'http://127.0.0.1' })).toThrow(name);
});

test.each([
  { Response: { Error: { Code: 'InternalError', Message: 'It broke' } } },
  { header: { code: 10_013, message: 'It broke' } },
  { statusCode: 500, message: 'It broke' },
  { errcode: 4, errmsg: 'It broke' },
])('%j inside a 200 is a failure', async (body) => {
  const url = await listen((_req, res) => res.end(`data: ${JSON.stringify(body)}\n\n`));
  await expect(upstreamClient({}, { url }).events({}, {}).next()).rejects.toThrow('It broke');
});

test('a wait that stands beside the error is read too', () => {
  const body = { error: { message: 'Slow down.' }, retry_after: 12 };
  expect(upstreamError(body, { status: 429 }).headers['retry-after']).toBe('12');
});

test.each(['application/vnd.api+json; charset=utf-8', 'application/x-amz-json-1.1', 'Application/JSON'])(
  'a reply of the type %s is read as one JSON value',
  async (type) => {
    const client = await clientOf((_req, res) => res.writeHead(200, { 'content-type': type }).end('{"a":1}'));
    expect(await outcome(client)).toEqual([{ event: 'body', data: { a: 1 } }]);
  },
);
