import { describe, expect, test } from '@jest/globals';
import { defineMiddleware } from '../index.ts';
import { effort, filesOf, image, pdf, rig, showing } from './test-kit.ts';

const OPAQUE = 'error 40017';
const BOB = { caller: 'bob', session: 'second' };
const CY = { caller: 'cy', session: 'third' };
const MARKED = { system: [{ type: 'text', text: 'Rules', cache_control: { type: 'ephemeral' } }] };
const LATE = {
  messages: [
    { role: 'user', content: 'Go' },
    { role: 'system', content: 'Be brief.' },
  ],
};
const schema = { type: 'object', properties: { day: { type: 'string', pattern: '^\\d{8}$' } } };
const TOOLS = { tools: [{ name: 'Plan', description: 'Plans.', input_schema: schema }] };
const TUNED = { ...MARKED, ...TOOLS, ...effort('high'), temperature: 0.5, max_tokens: 32_000 };
const EVERYTHING = { ...TUNED, messages: [{ role: 'user', content: [image()] }, LATE.messages[1]] };

const refusing = (pattern, words = OPAQUE, options?) =>
  rig((body) => pattern.test(JSON.stringify(body)) && words, options);

describe('trial', () => {
  test('takes a lower cap from unknown words, and gives it up if the figure was about something else', async () => {
    const words = 'Nothing past 4096, please';
    const low = await rig(({ max_tokens }) => max_tokens > 4096 && words);
    expect(await low.turn({ max_tokens: 32_000 })).toMatchObject({ calls: 2, sent: { max_tokens: 4096 } });

    const { turn } = await refusing(/"pattern"/, words);
    const caps = [];
    for (let i = 0; i < 6; i++) caps.push((await turn({ ...TOOLS, max_tokens: 32_000 })).sent.max_tokens);
    expect([caps[0], caps[5]]).toEqual([4096, 32_000]);
  });

  test.each([
    ['that the host refuses', /"AAAA"/, 1, 0.5],
    ['that the host takes', /"temperature"/, 2, undefined],
  ])('spares a whole image beside a damaged one %s', async (_name, refused, images, temperature) => {
    const whole = image(Buffer.from('\x89PNG.IEND', 'latin1').toString('base64'));
    const { turn } = await refusing(refused);
    const messages = [{ role: 'user', content: [image(), whole] }, LATE.messages[1]];
    const { sent } = await turn({ ...TUNED, messages });
    const kept = sent.messages[0].content.filter(({ type }) => type === 'image');
    expect([kept.length, kept.at(-1), sent.temperature]).toEqual([images, whole, temperature]);
  });

  test('goes from shape to settings to media, and then gives the client the first refusal', async () => {
    let calls = 0;
    const { turn, seen, learnt, events } = await rig(() => `error ${++calls}`);
    expect(await turn(EVERYTHING)).toMatchObject({ status: 400, calls: 4, error: 'error 1' });
    const has = ({ messages, temperature }) => [messages.length, temperature, filesOf(messages).length];
    expect(seen.map(has)).toEqual([
      [2, 0.5, 1],
      [1, 0.5, 1],
      [1, undefined, 1],
      [1, undefined, 0],
    ]);
    expect(seen[3].tools[0].input_schema.properties.day).toEqual({
      type: 'string',
      description: '(pattern: "^\\\\d{8}$")',
    });
    expect([learnt(), (await events.of('remedy')).length]).toEqual([[], 3]);
  });

  test('serves a host that refuses everything, and the next turn costs one call', async () => {
    const { turn } = await refusing(
      /"role":"system"|temperature|"pattern"|32000|"image"|effort|cache_control/,
    );
    const first = await turn(EVERYTHING);
    expect(first).toMatchObject({ status: 200, calls: 4 });
    expect(await turn(EVERYTHING)).toEqual({ ...first, calls: 1 });
  });

  test.each([
    ['nothing would change', {}, [OPAQUE]],
    ['the prompt was flagged', EVERYTHING, ['Content Exists Risk']],
    ['the prompt is too long', EVERYTHING, ['Input is too long for requested model.']],
    ['the server fails', EVERYTHING, [OPAQUE, 500]],
    ['the model is unknown', EVERYTHING, [OPAQUE, 404]],
    ["the host is Anthropic's own API", EVERYTHING, [OPAQUE], { anthropicApi: true }],
  ])('makes no call when %s', async (_, fields, refusal, facts = {}) => {
    const { turn } = await rig(() => refusal, { facts });
    expect((await turn(fields)).calls).toBe(1);
  });

  test.each([
    [[OPAQUE, 422], {}],
    [['Jinja Exception: the moon is wrong', 500], {}],
    [[OPAQUE], { anthropicApi: true, cloud: 'bedrock' }],
  ])('follows %j with %j', async (refusal, facts) => {
    const { turn } = await refusing(/"role":"system"/, refusal, { facts });
    expect(await turn(LATE)).toMatchObject({ status: 200, calls: 2 });
  });

  test("begins anew when a wrapper's second call is refused for something else", async () => {
    const twice = defineMiddleware({
      name: 'twice',
      handle: (_request, { exchange }) =>
        exchange.wrap(async function* (request, next) {
          await Array.fromAsync(next(request));
          yield* next({ ...request, top_k: 3 });
        }),
    });
    const { turn } = await refusing(/temperature|top_k/, OPAQUE, { use: [twice] });
    expect(await turn({ temperature: 0.5 })).toMatchObject({ status: 200, calls: 4 });
  });

  test('ends at an outage, which the client can retry', async () => {
    const { turn } = await rig(({ messages }) => (messages.length === 2 ? OPAQUE : ['Busy', 503]));
    expect(await turn(EVERYTHING)).toMatchObject({ status: 503, calls: 2 });
  });

  test('keeps the output format, what carries meaning, and what the operator stated', async () => {
    const format = { type: 'json_schema', schema };
    const route = { effort: 'high', maxOutputTokens: 20_000 };
    const { turn } = await rig(() => OPAQUE, { route, options: { body: { temperature: 1 } } });
    const kept = { temperature: 0.5, stop_sequences: ['END'], tool_choice: { type: 'any' } };
    const fields = { ...EVERYTHING, ...kept, model: 'stated', output_config: { effort: 'high', format } };
    const { sent } = await turn(fields);
    expect(sent).toMatchObject({ ...kept, tools: [{ name: 'Plan' }], output_config: { effort: 'high' } });
    expect([sent.max_tokens > 8192, sent.output_config.format.type]).toEqual([true, 'json_schema']);
  });
});

