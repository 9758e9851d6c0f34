import { expect, test } from '@jest/globals';
import { LIMITS } from '@turnout/core/kit';
import { scripted } from '../../tests/kit.ts';
import { servedBy, text, unmarked, user, WEATHER } from './test-kit.ts';

const PNG = 'data:image/png;base64,iVBORw0KGgo=';
const tools = [{ type: 'function', ...WEATHER }];
const call = (call_id, json = '{}') => ({ type: 'function_call', call_id, name: 'weather', arguments: json });
const output = (call_id, output) => ({ type: 'function_call_output', call_id, output });
const use = (id, input = {}) => ({ type: 'tool_use', id, name: 'weather', input });
const result = (tool_use_id, said) => ({ type: 'tool_result', tool_use_id, content: [text(said)] });
const assistant = (content) => ({ role: 'assistant', content });

/** The request that a provider gets. */
async function translated(endpoint, fields) {
  const provider = scripted();
  const reply = await (await servedBy(provider))[endpoint](fields);
  expect(reply.json.error ?? null).toBeNull();
  return provider.calls[0].request;
}
const historyOf = async (...input) => unmarked((await translated('responses', { input, tools })).messages);

test('only the leading instructions become the system prompt', async () => {
  const developer = (content) => ({ role: 'developer', content });
  const input = [developer('B'), user('Hi'), assistant('Hello'), developer('C'), user('Go')];
  expect(unmarked(await translated('responses', { instructions: 'A', input }))).toMatchObject({
    system: [text('A'), text('B')],
    messages: [
      user([text('Hi')]),
      assistant([text('Hello')]),
      user([text('<system-reminder>\nC\n</system-reminder>'), text('Go')]),
    ],
  });
});

test('calls join one turn, and their results come first in the next', async () => {
  expect(
    await historyOf(user('Hi'), call('a'), call('b', ''), output('b', 'B'), user('Wait'), output('a', 'A')),
  ).toEqual([
    user([text('Hi')]),
    assistant([use('a'), use('b')]),
    user([result('a', 'A'), result('b', 'B'), text('Wait')]),
  ]);
});

test('a missing, a repeated and a stray result all leave a history that Claude takes, and lose no text', async () => {
  const [, , answers] = await historyOf(
    user('Hi'),
    call('a'),
    call('b'),
    output('a', 'A'),
    output('a', 'A2'),
    output('z', 'Z'),
  );
  expect(answers.content).toEqual([
    result('a', 'A'),
    { type: 'tool_result', tool_use_id: 'b', content: 'The call has no result.', is_error: true },
    ...['Output of the tool call a:', 'A2', 'Output of the tool call z:', 'Z'].map(text),
  ]);
});

test('ids that Claude would refuse, or that come twice, become legal and distinct on both sides', async () => {
  const ids = ['fn.a:0', 'fn.a_0', 'fn_a_0', 'fn_a_0', ''];
  const messages = await historyOf(user('Hi'), ...ids.flatMap((id) => [call(id), output(id, 'Done')]));
  const blocks = messages.flatMap(({ content }) => content);
  const given = blocks.flatMap(({ id }) => id ?? []);
  expect(new Set(given).size).toBe(ids.length);
  expect(given.join('')).toMatch(/^[\w-]+$/);
  expect(blocks.flatMap(({ tool_use_id }) => tool_use_id ?? [])).toEqual(given);
});

test('a history that ends with the assistant is not sent as a prefill', async () => {
  expect((await historyOf(user('Hi'), assistant('Half'))).at(-1)).toEqual(user([text('Continue.')]));
});

test('arguments keep long integers, and text that is no object', async () => {
  const json = '{"id":9007199254740993}';
  const input = [user('Hi'), call('a', json), call('b', '{"x":'), output('a', 'A'), output('b', 'B')];
  const { messages } = await translated('responses', { input, tools });
  expect(messages[1].content.map(({ input }) => JSON.stringify(input))).toEqual([
    json,
    '{"INVALID_JSON":"{\\"x\\":"}',
  ]);
});

