import { describe, expect, jest, test } from '@jest/globals';
import { effort, filesOf, image, pdf, rig, showing } from './test-kit.ts';

describe('an output ceiling', () => {
  test.each([
    ['Invalid max_tokens value, the valid range of max_tokens is [1, 8192]', 8192],
    ['max_tokens is too large: 32000. This model supports at most 4096 completion tokens.', 4096],
    ['<400> InternalError.Algo.InvalidParameter: Range of max_tokens should be [1,16384]', 16_384],
    ['The maximum tokens you requested exceeds the model limit of 10,000', 10_000],
    ['max_tokens must be less than or equal to 8192.0', 8192],
    ['max_tokens: 32000 > 8192, which is the most output tokens for some-model-20241022', 8192],
    ['`max_completion_tokens` must be less than or equal to `16384`, less than the `context_window`', 16_384],
    ['maxOutputTokens is 32000, but the range is from 1 (inclusive) to 8193 (exclusive)', 8192],
    ['invalid params, this model does not support max tokens > 1024 (2013)', 1024],
    ['[{"loc":["body","max_tokens"],"msg":"Input should be less than 4097","input":32000}]', 4096],
    ['[1210] max_tokens must be <= 256', 256],
    ['max_output_tokens must be in 1-2048.', 2048],
    ['max_tokens 32000? We stop at 4096.', 4096],
  ])('is read from %j, and remembered', async (words, ceiling) => {
    const { turn, warnings } = await rig((body) => body.max_tokens > ceiling && words);
    const cured = { status: 200, sent: { max_tokens: ceiling } };
    expect(await turn({ max_tokens: 32_000 })).toMatchObject({ ...cured, calls: 2 });
    expect(await turn({ max_tokens: 32_000 })).toMatchObject({ ...cured, calls: 1 });
    expect(await turn({ max_tokens: 50 })).toMatchObject({ sent: { max_tokens: 50 } });
    expect(warnings).toEqual([expect.stringContaining(`maxOutputTokens: ${ceiling}`)]);
  });
});

describe('images', () => {
  test.each([
    ['messages[0]: unknown variant `image_url`, expected `text`'],
    ['image input is not supported - hint: you may need to provide the mmproj', 500],
    ['No endpoints found that support image input', 404],
    ['Invalid content type. image_url is only supported by certain models.'],
    ['some/model is not a multimodal model'],
    ['this model does not support image input (ref: b8bd630e)'],
    ["Model doesn't support images. Please use a model that does."],
    ['Image inputs are not supported by this model.'],
    ['messages[1].content must be a string'],
    ['At most 0 image(s) may be provided in one prompt.'],
  ])('are left out after %j, from then on', async (...refusal) => {
    const { turn, settings } = await rig((body) => filesOf(body).length > 0 && refusal);
    const first = await turn(showing(image()));
    expect(first).toMatchObject({ status: 200, calls: 2 });
    expect(await turn(showing(image()))).toEqual({ ...first, calls: 1 });
    expect(settings()).toEqual(['vision: false']);
  });

  test.each([
    'Could not process image',
    'image exceeds 5 MB maximum: 6500712 bytes > 5242880 bytes',
    'You uploaded an unsupported image. Please make sure it is valid.',
    'This image format is not supported',
    'The model does not support image type image/tiff',
  ])('of other callers still arrive after %j', async (words) => {
    const { turn, settings } = await rig((body) => filesOf(body).includes('BAD0') && words);
    expect(await turn(showing(image('BAD0')))).toMatchObject({ status: 200, calls: 2 });
    expect(filesOf((await turn(showing(image()))).sent)).toEqual(['AAAA']);
    expect(settings()).toEqual(['text in place of an image']);
  });

  test.each([
    'At most 2 image(s) may be provided in one request.',
    'Too many images in request: 4 images provided, but the model supports a maximum of 2 images.',
    'Too much media: 0 document pages + 4 images > 2',
    'messages[3]: this model supports up to 2 images',
  ])('are cut to the newest after %j', async (words) => {
    const { turn, settings } = await rig((body) => filesOf(body).length > 2 && words);
    const result = { type: 'tool_result', tool_use_id: 'a', content: [image('BBBB'), image('CCCC')] };
    const body = showing(image(), result, image('DDDD'));
    expect(filesOf((await turn(body)).sent)).toEqual(['CCCC', 'DDDD']);
    expect(await turn(body)).toMatchObject({ status: 200, calls: 1 });
    expect(settings()).toEqual(['maxImages: 2']);
  });
});

