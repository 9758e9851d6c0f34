import { describe, expect, test } from '@jest/globals';
import { start } from '../test-kit.ts';

const user = { role: 'user', content: 'Hi' };
const call = { type: 'function_call', call_id: 'c1', name: 'Read', arguments: '{}' };
const output = { type: 'function_call_output', call_id: 'c1', output: 'ok' };
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const tool = (parameters, more = {}) => ({ type: 'function', name: 'Read', parameters, ...more });
const withTool = (...given) => ({ tools: [tool(...given)] });
const saying = (role, part) => ({ input: [{ role, content: [part] }] });
const long = 'x'.repeat(65);

test.each([
  ["Unknown parameter: 'stop'", { stop: ['x'] }],
  ["'input'", { input: [] }],
  ["'context_management'", { context_management: { edits: [] } }],
  ["'max_output_tokens'", { max_output_tokens: 15 }],
  ["'prompt_cache_key'", { prompt_cache_key: long }],
  ["'temperature'", { temperature: 1 }],
  ["'reasoning.effort'", { reasoning: { effort: 'ultra' } }],
  ["'reasoning.effort' is not supported", { model: 'gpt-4.1', reasoning: { effort: 'low' } }],
  ["'text.format.name'", { text: { format: { type: 'json_schema', schema: object({}) } } }],
  ["only allowed when 'tools'", { tools: [], tool_choice: 'auto' }],
  ['not found', { ...withTool(object({})), tool_choice: { type: 'function', name: 'Write' } }],
  ["'tools[0].type'", { tools: [{ type: 'web_search_20250305' }] }],
  ["'tools[0].max_uses'", { tools: [{ type: 'web_search', max_uses: 1 }] }],
  ["'tools[0].name'", withTool(object({}), { name: 'a.b' })],
  ["'tools[0].name'", withTool(object({}), { name: long })],
  ['missing properties', withTool({ type: 'object' })],
  ['missing items', withTool(object({ a: { anyOf: [{ type: ['array', 'null'] }] } }))],
  ["'oneOf' at the top level", withTool(object({}, { oneOf: [] }))],
  ["is not a 'regex'", withTool(object({ a: { type: 'string', pattern: '^\\p{L}$' } }))],
  ["Missing 'a'", withTool(object({ a: {} }, { additionalProperties: false }), { strict: true })],
  ['No tool output found for function call c1', { input: [user, call] }],
  ['No tool call found for function call output with call_id c1', { input: [user, output, call] }],
  ["'input[0].call_id'", { input: [{ ...call, call_id: long }] }],
  ["'input[0].arguments'", { input: [{ ...call, arguments: {} }] }],
  ["begins with 'fc'", { input: [{ ...call, id: 'toolu_1' }] }],
  [
    'Duplicate item',
    {
      input: [
        { ...user, id: 'msg_1' },
        { ...user, id: 'msg_1' },
      ],
    },
  ],
  ["'input[1].is_error'", { input: [call, { ...output, is_error: true }] }],
  ["'input[0].phase'", { input: [{ ...user, phase: 'commentary' }] }],
  ["'input[0].content[0].type'", saying('assistant', { type: 'input_text', text: 'a' })],
  ['cache_control', saying('user', { type: 'input_text', text: 'a', cache_control: {} })],
  ['image_url', saying('user', { type: 'input_image', image_url: { url: 'data:,' } })],
])('it refuses with %s', async (message, fields) => {
  const { refusal } = await start();
  expect(await refusal('responses', fields)).toMatchObject({
    status: 400,
    message: expect.stringContaining(message),
  });
});

test.each([
  ['the limits themselves', { max_output_tokens: 16, prompt_cache_key: long.slice(1) }],
  ['sampling with no reasoning', { temperature: 1, reasoning: { effort: 'none' } }],
  ['parameters named like keywords', withTool(object({ pattern: { default: { type: 'array' } } }))],
  ['web search', { tools: [{ type: 'web_search' }], tool_choice: { type: 'web_search' } }],
  [
    'added tools',
    { input: [user, { type: 'additional_tools', role: 'developer', ...withTool(object({})) }] },
  ],
  [
    'tool search',
    {
      tools: [{ type: 'tool_search', execution: 'client' }],
      input: [
        { type: 'tool_search_call', call_id: 's1', execution: 'client', arguments: {} },
        {
          type: 'tool_search_output',
          call_id: 's1',
          execution: 'client',
          ...withTool(object({}), { defer_loading: true }),
        },
      ],
    },
  ],
])('it accepts %s', async (_, fields) => {
  expect(await (await start()).refusal('responses', fields)).toBeUndefined();
});

test.each([
  [undefined, {}],
  ['Store must be set to false', { store: true }],
  ['System messages are not allowed', { input: [{ role: 'system', content: 'Hi' }] }],
  ['Unsupported parameter: user', { user: 'me' }],
])('the Codex backend says %s', async (message, fields) => {
  const { refusal } = await start();
  const body = { store: false, stream: true, ...fields };
  expect((await refusal('responses', body, { path: '/backend-api/codex/responses' }))?.message).toBe(message);
});

describe('replayed reasoning', () => {
  async function turn() {
    const mock = await start([{ thinking: '', toolCalls: [{ name: 'Read', input: {}, id: 'c1' }] }]);
    const [reasoning, issued] = (await (await mock.send('responses')).json()).output;
    return {
      reasoning,
      issued,
      replay: (...items) => mock.refusal('responses', { input: [user, ...items] }),
    };
  }

  test('is accepted whole, or left out with the ids', async () => {
    const { reasoning, issued, replay } = await turn();
    expect(await replay(reasoning, issued, output)).toBeUndefined();
    expect(await replay(reasoning, call, output)).toBeUndefined();
    expect(await replay(call, output)).toBeUndefined();
  });

  test('is refused apart from its item', async () => {
    const { reasoning, issued, replay } = await turn();
    expect((await replay(reasoning, user)).message).toContain('without its required following item');
    expect((await replay(issued, output)).message).toContain(`'reasoning' item: '${reasoning.id}'`);
  });

  test('is refused when it cannot be verified', async () => {
    const { reasoning, replay } = await turn();
    const other = await turn();
    for (const item of [other.reasoning, { ...reasoning, id: 'rs_changed' }]) {
      expect(await replay(item, call, output)).toMatchObject({
        status: 400,
        code: 'invalid_encrypted_content',
      });
    }
    expect((await replay({ ...reasoning, encrypted_content: null }, call, output)).status).toBe(404);
    expect((await replay({ ...reasoning, summary: undefined }, call, output)).message).toContain('summary');
  });

  test('is accepted once a raw reply has issued it', async () => {
    const item = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'scripted' };
    const { refusal } = await start([{ events: [{ type: 'response.output_item.done', item }] }]);
    const replay = () => refusal('responses', { input: [user, item, call, output] });
    expect((await replay()).code).toBe('invalid_encrypted_content');
    await refusal('responses');
    expect(await replay()).toBeUndefined();
  });
});
