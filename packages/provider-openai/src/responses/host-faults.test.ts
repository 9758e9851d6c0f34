import { describe, expect, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { ask, quiet, recorder, serve } from '../../../tests/kit.ts';
import {
  added,
  completed,
  done,
  event,
  functionCall,
  kinds,
  MODEL,
  message,
  reasoning,
  setUp,
  streamed,
  THINKING,
  text,
  tool,
  user,
} from './test-kit.ts';

const replyTo = async (events, fields = {}) => (await setUp({ script: [{ events }] })).post(fields);
const spending = (output_tokens, fields) =>
  completed([], { usage: { input_tokens: 50, output_tokens }, ...fields });
const argued = (...fragments) => [
  added(0, functionCall('a', '')),
  ...fragments.map((delta) => event('function_call_arguments.delta', 0, { delta })),
];

describe('arguments', () => {
  test.each([
    ['restated at the end', ['{"path":', '"a"}', '{"path":"a"}'], { path: 'a' }],
    ['restated in each fragment', ['{"pa', '{"path":', '{"path":"a"}'], { path: 'a' }],
    ['restated, and then continued', ['{"path"', '{"path":"a', 'b"}'], { path: 'ab' }],
    ['nested under the same key', ['{"a":', '{"a":', '1}}'], { a: { a: 1 } }],
    ['with equal fragments in a string', ['{"a":"', 'ha', 'ha', '"}'], { a: 'haha' }],
  ])('%s are read once, whatever the finished item says', async (_, fragments, input) => {
    const endings = [JSON.stringify(input), fragments.join('')].map((whole) => [
      done(0, functionCall('a', whole)),
    ]);
    for (const ending of [...endings, []]) {
      const { json } = await replyTo([...argued(...fragments), ...ending, completed()]);
      expect(json.content).toMatchObject([{ input }]);
    }
  });

  test('with a slip of syntax reach the client as written', async () => {
    const written = '{"path":"src\\main.c"}';
    const { events } = await replyTo([...streamed(functionCall('a', written), 0), completed()], {
      stream: true,
    });
    expect(events.map(({ delta }) => delta?.partial_json ?? '').join('')).toBe(written);
    expect(events.at(-2).delta.stop_reason).toBe('tool_use');
  });

  test.each([
    ['{"path":"lo', 100, 'max_tokens'],
    ['{"path":"long"}', 100, 'tool_use'],
    ['{"path":"lo', 99, undefined],
  ])('%s, called complete after %d of 100 tokens, end with %s', async (json, spent, reason) => {
    const reply = await replyTo([...streamed(functionCall('a', json), 0), spending(spent)]);
    expect([reply.status, reply.json.stop_reason]).toEqual([reason ? 200 : 502, reason]);
  });
});

describe('a 200', () => {
  const failure = { base_resp: { status_code: 1008, status_msg: 'insufficient balance' } };

  test.each([
    { status: 200, body: { output: null, ...failure } },
    { events: [...streamed(message('Hello'), 0), failure, completed()] },
  ])("that holds a failure in the host's own envelope is that failure (%#)", async (reply) => {
    const { json } = await (await setUp({ script: [reply] })).post();
    expect(json.error.message).toBe('insufficient balance');
  });

  test.each(['failed_to_download_image', 'image_file_not_found', 'data_residency_mismatch'])(
    'that fails with %s is a bad request',
    async (code) => {
      const failed = { type: 'response.failed', response: { error: { code, message: 'It failed.' } } };
      const { post } = await setUp({ script: () => ({ events: [failed] }) });
      expect((await post()).status).toBe(400);
    },
  );

  test.each([
    ['nothing generated', completed(), {}, 502],
    ['zero tokens', spending(0), {}, 502],
    [
      'silence in place of a forced tool',
      spending(1),
      { tools: [tool('Read')], tool_choice: { type: 'any' } },
      502,
    ],
    ['chosen silence', spending(1), {}, 200],
    ['a probe that ends at its cap', { type: 'response.incomplete', response: {} }, { max_tokens: 1 }, 200],
  ])('with %s', async (_, last, fields, status) => {
    expect((await replyTo([last], fields)).status).toBe(status);
  });
});

describe('a response that does not end the turn', () => {
  const aside = [reasoning('rs_1', 'blob'), message('I will look.', { phase: 'commentary' })];
  const paused = { events: [...aside.flatMap(streamed), spending(7, { end_turn: false })] };

  test('is followed by a call that goes on from it, and both are billed', async () => {
    const second = { text: 'Found.', usage: { input_tokens: 60, output_tokens: 3 } };
    const { mock, provider } = await setUp({ script: [paused, second] });
    const events = recorder();
    const client = await serve(events, gateway({ routes: [{ model: MODEL, provider }], log: quiet }));
    const { json } = await client.post(ask({ model: MODEL, thinking: THINKING }));
    expect(json).toMatchObject({
      content: [{ type: 'thinking' }, text('I will look.'), text('Found.')],
      stop_reason: 'end_turn',
      usage: { input_tokens: 60 },
    });
    const { input } = mock.requests[1].body;
    expect([kinds(input), input[2].phase]).toEqual([['user', 'reasoning', 'assistant'], 'commentary']);
    expect((await events.of('usage')).map(({ usage }) => usage.output_tokens)).toEqual([7, 3]);
  });

  test('waits for the client when it has a call', async () => {
    const events = [...streamed(functionCall('a'), 0), spending(7, { end_turn: false })];
    const { post, mock } = await setUp({ script: [{ events }] });
    expect([(await post()).json.stop_reason, mock.requests.length]).toEqual(['tool_use', 1]);
  });

  test('is asked to go on only so often', async () => {
    const events = [...streamed(message('Still looking.'), 0), spending(7, { end_turn: false })];
    const { post, mock } = await setUp({ script: () => ({ events }) });
    expect([(await post()).json.stop_reason, mock.requests.length]).toEqual(['pause_turn', 5]);
  });
});

describe('remedies', () => {
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };

  test.each([
    [
      'vision: false',
      { messages: [user(text('Look'), image)] },
      /input_image/,
      'This model does not support image inputs.',
    ],
    [
      'maxOutputTokens: 8192',
      { max_tokens: 32_000 },
      /32000/,
      'max_output_tokens must be at most 8192, got 32000',
    ],
    [
      'omit: [temperature]',
      { temperature: 0.5 },
      /temperature/,
      "Unsupported parameter: 'temperature' is not supported with this model.",
    ],
    [
      'efforts: []',
      { output_config: { effort: 'low' } },
      /"effort"/,
      "Unsupported parameter: 'reasoning.effort' is not supported with this model.",
    ],
    ['efforts: []', {}, /encrypted_content/, 'Encrypted content is not supported with this model.'],
    [
      'reasoningSummary: false',
      { thinking: THINKING },
      /"summary"/,
      'Your organization must be verified to generate reasoning summaries.',
    ],
  ])('learn %s, and later turns cost one call (%#)', async (setting, fields, refused, error) => {
    const script = ({ text }) => (refused.test(text) ? { status: 400, error } : { text: 'OK' });
    const { sent, mock, provider } = await setUp({ script });
    for (let turn = 0; turn < 2; turn++) await sent({ model: 'unknown', ...fields });
    expect([mock.requests.length, provider.describe().learnt]).toMatchObject([3, [{ setting }]]);
  });

  test.each([
    [{ reasoningSummary: 'detailed' }, 'Your organization must be verified to generate reasoning summaries.'],
    [{}, 'The prompt violates our usage policy.'],
  ])('with %j, "%s" goes to the client', async (options, error) => {
    const { post, mock } = await setUp({ options, script: () => ({ status: 400, error }) });
    expect([(await post({ thinking: THINKING })).status, mock.requests.length]).toEqual([400, 1]);
  });
});

