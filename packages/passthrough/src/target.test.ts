import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { GatewayError, gateway } from '@turnout/core';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, inSession, quiet, recorder, say, scripted, serve, until } from '../../tests/kit.ts';
import { readStream } from '../../tests/wire.ts';
import { passthrough } from './index.ts';
import { answer, anthropic, json, ODD_BODY, refusal, sse } from './test-kit.ts';

const claudeAsk = (fields) => ask({ model: 'claude-x', ...fields });
const withKey = (key, session = 's') => inSession(session, { 'x-api-key': key });

async function claudeThenGpt(respond, options = {}) {
  const { baseUrl, seen } = await anthropic(respond);
  const gpt = scripted(say('From GPT'));
  const events = recorder();
  const fallbacks = [{ provider: gpt, name: 'openai', upstreamModel: 'gpt-5.6-sol' }];
  const routes = [{ model: 'claude-*', provider: passthrough({ baseUrl, ...options }), fallbacks }];
  return { seen, gpt, events, client: await serve(events, gateway({ routes, log: quiet })) };
}

describe('passthrough with a fallback', () => {
  test("an untouched turn is the same bytes both ways, with the caller's credential", async () => {
    const { client, seen, gpt } = await claudeThenGpt((res) =>
      res.writeHead(200, { 'request-id': 'req_theirs' }).end('{ "a" : 1.0 }'),
    );
    const reply = await client.post(ODD_BODY, { headers: { authorization: 'Bearer sk-ant-oat01-mine' } });
    expect([reply.text, reply.headers.get('request-id')]).toEqual(['{ "a" : 1.0 }', 'req_theirs']);
    expect([seen[0].text, seen[0].headers.authorization]).toEqual([ODD_BODY, 'Bearer sk-ant-oat01-mine']);
    expect(gpt.calls).toEqual([]);
  });

  test.each([429, 500, 503, 529].flatMap((status) => [true, false].map((stream) => [status, stream])))(
    'a %d fails over (stream: %s), and the credential stays behind',
    async (status, stream) => {
      const { client, gpt, events } = await claudeThenGpt(refusal(status));
      const reply = await client.post(claudeAsk({ stream }), withKey('sk-ant-mine'));
      expect(stream ? readStream(reply.events) : reply.json).toMatchObject({
        content: [{ text: 'From GPT' }],
      });
      expect((stream ? reply.events[0].message : reply.json).model).toBe('claude-x');
      expect(JSON.stringify(gpt.calls)).not.toContain('sk-ant-mine');
      expect((await events.of('attempt')).map(({ target }) => target)).toEqual(['passthrough', 'openai']);
      expect(await events.of('usage')).toMatchObject([{ target: 'openai', model: 'gpt-5.6-sol' }]);
    },
  );

  test.each([400, 401, 403, 404, 413])("Anthropic's %d is relayed", async (status) => {
    const { client, gpt } = await claudeThenGpt(refusal(status));
    const reply = await client.post(claudeAsk({ stream: true }));
    expect([reply.status, reply.json.error.message, gpt.calls]).toEqual([status, 'From Anthropic.', []]);
  });

  test.each([
    ['a failure whose body stalls', (res) => res.writeHead(503).write('{')],
    ['a reset', (res) => res.socket.resetAndDestroy()],
    ['a status that HTTP does not have', (res) => res.socket.end('HTTP/1.1 099 Odd\r\n\r\n')],
  ])('%s fails over', async (_, respond) => {
    const { client, seen } = await claudeThenGpt(respond);
    expect((await client.post(claudeAsk())).json.content[0].text).toBe('From GPT');
    await until(() => seen[0].closed);
  });

  const error = (type) => ({ type: 'error', error: { type, message: 'No.' } });
  const streamOf = (bytes, headers) => (res) =>
    res.writeHead(200, { 'content-type': 'text/event-stream', ...headers }).end(bytes);
  const inTwo = (first, second) => async (res) => {
    res.writeHead(200, { 'content-type': 'text/event-stream' }).write(first);
    await sleep(20);
    res.end(second);
  };
  const overload = sse(error('overloaded_error'));

  test.each([
    ['a ping, and later an overload', inTwo(sse({ type: 'ping' }), overload)],
    ['an overload in two pieces', inTwo(overload.slice(0, 30), overload.slice(30))],
    ['an overload', streamOf(sse(error('overloaded_error')))],
    ['a ping and an overload', streamOf(sse({ type: 'ping' }, error('overloaded_error')))],
    [
      'a compressed overload',
      streamOf(gzipSync(sse(error('overloaded_error'))), { 'content-encoding': 'gzip' }),
    ],
    ['its end', streamOf('')],
    ['message_start, and later an overload', inTwo(sse({ type: 'message_start', message: {} }), overload)],
    [
      'an empty block and an overload',
      streamOf(answer('x').replace(/event: content_block_delta.*/s, overload)),
    ],
    ['a ping, and later its end', inTwo(sse({ type: 'ping' }), '')],
  ])('a 200 stream that opens with %s fails over', async (_, respond) => {
    const { client } = await claudeThenGpt(respond);
    const reply = await client.post(claudeAsk({ stream: true }));
    expect(readStream(reply.events).content).toMatchObject([{ text: 'From GPT' }]);
  });

  test.each([
    sse(error('invalid_request_error')),
    answer('Half').replace(/event: content_block_stop.*/s, overload),
    sse({ type: 'message_start', message: {} }, { type: 'message_stop' }),
  ])('any other stream is relayed as it came: %j', async (bytes) => {
    const { client, gpt } = await claudeThenGpt(streamOf(bytes));
    expect([(await client.post(claudeAsk({ stream: true }))).text, gpt.calls]).toEqual([bytes, []]);
  });

  test.each([answer('Hi')])(
    'a stream that opens with a ping, and later has %j, is relayed as it came',
    async (rest) => {
      const ping = sse({ type: 'ping' });
      const { client, gpt } = await claudeThenGpt(inTwo(ping, rest));
      expect([(await client.post(claudeAsk({ stream: true }))).text, gpt.calls]).toEqual([ping + rest, []]);
    },
  );

  test("one person's spent plan reroutes that person alone", async () => {
    const { client, seen, gpt } = await claudeThenGpt((res, { headers }) =>
      (headers['x-api-key'] === 'spent' ? refusal(429, { 'retry-after': '600' }) : json(200, {}))(res),
    );
    for (const [key, session] of [
      ['spent', 'a'],
      ['fresh', 'b'],
      ['spent', 'c'],
      ['fresh', 'a'],
    ]) {
      expect((await client.post(claudeAsk(), withKey(key, session))).status).toBe(200);
    }
    expect(seen.map(({ headers }) => headers['x-api-key'])).toEqual(['spent', 'fresh', 'fresh']);
    expect(gpt.calls).toHaveLength(2);
  });

  test('values that only Anthropic knows pass, and are checked when the fallback takes over', async () => {
    let status = 200;
    const { client } = await claudeThenGpt((res) => json(status, {})(res));
    const body = claudeAsk({ output_config: { effort: 'ultra' } });
    expect((await client.post(body)).status).toBe(200);
    status = 529;
    expect((await client.post(body)).json.error.message).toContain('output_config.effort');
  });

  test('counting goes to Anthropic', async () => {
    const { client, seen } = await claudeThenGpt(json(200, { input_tokens: 7 }));
    expect((await client.count(claudeAsk())).json).toEqual({ input_tokens: 7 });
    expect(seen[0].url).toBe('/v1/messages/count_tokens');
  });
});

