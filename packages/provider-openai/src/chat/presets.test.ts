import { expect, test } from '@jest/globals';
import { guarantees } from '@turnout/guarantees';
import { ask } from '../../../tests/kit.ts';
import { effortMapper } from '../../../effort-mapper/src/index.ts';
import { assistant, chunk, IMAGE, PDF, result, setUp, stream, text, tool, use, user } from './test-kit.ts';

const host = (preset, upstreamModel, options) =>
  setUp({ preset, apiKey: 'test', ...options }, { upstreamModel }, { use: [effortMapper()], strict: false });
const sent = async (preset, model, fields, options) =>
  (await (await host(preset, model, options)).send({ max_tokens: 4000, ...fields })).body;

const asks = (effort) => ({ output_config: { effort } });
const thinking = (type) => ({ thinking: { type } });
const level = (reasoning_effort) => ({ reasoning_effort });
const template = (enable_thinking) => ({ chat_template_kwargs: { enable_thinking } });
const TOOLS = { tools: [tool('Read'), tool('Write')] };
const FORCED = { ...TOOLS, tool_choice: { type: 'tool', name: 'Write' } };
const PREFILL = { messages: [user(text('Go')), assistant(text('{"a"'))] };
const FORMAT = { output_config: { format: { type: 'json_schema', schema: { type: 'object' } } } };

test.each([
  [undefined, 'unknown', {}, {}],
  [undefined, 'unknown', asks('high'), level('high')],
  [undefined, 'gpt-5.5', {}, level('medium')],
  [undefined, 'gpt-5.5', { max_tokens: 64 }, level('none')],
  [undefined, 'gpt-5.5', { max_tokens: 64, ...asks('high') }, level('high')],
  ['openrouter', 'a/b', {}, {}],
  ['deepseek', 'deepseek-v4-pro', {}, thinking('enabled')],
  ['deepseek', 'deepseek-v4-pro', asks('max'), { ...thinking('enabled'), ...level('max') }],
  ['deepseek', 'other', asks('none'), thinking('disabled')],
  ['deepseek', 'other', { max_tokens: 64 }, thinking('disabled')],
  ['deepseek', 'other', FORCED, thinking('disabled')],
  ['deepseek', 'other', { ...TOOLS, tool_choice: { type: 'any' } }, thinking('disabled')],
  ['deepseek', 'other', { ...TOOLS, tool_choice: { type: 'auto' } }, thinking('enabled')],
  ['deepseek', 'other', { ...FORCED, ...thinking('adaptive') }, thinking('enabled')],
  ['llama.cpp', 'any', PREFILL, template(false)],
  ['vllm', 'any', {}, template(true)],
  ['vllm', 'any', asks('xhigh'), { ...template(true), ...level('high') }],
  ['moonshot', 'moonshot-v1-8k', asks('high'), {}],
  ['moonshot', 'kimi-k2.6', thinking('disabled'), thinking('disabled')],
  ['moonshot', 'kimi-k2.7-code', thinking('disabled'), {}],
  ['moonshot', 'kimi-k3', thinking('disabled'), level('low')],
  ['mistral', 'mistral-medium-latest', asks('xhigh'), level('high')],
  ['mistral', 'ministral-8b-latest', asks('high'), {}],
  ['groq', 'openai/gpt-oss-120b', asks('max'), level('high')],
  ['xai', 'grok-4.7', asks('xhigh'), level('xhigh')],
  ['xai', 'grok-4.20-reasoning', asks('high'), {}],
  ['gemini', 'gemini-2.5-flash', { max_tokens: 64 }, level('none')],
  ['gemini', 'gemini-2.5-pro', { max_tokens: 64 }, level('low')],
  ['zai', 'glm-4.6', thinking('disabled'), thinking('disabled')],
  [
    'zai',
    'glm-5.3',
    thinking('disabled'),
    { thinking: { type: 'enabled', clear_thinking: false }, ...level('low') },
  ],
  ['qwen', 'qwen-plus', {}, {}],
  ['qwen', 'qwen-plus', thinking('adaptive'), { enable_thinking: true }],
  ['qwen', 'qwen3.8-max', asks('low'), { enable_thinking: true, ...level('low') }],
  ['qwen', 'qwen3-coder-plus', thinking('adaptive'), {}],
])('%s sets the reasoning of %s for %j', async (preset, model, fields, expected) => {
  const body = await sent(preset, model, fields);
  expect(
    Object.fromEntries(Object.entries(body).filter(([key]) => /reason|^thinking|enable|template/.test(key))),
  ).toEqual(expected);
});

test("an option of the operator's wins over a family's", async () => {
  const body = await sent('moonshot', 'kimi-k3', asks('low'), { effortField: 'none' });
  expect(body).not.toHaveProperty('reasoning_effort');
});

