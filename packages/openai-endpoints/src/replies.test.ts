import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from '@jest/globals';
import { GatewayError, gateway, identify, requireToken } from '@turnout/core';
import { forever, recorder, scripted, until } from '../../tests/kit.ts';
import { openaiEndpoints } from './index.ts';
import { CODEX, finish, mounted, servedBy, text, user } from './test-kit.ts';

const calls = (id, name, json) => ({ type: 'tool_call', id, name, arguments: json });
const chunksOf = ({ text }) => text.split('\n\n').flatMap((frame) => frame.match(/^data: (.*)/m)?.[1] ?? []);

/** Chat's stream, whose last line is no JSON. */
async function streamChat({ url }, fields = {}) {
  const body = JSON.stringify({ model: 'test', messages: [user('Hi')], stream: true, ...fields });
  const data = chunksOf({
    text: await (await fetch(`${url}/v1/chat/completions`, { method: 'POST', body })).text(),
  });
  return data.map((line) => (line === '[DONE]' ? line : JSON.parse(line)));
}

test('Chat counts calls from 0, sends {} only for no arguments, and sends usage only when asked', async () => {
  const json = '{"id":9007199254740993}';
  const client = await servedBy(
    scripted([text('So:'), calls('a', 'one'), calls('b', 'two', json), finish()]),
  );
  const chunks = await streamChat(client);
  expect(chunks.flatMap((chunk) => chunk.choices?.[0].delta.tool_calls ?? [])).toEqual([
    { index: 0, id: 'a', type: 'function', function: { name: 'one', arguments: '' } },
    { index: 0, function: { arguments: '{}' } },
    { index: 1, id: 'b', type: 'function', function: { name: 'two', arguments: '' } },
    { index: 1, function: { arguments: json } },
  ]);
  expect(chunks.slice(-2)).toMatchObject([{ choices: [{ finish_reason: 'tool_calls' }] }, '[DONE]']);
  const counted = await streamChat(client, { stream_options: { include_usage: true } });
  expect(counted.slice(-2)).toMatchObject([
    { choices: [], usage: { total_tokens: expect.any(Number) } },
    '[DONE]',
  ]);
  expect((await client.chat()).json.choices[0].message.tool_calls[1].function.arguments).toBe(json);
  expect((await client.responses()).json.output[2].arguments).toBe(json);
});

test.each([
  ['max_tokens', 'length', 'max_output_tokens'],
  ['model_context_window_exceeded', 'length', 'max_output_tokens'],
  ['pause_turn', 'length', 'max_output_tokens'],
  ['refusal', 'content_filter', 'content_filter'],
])('an answer that ends with %s does not look whole', async (stop, finish_reason, reason) => {
  const { chat, responses } = await servedBy(scripted([text('Half'), finish(stop)]));
  expect((await chat()).json.choices).toMatchObject([{ finish_reason, message: { content: 'Half' } }]);
  expect((await responses({ stream: true })).events.at(-1)).toMatchObject({
    type: 'response.incomplete',
    response: { status: 'incomplete', incomplete_details: { reason }, output: [{ status: 'incomplete' }] },
  });
});

test('Codex is told that a paused turn goes on', async () => {
  const { responses } = await servedBy(scripted([text('Half'), finish('pause_turn')]));
  expect((await responses({}, CODEX)).json).toMatchObject({ status: 'completed', end_turn: false });
});

test('a call that the cap cut off is never done, so Codex does not run it', async () => {
  const { responses } = await servedBy(
    scripted([calls('a', 'shell', '{"cmd":"rm -r /tm'), finish('max_tokens')]),
  );
  const { events } = await responses({ stream: true });
  expect(events.filter(({ type }) => type.endsWith('.done'))).toEqual([]);
  expect(events.at(-1).response).toMatchObject({ status: 'incomplete', output: [] });
});

test('usage includes the cache in the input, and names the reasoning', async () => {
  const usage = {
    input_tokens: 1,
    cache_read_input_tokens: 20,
    cache_creation_input_tokens: 300,
    output_tokens: 9,
    output_tokens_details: { thinking_tokens: 4 },
  };
  expect(
    (await (await servedBy(scripted([text('Hi'), finish('end_turn', usage)]))).responses()).json.usage,
  ).toEqual({
    input_tokens: 321,
    input_tokens_details: { cached_tokens: 20, cache_write_tokens: 300 },
    output_tokens: 9,
    output_tokens_details: { reasoning_tokens: 4 },
    total_tokens: 330,
  });
});

test('silence is filled with events that the SDK and Codex accept', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const provider = scripted(() => held.then(() => [text('Late'), finish()]));
  const { openai } = await servedBy(provider, {}, { pingIntervalMs: 5 });
  const chat = openai.chat.completions.stream({ model: 'test', messages: [user('Hi')] });
  await chat.emitted('chunk');
  const stream = openai.responses.stream({ model: 'test', input: 'Hi' });
  stream.on('event', ({ type }) => type === 'keepalive' && release());
  expect((await stream.finalResponse()).output_text).toBe('Late');
  expect(await chat.finalContent()).toBe('Late');
});

const slowDown = (headers?) => new GatewayError(429, 'Slow down.', { headers });

