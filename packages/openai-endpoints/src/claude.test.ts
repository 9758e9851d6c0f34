import { expect, test } from '@jest/globals';
import { GatewayError, gateway } from '@turnout/core';
import { passthrough } from '@turnout/passthrough';
import { quiet, say, scripted, serve } from '../../tests/kit.ts';
import { mounted, onClaude, servedBy, unmarked, upstream, user, WEATHER } from './test-kit.ts';

const tools = [{ type: 'function', ...WEATHER }];
const high = { reasoning: { effort: 'high' } };
const [HAIKU, SONNET, OPUS, FABLE] = [
  'claude-haiku-4-5',
  'claude-sonnet-4-6',
  'claude-opus-4-7',
  'claude-fable-5-1',
];
const loop = (...before) => [
  user('Hi'),
  ...before,
  { type: 'function_call', call_id: 'a', name: 'weather', arguments: '{}' },
  { type: 'function_call_output', call_id: 'a', output: 'Mild' },
];

test("Anthropic gets the company's key or the caller's own, and never another credential", async () => {
  const company = await onClaude();
  await company.sent({}, { authorization: 'Bearer sk-proj-openai' });
  expect(company.mock.requests[0].headers).toMatchObject({
    'x-api-key': 'sk-ant-company',
    'anthropic-version': '2023-06-01',
  });

  const own = await onClaude(undefined, {});
  await own.sent({}, { authorization: 'Bearer sk-ant-api03-own' });
  expect(own.mock.requests[0].headers['x-api-key']).toBe('sk-ant-api03-own');
  await own.responses({ model: SONNET }, { authorization: 'Bearer sk-proj-openai' });
  const seen = [...company.mock.requests, ...own.mock.requests].map(({ headers }) => headers);
  expect(JSON.stringify(seen)).not.toContain('sk-proj-openai');
});

test("Anthropic's other endpoints get its version header from an OpenAI client, and not that client's key", async () => {
  const seen = [];
  const { url } = await serve((req, res) =>
    res.json({ id: SONNET, data: [], count: seen.push(req.headers) }),
  );
  const { openai } = await mounted(gateway({ routes: [] }), passthrough({ baseUrl: url }));
  expect((await openai.models.retrieve(SONNET)).id).toBe(SONNET);
  await openai.files.list().catch(() => {});
  expect(seen[0]['anthropic-version']).toBe('2023-06-01');
  expect(JSON.stringify(seen)).not.toContain('sk-proj-openai');
});

test('inference_geo reaches Claude, and another provider refuses it', async () => {
  const claude = await onClaude();
  await claude.sent({ inference_geo: 'us' });
  expect(claude.mock.requests[0].body.inference_geo).toBe('us');

  const { openai } = await mounted(gateway({ routes: [{ model: '*', provider: scripted() }] }));
  const asking = openai.chat.completions.create({ model: 'm', messages: [user('Hi')], inference_geo: 'us' });
  await expect(asking).rejects.toThrow(/400.*inference_geo/);
});

test('a caller whose key was not passed on is told which keys Claude takes', async () => {
  const { openai } = await onClaude([{ status: 401, error: 'x-api-key header is required' }], {});
  await expect(openai.responses.create({ model: SONNET, input: 'Hi' })).rejects.toMatchObject({
    code: 'invalid_api_key',
    message: expect.stringMatching(/header is required.*sk-ant-/),
  });
});

test.each([
  ['```json\n{"code":"```js\\n1\\n```"}\n```', '{"code":"```js\\n1\\n```"}'],
  ['```\n{}\n```\nThat is all.', '{}'],
  ['{"code":"`a`"}', '{"code":"`a`"}'],
  ['```json\n{"cut', '```json\n{"cut'],
])('the answer %j to json_object reaches the client as %j', async (text, json) => {
  const { openai } = await onClaude(() => ({ thinking: 'Hm.', text }));
  const body = { model: HAIKU, messages: [user('Hi')] };
  const asking = (fields) => openai.chat.completions.stream({ ...body, ...fields }).finalContent();
  expect(await asking({ response_format: { type: 'json_object' } })).toBe(json);
  expect(await asking({})).toBe(text);
});

