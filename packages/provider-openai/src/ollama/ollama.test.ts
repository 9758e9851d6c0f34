import { expect, test } from '@jest/globals';
import { gateway, signatures } from '@turnout/core';
import { ask, listen, quiet, scripted, serve } from '../../../tests/kit.ts';
import { assistant, IMAGE, result, stream, text, tool, use, user } from '../chat/test-kit.ts';
import { hostWith } from '../discovery/test-kit.ts';
import { ollamaAware, openaiChat, openaiResponses } from '../index.ts';

const line = (message) => ({ message: { role: 'assistant', content: '', ...message }, done: false });
const last = (fields?) => ({
  ...line({}),
  done: true,
  done_reason: 'stop',
  prompt_eval_count: 30,
  eval_count: 4,
  ...fields,
});
const lines =
  (...values) =>
  (_req, res) =>
    res.type('application/x-ndjson').send(values.map((value) => `${JSON.stringify(value)}\n`).join(''));
const refusal = (status, error) => (_req, res) => res.status(status).json({ error });
const THINKING = { type: 'adaptive' };

async function setUp(answers = {}, options = {}, create = openaiChat) {
  const chunks = stream({ content: 'From /v1' }).slice(0, -1);
  const host = await hostWith({
    '/api/version': { version: '0.24.0' },
    '/api/show': { parameters: 'num_ctx 4096', capabilities: ['vision', 'thinking'] },
    '/api/chat': lines(line({ content: 'Hello' }), last()),
    '/v1/chat/completions': (_req, res) =>
      res
        .type('text/event-stream')
        .send(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')),
    ...answers,
  });
  const warnings = [];
  const provider = create({ preset: 'ollama', baseUrl: `${host.url}/v1`, ...options });
  const log = { ...quiet, warn: (warning) => warnings.push(warning) };
  const client = await serve(gateway({ routes: [{ model: 'test', provider }], log }));
  const post = (fields?) => client.post(ask(fields));
  async function sent(fields?) {
    expect((await post(fields)).status).toBe(200);
    return host.bodies.at(-1);
  }
  return { ...host, post, sent, warnings };
}

test('a history goes to the native API, which is told to cut nothing', async () => {
  const { sent, url, asked } = await setUp();
  // Conversations that began on /v1 hold signatures of this origin and form.
  const signature = signatures('openai-chat', `${url}/v1/chat/completions`).seal('{"field":"reasoning"}');
  const remote = { type: 'image', source: { type: 'url', url: 'https://example.com/a.png' } };
  const body = await sent({
    system: 'Be brief.',
    temperature: 0.2,
    tools: [tool('Read')],
    messages: [
      user(text('Look'), IMAGE, remote),
      assistant({ type: 'thinking', thinking: 'Hm', signature }, use('call_1', { path: 'a' })),
      user(result('call_1')),
    ],
  });
  expect(asked.at(-1)).toBe('/api/chat');
  expect(body).toMatchObject({ truncate: false, shift: false, tools: [{ function: { name: 'Read' } }] });
  expect(body.options).toEqual({ temperature: 0.2, num_predict: 100 });
  expect(body.messages).toEqual([
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: expect.stringMatching(/^Look\n\n\[Image omitted.*a\.png\]/), images: ['AAAA'] },
    {
      role: 'assistant',
      content: '',
      thinking: 'Hm',
      tool_calls: [{ id: 'call_1', function: { name: 'Read', arguments: { path: 'a' } } }],
    },
    { role: 'tool', content: 'ok', tool_call_id: 'call_1', tool_name: 'Read' },
  ]);
});

const TOOLS = [tool('Read'), tool('Write')];
const SCHEMA = { type: 'object', properties: {} };
test.each([
  [{ output_config: { effort: 'high' } }, {}, { think: 'high' }],
  [{ thinking: { type: 'disabled' } }, {}, { think: false }],
  [{ output_config: { format: { type: 'json_schema', schema: SCHEMA } } }, {}, { format: SCHEMA }],
  [
    { tools: TOOLS, tool_choice: { type: 'tool', name: 'Write' } },
    {},
    { tools: [{ function: { name: 'Write' } }] },
  ],
  [{}, { maxTokensField: 'max_completion_tokens' }, { options: { num_predict: 100 } }],
  [
    {},
    {
      body: { seed: 7, stop: 'END', reasoning_effort: 'none', keep_alive: '1h', options: { num_ctx: 8192 } },
    },
    { think: false, keep_alive: '1h', options: { seed: 7, stop: ['END'], num_ctx: 8192, num_predict: 100 } },
  ],
])('%j with the options %j has %j', async (fields, options, expected) => {
  expect(await (await setUp({}, options)).sent(fields)).toMatchObject(expected);
});

test('thinking, text, equal calls with no id, and usage come back', async () => {
  const call = line({ tool_calls: [{ function: { name: 'Read', arguments: { path: 'a' } } }] });
  const reply = lines(
    line({ thinking: 'Hm' }),
    line({ content: '雪' }),
    call,
    call,
    last({ prompt_eval_cached_count: 20 }),
  );
  const { json } = await (await setUp({ '/api/chat': reply })).post({ thinking: THINKING, tools: TOOLS });
  expect(json).toMatchObject({
    content: [{ thinking: 'Hm' }, text('雪'), { input: { path: 'a' } }, { input: { path: 'a' } }],
    stop_reason: 'tool_use',
    usage: { input_tokens: 10, cache_read_input_tokens: 20, output_tokens: 4 },
  });
});

