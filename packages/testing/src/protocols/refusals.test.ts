import { describe, expect, test } from '@jest/globals';
import { parseEvents } from '../../../tests/kit.ts';
import { start } from '../test-kit.ts';

const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const toolCalls = [{ name: 'Read', input: {}, id: 'c1' }];

function refuses(protocol, cases) {
  test.each(cases)('it refuses with %s', async (message, fields) => {
    const { refusal } = await start();
    expect(await refusal(protocol, fields)).toMatchObject({
      status: 400,
      message: expect.stringContaining(message),
    });
  });
}

describe('Chat Completions', () => {
  const calling = (id) => ({
    role: 'assistant',
    tool_calls: [{ id, function: { name: 'Read', arguments: '{}' } }],
  });
  const result = (content) => ({ role: 'tool', tool_call_id: 'c1', content });
  const image = [{ type: 'image_url', image_url: { url: 'data:,' } }];

  refuses('chat', [
    ["'stop_sequences'", { stop_sequences: [] }],
    ["'max_completion_tokens'", { model: 'gpt-5.5', max_tokens: 10 }],
    ["'top_p'", { model: 'o3', top_p: 1 }],
    ['empty array', { tools: [] }],
    ["'parallel_tool_calls'", { parallel_tool_calls: false }],
    ['missing properties', { tools: [{ function: { name: 'Read', parameters: { type: 'object' } } }] }],
    ['cache_control', { messages: [user([{ type: 'text', text: 'Hi', cache_control: {} }])] }],
    ['for each of: c1', { messages: [calling('c1')] }],
    ['for each of: c1', { messages: [calling('c1'), user('Hi'), result('ok')] }],
    ['does not answer', { messages: [result('ok')] }],
    ['Use text', { messages: [calling('c1'), result(image)] }],
    ['too long', { messages: [calling('x'.repeat(41))] }],
  ]);

  test("it accepts a tool loop, and a host's own fields", async () => {
    const messages = [user('Hi'), calling('c1'), result('ok'), user(image)];
    expect(await (await start()).refusal('chat', { messages, chat_template_kwargs: {} })).toBeUndefined();
  });
});

describe('Anthropic', () => {
  const use = (id) => assistant([{ type: 'tool_use', id, name: 'Read', input: {} }]);
  const result = user([{ type: 'tool_result', tool_use_id: 'c1' }]);

  refuses('anthropic', [
    ['max_tokens', { max_tokens: undefined }],
    ['budget_tokens', { thinking: { type: 'enabled', budget_tokens: 2000 } }],
    ['non-whitespace', { messages: [user([{ type: 'text', text: ' \n' }])] }],
    ['non-empty', { messages: [user('Hi'), assistant([]), user('Hi')] }],
    ['redacted_thinking', { messages: [assistant([{ type: 'redacted_thinking', data: 'x' }])] }],
    ['compaction', { messages: [assistant([{ type: 'compaction', content: 'a', encrypted_content: 'x' }])] }],
    ['immediately after: c1', { messages: [use('c1'), user('Hi'), assistant('Ho'), result] }],
    ['unexpected `tool_use_id`', { messages: [result] }],
    ['match pattern', { messages: [use('functions.Read:0')] }],
    ['unique', { messages: [use('c1'), result, use('c1'), result] }],
  ]);

  test('it accepts only its own thinking, unchanged', async () => {
    const mock = await start([{ thinking: 'Hm.', toolCalls }]);
    const [thinking, call] = (await (await mock.send('anthropic')).json()).content;
    const replay = (block) => ({ messages: [user('Hi'), assistant([block, call]), result] });
    expect(await mock.refusal('anthropic', replay(thinking))).toBeUndefined();
    expect((await mock.refusal('anthropic', replay({ ...thinking, thinking: 'Ha.' }))).message).toContain(
      'signature',
    );
    expect((await (await start()).refusal('anthropic', replay(thinking))).message).toContain('signature');
  });
});

describe('Gemini', () => {
  const said = { role: 'user', parts: [{ text: 'Hi' }] };
  const call = (thoughtSignature?) => ({
    role: 'model',
    parts: [{ functionCall: { name: 'Read' }, thoughtSignature }],
  });
  const result = (name) => ({ role: 'user', parts: [{ functionResponse: { name, response: {} } }] });
  const loop = (signature?) => ({ contents: [said, call(signature), result('Read')] });
  const declaring = (declaration) => ({
    tools: [{ functionDeclarations: [{ name: 'Read', ...declaration }] }],
  });

  refuses('gemini', [
    ['missing a thought_signature', loop()],
    ['Corrupted', loop('Zm9yZWlnbg==')],
    ['number of function response parts', { contents: [said, call(), said] }],
    ['Name cannot be empty', { contents: [said, call(), result(''), said] }],
    ['valid role', { contents: [{ ...said, role: 'system' }] }],
    ['must not be empty', { contents: [{ role: 'user', parts: [] }] }],
    ['Invalid function name', declaring({ name: '1st' })],
    ['Unknown name "const"', declaring({ parameters: { properties: { a: { items: { const: 1 } } } } })],
  ]);

  test('it accepts its own signature, the placeholder, and none on an earlier turn or an older model', async () => {
    const { send, refusal } = await start([{ toolCalls }]);
    const [first] = parseEvents(await (await send('gemini')).text());
    const refusals = [
      await refusal('gemini', loop(first.candidates[0].content.parts[0].thoughtSignature)),
      await refusal('gemini', loop('skip_thought_signature_validator')),
      await refusal('gemini', { contents: [...loop().contents, said] }),
      await refusal('gemini', loop(), { path: '/models/gemini-2.5-pro:generateContent' }),
    ];
    expect(refusals.filter(Boolean)).toEqual([]);
  });
});
