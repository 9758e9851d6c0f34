import { expect, test } from '@jest/globals';
import { GatewayError } from '@turnout/core';
import * as fc from 'fast-check';
import { say, scripted } from '../../tests/kit.ts';
import {
  asksForSummary,
  assistant,
  atThreshold,
  call,
  ends,
  onDemand,
  result,
  sizeOf,
  start,
  user,
} from './test-kit.ts';

const between = (tag, request) =>
  new RegExp(`<${tag}>\\n(.*)\\n</${tag}>`, 's').exec(request.messages.at(-1).content)?.[1];

const NAMED = (size, window) => [
  new GatewayError(400, `prompt is too long: ${size} tokens > ${window} maximum`),
];

/** A model with a window. It keeps the parts that it was given, and numbers its summaries. */
function small(window, overflow = NAMED) {
  const script = (request) => {
    if (sizeOf(request) > window) return overflow(sizeOf(request), window);
    if (!asksForSummary(request)) return say('Answer');
    script.earlier.push(between('earlier', request));
    return ends(`S${script.parts.push(between('transcript', request))}`, 'end_turn', { output_tokens: 10 });
  };
  return Object.assign(script, { parts: [], earlier: [] });
}

const numbers = Array.from({ length: 12_000 }, (_, index) => index).join(' ');
const history = [user('Read it.'), call('a'), result('a', numbers)];

test.each([
  ['an error that names the window', NAMED],
  ['a bare error', () => [new GatewayError(400, 'prompt is too long')]],
  ["OpenAI's code", () => [new GatewayError(400, 'Too much.', { code: 'context_length_exceeded' })]],
  [
    'a summary that ran into the window',
    () => ends('Half a', 'model_context_window_exceeded', { output_tokens: 0.1 }),
  ],
])('after %s, one message larger than the window is summarised in parts', async (_name, overflow) => {
  const script = small(20_000, overflow);
  const { json } = await (await start(script)).post(atThreshold({ messages: history }));
  const { parts, earlier } = script;
  expect(parts.length).toBeGreaterThan(3);
  expect(parts.join('')).toContain(numbers);
  expect(earlier).toEqual(parts.map((_, index) => (index ? `S${index}` : undefined)));
  expect(json.content).toMatchObject([{ content: `S${parts.length}` }, { text: 'Answer' }]);
  expect(json.usage.iterations).toMatchObject([{ output_tokens: 10 * parts.length }, { type: 'message' }]);
});

test('a window that the route states is never exceeded, even by a server that would not say so', async () => {
  const { post, sent } = await start(say('GIST'), { route: { contextWindow: 20_000 } });
  expect((await post(onDemand({ messages: history, max_tokens: 8000 }))).json.stop_reason).toBe('compaction');
  expect(Math.max(...sent().map((request) => sizeOf(request) + request.max_tokens))).toBeLessThan(20_000);
});

test("a smaller summariser's window counts, not that of the conversation's model", async () => {
  const script = small(10_000);
  const others = [{ model: 'cheap', provider: scripted(script) }];
  const { post } = await start(say('Answer'), {
    options: { model: 'cheap' },
    others,
    route: { contextWindow: 900_000 },
  });
  expect((await post(atThreshold({ messages: history }))).json.content[0].content).toBe(
    `S${script.parts.length}`,
  );
  expect(script.parts.join('')).toContain(numbers);
});

test('a trigger beyond the stated window fires at four fifths of it, in one call', async () => {
  const { post, sent } = await start(small(20_000), { route: { contextWindow: 20_000 } });
  for (const length of [15_000, 17_000]) await post(atThreshold({ messages: [user('x'.repeat(length))] }));
  expect(sent().map(asksForSummary)).toEqual([false, true, false]);
});

test('an overflow below the trigger compacts too', async () => {
  const { post } = await start(small(20_000));
  const { events } = await post(atThreshold({ messages: history, stream: true }, { trigger: null }));
  expect(events.flatMap((event) => event.content_block?.type ?? [])).toEqual(['compaction', 'text']);
});

test.each([
  [400, ends('No.', 'refusal')],
  [429, [new GatewayError(429, 'Slow down.')]],
])('when the prompt is too long and its summary fails, the client gets a %d', async (status, summary) => {
  const { post } = await start((request) => (sizeOf(request) > 20_000 ? NAMED(60_000, 20_000) : summary));
  for (const fields of [{ trigger: null }, {}]) {
    expect((await post(atThreshold({ messages: history }, fields))).status).toBe(status);
  }
});

test('a limit on tokens per minute is no reason to compact', async () => {
  const { post, sent } = await start([
    new GatewayError(413, 'Too many tokens per minute.', { code: 'rate_limit_exceeded' }),
  ]);
  expect((await post(atThreshold({}, { trigger: null }))).status).toBe(413);
  expect(sent()).toHaveLength(1);
});

test('a part that fails leaves no summary of only the parts before it', async () => {
  const script = small(20_000);
  const { post } = await start((request) =>
    script.parts.length < 2 ? script(request) : ends('S', 'max_tokens'),
  );
  expect((await post(onDemand({ messages: history }))).json).toMatchObject({
    content: [],
    stop_reason: 'max_tokens',
  });
});

test.each([
  ['nothing ever fits', () => [new GatewayError(400, 'prompt is too long')], history, 8],
  ['it would take too many calls', small(4000), [user('x'.repeat(2_000_000))], 1],
])('it gives up early when %s', async (_name, script, messages, calls) => {
  const { post, sent } = await start(script);
  expect((await post(onDemand({ messages }))).json).toMatchObject({
    content: [],
    stop_reason: 'model_context_window_exceeded',
  });
  expect(sent().length).toBeLessThanOrEqual(calls);
});

test('the parts hold all the text of any history, in whole characters, and no base64', async () => {
  let script;
  const { post } = await start((request) => script(request));
  const text = fc
    .tuple(fc.string({ unit: 'grapheme', minLength: 1 }), fc.integer({ min: 1, max: 150 }))
    .map(([unit, times]) => unit.repeat(times));
  const image = {
    type: 'image',
    source: { type: 'base64', media_type: 'image/png', data: 'QkFTRTY0'.repeat(1000) },
  };
  await fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 8 }), async (texts) => {
      script = small(6000);
      const messages = texts.flatMap((said, index) =>
        index % 2 ? [call(`c${index}`), result(`c${index}`, said)] : [assistant(said)],
      );
      const { json } = await post(onDemand({ messages: [user([image]), ...messages] }));
      expect(json.stop_reason).toBe('compaction');
      expect(script.parts.every((part) => part.isWellFormed() && !part.includes('QkFTRTY0'))).toBe(true);
      for (const said of texts) expect(script.parts.join('')).toContain(said);
    }),
    { seed: 7, numRuns: 30 },
  );
});