test('the system prompt, this turn and the last one are marked for the cache', async () => {
  const input = [user('One'), { role: 'assistant', content: 'Two' }, ...loop()];
  const { system, messages } = await (await onClaude()).sent({ instructions: 'Be brief.', input, tools });
  const marked = [system, ...messages.map(({ content }) => content)].map(
    (blocks) => 'cache_control' in blocks.at(-1),
  );
  expect(marked).toEqual([true, false, false, true, false, true]);
});

test.each([
  [HAIKU, {}, { max_tokens: 64_000 }],
  [SONNET, {}, { max_tokens: 128_000 }],
  [HAIKU, { max_output_tokens: 100_000 }, { max_tokens: 64_000 }],
  [HAIKU, high, { thinking: { type: 'enabled', budget_tokens: 16_000, display: 'omitted' } }],
  [
    HAIKU,
    { ...high, max_output_tokens: 4000 },
    { thinking: { type: 'enabled', budget_tokens: 2000, display: 'omitted' } },
  ],
  [HAIKU, { ...high, max_output_tokens: 1000 }, { thinking: undefined, output_config: undefined }],
  [HAIKU, { ...high, tools, tool_choice: 'required' }, { thinking: undefined, tool_choice: { type: 'any' } }],
  [HAIKU, { ...high, tools, input: loop() }, { thinking: undefined }],
  [SONNET, { reasoning: { effort: 'xhigh' } }, { output_config: { effort: 'high' } }],
  [OPUS, { reasoning: { summary: 'auto' } }, { thinking: { type: 'adaptive', display: 'summarized' } }],
  [OPUS, { reasoning: { effort: 'minimal' } }, { output_config: { effort: 'low' } }],
  [OPUS, { reasoning: { effort: 'none' } }, { thinking: { type: 'disabled' }, output_config: undefined }],
  [FABLE, { reasoning: { effort: 'none' } }, { thinking: undefined, output_config: { effort: 'low' } }],
  [OPUS, { reasoning: { effort: 'disabled' } }, { thinking: undefined, output_config: undefined }],
  [SONNET, { temperature: 1.6, top_p: 0.5 }, { temperature: 1, top_p: undefined }],
  [SONNET, { top_p: 0.5 }, { top_p: 0.5 }],
  [SONNET, { temperature: 0, ...high }, { temperature: undefined }],
  [OPUS, { temperature: 0, top_p: 0.5 }, { temperature: undefined, top_p: undefined }],
  ['claude-new-9', { temperature: 0, ...high }, { temperature: undefined, max_tokens: 32_000 }],
])('%s with %j gets %j', async (model, fields, expected) => {
  const body = await (await onClaude()).sent({ model, ...fields });
  expect(Object.fromEntries(Object.keys(expected).map((key) => [key, body[key]]))).toEqual(expected);
});

test("another model's cap leaves half of a small window to the prompt", async () => {
  const provider = scripted();
  await (await servedBy(provider, { contextWindow: 8192 })).chat();
  expect(provider.calls[0].request.max_tokens).toBe(4096);
});

test('a model that refuses a forced tool is asked for the call', async () => {
  const body = await (await onClaude()).sent({
    model: FABLE,
    tools,
    tool_choice: { type: 'function', name: 'weather' },
  });
  expect(body.tool_choice).toEqual({ type: 'auto' });
  expect(body.messages[0].content.at(-1).text).toContain('calling the tool weather');
});

test('bounds move into descriptions, and what Claude cannot enforce becomes an instruction', async () => {
  const { sent } = await onClaude();
  const asking = (schema) => sent({ text: { format: { type: 'json_schema', name: 'out', schema } } });
  const object = (properties) => ({ type: 'object', properties });
  expect(
    (await asking(object({ minimum: { type: 'integer', minimum: 1 } }))).output_config.format.schema,
  ).toEqual({
    ...object({ minimum: { type: 'integer', description: '{"minimum":1}' } }),
    additionalProperties: false,
  });
  const shared = {
    ...object({ a: { $ref: '#/$defs/n' }, b: { $ref: '#/$defs/n' } }),
    $defs: { n: { type: 'null' } },
  };
  expect((await asking(shared)).output_config.format.schema).toMatchObject(shared);

  const recursive = await asking(object({ next: { $ref: '#' } }));
  const free = await sent({ text: { format: { type: 'json_object' } } });
  for (const body of [recursive, free]) {
    expect(body).not.toHaveProperty('output_config');
    expect(body.system.at(-1).text).toContain('one JSON value');
  }
});

