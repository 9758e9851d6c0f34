import { expect, test } from '@jest/globals';
import { providerConformance } from '@turnout/testing';
import { afterTest, ask, listen, until } from '../../tests/kit.ts';
import { anthropic } from './index.ts';
import { assistant, block, message, result, setUp, text, use, user } from './test-kit.ts';

const CLEAR_TOOLS = { type: 'clear_tool_uses_20250919' };
const CLEAR_THINKING = { type: 'clear_thinking_20251015', keep: 'all' };

test.each([
  [undefined, []],
  ['deepseek', []],
  // That check wants every signature sealed, and Claude's own stay bare.
  ['anthropic', ['thinking']],
])('conforms with the preset %s', async (preset, skip) => {
  expect(
    await providerConformance({ provider: (baseUrl) => anthropic({ preset, baseUrl }), skip }),
  ).toContain('tools');
});

test('unknown fields, blocks, headers and betas reach the host, always as a stream', async () => {
  const { send } = await setUp(
    { headers: { 'Anthropic-Beta': 'ours' }, body: { inference_geo: 'us' } },
    { upstreamModel: 'real' },
  );
  const fields = {
    novel: { a: 1 },
    system: [{ ...text('Be brief.'), cache_control: { type: 'ephemeral', ttl: '1h' } }],
    tools: [{ type: 'novel_20270101', name: 'novel' }],
    messages: [
      { ...user({ type: 'hologram', depth: 3 }, text('Hi')), mood: 'calm' },
      { role: 'system', content: 'Note' },
    ],
  };
  const { body, headers } = await send(fields, {
    'anthropic-beta': 'novel-1, novel-2',
    'anthropic-novel': 'yes',
  });
  expect(body).toEqual({ ...ask(fields), model: 'real', inference_geo: 'us', stream: true });
  expect(headers).toMatchObject({
    'anthropic-beta': 'novel-1,novel-2,ours',
    'anthropic-novel': 'yes',
    'anthropic-version': '2023-06-01',
  });
});

test('a stop sequence ends the answer, and the host is not asked to stop its reasoning there', async () => {
  const { post, mock } = await setUp();
  mock.reply({ thinking: 'The END is near', text: 'Four END more' });
  const { json } = await post(ask({ stop_sequences: ['END'], thinking: { type: 'adaptive' } }));
  expect([json.content.at(-1).text, json.stop_reason]).toEqual(['Four ', 'stop_sequence']);
  expect(mock.requests.at(-1).body).not.toHaveProperty('stop_sequences');
});

test('trial keeps a late system message whose role the operator stated', async () => {
  const { post, mock } = await setUp({ lateSystem: 'system' }, {}, { strict: false });
  mock.reply({ status: 400, body: { error: { message: 'error 40017' } } });
  const { status } = await post(ask({ messages: [user(text('Hi')), { role: 'system', content: 'Note' }] }));
  expect([status, mock.requests.length]).toEqual([400, 1]);
});

test('a stream that stays open after its stop reason ends, with its usage', async () => {
  let isClosed = false;
  const baseUrl = await listen((req, res) => {
    if (!req.url.endsWith('/messages')) return void res.writeHead(404).end();
    res.writeHead(200, { 'content-type': 'text/event-stream' }).on('close', () => {
      isClosed = true;
    });
    const events = message([block(0, text('Hi'))]).slice(0, -1);
    for (const event of events) res.write(`data: ${JSON.stringify(event)}\n\n`);
  });
  const { json } = await (await setUp({ baseUrl })).post(ask());
  expect(json).toMatchObject({ content: [text('Hi')], stop_reason: 'end_turn', usage: { output_tokens: 7 } });
  await until(() => isClosed);
});

test.each([
  [{}, { 'x-api-key': 'operator-key' }],
  [{ preset: 'zai' }, { authorization: 'Bearer operator-key' }],
  [{ apiKey: undefined }, {}],
])("nothing of the client's login goes upstream with %j", async (options, credential) => {
  const { send } = await setUp(options);
  const { headers } = await send(
    {},
    {
      authorization: 'Bearer of-the-client',
      'x-api-key': 'of-the-client',
      'anthropic-workspace-id': 'of-the-client',
      'anthropic-beta': 'oauth-2025-04-20',
    },
  );
  expect({ authorization: headers.authorization, 'x-api-key': headers['x-api-key'] }).toEqual(credential);
  expect(JSON.stringify(headers)).not.toMatch(/of-the-client|oauth/);
});

test("a preset's key variable is read for its own address alone", async () => {
  const before = process.env;
  process.env = { ...before, ANTHROPIC_API_KEY: 'for-anthropic' };
  afterTest(() => (process.env = before));
  expect(anthropic().describe()).toEqual({
    url: 'https://api.anthropic.com/v1/messages',
    credential: { source: 'ANTHROPIC_API_KEY', set: true },
  });
  expect(anthropic({ preset: 'deepseek' }).describe()).toMatchObject({
    url: 'https://api.deepseek.com/anthropic/v1/messages',
    credential: { source: 'DEEPSEEK_API_KEY' },
  });
  for (const preset of [undefined, 'anthropic']) {
    const { send } = await setUp({ preset, apiKey: undefined });
    expect((await send()).headers['x-api-key']).toBeUndefined();
  }
});