test.each([
  ['azure', 'deployment', {}, 0.2],
  ['azure', 'deployment', asks('low'), undefined],
  ['moonshot', 'kimi-k2.6', {}, undefined],
  ['moonshot', 'moonshot-v1-8k', {}, 0.2],
  [undefined, 'any', asks('low'), 0.2],
])('on %s, %s with %j gets the temperature %s', async (preset, model, fields, expected) => {
  expect((await sent(preset, model, { temperature: 0.2, ...fields })).temperature).toBe(expected);
});

test.each([
  ['lmstudio', 'required', ['Write']],
  ['llama.cpp', 'required', ['Write']],
  ['vllm', { type: 'function', function: { name: 'Write' } }, ['Read', 'Write']],
])('%s is told of a forced tool with %j', async (preset, choice, names) => {
  const { tool_choice, tools } = await sent(preset, 'any', FORCED);
  expect([tool_choice, tools.map((item) => item.function.name)]).toEqual([choice, names]);
});

test('a forced tool that is not offered is refused, not dropped', async () => {
  const { relay } = await host('lmstudio', 'any');
  const { error } = await relay({}, { ...TOOLS, tool_choice: { type: 'tool', name: 'Other' } });
  expect(error.message).toMatch(/^tool_choice\.name/);
});

test('Groq is asked for a format in words when there are tools', async () => {
  expect((await sent('groq', 'any', FORMAT)).response_format).toMatchObject({ type: 'json_schema' });
  const body = await sent('groq', 'any', { ...FORMAT, ...TOOLS });
  expect([body.response_format, body.messages[0].content]).toEqual([
    undefined,
    expect.stringContaining('schema'),
  ]);
});

test.each([
  ['mistral', { messages: [{}, { prefix: true }] }],
  ['moonshot', { messages: [{}, { partial: true }] }],
  ['vllm', { continue_final_message: true, add_generation_prompt: false }],
])('%s is told to continue a prefill', async (preset, expected) => {
  expect(await sent(preset, 'any', PREFILL)).toMatchObject(expected);
  expect(JSON.stringify(await sent(preset, 'any'))).not.toMatch(/prefix|partial|continue/);
});

test.each([
  ['mistral', ['{', '"a":', '1}'], ':1}'],
  ['mistral', ['{', 'b'], '{b'],
  ['moonshot', ['{"a"'], '{"a"'],
])('on %s the reply %j to a prefill reads %s', async (preset, pieces, expected) => {
  const { relay } = await host(preset, 'any');
  const { content } = await relay(stream(...pieces.map((piece) => ({ content: piece }))), PREFILL);
  expect(content).toMatchObject([text(expected)]);
});

test.each([
  ['mistral', ({ body }) => body.prompt_cache_key],
  ['moonshot', ({ body }) => body.prompt_cache_key],
  ['xai', ({ headers }) => headers['x-grok-conv-id']],
  ['openrouter', ({ headers }) => headers['x-session-id']],
])('%s is told which conversation a call belongs to', async (preset, idIn) => {
  const { send } = await host(preset, 'any');
  const idOf = async (session) => idIn(await send({}, { 'x-claude-code-session-id': session }));
  expect([await idOf('one'), await idOf('two')]).toEqual(['one', 'two']);
});

const MARK = { type: 'ephemeral' };
const marked = (block, cache_control = MARK) => ({ ...block, cache_control });

test('cache marks stay on their blocks, and nothing else changes as they move on', async () => {
  const { send } = await host('openrouter', 'anthropic/claude-opus-5');
  const system = [marked(text('Fixed'), { ...MARK, ttl: '1h', scope: 'global' }), text('Today')];
  const turn = async (...messages) => (await send({ system, messages })).body.messages;
  const first = await turn(user(text('Go'), marked(text('on'))));
  const second = await turn(user(text('Go'), text('on')), assistant(use('a')), user(marked(result('a'))));

  expect(first).toEqual([
    { role: 'system', content: [marked(text('Fixed'), { ...MARK, ttl: '1h' }), text('Today')] },
    user(text('Go'), marked(text('on'))),
  ]);
  expect(second.slice(0, 2)).toEqual([first[0], user(text('Go'), text('on'))]);
  expect(second.at(-1).content).toEqual([marked(text('ok'))]);
});

