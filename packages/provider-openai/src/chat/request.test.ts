import { expect, test } from '@jest/globals';
import { ask } from '../../../tests/kit.ts';
import { assistant, IMAGE, PDF, result, setUp, text, tool, use, user } from './test-kit.ts';

async function sent(fields, options, route) {
  return (await (await setUp(options, route)).send(fields)).body;
}
const note = (content) => ({ role: 'system', content });

test("nothing of Anthropic's reaches the host", async () => {
  const marked = { ...text('Hi'), cache_control: { type: 'ephemeral' } };
  const fields = {
    system: [marked],
    messages: [user(marked)],
    tools: [],
    tool_choice: { type: 'auto' },
    metadata: { user_id: 'u' },
    stop_sequences: ['END'],
    top_k: 3,
    temperature: 0,
    context_management: { edits: [] },
  };
  expect(await sent(fields, { body: { seed: 1 } })).toEqual({
    model: 'test',
    messages: [note('Hi'), { role: 'user', content: 'Hi' }],
    temperature: 0,
    max_tokens: 100,
    seed: 1,
    stream: true,
    stream_options: { include_usage: true },
  });
});

test('results follow their calls, and their media follow all the results', async () => {
  const { messages } = await sent({
    messages: [
      user(text('Go')),
      assistant(text('A'), use('a', { n: 1 }), text('B'), use('b')),
      user(text('And'), result('b', [IMAGE, PDF]), { ...result('a', 'No file'), is_error: true }),
    ],
  });
  expect(messages.slice(1)).toEqual([
    {
      role: 'assistant',
      content: 'A\n\nB',
      tool_calls: [
        { id: 'a', type: 'function', function: { name: 'Read', arguments: '{"n":1}' } },
        { id: 'b', type: 'function', function: { name: 'Read', arguments: '{}' } },
      ],
    },
    { role: 'tool', tool_call_id: 'b', content: expect.stringContaining('next user message') },
    { role: 'tool', tool_call_id: 'a', content: expect.stringMatching(/failed\.\s+No file/) },
    user(
      text('Files from the tool call b:'),
      { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } },
      { type: 'file', file: { filename: 'document.pdf', file_data: 'data:application/pdf;base64,BBBB' } },
      text('And'),
    ),
  ]);
});

test('media that the model cannot read leave a placeholder', async () => {
  const blind = await sent(
    { messages: [user(IMAGE), assistant(use('a')), user(result('a', [IMAGE]))] },
    {},
    { vision: false },
  );
  const placeholder = expect.stringContaining('Image omitted');
  expect(blind.messages.map(({ content }) => content)).toEqual([placeholder, '', placeholder]);
  expect((await sent({ messages: [user(PDF)] }, { preset: 'vllm' })).messages[0].content).toContain(
    'Document omitted',
  );
});

test.each([
  ['user', [{ role: 'user', content: 'Hi\n\n<system-reminder>\nLate\n</system-reminder>' }]],
  [
    'developer',
    [
      { role: 'user', content: 'Hi' },
      { role: 'developer', content: 'Late' },
    ],
  ],
])('a late system message stays in place as %s', async (lateSystem, rest) => {
  const { messages } = await sent(
    { system: 'Top', messages: [note('Early'), user(text('Hi')), note('Late'), note([])] },
    { lateSystem },
  );
  expect(messages).toEqual([note('Top\n\nEarly'), ...rest]);
});

test('Mistral gets short ids, and no user message after a tool', async () => {
  const body = await sent(
    {
      messages: [
        user(text('Go')),
        assistant(use('toolu_01'), use('Ab3456789')),
        user(result('toolu_01'), result('Ab3456789')),
        note('Late'),
      ],
    },
    { preset: 'mistral' },
  );
  expect(body.messages.map(({ role }) => role)).toEqual([
    'user',
    'assistant',
    'tool',
    'tool',
    'assistant',
    'user',
  ]);
  expect(body.messages[1].tool_calls.map(({ id }) => id)).toEqual([
    expect.stringMatching(/^[a-z0-9]{9}$/),
    'Ab3456789',
  ]);
  expect(body).not.toHaveProperty('stream_options');
});

test('a long tool name is shortened everywhere, and comes back whole', async () => {
  const name = `mcp__${'x'.repeat(80)}`;
  const { send, relay } = await setUp();
  const fields = {
    tools: [tool(name)],
    tool_choice: { type: 'tool', name, disable_parallel_tool_use: true },
    messages: [user(text('Go')), assistant(use('a', {}, name)), user(result('a'))],
  };
  const { body } = await send(fields);
  const short = body.tools[0].function.name;
  expect(body).toMatchObject({ tool_choice: { function: { name: short } }, parallel_tool_calls: false });
  expect(body.messages[1].tool_calls[0].function.name).toBe(short);
  expect((await relay({ toolCalls: [{ name: short, input: {} }] }, fields)).content[0].name).toBe(name);
});

