import { describe, expect, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { ask, quiet, recorder, serve } from '../../tests/kit.ts';
import { aiSdk } from './index.ts';
import { answered, assistant, fakeModel, finish, image, start, text, tools, user } from './test-kit.ts';

const says = (delta, id = 't') => ({ type: 'text-delta', id, delta });
const linked = (url) => ({ type: 'image', source: { type: 'url', url } });

async function callFor(fields, settings, model = fakeModel()) {
  const client = await start(model, settings);
  await client.post(ask(fields));
  return { ...model.calls[0], log: client.log };
}

describe('what it takes', () => {
  test('anything but a model of a known specification is refused at once', () => {
    expect(() => aiSdk('google/gemini-2.5-pro')).toThrow('expected an AI SDK language model');
    expect(() => aiSdk(fakeModel([], { specificationVersion: 'v2' }))).toThrow('specification v2');
    expect(() => aiSdk(fakeModel(), { apiKey: 'k' })).toThrow('aiSdk: apiKey: unknown key');
    expect(() => aiSdk(fakeModel(), { providerOptions: { seed: 1 } })).toThrow(
      'under the name of a provider',
    );
  });

  test('a function gets the upstream id, and what it returns is checked', async () => {
    const { post } = await start((id) => fakeModel([], { specificationVersion: id }), {
      route: { upstreamModel: 'v9' },
    });
    const { status, headers, json } = await post(ask());
    expect([status, headers.get('x-should-retry')]).toEqual([500, 'false']);
    expect(json.error.message).toContain('specification v9');
  });

  test('a v3 model gets files in its own form, and no effort', async () => {
    const model = fakeModel([finish()], { specificationVersion: 'v3', supportedUrls: { '*': [/^https:/] } });
    const messages = [user([image, linked('https://example.com/a.gif')])];
    const call = await callFor({ messages, output_config: { effort: 'low' } }, {}, model);
    expect(call.prompt[0].content.map(({ data }) => String(data))).toEqual([
      'UE5H',
      'https://example.com/a.gif',
    ]);
    expect(call.reasoning).toBeUndefined();
    expect(call.log.debug).toHaveBeenCalledWith(expect.stringContaining('effort was dropped'));
  });
});

describe('the call', () => {
  test.each([
    [{ tools, tool_choice: { type: 'any' } }, { type: 'required' }],
    [{ tools, tool_choice: { type: 'none' } }, { type: 'none' }],
    [{ tools }, undefined],
    [{ tools: [], tool_choice: { type: 'any' } }, undefined],
  ])('tool choice: %j', async (fields, expected) => {
    expect((await callFor(fields)).toolChoice).toEqual(expected);
  });

  test.each([
    [{ output_config: { effort: 'max' } }, {}, 'max'],
    [{}, { options: { effort: 'high' } }, 'high'],
    [{ output_config: { effort: 'low' } }, { route: { efforts: [] } }, undefined],
    [{ thinking: { type: 'disabled' } }, {}, 'none'],
    [{ thinking: { type: 'disabled' } }, { route: { efforts: ['low'] } }, 'low'],
    [{ thinking: { type: 'disabled' }, output_config: { effort: 'high' } }, {}, 'none'],
    [{ thinking: { type: 'disabled' } }, { options: { effort: 'high' } }, 'high'],
    [{ thinking: { type: 'adaptive' } }, {}, 'medium'],
    [{}, {}, undefined],
  ])('effort: %j %j', async (fields, settings, expected) => {
    expect((await callFor(fields, settings)).reasoning).toBe(expected);
  });

  const BUDGET = { type: 'enabled', budget_tokens: 2000 };
  test.each([
    [
      'anthropic.messages',
      BUDGET,
      6000,
      { anthropic: { thinking: { type: 'enabled', budgetTokens: 2000 } } },
    ],
    ['anthropic.messages', { type: 'disabled' }, 8000, { anthropic: { thinking: { type: 'disabled' } } }],
    [
      'vertex.anthropic.messages',
      { type: 'adaptive' },
      8000,
      { anthropic: { thinking: { type: 'adaptive' }, effort: 'high' } },
    ],
    [
      'amazon-bedrock',
      BUDGET,
      6000,
      { bedrock: { reasoningConfig: { type: 'enabled', budgetTokens: 2000 } } },
    ],
  ])('Claude on %s keeps the thinking %j, within the same cap', async (provider, thinking, cap, expected) => {
    const model = fakeModel([finish()], { provider, modelId: 'claude-opus-5' });
    const call = await callFor({ thinking, max_tokens: 8000, output_config: { effort: 'high' } }, {}, model);
    expect([call.providerOptions, call.maxOutputTokens, call.reasoning]).toEqual([
      expected,
      cap,
      thinking.type === 'disabled' ? 'none' : undefined,
    ]);
  });

  test("the operator's own thinking options win", async () => {
    const providerOptions = { anthropic: { thinking: { type: 'adaptive' } } };
    const model = fakeModel([finish()], { provider: 'anthropic.messages' });
    const call = await callFor(
      { thinking: BUDGET, max_tokens: 8000 },
      { options: { providerOptions } },
      model,
    );
    expect([call.providerOptions, call.maxOutputTokens]).toEqual([providerOptions, 8000]);
  });

  test('only system messages at the start join the system text', async () => {
    const system = (content) => ({ role: 'system', content });
    const { prompt } = await callFor({
      system: 'A',
      messages: [system('B'), user('Hi'), system('C'), { role: 'system' }],
    });
    expect(prompt).toEqual([
      system('A\n\nB'),
      user([text('Hi')]),
      user([text('<system-reminder>\nC\n</system-reminder>')]),
    ]);
  });

  test('a URL goes only to a model that fetches it by itself', async () => {
    const model = fakeModel([finish()], {
      supportedUrls: Promise.resolve({ 'image/*': [/^https:\/\/example\.com\//] }),
    });
    const content = [
      linked('https://example.com/a.PNG'),
      linked('https://example.org/a.png'),
      linked('no URL'),
      { ...linked('https://example.com/a.pdf'), type: 'document' },
    ];
    const omitted = text(expect.stringContaining('omitted'));
    const { prompt } = await callFor({ messages: [user(content)] }, {}, model);
    expect(prompt[0].content).toMatchObject([
      { mediaType: 'image/png', data: { type: 'url' } },
      omitted,
      omitted,
      omitted,
    ]);
  });

  test('what is dropped is logged', async () => {
    const warnings = [
      { type: 'unsupported', feature: 'topK' },
      { type: 'other', message: 'Old model.' },
    ];
    const model = fakeModel([{ type: 'stream-start', warnings }, finish()]);
    const { log } = await callFor(
      { tools, tool_choice: { type: 'auto', disable_parallel_tool_use: true } },
      {},
      model,
    );
    expect(log.debug.mock.calls.join()).toMatch(/topK.*Old model/);
  });

  test('a damaged signature is left out, and keepsThinking knows whose a block is', async () => {
    const model = fakeModel([{ type: 'reasoning-delta', id: 'r', delta: 'Hm' }, says('So'), finish()]);
    const { post, provider } = await start(model);
    const [thought, said] = (await post(ask())).json.content;
    const damaged = [
      thought.signature.slice(0, -1),
      thought.signature.replace('"part"', '"metadata":3,"part"'),
    ];
    await post(
      ask({ messages: answered([], [...damaged.map((signature) => ({ ...thought, signature })), said]) }),
    );
    expect(model.calls[1].prompt[0]).toEqual(assistant([text('So')]));

    const other = aiSdk(fakeModel([], { modelId: 'fake-2' }));
    expect([provider, other].map(({ defaults }) => defaults.keepsThinking(thought))).toEqual([true, false]);
    expect(aiSdk(() => model).defaults.keepsThinking({ ...thought, signature: 'Claude' })).toBe(false);
  });
});

describe('the answer', () => {
  const replyTo = async (events, fields) => (await (await start(fakeModel(events))).post(ask(fields))).json;

  test('cached tokens are counted once', async () => {
    const inputTokens = { total: 100, cacheRead: 70, cacheWrite: 5 };
    const { usage } = await replyTo([
      finish('stop', 'stop', { inputTokens, outputTokens: { total: 9, reasoning: 4 } }),
    ]);
    expect(usage).toMatchObject({
      input_tokens: 25,
      cache_read_input_tokens: 70,
      cache_creation_input_tokens: 5,
      output_tokens: 9,
      output_tokens_details: { thinking_tokens: 4 },
    });
  });

  test.each([
    [[finish('tool-calls')], { stop_reason: 'end_turn' }],
    [[finish('other', 'eos')], { stop_reason: 'end_turn' }],
    [[finish('length', 'model_context_window_exceeded')], { stop_reason: 'model_context_window_exceeded' }],
    [[finish('other')], { error: { type: 'api_error' } }],
    [[], { error: { type: 'api_error' } }],
    [[{ type: 'error', error: 'Oops' }, finish()], { error: { message: 'Oops' } }],
    [
      [{ type: 'error', error: { type: 'overloaded_error', message: 'Busy' } }],
      { error: { type: 'overloaded_error' } },
    ],
  ])('it ends as the model did: %j', async (events, expected) => {
    expect(await replyTo([says('So'), ...events])).toMatchObject(expected);
  });

  test('calls with one id stay apart, and those that the upstream ran are not for the client', async () => {
    const call = (input, fields) => ({
      type: 'tool-call',
      toolCallId: 'c',
      toolName: 'read',
      input,
      ...fields,
    });
    const theirs = { providerExecuted: true };
    const { content } = await replyTo([
      { type: 'tool-input-start', id: 'c', toolName: 'search', ...theirs },
      { type: 'tool-input-delta', id: 'c', delta: '{}' },
      call('{}', theirs),
      call('{"n":1}'),
      call(''),
      finish('tool-calls'),
    ]);
    expect(content).toMatchObject([
      { name: 'read', input: { n: 1 } },
      { name: 'read', input: {} },
    ]);
  });

  test('files and sources leave a trace, but sources never break JSON', async () => {
    const source = {
      type: 'source',
      sourceType: 'url',
      id: 's',
      url: 'https://example.com',
      title: 'Example',
    };
    const { content } = await replyTo([{ type: 'file', mediaType: 'image/png' }, source, source, finish()]);
    expect(content).toMatchObject([
      text(expect.stringContaining('image/png')),
      text('\n\nSources:\n- Example: https://example.com'),
    ]);
    const output_config = { format: { type: 'json_schema', schema: {} } };
    expect((await replyTo([says('{}'), source, finish()], { output_config })).content).toMatchObject([
      text('{}'),
    ]);
  });
});

test.each([[[]], [[{ type: 'error', error: 'Oops' }]]])(
  'an answer that fails after %j is billed as reported',
  async (before) => {
    const failed = finish('error', 'boom', { inputTokens: { total: 900 }, outputTokens: { total: 50 } });
    const provider = aiSdk(
      fakeModel([...before, { ...failed, providerMetadata: { openai: { serviceTier: 'flex' } } }]),
    );
    const turns = recorder();
    const { post } = await serve(turns, gateway({ routes: [{ model: '*', provider }], log: quiet }));
    expect((await post(ask())).status).toBe(502);
    expect(await turns.of('usage')).toMatchObject([
      { usage: { input_tokens: 900, output_tokens: 50, service_tier: 'flex' } },
    ]);
  },
);

test('an error is not held up by a stream that stays open', async () => {
  const stream = new ReadableStream({
    start: (controller) => controller.enqueue({ type: 'error', error: 'Oops' }),
  });
  const { post } = await start(fakeModel([], { doStream: async () => ({ stream }) }));
  expect((await post(ask())).json.error.message).toContain('Oops');
});