test.each([
  ['image/png', '\x89PNG\r\n\x1a\n\0\0\0\rIHDR'],
  ['image/jpeg', '\xff\xd8\xff\xe0\0\x10JFIF\0\x01'],
  ['image/gif', 'GIF89a\x01\0\x01\0\0\0'],
  ['image/webp', 'RIFF\xff\xff\xff\0WEBPVP8 '],
])('an %s is known by its bytes, however it is labelled or broken into lines', async (media_type, bytes) => {
  const data = btoa(bytes);
  const inLines = `${data.slice(0, 4)}\r\n${data.slice(4)}\n`;
  const parts = [
    ...['image/jpeg', 'image/jpg', 'image/*', 'application/octet-stream'].map((label) => ({
      type: 'input_image',
      image_url: `data:${label};base64,${data}`,
    })),
    { type: 'input_image', image_url: `data:${media_type};base64,${inLines}` },
    { type: 'input_file', file_data: data },
  ];
  const [{ content }] = await historyOf(user(parts));
  expect(content).toEqual(parts.map(() => ({ type: 'image', source: { type: 'base64', media_type, data } })));
});

test('an image of another format keeps its label, and text that begins like an image stays text', async () => {
  const [{ content }] = await historyOf(
    user([
      { type: 'input_image', image_url: 'data:image/heic;base64,AAAAGGZ0eXA=' },
      { type: 'input_file', file_data: btoa('RIFF is a container format.') },
    ]),
  );
  expect(content.map(({ source }) => source.media_type)).toEqual(['image/heic', 'text/plain']);
});

test('images and files cross over from both endpoints', async () => {
  const pdf = { filename: 'a.pdf', file_data: 'JVBERi0x' };
  const notes = { filename: 'b.md', file_data: `data:text/markdown;base64,${btoa('# Notes')}` };
  const link = 'https://example.com/a.png';
  const blocks = [
    { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'iVBORw0KGgo=' } },
    { type: 'image', source: { type: 'url', url: link } },
    {
      type: 'document',
      title: 'a.pdf',
      source: { type: 'base64', media_type: 'application/pdf', data: 'JVBERi0x' },
    },
    { type: 'document', title: 'b.md', source: { type: 'text', media_type: 'text/plain', data: '# Notes' } },
  ];
  const inResponses = [
    ...[PNG, link].map((image_url) => ({ type: 'input_image', image_url })),
    ...[pdf, notes].map((file) => ({ type: 'input_file', ...file })),
  ];
  const inChat = [
    ...[PNG, link].map((url) => ({ type: 'image_url', image_url: { url } })),
    ...[pdf, notes].map((file) => ({ type: 'file', file })),
  ];
  const [asked, , answered] = await historyOf(user(inResponses), call('a'), output('a', inResponses));
  expect([asked.content, answered.content[0].content]).toEqual([blocks, blocks]);
  expect(unmarked((await translated('chat', { messages: [user(inChat)] })).messages)).toEqual([user(blocks)]);
});

test('the settings of both endpoints become the same request', async () => {
  const format = { name: 'out', schema: WEATHER.parameters };
  const common = { temperature: 1.5, top_p: 0.5, parallel_tool_calls: false };
  const expected = {
    max_tokens: 500,
    temperature: 1.5,
    top_p: 0.5,
    tools: [
      { name: 'weather', description: WEATHER.description, input_schema: WEATHER.parameters, strict: true },
    ],
    tool_choice: { type: 'tool', name: 'weather', disable_parallel_tool_use: true },
    thinking: { type: 'adaptive' },
    output_config: { effort: 'high', format: { type: 'json_schema', schema: WEATHER.parameters } },
  };
  const responses = await translated('responses', {
    ...common,
    max_output_tokens: 500,
    tools: [{ type: 'function', ...WEATHER, strict: true }],
    tool_choice: { type: 'function', name: 'weather' },
    reasoning: { effort: 'high' },
    text: { format: { type: 'json_schema', ...format } },
  });
  const chat = await translated('chat', {
    ...common,
    max_completion_tokens: 500,
    tools: [{ type: 'function', function: { ...WEATHER, strict: true } }],
    tool_choice: { type: 'function', function: { name: 'weather' } },
    reasoning_effort: 'high',
    response_format: { type: 'json_schema', json_schema: format },
    stop: ['', 'END'],
  });
  expect(responses).toMatchObject(expected);
  expect(chat).toMatchObject({ ...expected, stop_sequences: ['END'] });
});