test.each([
  ['messages[0]: unknown variant `document`, expected one of `text`, `image`', 200, ['pdf: false']],
  ['This model does not support PDF input', 200, ['pdf: false']],
  ['Password-protected PDFs are not supported', 200, ['text in place of a PDF']],
  ['The PDF specified was not valid', 200, ['text in place of a PDF']],
])('a PDF that meets %j gives %i', async (words, status, lessons) => {
  const { turn, settings } = await rig((body) => filesOf(body).includes('UERG') && words);
  const outcome = await turn(showing(pdf(), image()));
  expect([outcome.status, filesOf(outcome.sent).at(-1), settings()]).toEqual([status, 'AAAA', lessons]);
});

test('a count that the host does not give keeps the newest image, in that turn alone', async () => {
  const { turn, settings } = await rig((body) => filesOf(body).length > 2 && 'Too many images.');
  const { sent } = await turn(showing(image(), image(), image('BBBB')));
  expect([filesOf(sent), settings()]).toEqual([['BBBB'], []]);
});

describe('an effort', () => {
  test.each([
    ['Unrecognized request argument supplied: reasoning_effort', 'medium', undefined],
    ["Unsupported parameter: 'reasoning.effort' is not supported with this model.", 'high', undefined],
    ['Model grok-4-high does not support parameter reasoningEffort.', 'low', undefined],
    ['"tiny" does not support thinking', 'high', undefined],
    ['[{"loc":["reasoning_effort"],"msg":"Extra inputs are not permitted","input":"max"}]', 'max', undefined],
    ['Invalid reasoning_effort "medium". Must be one of: LOW, HIGH', 'medium', 'low'],
    ['output_config: Extra inputs are not permitted', 'high', undefined],
    [
      "'reasoning_effort' does not support 'none'. Supported values are: 'minimal', 'low'.",
      'none',
      'minimal',
    ],
    ['level "max" not supported, valid levels: low, medium, high, xhigh', 'max', 'xhigh'],
    ['`reasoning_effort` must be one of `none` or `default`', 'medium', undefined],
    ["reasoning_effort 'max' is not supported", 'max', 'high'],
  ])('is changed after %j', async (words, asked, taken) => {
    const { turn } = await rig((body) => body.output_config?.effort !== taken && words);
    expect(await turn(effort(asked))).toMatchObject({ status: 200, calls: 2 });
    expect(await turn(effort(asked))).toMatchObject({ status: 200, calls: 1 });
  });

  test('of another level, or with no tools, stays as it is', async () => {
    const { turn } = await rig(({ output_config: config, tools }) => {
      if (config?.effort === 'max') return 'Invalid value for reasoning_effort';
      return config && tools && 'Function tools with reasoning_effort are not supported';
    });
    await turn(effort('max'));
    const tools = [{ name: 'a', input_schema: { type: 'object' } }];
    expect(await turn({ ...effort('low'), tools })).toMatchObject({ status: 200, calls: 2 });
    expect(await turn(effort('xhigh'))).toMatchObject({ calls: 1, sent: effort('xhigh') });
  });
});

describe('a sampling field', () => {
  test.each([
    ["Unsupported parameter: 'temperature' is not supported with this model.", 'temperature', 1],
    ["'temperature' does not support 0.5. Only the default (1) value is supported.", 'temperature', 1],
    ['invalid temperature: only 1 is allowed for this model', 'temperature', 1],
    ['`top_p` is deprecated for this model.', 'top_p', 1],
    ['[{"loc":["top_k"],"msg":"Extra inputs are not permitted","input":3}]', 'top_k', 1],
    ['Unknown name "topK"', 'top_k', 1],
    ['`temperature` and `top_p` cannot both be specified', 'top_p', 2],
    ['temperature must be in the range (0.6, 1]', 'temperature', 2],
    ['temperature is not supported when thinking is on', 'temperature', 2],
  ])('is left out after %j', async (words, field, othersCalls) => {
    const { turn } = await rig((body) => field in body && words);
    const fields = { temperature: 0.5, top_p: 0.9, top_k: 3 };
    const { status, calls, sent } = await turn(fields);
    expect([status, calls, Object.keys(fields).filter((name) => !(name in sent))]).toEqual([200, 2, [field]]);
    expect((await turn(fields)).calls).toBe(1);
    expect((await turn(fields, { session: 'other' })).calls).toBe(othersCalls);
  });

  test("that is out of range is its caller's error alone", async () => {
    const { turn } = await rig((body) => body.temperature > 2 && 'temperature 7 is not supported');
    expect(await turn({ temperature: 7 })).toMatchObject({ status: 400, calls: 1 });
    expect(await turn({ temperature: 1 })).toMatchObject({ sent: { temperature: 1 } });
  });
});