test.each([
  [GatewayError.promptTooLong(), 400, 'context_length_exceeded', 'context_length_exceeded', {}],
  [
    new GatewayError(402, 'Spent.'),
    429,
    'insufficient_quota',
    'insufficient_quota',
    { 'x-should-retry': 'false' },
  ],
  [slowDown(), 429, 'rate_limit_exceeded', 'rate_limit_exceeded', { 'retry-after': '2' }],
  [
    slowDown({ 'retry-after': '7' }),
    429,
    'rate_limit_exceeded',
    'rate_limit_exceeded',
    { 'retry-after': '7' },
  ],
  [new GatewayError(529, 'Busy.'), 503, null, 'server_error', {}],
  [new GatewayError(400, 'No.'), 400, null, 'invalid_prompt', {}],
])('"%s" is a %d with the code %s, and in a stream %s', async (error, status, code, lateCode, headers) => {
  const early = await servedBy(scripted([error]));
  for (const reply of [await early.chat(), await early.responses({ stream: true })]) {
    expect([reply.status, Object.fromEntries(reply.headers)]).toMatchObject([status, headers]);
    expect(reply.json).toEqual({
      error: { message: error.message, type: expect.any(String), param: null, code },
    });
  }
  const late = await servedBy(scripted([text('Half'), error]));
  expect((await late.responses({ stream: true })).events.slice(-3)).toMatchObject([
    { type: 'response.output_text.delta' },
    { type: 'error', error: { code: lateCode } },
    { type: 'response.failed', response: { status: 'failed', error: { code: lateCode } } },
  ]);
  expect((await streamChat(late)).slice(-2)).toMatchObject([
    { choices: [{ finish_reason: null }] },
    { error: { code } },
  ]);
});

test('a 500 that no retry can cure is a 400 for Codex, which would retry it', async () => {
  const failing = (retryable) => servedBy(scripted([new GatewayError(500, 'Broken.', { retryable })]));
  const [lasting, passing] = [await failing(false), await failing(true)];
  expect(await lasting.responses({}, CODEX)).toMatchObject({
    status: 400,
    json: { error: { message: 'Broken.' } },
  });
  expect((await lasting.responses()).status).toBe(500);
  expect((await passing.responses({}, CODEX)).status).toBe(500);
});

test("the token check and the body's reader answer in OpenAI's envelope", async () => {
  const token = 'a-token-of-the-gateway-0123456789';
  const { chat, post, openai } = await mounted(
    requireToken({ token }),
    gateway({ routes: [{ model: '*', provider: scripted() }] }),
  );
  const headers = { authorization: `Bearer ${token}` };
  expect(await chat()).toMatchObject({ status: 401, json: { error: { code: 'invalid_api_key' } } });
  await expect(openai.models.list()).rejects.toMatchObject({ status: 401, code: 'invalid_api_key' });
  expect((await chat({}, headers)).status).toBe(200);
  const broken = await post('{', { path: '/v1/responses', headers });
  expect([broken.status, Object.keys(broken.json)]).toEqual([400, ['error']]);
  expect((await post({}, { path: '/v1/messages' })).json.type).toBe('error');
});

test('a 401 says that the token is wrong only to a client that sent one', async () => {
  const { chat } = await mounted(requireToken({ token: 'the-token-of-the-gateway' }));
  const messageFor = async (headers) => (await chat({}, headers)).json.error.message;
  expect(await messageFor({ authorization: 'Bearer turnout_revoked' })).toMatch(/^That token is wrong/);
  expect(await messageFor({})).toMatch(/^Send the gateway's token/);
  expect(await messageFor({ 'x-api-key': 'sk-ant-own-key' })).toMatch(/^Send the gateway's token/);
});

test("mounted before a login and again after it, the login's refusal has OpenAI's envelope", async () => {
  const { chat } = await mounted(
    identify(({ headers }) => headers['x-user'] && { id: headers['x-user'] }),
    openaiEndpoints(),
    gateway({ routes: [{ model: '*', provider: scripted() }] }),
  );
  expect(await chat()).toMatchObject({ status: 401, json: { error: { code: 'invalid_api_key' } } });
  expect((await chat({}, { 'x-user': 'ann' })).json.object).toBe('chat.completion');
});

test("Codex's threads and subagents are known to rules and observers", async () => {
  const [main, small, events] = [scripted(), scripted(), recorder()];
  const routes = [
    { model: '*', provider: small, when: (_request, { subagent }) => subagent },
    { model: '*', provider: main },
  ];
  const { responses } = await mounted(events, gateway({ routes }));
  await responses({}, CODEX);
  await responses({ input: [user('Hi'), { role: 'assistant', content: 'Hello' }, user('More')] }, CODEX);
  await responses({}, { ...CODEX, 'thread-id': 'child', 'x-openai-subagent': 'collab_spawn' });
  const turns = await events.of('request', 3);
  expect([main.calls.length, small.calls.length]).toEqual([2, 1]);
  expect(turns).toMatchObject(Array(3).fill({ conversationId: 'session', protocol: 'openai-responses' }));
  expect(turns.map(({ threadId }) => threadId === turns[0].threadId)).toEqual([true, true, false]);
});

test('a client that leaves ends the call', async () => {
  let signal;
  const provider = scripted(async function* (_request, context) {
    ({ signal } = context);
    yield text('Hi');
    await forever();
  });
  const stream = await (await servedBy(provider)).openai.responses.create({
    model: 'test',
    input: 'Hi',
    stream: true,
  });
  stream.controller.abort();
  await until(() => signal.aborted);
  expect(signal.aborted).toBe(true);
});

test("OpenAI's other paths end at the gateway, and the app keeps its own", async () => {
  const { url, post } = await mounted((_req, res) => res.json('the app'));
  for (const path of ['/v1/embeddings', '/v1/responses/compact', '/v1/v1/chat/completions']) {
    expect(await post({}, { path })).toMatchObject({ status: 404, json: { error: { code: 'unknown_url' } } });
  }
  for (const path of ['/chat', '/v1/images', '/v1/responses-archive']) {
    expect((await post({}, { path })).json).toBe('the app');
  }
  const [reply] = await once(get(`${url}/v1/responses`, { headers: { upgrade: 'websocket' } }), 'response');
  expect(reply.resume().statusCode).toBe(426);
});