test('allowed_tools leaves the other tools out', async () => {
  const tool_choice = {
    type: 'allowed_tools',
    mode: 'required',
    tools: [{ type: 'function', name: 'other' }],
  };
  expect(
    await translated('responses', { tools: [...tools, ...tool_choice.tools], tool_choice }),
  ).toMatchObject({
    tools: [{ name: 'other', input_schema: { type: 'object', properties: {} } }],
    tool_choice: { type: 'any' },
  });
});

test.each([
  ['responses', 'previous_response_id', { previous_response_id: 'resp_1' }],
  ['responses', 'conversation', { conversation: { id: 'conv_1' } }],
  ['responses', 'background', { background: true }],
  ['responses', 'top_logprobs', { top_logprobs: 2 }],
  ['responses', 'include.0', { include: ['message.output_text.logprobs'] }],
  ['responses', 'input', { input: [] }],
  ['responses', 'input.1', { input: [user('Hi'), { type: 'item_reference', id: 'msg_1' }] }],
  ['responses', 'input.0.type', { input: [{ type: 'computer_call' }] }],
  ['responses', 'input.0.call_id', { input: [{ type: 'function_call', name: 'a', arguments: '' }] }],
  ['responses', 'input.0.content.0.file_id', { input: [user([{ type: 'input_file', file_id: 'file_1' }])] }],
  ['responses', 'input.0.content.0', { input: [user([{ type: 'input_file', file_data: '/v8=' }])] }],
  ['responses', 'input.0.encrypted_content', { input: [{ type: 'compaction', encrypted_content: 'gAAA' }] }],
  ['responses', 'tools.0.type', { tools: [{ type: 'file_search' }] }],
  ['responses', 'tool_choice', { tools, tool_choice: { type: 'function', name: 'other' } }],
  ['responses', 'text.format', { text: { format: { type: 'json_schema' } } }],
  ['responses', 'reasoning.effort', { reasoning: { effort: 'huge' } }],
  ['chat', 'n', { n: 2 }],
  ['chat', 'logprobs', { logprobs: true }],
  ['chat', 'functions', { functions: [WEATHER] }],
  ['chat', 'modalities.1', { modalities: ['text', 'audio'] }],
  ['chat', 'model', { model: undefined }],
  ['chat', 'messages', { messages: undefined }],
  ['chat', 'messages.0.role', { messages: [{ role: 'robot', content: 'Hi' }] }],
  ['chat', 'messages.0.content.0.type', { messages: [user([{ type: 'input_audio' }])] }],
  ['chat', 'temperature', { temperature: 3 }],
  ['chat', 'tool_choice', { tool_choice: 'required' }],
])('%s refuses %s by name', async (endpoint, param, fields) => {
  const provider = scripted();
  const { status, json } = await (await servedBy(provider))[endpoint](fields);
  expect({ status, ...json.error }).toMatchObject({ status: 400, type: 'invalid_request_error', param });
  expect(provider.calls).toEqual([]);
});

test('values that ask for nothing are not refused', async () => {
  const chat = { n: 1, logprobs: false, functions: [], seed: 1, store: true, stop: '', tool_choice: 'auto' };
  expect(Object.keys(await translated('chat', chat))).toEqual(['model', 'max_tokens', 'messages']);
  const responses = {
    previous_response_id: null,
    background: false,
    top_logprobs: 0,
    store: true,
    tools: [],
  };
  expect(Object.keys(await translated('responses', responses))).toEqual(['model', 'max_tokens', 'messages']);
});

test('the limits of a body hold for the JSON inside its strings too', async () => {
  const { responses } = await servedBy(scripted());
  const many = JSON.stringify({ list: Array(LIMITS.values / 2).fill(0) });
  const deep = `{"a":${'['.repeat(300)}${']'.repeat(300)}}`;
  const statusOf = async (...input) => (await responses({ input: [user('Hi'), ...input] })).status;
  expect(await statusOf(call('a', many))).toBe(200);
  expect(await statusOf(call('a', many), call('b', many))).toBe(413);
  expect(await statusOf(call('a', deep))).toBe(400);
  expect((await responses({ metadata: JSON.parse(deep) })).json.error.message).toContain('nested');
});