test.each([
  [
    'a late system message',
    { messages: [user(text('Go')), { role: 'system', content: [marked(text('Late'))] }] },
  ],
  [
    "a result's image",
    { messages: [user(text('Go')), assistant(use('a')), user(marked(result('a', [IMAGE])))] },
  ],
  [
    "a result's text",
    { messages: [user(text('Go')), assistant(use('a')), user(result('a', [marked(text('x'))]))] },
  ],
  ['the request', { cache_control: { ...MARK, ttl: '1h' } }],
])('the mark on %s ends the prompt', async (_, fields) => {
  const body = await sent('qwen', 'qwen-plus', fields);
  expect(body.messages.at(-1).content.at(-1).cache_control).toEqual(MARK);
  expect(JSON.stringify(body).match(/cache_control/g)).toHaveLength(1);
});

test.each([
  ['openrouter', 'qwen/qwen3-max', {}, true],
  ['openrouter', 'openai/gpt-5.5', {}, false],
  ['openrouter', 'anthropic/claude-opus-5', { cacheControl: false }, false],
  [undefined, 'any', { cacheControl: true }, true],
])('on %s, %s with %j gets marks: %s', async (preset, model, options, expected) => {
  const body = await sent(preset, model, { tools: [marked(tool('Read'))] }, options);
  expect('cache_control' in body.tools[0]).toBe(expected);
});

test.each([
  [{ num_cached_tokens: 70 }, [30, 70, 0]],
  [{ prompt_tokens_details: { cached_tokens: 70, cache_creation_input_tokens: 20 } }, [10, 70, 20]],
])('the cache figures %j are read', async (figures, expected) => {
  const { relay } = await host();
  const last = { usage: { prompt_tokens: 100, completion_tokens: 1, ...figures } };
  const { usage } = await relay([chunk({ content: 'Hi' }, 'stop'), last, '[DONE]']);
  expect([usage.input_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens]).toEqual(
    expected,
  );
});

test.each([
  ['groq', { reasoning: 'Plan.' }],
  ['cerebras', { reasoning: 'Plan.' }],
  ['xai', { reasoning_content: 'Plan.' }],
  ['mistral', { content: [{ type: 'thinking', thinking: [text('Plan.')], signature: 'signed' }] }],
])('%s gets its reasoning back', async (preset, delta) => {
  const { relay, send } = await host(preset, 'any');
  const [thought] = (await relay(stream(delta, { content: 'Hi' }))).content;
  const { body } = await send({
    messages: [user(text('Go')), assistant(thought, use('a')), user(result('a'))],
  });
  expect(body.messages[1]).toMatchObject(delta);
});

test.each([
  ['groq', 'any', [true, false]],
  ['deepseek', 'deepseek-v4-pro', [false, false]],
  ['openrouter', 'any', [true, true]],
])('the Models API says whether %s %s reads images and PDFs', async (preset, model, expected) => {
  const { url } = await host(preset, model);
  const { capabilities } = await (await fetch(`${url}/v1/models/test`)).json();
  expect([capabilities.image_input.supported, capabilities.pdf_input.supported]).toEqual(expected);
});

test.each([
  ['openrouter', false],
  ['vllm', true],
])("on %s, a model's own pdf: %s comes before the preset's", async (preset, pdf) => {
  const body = await sent(preset, 'any', { messages: [user(PDF)] }, { models: { any: { pdf } } });
  expect(JSON.stringify(body).includes('file_data')).toBe(pdf);
});

const CLOSED = {
  type: 'object',
  properties: { a: { type: 'string' } },
  required: ['a'],
  additionalProperties: false,
};
const formatOf = (schema) => ({ output_config: { format: { type: 'json_schema', schema } } });
const ANY_TOOL = { tools: [tool('Read')], tool_choice: { type: 'any' } };
test.each([
  [{ preset: 'moonshot' }, formatOf(CLOSED), 200],
  [{ preset: 'moonshot' }, formatOf({ ...CLOSED, required: [] }), 502],
  [{ preset: 'deepseek' }, formatOf(CLOSED), 502],
  [{ preset: 'deepseek' }, ANY_TOOL, 200],
  [{ preset: 'deepseek', body: { tool_choice: 'auto' } }, ANY_TOOL, 502],
  [{}, ANY_TOOL, 502],
])('only what the host was told to enforce goes unchecked (%#)', async (options, fields, status) => {
  const { post } = await setUp(
    options,
    {},
    { script: () => ({ text: 'Prose.' }), strict: false, use: [guarantees()] },
  );
  expect((await post(ask(fields))).status).toBe(status);
});

test('a Groq model with no structured output gets the schema in its prompt, and is checked', async () => {
  const error = 'This model does not support response format `json_schema`.';
  const script = ({ body }) => (body.response_format ? { status: 400, error } : { text: answers.shift() });
  const answers = ['Prose.', '{"a":"x"}'];
  const { post } = await setUp({ preset: 'groq' }, {}, { script, use: [guarantees()] });
  expect((await post(ask(formatOf(CLOSED)))).json.content).toMatchObject([text('{"a":"x"}')]);
});
