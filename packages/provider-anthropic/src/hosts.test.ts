import { describe, expect, test } from '@jest/globals';
import { ask } from '../../tests/kit.ts';
import { assistant, block, message, result, setUp, text, use, user } from './test-kit.ts';

const words = (value) => ({ type: 'text_delta', text: value });
const thought = (value) => ({ type: 'thinking_delta', thinking: value });
const THINKING = { type: 'thinking', thinking: '' };
const unstopped = (...args) => block(...args).slice(0, -1);

async function relay(events, fields, options) {
  const { post, mock } = await setUp(options);
  mock.reply({ events });
  return post(ask(fields));
}

describe('untidy blocks', () => {
  test.each([
    [
      'a second start at one index',
      [unstopped(0, text(''), words('a')), block(0, THINKING, thought('t')), block(1, text(''), words('b'))],
      'a,(t),b',
    ],
    ['a missing stop', [unstopped(0, THINKING, thought('t')), block(1, text(''), words('a'))], '(t),a'],
    [
      'a late stop',
      [unstopped(0, THINKING, thought('t')), block(1, text('a')), block(0, THINKING).slice(1)],
      '(t),a',
    ],
    [
      'a repeated start and stop',
      [unstopped(0, text(''), words('a')), block(0, text(''), words('b')), block(0, text('')).slice(1)],
      'ab',
    ],
    [
      'thinking in a text block',
      [block(0, text(''), thought('t'), words('a'), thought(''), words('b'))],
      '(t),ab',
    ],
    ['text after its stop', [block(0, text('a')), block(0, text(''), words('b')).slice(1)], 'a,b'],
    [
      'a signature after the text of its block',
      [block(0, THINKING, thought('t'), words('a'), { type: 'signature_delta', signature: 's' })],
      '(t),a',
    ],
    ['a call at the index of open text', [unstopped(0, text('a')), block(0, use('c'))], 'a,Read'],
  ])('%s loses nothing', async (_name, blocks, expected) => {
    const { json } = await relay(message(blocks));
    expect(json.content.map((item) => item.text ?? item.name ?? `(${item.thinking})`).join()).toBe(expected);
  });

  test.each([
    ['a start in an open call', [unstopped(0, use('c')), block(0, text('a'))]],
    ['text in a call', [block(0, use('c'), words('a'))]],
    ['a call with no stop', [unstopped(0, use('c')), block(1, text('a'))]],
  ])('%s is an error', async (_name, blocks) => {
    expect((await relay(message(blocks))).status).toBe(502);
  });
});

const wrote = (output_tokens, stop_reason = 'end_turn') => ({
  delta: { stop_reason },
  end: { usage: { output_tokens } },
});
const READ = { name: 'Read', input_schema: { type: 'object' } };

test.each([
  ['nothing generated', wrote(0), {}, 502],
  ['silence that the model chose', wrote(2), {}, 200],
  ['silence in place of a forced call', wrote(2), { tools: [READ], tool_choice: { type: 'any' } }, 502],
  ['a probe that ends at its cap', wrote(0, 'max_tokens'), {}, 200],
])('an empty reply with %s', async (_name, ending, fields, status) => {
  expect((await relay(message([block(0, text(''))], ending), fields)).status).toBe(status);
});

test.each([
  ['{"path":"lo', 100, 'max_tokens'],
  ['{"path":"a"}', 100, 'tool_use'],
  ['{"path":"lo', 99, undefined],
])('the arguments %s after %i of 100 tokens end with %s', async (partial_json, tokens, reason) => {
  const call = block(0, use('c'), { type: 'input_json_delta', partial_json });
  expect((await relay(message([call], wrote(tokens, 'tool_use')))).json.stop_reason).toBe(reason);
});

describe('arguments that are sent again', () => {
  const calling = (fragments) =>
    block(0, use('c'), ...fragments.map((partial_json) => ({ type: 'input_json_delta', partial_json })));

  test.each([
    ['the whole at the end', ['{"n":', '1}', '{"n":1}'], { n: 1 }],
    ['all so far, every time', ['', '{"n"', '{"n":1', '{"n":12}'], { n: 12 }],
    ['a nested object that begins alike', ['{"n":', '{"n":1}', '}'], { n: { n: 1 } }],
    ['equal pieces of a string', ['{"n":"', 'ha', 'ha', '"}'], { n: 'haha' }],
  ])('are read once: %s', async (_name, fragments, input) => {
    const { sdk, mock } = await setUp();
    mock.reply({ events: message([calling(fragments), block(1, use('d'))], wrote(100, 'tool_use')) });
    const { content } = await sdk.messages.stream(ask()).finalMessage();
    expect(content.map((item) => item.input)).toEqual([input, {}]);
  });

  test.each([
    ['{"n":12}', 'tool_use'],
    ['{"n":12', 'max_tokens'],
  ])('as %s at the cap end with %s', async (last, reason) => {
    const { json } = await relay(message([calling(['{"n"', last])], wrote(100, 'tool_use')));
    expect(json.stop_reason).toBe(reason);
  });

  test("are not looked for in Anthropic's fragments", async () => {
    const call = calling(['{"n":', '{"n":1}', '}']);
    const { events } = await relay(message([call]), { stream: true }, { preset: 'anthropic' });
    expect(events.slice(1, -2)).toMatchObject(call);
  });
});

