import { describe, expect, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { anthropic } from '@turnout/provider-anthropic';
import { openaiChat, openaiResponses } from '@turnout/provider-openai';
import { scripted } from '../../tests/kit.ts';
import { mounted, onClaude, servedBy, unmarked, upstream, user, WEATHER } from './test-kit.ts';

const LOOP = [
  {
    thinking: 'Ask twice.',
    toolCalls: ['Oslo', 'Rome'].map((city) => ({ name: 'weather', input: { city } })),
  },
  { thinking: '', text: 'Once more.', toolCalls: [{ name: 'weather', input: { city: 'Bern' } }] },
  { text: 'It is mild.', usage: { input_tokens: 5, cache_read_input_tokens: 90, output_tokens: 7 } },
];

const mapped = (model, plugin, options?) => async (script) => {
  const mock = await upstream(script);
  return { ...(await servedBy(plugin({ baseUrl: mock.url, apiKey: 'sk-host', ...options }))), mock, model };
};
const HOSTS = {
  'a Chat host': mapped('deepseek-v4', openaiChat),
  'a Responses host': mapped('gpt-5.6-sol', openaiResponses),
  'a Messages host': mapped('claude-haiku-4-5', anthropic, { preset: 'anthropic' }),
  'Claude on passthrough': async (script) => ({ ...(await onClaude(script)), model: 'claude-opus-4-7' }),
};

function expectSoundLoop({ requests }, { keepsReasoning = true } = {}) {
  expect(requests.map(({ refused }) => refused)).toEqual([undefined, undefined, undefined]);
  const prompts = requests.map(({ body }) => unmarked(body.messages ?? body.input));
  for (const at of [1, 2]) {
    expect(prompts[at].slice(0, prompts[at - 1].length)).toEqual(prompts[at - 1]);
    expect(requests[at].body.tools).toEqual(requests[0].body.tools);
    const { protocol, signature } = requests[at - 1];
    if (keepsReasoning && protocol !== 'chat') expect(requests[2].text).toContain(signature);
  }
  for (const city of ['Oslo', 'Rome', 'Bern']) expect(requests[2].text).toContain(`Mild in ${city}`);
}

describe.each(Object.entries(HOSTS))('on %s', (_name, start) => {
  test.each([true, false])(
    'a Responses tool loop keeps its reasoning and its prefix (stream: %s)',
    async (streams) => {
      const { openai, mock, model } = await start([...LOOP]);
      const input = [user('How is the weather?')];
      const body = {
        model,
        input,
        tools: [{ type: 'function', ...WEATHER }],
        reasoning: { summary: 'auto' },
      };
      const responses = [];
      for (const _step of LOOP) {
        const response = await (streams
          ? openai.responses.stream(body).finalResponse()
          : openai.responses.create(body));
        responses.push(response);
        input.push(...response.output);
        for (const { call_id, arguments: json } of response.output.filter(
          ({ type }) => type === 'function_call',
        )) {
          input.push({ type: 'function_call_output', call_id, output: `Mild in ${JSON.parse(json).city}` });
        }
      }
      expect(responses[0].output[0].summary).toEqual([{ type: 'summary_text', text: 'Ask twice.' }]);
      expect(responses[2]).toMatchObject({
        model,
        status: 'completed',
        store: false,
        output: [{ type: 'message', content: [{ text: 'It is mild.' }] }],
        usage: {
          input_tokens: 95,
          input_tokens_details: { cached_tokens: 90 },
          output_tokens: 7,
          total_tokens: 102,
        },
      });
      expectSoundLoop(mock);
    },
  );

  test.each([true, false])(
    'a Chat tool loop keeps its reasoning and its prefix (stream: %s)',
    async (streams) => {
      const { openai, mock, model } = await start([...LOOP]);
      const { completions } = openai.chat;
      const messages = [user('How is the weather?')];
      const body = {
        model,
        messages,
        tools: [{ type: 'function', function: WEATHER }],
        reasoning_effort: 'low',
      };
      let completion;
      for (const _step of LOOP) {
        completion = await (streams
          ? completions.stream({ ...body, stream_options: { include_usage: true } }).finalChatCompletion()
          : completions.create(body));
        const { message } = completion.choices[0];
        messages.push(message);
        for (const { id, function: call } of message.tool_calls ?? []) {
          messages.push({
            role: 'tool',
            tool_call_id: id,
            content: `Mild in ${JSON.parse(call.arguments).city}`,
          });
        }
      }
      expect(completion).toMatchObject({
        model,
        choices: [{ finish_reason: 'stop', message: { content: 'It is mild.' } }],
        usage: { prompt_tokens: 95, prompt_tokens_details: { cached_tokens: 90 }, total_tokens: 102 },
      });
      expectSoundLoop(mock);
    },
  );

  test('runTools finishes its loop, although it sends no reasoning back', async () => {
    const { openai, mock, model } = await start([...LOOP]);
    const weather = { ...WEATHER, parse: JSON.parse, function: ({ city }) => `Mild in ${city}` };
    const runner = openai.chat.completions.runTools({
      model,
      stream: true,
      reasoning_effort: 'low',
      messages: [user('How is the weather?')],
      tools: [{ type: 'function', function: weather }],
    });
    expect(await runner.finalContent()).toBe('It is mild.');
    expectSoundLoop(mock, { keepsReasoning: false });
  });

  test('a stream that breaks makes both helpers throw', async () => {
    const { openai, model } = await start(() => ({ text: 'Half of an answer', cut: true }));
    const failed = { error: { type: 'server_error' } };
    await expect(openai.responses.stream({ model, input: 'Hi' }).finalResponse()).rejects.toMatchObject(
      failed,
    );
    const chat = openai.chat.completions.stream({ model, messages: [user('Hi')] });
    await expect(chat.finalChatCompletion()).rejects.toMatchObject(failed);
  });
});

test("a tool loop keeps a Responses host's reasoning, also when the client asks for none", async () => {
  const { openai, mock, model } = await HOSTS['a Responses host']([...LOOP]);
  const body = { model, input: [user('Hi')], tools: [{ type: 'function', ...WEATHER }] };
  const { output } = await openai.responses.create(body);
  await openai.responses.create({ ...body, input: [...body.input, ...output] });
  expect(mock.requests[0].body.reasoning).toBeUndefined();
  expect(mock.requests[1].text).toContain(mock.requests[0].signature);
});

test('the SDK knows the id of a request, and of one that failed', async () => {
  const { openai } = await servedBy(scripted());
  const { request_id, response } = await openai.responses.create({ model: 'a', input: 'Hi' }).withResponse();
  expect(request_id).toBe(response.headers.get('request-id'));
  await expect(openai.responses.create({ model: 'a' })).rejects.toMatchObject({
    requestID: expect.stringMatching(/^req_/),
  });
});

test('both SDKs list every model, each in its own way', async () => {
  const routes = Array.from({ length: 25 }, (_, index) => ({
    model: `model-${index}`,
    provider: scripted(),
  }));
  const { openai, sdk } = await mounted(gateway({ routes }));
  const entry = { id: 'model-3', object: 'model', created: 0, owned_by: 'turnout', type: 'model' };
  const { data, object } = await openai.models.list();
  expect([object, data.length]).toEqual(['list', 25]);
  expect(data[3]).toMatchObject(entry);
  expect(await openai.models.retrieve('model-3')).toMatchObject(entry);
  expect((await sdk.models.list()).data).toHaveLength(20);
});