test('a found tool comes last, and its reference is text', async () => {
  const body = await sent({
    tools: [tool('Late', { defer_loading: true }), tool('Read')],
    tool_choice: { type: 'any' },
    messages: [
      user(text('Go')),
      assistant(use('a')),
      user(result('a', [{ type: 'tool_reference', tool_name: 'Late' }])),
    ],
  });
  expect(body.tools.map((item) => item.function.name)).toEqual(['Read', 'Late']);
  expect([body.tool_choice, body.messages[2].content]).toEqual(['required', expect.stringContaining('Late')]);
});

test('strict is sent only where the host and the schema allow it', async () => {
  const input_schema = { type: 'object', properties: { a: { type: 'string' } }, additionalProperties: false };
  const tools = [
    tool('Whole', { strict: true, input_schema: { ...input_schema, required: ['a'] } }),
    tool('Loose', { strict: true, input_schema }),
  ];
  const flags = async (preset) =>
    (await sent({ tools }, { preset })).tools.map((item) => item.function.strict);
  expect([await flags('openai'), await flags('vllm')]).toEqual([
    [true, undefined],
    [undefined, undefined],
  ]);
});

test.each([
  [{ tools: [{ type: 'web_search_20250305', name: 'web_search' }] }, 'no web search'],
  [{ compaction: { type: 'summarize' } }, 'compactor()'],
  [{ mcp_servers: [{ name: 'm' }] }, 'mcp_servers'],
])('%j is refused without a call', async (fields, words) => {
  const { post, mock } = await setUp();
  const { status, json } = await post(ask(fields));
  expect([status, json.error.message, mock.requests]).toEqual([400, expect.stringContaining(words), []]);
});

test('a format is asked for in the way that the host knows', async () => {
  const schema = {
    type: 'object',
    properties: { title: { type: 'string' } },
    required: ['title'],
    additionalProperties: false,
  };
  const fields = { output_config: { format: { type: 'json_schema', schema } } };
  expect((await sent(fields)).response_format).toEqual({
    type: 'json_schema',
    json_schema: { name: 'output', schema, strict: true },
  });
  expect(await sent(fields, { preset: 'deepseek' })).toMatchObject({
    response_format: { type: 'json_object' },
    messages: [note(expect.stringContaining(JSON.stringify(schema))), { role: 'user' }],
  });
  expect(await sent(fields, { structuredOutput: 'prompt' })).not.toHaveProperty('response_format');
});

test.each([
  [{}, { upstreamModel: 'gpt-5.5' }, { max_completion_tokens: 128_000 }],
  [{}, { upstreamModel: 'gpt-4o' }, { max_completion_tokens: 16_384, temperature: 1 }],
  [{}, { maxOutputTokens: 8192 }, { max_tokens: 8192, temperature: 1 }],
  [{ maxTokensField: 'max_completion_tokens' }, {}, { max_completion_tokens: 200_000, temperature: 1 }],
])('the cap and sampling fit %j on %j', async (options, route, expected) => {
  const { max_tokens, max_completion_tokens, temperature } = await sent(
    { max_tokens: 200_000, temperature: 1 },
    options,
    route,
  );
  expect({ max_tokens, max_completion_tokens, temperature }).toEqual(expected);
});

test.each([
  [undefined, 'adaptive', {}, { reasoning_effort: 'high' }],
  [undefined, 'adaptive', { efforts: [] }, {}],
  [undefined, 'disabled', {}, {}],
  [undefined, 'disabled', { efforts: ['high', 'none'] }, { reasoning_effort: 'none' }],
  ['openrouter', 'adaptive', {}, { reasoning: { effort: 'high' } }],
  ['deepseek', 'adaptive', {}, { thinking: { type: 'enabled' } }],
  ['deepseek', 'disabled', {}, { thinking: { type: 'disabled' } }],
  ['vllm', 'disabled', {}, { chat_template_kwargs: { enable_thinking: false } }],
  ['groq', 'adaptive', {}, {}],
  ['groq', 'adaptive', { efforts: ['high'] }, { reasoning_effort: 'high' }],
])('effort on %s with thinking %s and %j', async (preset, type, route, expected) => {
  const { reasoning_effort, reasoning, thinking, chat_template_kwargs } = await sent(
    { thinking: { type }, output_config: { effort: 'high' } },
    { preset },
    route,
  );
  expect({ reasoning_effort, reasoning, thinking, chat_template_kwargs }).toEqual(expected);
});

test('OpenAI gets one cache key for each session', async () => {
  const { send } = await setUp({ preset: 'openai' });
  const key = async (session) =>
    (await send({}, { 'x-claude-code-session-id': session })).body.prompt_cache_key;
  expect(new Set([await key('one'), await key('one'), await key('two')]).size).toBe(2);
});