describe('a cure is narrow', () => {
  test('when the refusal names a field in unknown words', async () => {
    const { turn, settings } = await refusing(/temperature/, 'policy 7 trips on temperature');
    const { calls, sent } = await turn(EVERYTHING);
    expect([calls, sent.max_tokens, settings()]).toEqual([2, 32_000, ['omit: [temperature]']]);
  });

  test('when a step would change nothing, and leaves room for a smaller one', async () => {
    const { turn } = await refusing(/temperature/);
    await turn(TUNED);
    expect(await turn(TUNED)).toMatchObject({ calls: 1, sent: { ...MARKED, ...effort('high') } });
  });

  test('after some turns, at the cost of one refused call', async () => {
    const { turn, settings } = await refusing(/32000/);
    await turn(EVERYTHING);
    const later = [];
    for (let count = 0; count < 10; count++) later.push(await turn(EVERYTHING));
    expect(later.map(({ calls }) => calls).join('')).toBe('1111121111');
    const { max_tokens: _, ...others } = TUNED;
    expect(later.at(-1).sent).toMatchObject({ ...others, max_tokens: 8192 });
    expect(settings()).not.toContain('efforts: []');
  });

  test('when later turns give back the files that the host takes', async () => {
    const { turn } = await refusing(/BAD0/);
    const fields = {
      ...TUNED,
      messages: [showing(image('BAD0'), image('GOOD')).messages[0], LATE.messages[1]],
    };
    expect(filesOf((await turn(fields)).sent)).toEqual([]);
    for (let count = 0; count < 10; count++) await turn(fields);
    const { calls, sent } = await turn(fields);
    expect([calls, filesOf(sent), sent.output_config]).toEqual([1, ['GOOD'], { effort: 'high' }]);
  });

  test("when another conversation's cure is tried first", async () => {
    const { turn } = await refusing(/BAD0|temperature/);
    await turn(showing(image('BAD0')));
    await turn({ temperature: 0.5 });
    const { calls, sent } = await turn({ ...TUNED, ...showing(image('GOOD')) }, BOB);
    expect([calls, filesOf(sent), sent.max_tokens]).toEqual([2, ['GOOD'], 32_000]);
  });

  test('for one of several betas that the host does not name', async () => {
    const { turn } = await rig(({ betas = '' }) => betas.includes('two') && 'invalid beta flag');
    const headers = { 'anthropic-beta': 'one,two,three' };
    expect(await turn({}, { headers })).toMatchObject({ status: 200, sent: { betas: 'one,three' } });
    expect(await turn({}, { ...BOB, headers })).toMatchObject({ calls: 1, sent: { betas: 'one,three' } });
  });

  test('for hints that the host names one after another', async () => {
    const { turn } = await rig(
      ({ system, diagnostics }) =>
        (system[0].cache_control.scope &&
          'system.0.cache_control.ephemeral.scope: Extra inputs are not permitted') ||
        (diagnostics && 'diagnostics: Extra inputs are not permitted'),
    );
    const system = [{ type: 'text', text: 'Rules', cache_control: { type: 'ephemeral', scope: 'global' } }];
    const fields = { system, diagnostics: {}, novelty: 1 };
    expect(await turn(fields)).toMatchObject({ status: 200, calls: 3, sent: { ...MARKED, novelty: 1 } });
    expect((await turn(fields, BOB)).calls).toBe(1);
  });
});