test("Anthropic's ids and rate limits reach the client, and another host's do not", async () => {
  const headers = {
    'request-id': 'req_1',
    'anthropic-ratelimit-tokens-remaining': '7',
    'anthropic-organization-id': 'o',
  };
  async function seen(preset, reply) {
    const { post, mock } = await setUp({ preset });
    mock.reply({ ...reply, headers });
    const got = await post(ask({ stream: true }));
    return [got.events?.[0].message.id, ...Object.keys(headers).map((name) => got.headers.get(name))];
  }
  const events = message([block(0, text('Hi'))]);
  expect(await seen('anthropic', { events })).toEqual(['msg_1', 'req_1', '7', null]);
  expect(await seen('zai', { events })).toEqual([
    expect.not.stringMatching(/^msg_1$/),
    expect.not.stringMatching(/^req_1$/),
    null,
    null,
  ]);
  const body = {
    type: 'error',
    error: { type: 'invalid_request_error', message: 'No.' },
    request_id: 'req_1',
  };
  expect(await seen('anthropic', { status: 400, body })).toEqual([undefined, 'req_1', '7', null]);
});

test("tool search and the user's id are Anthropic's alone", async () => {
  const found = { ...READ, name: 'Found' };
  const fields = {
    metadata: { user_id: '{"device_id":"d"}' },
    tools: [{ ...found, defer_loading: true }, READ],
    messages: [
      user(text('Go')),
      assistant(use('a')),
      user(result('a', [{ type: 'tool_reference', tool_name: 'Found' }])),
    ],
  };
  const sent = async (options) => (await (await setUp(options)).send(fields)).body;
  expect(await sent({ preset: 'anthropic' })).toMatchObject(fields);
  expect(await sent({ toolSearch: true })).toMatchObject({ tools: fields.tools, messages: fields.messages });
  const { tools, messages, metadata } = await sent({ preset: 'qwen' });
  expect([tools, messages[2], metadata.user_id]).toEqual([
    [READ, found],
    user(result('a', [text('The tool Found is now available.')])),
    expect.stringMatching(/^[\da-f]{32}$/),
  ]);
});

test.each([
  ['anthropic', 0],
  ['zai', 1],
])('max_tokens 0 reaches %s as %i', async (preset, cap) => {
  const { send } = await setUp({ preset }, {}, { strict: false });
  expect((await send({ max_tokens: 0 })).body.max_tokens).toBe(cap);
});

const IMAGE = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
const ADAPTIVE = { max_tokens: 4000, thinking: { type: 'adaptive' } };

test.each([
  [
    'this model does not support image input',
    { messages: [user(IMAGE)] },
    (body) => body.messages[0].content[0].type,
    'text',
  ],
  ['Range of max_tokens should be [1, 2048]', ADAPTIVE, (body) => body.max_tokens, 2048],
  [
    'output_config: Extra inputs are not permitted',
    { output_config: { effort: 'low' } },
    (body) => body.output_config,
    undefined,
  ],
  ['"tiny" does not support thinking', ADAPTIVE, (body) => body.thinking, undefined],
  [
    "thinking.type: expected 'enabled' or 'disabled'",
    ADAPTIVE,
    (body) => body.thinking,
    { type: 'enabled', budget_tokens: 3999 },
  ],
])('%j is cured, and the next turn costs one call', async (error, fields, pick, expected) => {
  const { send, mock, provider } = await setUp({ preset: 'zai' });
  mock.reply({ status: 400, error });
  await send(fields);
  expect([pick((await send(fields)).body), mock.requests.length]).toEqual([expected, 3]);
  expect(provider.describe().learnt).toHaveLength(1);
});

test.each([
  ['Could not process image', { messages: [user(IMAGE)] }],
  ['adaptive thinking is not supported on this model', ADAPTIVE],
])("Anthropic's %j is for the client", async (error, fields) => {
  const { post, mock } = await setUp({ preset: 'anthropic' });
  mock.reply({ status: 400, error });
  expect([(await post(ask(fields))).status, mock.requests.length]).toEqual([400, 1]);
});

test("one caller's bad thinking field takes thinking from nobody", async () => {
  const { post, mock, provider } = await setUp({ preset: 'zai' });
  mock.reply({ status: 400, error: 'thinking.adaptive.colour: Extra inputs are not permitted' });
  const { status } = await post(ask({ thinking: { type: 'adaptive', colour: 'red' } }));
  expect([status, mock.requests[1].body.thinking]).toEqual([200, { type: 'adaptive' }]);
  expect(provider.describe().learnt).toMatchObject([{ setting: 'no thinking.colour' }]);
});

describe('a model that thinks by default', () => {
  const OFF = { type: 'disabled' };
  const forced = { max_tokens: 4000, tools: [READ], tool_choice: { type: 'tool', name: 'Read' } };

  test.each([
    ['a forced tool', forced, OFF],
    ['a small cap', { max_tokens: 64 }, OFF],
    ['a small cap and an effort', { max_tokens: 64, output_config: { effort: 'high' } }, undefined],
    ['room to think', { max_tokens: 4000 }, undefined],
  ])('given %s', async (_name, fields, thinking) => {
    const { post, mock } = await setUp({ preset: 'deepseek' });
    await post(ask(fields));
    expect(mock.requests[0].body.thinking).toEqual(thinking);
  });

  test.each([
    "tool_choice 'specified' is incompatible with thinking enabled",
    'deepseek-reasoner does not support this tool_choice',
  ])('is known by the refusal "%s"', async (error) => {
    const { post, mock } = await setUp();
    mock.reply({ status: 400, error });
    await post(ask(forced));
    await post(ask(forced));
    expect(mock.requests.map(({ body }) => body.thinking)).toEqual([undefined, OFF, OFF]);
  });
});