test.each([
  ['roles must alternate', 500],
  ['Conversation blocks and tool result blocks cannot be provided in the same turn.', 400],
])('strict turns get an assistant message after a result: %s', async (...refusal) => {
  const { turn, settings } = await rig((body) => body.messages.length < 5 && refusal);
  const messages = [
    { role: 'user', content: 'Go' },
    { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'Read', input: {} }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: 'x' }] },
    { role: 'system', content: 'Be brief.' },
  ];
  const { sent } = await turn({ messages });
  expect(sent.messages.map(({ role }) => role).join()).toBe('user,assistant,user,assistant,user');
  expect(settings()).toEqual(['strictTurns: true']);
});

const everything = { ...showing(image()), ...effort('high'), max_tokens: 32_000, temperature: 0.5 };

test.each(
  [
    'Your plan has max tokens per day of 10000.',
    "This model's maximum context length is 8192 tokens. You requested 32000 output tokens.",
    'input length and `max_tokens` exceed context limit: 7000 + 32000 > 20000',
    '`inputs` tokens + `max_new_tokens` must be <= 2048',
    'Error 1214: max_tokens is too large',
    'max_tokens must be at least 1, got -7584.',
    'max_tokens is too large (request id: 20261229, code 1210)',
    'You requested up to 32000 max_tokens, but can only afford 4000.',
    "Invalid schema for function 'weather': 'temperature' and 'image' are not supported",
    'unknown field `foo`, expected one of `temperature`, `reasoning_effort`, `image`',
    "Field required: model, 'input': {'temperature': 0.5, 'effort': 'high', 'type': 'image'}",
    "messages.2: property 'reasoning' is unsupported",
    'The model `vision-large` does not exist',
    "Unknown tool 'generate_image' is not supported",
    'The `image_generation` tool is not supported with this model',
    ['Rate limit on images per minute: at most 1', 429],
    ['The image service fell over', 500],
    ['The worker died at max_tokens 8192, effort high: unexpected temperature', 500],
  ].map((refusal) => [refusal]),
)('no remedy recognises %j', async (refusal) => {
  const { turn, events } = await rig(() => refusal);
  await turn(everything);
  expect((await events.of('remedy')).filter(({ remedy }) => remedy !== 'trial')).toEqual([]);
});

const picky = (body) =>
  (body.max_tokens > 8192 && 'max_tokens must be at most 8192') ||
  (filesOf(body).length > 0 && 'Images are not supported') ||
  (body.output_config && 'Unknown parameter: effort');

test('several remedies add up, for one model and for an hour', async () => {
  const { turn, warnings } = await rig(picky);
  expect(await turn(everything)).toMatchObject({ status: 200, calls: 4 });
  expect((await turn(everything)).calls).toBe(1);
  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 61 * 60_000);
  const later = await turn(everything).finally(() => clock.mockRestore());
  expect([later.calls, warnings.length]).toEqual([4, 3]);
  expect((await turn({ ...everything, model: 'other' })).calls).toBe(4);
});

test.each([{ vision: true }, { maxOutputTokens: 20_000 }, { effort: 'high' }, { efforts: ['high'] }])(
  "the operator's %j stands, also against another route's lesson",
  async (route) => {
    const { turn } = await rig(picky, { route });
    await turn(everything);
    expect(await turn({ ...everything, model: 'stated' })).toMatchObject({ status: 400, calls: 1 });
  },
);

test.each([
  [{ temperature: 0.5 }, 'temperature is not supported'],
  [{ max_tokens: 30_000 }, 'max_tokens must be at most 8192'],
  [{ reasoning_effort: 'high' }, 'Unknown parameter: reasoning_effort'],
])("a refusal of the operator's body %j is not retried", async (body, words) => {
  const { turn } = await rig(() => words, { options: { body } });
  expect(await turn(everything)).toMatchObject({ status: 400, calls: 1 });
});

test('the settings that the warnings name save the refused call', async () => {
  const models = { test: { maxImages: 1, omit: ['temperature'] } };
  const { turn } = await rig(() => undefined, { options: { models } });
  const { sent } = await turn({ ...showing(image(), image('BBBB')), temperature: 0.5 });
  expect([filesOf(sent), sent.temperature]).toEqual([['BBBB'], undefined]);
});

test('a remedy is tried once, and is not remembered unless it helped', async () => {
  const words = 'temperature is not supported';
  const own = [
    {
      name: 'top_k',
      recognise: (_refusal, { request }) => (request.temperature ? undefined : true),
      apply: (draft) => ({ ...draft, request: { ...draft.request, cured: true } }),
    },
  ];
  const helped = await rig((body) => !body.cured && words, { own });
  expect(await helped.turn({ temperature: 0.5 })).toMatchObject({ status: 200, calls: 3 });
  const hopeless = await rig(() => words);
  expect(await hopeless.turn({ temperature: 0.5 })).toMatchObject({ status: 400, calls: 2 });
  expect([...helped.settings(), ...hopeless.settings()]).toEqual([]);
});