test('a wrong option is refused at once', () => {
  expect(() => anthropic({ preset: 'claude' })).toThrow(/anthropic: preset: .*deepseek/);
  expect(() => anthropic({ baseURL: 'x' })).toThrow(/baseURL: unknown key/);
});

test("Claude's features are native on Anthropic alone", () => {
  const elsewhere = { baseUrl: 'http://127.0.0.1:1' };
  expect(anthropic().model('claude-opus-4-6').native).toContain('compact_20260112');
  expect(anthropic().model('claude-haiku-4-5-20251001')).toMatchObject({
    contextWindow: 200_000,
    efforts: [],
    webSearch: true,
    native: [CLEAR_TOOLS.type, CLEAR_THINKING.type, 'context_awareness'],
  });
  expect(anthropic().model('claude-next')).toBeUndefined();
  expect(anthropic(elsewhere).model('claude-opus-4-6').native).toEqual([]);
  expect(anthropic({ native: ['summarize'] }).model('claude-opus-4-6').native).toEqual(['summarize']);
});

test('an edit goes only to a host that has it, and with its beta', async () => {
  const context_management = { edits: [CLEAR_THINKING, CLEAR_TOOLS, { type: 'novel_edit' }] };
  const sent = async (options) => (await setUp(options)).send({ context_management });
  expect((await sent({})).body).not.toHaveProperty('context_management');
  expect((await sent({ preset: 'anthropic' })).body.context_management).toEqual(context_management);
  const { body, headers } = await sent({ native: [CLEAR_TOOLS.type] });
  expect(body.context_management).toEqual({ edits: [CLEAR_TOOLS] });
  expect(headers['anthropic-beta']).toBe('context-management-2025-06-27');
});

test.each([
  [{ compaction: { type: 'summarize' } }, 'compactor()'],
  [{ tools: [{ type: 'web_search_20250305', name: 'web_search' }] }, 'no web search'],
])('what the host lacks is refused without a call: %j', async (fields, words) => {
  const { post, mock } = await setUp({ webSearch: false });
  const { status, json } = await post(ask(fields));
  expect([status, json.error.message, mock.requests]).toEqual([400, expect.stringContaining(words), []]);
});

test.each([
  ['max', {}, { output_config: { effort: 'max' } }],
  ['minimal', {}, { output_config: { effort: 'low' } }],
  ['none', {}, { thinking: { type: 'disabled' } }],
  ['high', { efforts: [] }, {}],
])('the effort %s is fitted on a route with %j', async (effort, route, expected) => {
  const { send } = await setUp({}, route);
  const { output_config, thinking } = (await send({ output_config: { effort } })).body;
  expect({ output_config, thinking }).toEqual(expected);
});

test.each([
  [4000, { type: 'enabled', budget_tokens: 3999 }],
  [1024, { type: 'disabled' }],
])('the thinking budget follows a cap of %i', async (maxOutputTokens, thinking) => {
  const { send } = await setUp({}, { maxOutputTokens });
  const { body } = await send({ max_tokens: 32_000, thinking: { type: 'enabled', budget_tokens: 31_999 } });
  expect(body).toMatchObject({ max_tokens: maxOutputTokens, thinking });
});

test('thinking that is off wins over an effort that needs it', async () => {
  const { send } = await setUp({}, { upstreamModel: 'claude-opus-5' });
  const { body } = await send({ thinking: { type: 'disabled' }, output_config: { effort: 'max' } });
  expect(body).toMatchObject({ thinking: { type: 'disabled' }, output_config: { effort: 'high' } });
});

test('blank text goes, and no message is left empty', async () => {
  const { send } = await setUp();
  const { body } = await send({
    messages: [
      user(text('Hi')),
      assistant(text(' ')),
      user(text('Go')),
      assistant(text(''), use('a')),
      user(result('a', [text('\n')])),
      assistant(text('Done')),
      user(text('')),
    ],
  });
  expect(body.messages).toEqual([
    user(text('Hi')),
    user(text('Go')),
    assistant(use('a')),
    user(result('a', [])),
    assistant(text('Done')),
    user(text('[no content]')),
  ]);
});

test('late system messages and images become text where the host lacks them', async () => {
  const { send } = await setUp({ preset: 'deepseek' }, { vision: false });
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
  const { body } = await send({
    messages: [user(image), { role: 'system', content: 'Note' }, { role: 'system', content: [] }],
  });
  expect(body.messages).toEqual([
    user(text(expect.stringContaining('Image omitted'))),
    user(text('<system-reminder>\nNote\n</system-reminder>')),
  ]);
});

test('the host counts only when asked to, and Anthropic by default', async () => {
  const counted = { input_tokens: 42, context_management: { original_input_tokens: 90 } };
  for (const options of [{ countTokens: 'upstream' }, { preset: 'anthropic' }]) {
    const { count, mock } = await setUp(options);
    mock.reply({ body: counted }, { body: {} });
    expect((await count(ask({ stream: true }))).json).toEqual(counted);
    expect(mock.requests[0].path).toBe('/v1/messages/count_tokens');
    expect((await count(ask())).status).toBe(502);
  }
  const { count, mock } = await setUp();
  expect([(await count(ask())).status, mock.requests]).toEqual([501, []]);
});