describe('passthrough as a fallback', () => {
  async function gptThenClaude(script, reply, options = {}) {
    const claude = await mockUpstream([reply]);
    afterTest(claude.close);
    const fallbacks = [{ provider: passthrough({ baseUrl: claude.url }), upstreamModel: 'claude-opus-5' }];
    const routes = [{ model: 'gpt-*', provider: scripted(script), fallbacks }];
    return { claude, client: await serve(gateway({ routes, log: quiet, ...options })) };
  }
  const down = new GatewayError(503, 'Down.');

  test.each([true, false])("the reply keeps the client's model id (stream: %s)", async (stream) => {
    const { client, claude } = await gptThenClaude([down], { text: 'From Claude' });
    const body = ask({ model: 'gpt-x' });
    const { messages } = client.sdk.withOptions({ apiKey: 'sk-ant-mine' });
    const message = await (stream ? messages.stream(body).finalMessage() : messages.create(body));
    expect(message).toMatchObject({ model: 'gpt-x', content: [{ text: 'From Claude' }] });
    expect(claude.requests[0]).toMatchObject({
      body: { model: 'claude-opus-5' },
      headers: { authorization: 'Bearer sk-ant-mine' },
    });
  });

  test.each([
    [{ text: 'From Claude' }, { content: [{ text: 'From Claude' }], stop: 'end_turn' }],
    [{ status: 400, error: 'No.' }, { error: { type: 'invalid_request_error' } }],
    [{ text: 'From Claude', endEarly: true }, { error: { type: 'api_error' } }],
  ])('a stream that a ping has begun goes on with %j', async (reply, expected) => {
    const late = () => sleep(150, [down]);
    const { client } = await gptThenClaude(late, reply, { pingIntervalMs: 20 });
    const { events } = await client.post(ask({ model: 'gpt-x', stream: true }));
    expect(readStream(events)).toMatchObject(expected);
  });
});