test('at most 20 tools are strict, and no schema has a union at its root', async () => {
  const strict = Array.from({ length: 21 }, (_, index) => ({
    ...tools[0],
    name: `tool_${index}`,
    strict: true,
  }));
  const union = { type: 'function', name: 'union', parameters: { anyOf: [WEATHER.parameters] } };
  const body = await (await onClaude()).sent({ tools: [...strict, union] });
  expect(body.tools.filter((tool) => tool.strict)).toHaveLength(20);
  expect(body.tools.at(-1).input_schema).toEqual({
    type: 'object',
    properties: {},
    description: JSON.stringify(union.parameters),
  });
});

test('thinking is dropped when the tools are gone, or when Claude refuses it', async () => {
  const { responses, sent, mock } = await onClaude([{ thinking: 'Hm.', text: 'So.' }]);
  const [reasoning] = (await responses({ model: FABLE, tools })).json.output;
  const typesIn = (body) => unmarked(body).messages[1].content.map(({ type }) => type);
  const turn = { model: FABLE, input: loop(reasoning) };
  expect(typesIn(await sent({ ...turn, tools }))).toEqual(['thinking', 'tool_use']);
  expect(typesIn(await sent({ ...turn, tools: [] }))).toEqual(['tool_use']);

  mock.reply({ status: 400, error: 'The `thinking` block is bound to a different conversation.' });
  expect(typesIn(await sent({ ...turn, tools }))).toEqual(['tool_use']);
  mock.reply({ status: 400, error: 'Something else is wrong.' });
  await expect(sent({ ...turn, tools })).rejects.toThrow('Something else');
});

test("another host's reasoning does not reach Claude when a loop changes its model", async () => {
  const other = await servedBy(scripted([{ type: 'thinking', text: 'Hm.' }, ...say('So.')]));
  const [reasoning] = (await other.responses()).json.output;
  const body = await (await onClaude()).sent({ model: HAIKU, ...high, tools, input: loop(reasoning) });
  expect(body.messages[1].content).toMatchObject([{ type: 'tool_use' }]);
  expect(body.thinking?.type).not.toBe('enabled');
});

test('a stop sequence of white space holds, although Claude does not get it', async () => {
  const { chat, mock } = await onClaude([{ text: 'One line\nand another' }]);
  const { choices } = (await chat({ model: SONNET, stop: ['\n', 'END'] })).json;
  expect(choices).toMatchObject([{ message: { content: 'One line' }, finish_reason: 'stop' }]);
  expect(mock.requests[0].body.stop_sequences).toEqual(['END']);
});

test('a mapped id that falls back to Claude says so in x-turnout-target, and a Claude id has none', async () => {
  const claude = passthrough({ baseUrl: (await upstream()).url, apiKey: 'sk-ant-company' });
  const down = scripted(() => {
    throw new GatewayError(503, 'Down');
  });
  const fallbacks = [{ provider: claude, upstreamModel: HAIKU, name: 'spare' }];
  const routes = [{ model: 'test', provider: down, fallbacks }];
  const { chat, post } = await mounted(gateway({ routes, log: quiet }), claude);
  const targetsOf = async (model) =>
    [await chat({ model }), await post({ model, max_tokens: 9, messages: [user('Hi')] })].map(
      ({ status, headers }) => [status, headers.get('x-turnout-target')],
    );
  expect(await targetsOf('test')).toEqual(Array(2).fill([200, 'spare']));
  expect(await targetsOf(HAIKU)).toEqual(Array(2).fill([200, null]));
});