test.each([
  ['unknown', 'default', undefined],
  ['unknown', 'client', 'medium'],
  [MODEL, 'default', 'medium'],
])('%s, with an effort chosen by %s, gets %s', async (model, effortBy, expected) => {
  const { mock, provider } = await setUp();
  const context = {
    model,
    effortBy,
    facts: provider.model(model) ?? {},
    log: quiet,
    conversationId: 'c',
    attempt: {},
    willSend() {},
  };
  await Array.fromAsync(provider.stream(ask({ output_config: { effort: 'medium' } }), context));
  expect(mock.requests[0].body.reasoning?.effort).toBe(expected);
});

test.each([
  ['an unknown model', {}, 200, [undefined, 'none']],
  ['a model that cannot stop', { efforts: ['low', 'high'] }, 400, [undefined]],
])('a forced tool that is refused for the thinking of %s', async (_, route, status, efforts) => {
  const script = ({ body }) =>
    body.reasoning?.effort === 'none'
      ? { events: [completed([functionCall('a')])] }
      : { status: 400, error: 'Thinking mode does not support this tool_choice' };
  const { post, mock } = await setUp({ script, route });
  const reply = await post({ model: 'unknown', tools: [tool('Read')], tool_choice: { type: 'any' } });
  expect([reply.status, mock.requests.map(({ body }) => body.reasoning?.effort)]).toEqual([status, efforts]);
});
