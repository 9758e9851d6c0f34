import { describe, expect, test } from '@jest/globals';
import { ask } from '../../../tests/kit.ts';
import { assistant, call, IMAGE, PDF, result, setUp, stream, text, tool, use, user } from './test-kit.ts';

/** A host that gives this refusal to every body in whose JSON `refused` is found. */
const picky = (refused, error, options, status = 400) =>
  setUp(
    { apiKey: 'test', ...options },
    {},
    { strict: false, script: (request) => (refused.test(request.text) ? { status, error } : { text: 'OK' }) },
  );

const loop = (...last) => ({ messages: [user(text('Go')), assistant(use('toolu_01')), user(...last)] });
const LOOP = loop(result('toolu_01'));
const DENIED = loop(result('toolu_01'), text('Try another way'));
const USER_AFTER_TOOL = /"role":"tool"[^}]*\},\{"role":"user"/;
const ALTERNATE = 'Jinja Exception: conversation roles must alternate user/assistant';
const FORCED = { tools: [tool('Read'), tool('Write')], tool_choice: { type: 'tool', name: 'Read' } };
const FORMAT = { output_config: { format: { type: 'json_schema', schema: { type: 'object' } } } };

test.each(
  [
    ['strictTurns: true', USER_AFTER_TOOL, ALTERNATE, DENIED, {}, 500],
    [
      'strictTurns: true',
      USER_AFTER_TOOL,
      "Unexpected role 'user' after role 'tool'",
      loop(result('toolu_01', [IMAGE])),
    ],
    [
      'strictTurns: true',
      USER_AFTER_TOOL,
      'Conversation blocks and tool result blocks cannot be provided in the same turn.',
      DENIED,
    ],
    ['strictTurns: true', /toolu_01/, 'Tool call IDs should be alphanumeric strings with length 9!', LOOP],
    ['nullContent: true', /"content":""/, 'messages: text content blocks must be non-empty', LOOP],
    [
      'nullContent: true',
      /"content":""/,
      'The text field in the ContentBlock at messages.1.content.0 is blank.',
      LOOP,
    ],
    ['namedToolChoice: false', /"tool_choice":\{/, "Invalid tool_choice type: 'object'.", FORCED],
    [
      'singleToolCall: false',
      /parallel/,
      'Unknown parameter: parallel_tool_calls',
      { ...FORCED, tool_choice: { type: 'auto', disable_parallel_tool_use: true } },
    ],
    [
      'maxTokensField: max_completion_tokens',
      /"max_tokens"/,
      "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    ],
    [
      'maxTokensField: max_tokens',
      /max_completion/,
      'Unrecognized request argument supplied: max_completion_tokens',
      {},
      { preset: 'azure' },
    ],
    [
      'streamUsage: false',
      /stream_options/,
      'body.stream_options: Extra inputs are not permitted',
      {},
      {},
      422,
    ],
    [
      'promptCacheKey: false',
      /prompt_cache_key/,
      "property 'prompt_cache_key' is unsupported",
      {},
      { preset: 'cerebras' },
    ],
    [
      'cacheControl: false',
      /cache_control/,
      'Unknown field cache_control',
      { cache_control: { type: 'ephemeral' } },
      { preset: 'qwen' },
    ],
    [
      'effortField: none',
      /chat_template/,
      'chat_template is not supported for Mistral tokenizers.',
      { thinking: { type: 'adaptive' } },
      { preset: 'vllm' },
    ],
    [
      'lateSystem: user',
      /"system"/,
      'System message must be at the beginning.',
      { messages: [user(text('Go')), { role: 'system', content: 'Late' }] },
      { preset: 'azure' },
    ],
    ['structuredOutput: prompt', /response_format/, 'This response_format type is unavailable now', FORMAT],
    [
      'pdf: false',
      /file_data/,
      'unknown variant `file`, expected `text` or `image_url`',
      { messages: [user(PDF, IMAGE)] },
    ],
    [
      'replayReasoning: always',
      /^(?!.*reasoning_content)/,
      'The `reasoning_content` in the thinking mode must be passed back',
      LOOP,
    ],
    [
      'replayReasoning: never',
      /reasoning_content/,
      "property 'reasoning_content' is unsupported",
      LOOP,
      { preset: 'deepseek' },
    ],
  ].map(([setting, refused, error, fields, options, status]) => ({
    setting,
    refused,
    error,
    fields,
    options,
    status,
  })),
)('"$error" teaches $setting', async ({ setting, refused, error, fields, options, status }) => {
  const { send, mock, provider } = await picky(refused, error, options, status);
  const cured = await send(fields);
  expect(provider.describe().learnt.map((lesson) => lesson.setting)).toEqual([setting]);
  expect((await send(fields)).text).toBe(cured.text);
  expect(mock.requests).toHaveLength(3);
});

test.each([
  ['the operator stated otherwise', ALTERNATE, DENIED, { strictTurns: false }],
  ['the history has no call', ALTERNATE, {}, {}],
  ['no assistant message is empty', 'text content blocks must be non-empty', {}, {}],
  ['the choice is not the cause', 'The tool named in tool_choice was not found', FORCED, {}],
  ['the field is only listed', 'unknown field `seed`, expected one of `model`, `stream_options`', {}, {}],
  ['the field is only quoted', "Extra inputs are not permitted, 'input': {'stream_options': 1}", {}, {}],
  ['it is about something else', 'This prompt breaks our policy', DENIED, {}],
])('a refusal stands when %s', async (_, error, fields, options) => {
  const { post, mock, provider } = await picky(/./, error, options);
  const { status, json } = await post(ask(fields));
  expect([status, json.error.message, mock.requests.length <= 4]).toEqual([400, error, true]);
  expect(provider.describe().learnt).toBeUndefined();
});

test('a remedy that does not help is followed by trial, and forgotten', async () => {
  const { post, mock, provider } = await picky(/./, ALTERNATE);
  expect((await post(ask(DENIED))).status).toBe(400);
  expect([mock.requests.length, provider.describe().learnt]).toEqual([5, undefined]);
});

test('a model that is known to need strict turns costs one call', async () => {
  const { send, mock } = await picky(USER_AFTER_TOOL, ALTERNATE, { models: { test: { strictTurns: true } } });
  await send(DENIED);
  expect(mock.requests).toHaveLength(1);
});

test('thinking gives way to a forced tool, for that request alone', async () => {
  const error = 'Thinking mode does not support this tool_choice';
  const { relay, send, mock } = await setUp({ preset: 'deepseek' });
  const thinking = { type: 'adaptive' };
  mock.reply({ status: 400, error });
  expect((await relay(stream(call(0, 'a', 'Read', '{}')), { ...FORCED, thinking })).stop_reason).toBe(
    'tool_use',
  );
  expect(mock.requests[1].body).toMatchObject({
    thinking: { type: 'disabled' },
    tool_choice: { type: 'function' },
  });
  expect((await send({ thinking })).body.thinking).toEqual({ type: 'enabled' });
});

describe('a forced tool that a host with no preset refuses', () => {
  const HIGH = { output_config: { effort: 'high' } };
  const KIMI = "tool_choice 'specified' is incompatible with thinking enabled";
  function host(thinks, error, options, route) {
    const script = ({ body }) =>
      body.tool_choice && thinks(body)
        ? { status: 400, error }
        : { events: stream(call(0, 'a', 'Read', '{}')) };
    return setUp(options, route, { strict: false, script });
  }

  test.each([
    [KIMI, 'thinking', { type: 'disabled' }],
    ['deepseek-reasoner does not support this tool_choice', 'thinking', { type: 'disabled' }],
    [
      'The tool_choice parameter does not support being set to required or object in thinking mode',
      'enable_thinking',
      false,
    ],
  ])('with "%s" gets the switch %s, and other turns keep their level', async (error, field, off) => {
    const { send, mock, provider } = await host((body) => body[field] === undefined, error);
    await send(FORCED);
    expect((await send(FORCED)).body).toMatchObject({ [field]: off, tool_choice: { type: 'function' } });
    expect(mock.requests).toHaveLength(3);
    expect(provider.describe().learnt).toMatchObject([{ setting: `effortField: ${field}` }]);
    const { body } = await send(HIGH);
    expect([body.reasoning_effort, body[field]]).toEqual(['high', undefined]);
  });

  test('gets the switch although the client asked for thinking', async () => {
    const { send } = await host((body) => body.thinking?.type !== 'disabled', KIMI);
    const { body } = await send({ ...FORCED, ...HIGH, thinking: { type: 'adaptive' } });
    expect([body.thinking, body.reasoning_effort]).toEqual([{ type: 'disabled' }, undefined]);
  });

  test('loses only the level, where that turned thinking on', async () => {
    const error = 'Thinking may not be enabled when tool_choice forces tool use.';
    const { send, provider } = await host((body) => body.reasoning_effort, error);
    const { body } = await send({ ...FORCED, ...HIGH });
    expect([body.thinking, provider.describe().learnt]).toEqual([undefined, undefined]);
  });

  test.each([
    ['the field is stated', { effortField: 'reasoning_effort' }, {}],
    ['the body sets the switch', { body: { thinking: { type: 'enabled' } } }, {}],
    ['the model always thinks', { preset: 'moonshot', apiKey: 'test' }, { upstreamModel: 'kimi-k3' }],
  ])('stays refused when %s', async (_, options, route) => {
    const { post, mock } = await host(() => true, KIMI, options, route);
    expect((await post(ask(FORCED))).status).toBe(400);
    expect(
      mock.requests.filter(({ body }) => body.thinking?.type === 'disabled' || !body.tool_choice),
    ).toEqual([]);
  });
});