describe('a lesson', () => {
  test('that loses nothing is for everyone', async () => {
    const { turn, learnt } = await refusing(/"role":"system"/);
    await turn(LATE);
    const { calls, sent } = await turn(LATE, BOB);
    expect([calls, JSON.stringify(sent).includes('Be brief.')]).toEqual([1, true]);
    expect(learnt()).toContainEqual(expect.objectContaining({ remedy: 'late-system', scope: 'everyone' }));
  });

  test('that loses something stays with its conversation until a second caller confirms it', async () => {
    const { turn, learnt, warnings } = await refusing(/temperature/);
    const fields = { temperature: 0.5 };
    const lesson = { model: 'test', remedy: 'temperature', setting: 'omit: [temperature]', byTrial: true };
    await turn(fields);
    expect((await turn(fields, { session: 'other' })).calls).toBe(2);
    expect(learnt()).toEqual([{ ...lesson, scope: 'conversation', conversations: ['other', 'first'] }]);
    expect(warnings).toEqual([expect.stringContaining('omit: [temperature]')]);
    // The same conversation id is another conversation when another caller uses it.
    expect((await turn(fields, { caller: 'bob' })).calls).toBe(2);
    expect((await turn(fields, CY)).calls).toBe(1);
    expect(learnt()).toContainEqual({ ...lesson, scope: 'everyone' });
  });

  test("in words that are the caller's own stays with its conversation", async () => {
    const words = 'this model does not support images';
    const { turn } = await refusing(/BAD0/, `Refused: ${words}`);
    expect((await turn(showing(image('BAD0'), { type: 'text', text: words }))).status).toBe(200);
    expect(filesOf((await turn(showing(image()), BOB)).sent)).toEqual(['AAAA']);
  });

  test.each([
    ['Password-protected PDFs are not supported.', pdf],
    ['Could not process image', image],
    ['The model does not support image type image/tiff', image],
    [OPAQUE, pdf],
    [OPAQUE, image],
  ])('after %j leaves out the one file, even if two callers have one', async (words, file) => {
    const { turn, events } = await refusing(/BAD0/, words);
    const both = showing(file('BAD0'), file('GOOD'));
    const first = await turn(both);
    expect([first.status, filesOf(first.sent)]).toEqual([200, ['GOOD']]);
    expect((await events.of('omitted')).at(-1).omitted).toEqual({ [file === pdf ? 'pdf' : 'image']: 1 });
    const next = await turn(showing(file('BAD0'), file('GOOD'), file('NEXT')));
    expect([next.calls, filesOf(next.sent)]).toEqual([1, ['GOOD', 'NEXT']]);
    await turn(both, BOB);
    expect(filesOf((await turn(showing(file('MINE')), CY)).sent)).toEqual(['MINE']);
  });
});