test('a use that could never run fails the mount with the fix', () => {
  const route = {
    model: 'claude-*',
    provider: passthrough({ baseUrl: 'http://127.0.0.1:9' }),
    use: [(_req, _res, next) => next()],
  };
  expect(() => gateway({ routes: [route] })).toThrow('Move that to before.');
  expect(() => gateway({ routes: [{ ...route, fallbacks: [{ provider: scripted() }] }] })).not.toThrow();
});

test.each(['alone', 'in a route'])('[1m] is removed %s', async (where) => {
  const { baseUrl, seen } = await anthropic();
  const provider = passthrough({ baseUrl });
  const client = await serve(
    where === 'alone' ? provider : gateway({ routes: [{ model: 'claude-*', provider }] }),
  );
  await client.post(claudeAsk({ model: 'claude-x[1m]' }));
  await client.count(claudeAsk({ model: 'claude-x[1M]' }));
  expect(seen.map(({ text }) => JSON.parse(text).model)).toEqual(['claude-x', 'claude-x']);
});

describe("a key of passthrough's own", () => {
  test("replaces the caller's credential, whichever header holds it", async () => {
    const { baseUrl, seen } = await anthropic();
    const client = await serve(passthrough({ baseUrl, apiKey: 'company' }));
    const headers = { authorization: 'Bearer sk-ant-oat01-mine', 'anthropic-beta': 'oauth-2025-04-20,new-1' };
    await client.post(claudeAsk(), { headers });
    await fetch(`${client.url}/v1/models`, { headers: { 'x-api-key': 'mine' } });
    expect(
      seen.map(({ headers }) => [headers['x-api-key'], headers.authorization, headers['anthropic-beta']]),
    ).toEqual([
      ['company', undefined, 'new-1'],
      ['company', undefined, undefined],
    ]);
  });

  test.each([undefined, ['/v1/*']])(
    'is spent only on messages, counting and models, or on paths %j',
    async (paths) => {
      const { baseUrl, seen } = await anthropic();
      const client = await serve(passthrough({ baseUrl, apiKey: 'company', paths }));
      const reply = await client.post({}, { path: '/v1/files', headers: { 'x-api-key': 'sk-ant-mine' } });
      expect(reply.status).toBe(paths ? 200 : 403);
      expect(seen.map(({ headers }) => headers['x-api-key'])).toEqual(paths ? ['company'] : []);
    },
  );

  test('that is missing is a 401, and nothing is sent', async () => {
    const { baseUrl, seen } = await anthropic();
    const client = await serve(passthrough({ baseUrl, apiKey: () => undefined }));
    expect([(await client.post(claudeAsk(), withKey('mine'))).status, seen]).toEqual([401, []]);
  });
});