const TOO_LONG = 'the input length exceeds the context length';
test.each([
  [refusal(400, TOO_LONG), 400, 'prompt is too long'],
  [lines({ error: TOO_LONG }), 400, 'prompt is too long'],
  [refusal(404, "model 'test' not found"), 404, 'not found'],
  [lines(line({ content: 'He' }), { error: 'the runner has stopped' }), 502, 'the runner has stopped'],
  [lines(line({ content: 'He' })), 502, 'before the answer was finished'],
])('a failure is never an answer, and never goes to /v1 (%#)', async (reply, status, message) => {
  const { post, asked } = await setUp({ '/api/chat': reply });
  expect(await post()).toMatchObject({
    status,
    json: { error: { message: expect.stringContaining(message) } },
  });
  expect(asked).not.toContain('/v1/chat/completions');
});

test.each([
  undefined,
  { ok: true },
  refusal(403, 'Forbidden'),
  (_req, res) => res.type('html').send('<p>Hello</p>'),
])('behind a proxy that serves only /v1, calls go there with one warning (%#)', async (answer) => {
  const { post, warnings } = await setUp({ '/api/show': answer, '/api/version': answer });
  for (let turn = 0; turn < 2; turn++) expect((await post()).json.content).toMatchObject([text('From /v1')]);
  expect(warnings).toEqual([expect.stringContaining('cuts a long prompt')]);
});

test('a server that is too busy for lookups still gets the native call', async () => {
  const busy = refusal(503, 'server busy');
  const { post } = await setUp({ '/api/show': busy, '/api/version': busy });
  expect((await post()).json.content).toMatchObject([text('Hello')]);
});

const LIST = { '/v1/models': { data: [{ id: 'test:latest', owned_by: 'library' }] } };
test.each([
  ['the Responses plugin', ({ baseUrl }) => openaiResponses({ baseUrl })],
  ['the same with a key for each caller', ({ baseUrl }) => openaiResponses({ baseUrl, apiKey: () => 'key' })],
  ['the Chat plugin with such a key', ({ baseUrl }) => openaiChat({ baseUrl, apiKey: () => 'key' })],
  ["a user's plugin", ({ baseUrl }) => ollamaAware(scripted(), {}, `${baseUrl}/messages`)],
])('%s reaches Ollama by the API that cuts nothing', async (_, create) => {
  const answer = (req, res) =>
    (req.body.messages[0].content === 'Hi'
      ? lines(line({ content: 'Hello' }), last())
      : refusal(400, TOO_LONG))(req, res);
  const { post, sent } = await setUp({ ...LIST, '/api/chat': answer }, {}, create);
  expect(await sent()).toMatchObject({ truncate: false });
  expect((await post({ messages: [user(text('Long'))] })).json.error.message).toBe('prompt is too long');
});

test('an Ollama that can be reached only at /v1 gets no prompt that may not fit', async () => {
  const { post, asked } = await setUp({ ...LIST, '/api/show': undefined, '/api/version': undefined });
  const { status, json } = await post({ messages: [user(text('7'.repeat(5000)))] });
  expect([status, json.error.message]).toEqual([
    400,
    expect.stringMatching(/^prompt is too long.*pass \/api/),
  ]);
  expect(asked).not.toContain('/v1/chat/completions');
  expect((await post()).status).toBe(200);
});

test('a 64-bit integer keeps its digits, to Ollama and back', async () => {
  const withDigits = (value) => JSON.stringify(value).replace('"LONG"', '1234567890123456789');
  let received = '';
  const reply = line({ tool_calls: [{ function: { name: 'Read', arguments: { id: 'LONG' } } }] });
  const baseUrl = await listen(async (req, res) => {
    received = Buffer.concat(await req.toArray()).toString();
    if (req.url !== '/api/chat') {
      return res.setHeader('content-type', 'application/json').end('{"version":"1"}');
    }
    return res
      .setHeader('content-type', 'application/x-ndjson')
      .end(`${withDigits(reply)}\n${JSON.stringify(last())}\n`);
  });
  const provider = openaiChat({ preset: 'ollama', baseUrl });
  const { post } = await serve(gateway({ routes: [{ model: 'test', provider }], log: quiet }));
  const messages = [user(text('Hi')), assistant(use('a', { id: 'LONG' })), user(result('a'))];
  const answer = await post(withDigits(ask({ tools: TOOLS, messages })));
  for (const json of [received, answer.text]) expect(json).toContain('{"id":1234567890123456789}');
});

test('behind a proxy that passes the lookups but not /api/chat, calls go to /v1', async () => {
  const { post, asked, warnings } = await setUp({ '/api/chat': undefined });
  for (let turn = 0; turn < 2; turn++) expect((await post()).json.content).toMatchObject([text('From /v1')]);
  expect([asked.filter((url) => url === '/api/chat').length, warnings.length]).toEqual([1, 1]);
});

test('what Ollama hides of a schema is in the descriptions, once', async () => {
  const properties = {
    timeout: { type: 'integer', description: 'In ms.', maximum: 600, default: 9 },
    job: { type: 'object', properties: { day: { type: 'string', format: 'date', pattern: '^\\p{N}+$' } } },
    maximum: { type: 'string', enum: ['a'] },
  };
  const { tools } = await (await setUp()).sent({
    tools: [tool('Run', { input_schema: { type: 'object', properties } })],
  });
  const { timeout, job, maximum } = tools[0].function.parameters.properties;
  expect([timeout.description, maximum]).toEqual(['In ms. (maximum: 600, default: 9)', properties.maximum]);
  expect(job.properties.day.description.match(/pattern|format/g).sort()).toEqual(['format', 'pattern']);
});
