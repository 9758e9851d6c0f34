import { request as httpRequest } from 'node:http';
import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { ask, quiet, say, scripted, serve, until } from '../../../tests/kit.ts';
import { readStream } from '../../../tests/wire.ts';
import { defineMiddleware, GatewayError, gateway } from '../index.ts';

const text = (value, id) => ({ type: 'text', text: value, id });
const call = (id, args, name = 'f') => ({ type: 'tool_call', id, name, arguments: args });
const finish = (reason = 'end_turn', usage) => ({ type: 'finish', reason, usage });
const serving = (provider, options) =>
  serve(gateway({ routes: [{ model: 'test', provider }], log: quiet, ...options }));

/** The streamed reply, once it is known to agree with the folded one. */
async function both(post, request) {
  const [streamed, folded] = await Promise.all([post({ ...request, stream: true }), post(request)]);
  const reply = streamed.events ? readStream(streamed.events) : streamed.json;
  const comparable = (content) =>
    content?.map(({ citations, ...block }) => ({ ...block, id: block.id?.replace(/^toolu_.*/, '') }));
  if (reply.error) expect(folded.json.error).toEqual(reply.error);
  else {
    const { content, stop_reason, usage } = folded.json;
    expect([comparable(content), stop_reason, usage]).toEqual([
      comparable(reply.content),
      reply.stop,
      reply.usage,
    ]);
  }
  return { ...reply, events: streamed.events, status: streamed.status, message: folded.json };
}
const reply = async (parts, fields, options) =>
  both((await serving(scripted(parts), options)).post, ask(fields));

describe('blocks', () => {
  test('interleaved calls come out whole, one after the other', async () => {
    const { content, stop } = await reply([
      call('a', '{"x":'),
      call('b', '{"y":"}', ''),
      text('aside'),
      call('a', '1}'),
      call('b', '\\""}', 'late'),
      call('c', ''),
      finish(),
    ]);
    expect([content, stop]).toMatchObject([
      [
        { type: 'tool_use', id: 'a', name: 'f', input: { x: 1 } },
        { type: 'tool_use', id: 'b', name: 'late', input: { y: '}"' } },
        { type: 'text', text: 'aside' },
        { type: 'tool_use', id: 'c', name: 'f', input: {} },
      ],
      'tool_use',
    ]);
  });

  test('a new id starts a block, and white space alone does not', async () => {
    const { content } = await reply([
      text(''),
      text('\n'),
      text('a'),
      text(' '),
      text(' ', '2'),
      text('b', '3'),
      text('\n', '4'),
      finish(),
    ]);
    expect(content.map((block) => block.text)).toEqual(['\na ', ' b']);
  });

  test('thinking keeps its signatures, and is marked as ours when it has none', async () => {
    const thinking = (fields) => ({ type: 'thinking', ...fields });
    const { content } = await reply([
      thinking({ text: 'a' }),
      thinking({ signature: 's' }),
      thinking({ signature: 't' }),
      thinking({ text: 'b' }),
      finish(),
    ]);
    expect(content.map((block) => [block.thinking, block.signature])).toEqual([
      ['a', 's'],
      ['', 't'],
      ['b', 'turnout.1.none.'],
    ]);
  });

  test('other blocks, citations and extra fields are carried', async () => {
    const { message, events } = await reply([
      { type: 'start', fields: { container: 'c' } },
      {
        type: 'block',
        block: { type: 'server_tool_use', input: {} },
        deltas: [{ type: 'input_json_delta', partial_json: '{"q":1}' }],
      },
      { ...text('a'), citations: [{ url: 'u' }] },
      { ...finish('refusal'), delta: { stop_details: 1 }, fields: { extra: 2 } },
    ]);
    expect(message).toMatchObject({
      container: 'c',
      stop_details: 1,
      extra: 2,
      content: [{ input: { q: 1 } }, { citations: [{ url: 'u' }] }],
    });
    expect(events.at(-2)).toMatchObject({ extra: 2, delta: { stop_details: 1, stop_reason: 'refusal' } });
  });

  test('unknown fields and deltas of known blocks are carried', async () => {
    const deltas = [{ type: 'new_delta', count: 1 }];
    const long = ['a', 'b'].map((note) => ({ type: 'note_delta', note }));
    const parts = [text('a'), { type: 'thinking' }, call('a', '{}')].map((part) => ({
      ...part,
      deltas,
      fields: { extra: 1 },
    }));
    const { post } = await serving(
      scripted([...parts, { type: 'block', block: { type: 'note' }, deltas: long }, finish()]),
    );
    expect(
      (await post(ask({ stream: true }))).events
        .filter(({ delta }) => delta?.count)
        .map(({ index }) => index),
    ).toEqual([0, 1, 2]);
    expect((await post(ask())).json.content).toMatchObject([
      { extra: 1 },
      { extra: 1 },
      { extra: 1 },
      { note: 'ab' },
    ]);
  });

  test('illegal and reused ids are replaced', async () => {
    const messages = [
      { role: 'assistant', content: [{ type: 'tool_use', id: 'old', name: 'f', input: {} }] },
    ];
    const { content } = await reply([call('old'), call('functions.Read:0'), call('fine'), finish()], {
      messages,
    });
    expect(content.map(({ id }) => id.replace(/_\w{32}$/, ''))).toEqual(['toolu', 'toolu', 'fine']);
  });

  test('a call that was cut off is never closed', async () => {
    const cut = await reply([call('a', '{}'), call('b', '{"path":"/ho'), finish('max_tokens')]);
    expect([cut.content.map(({ id }) => id), cut.stop]).toEqual([['a'], 'max_tokens']);
    for (const broken of [
      [call('a', '{"path":')],
      [call('a', '{}{}')],
      [call('a', '[]')],
      [call('a', '{}', '')],
    ]) {
      const { content = [], error } = await reply([...broken, finish('tool_use')]);
      expect([content, error.type]).toEqual([[], 'api_error']);
    }
  });

  test('tool_use with no call is end_turn', async () => {
    expect((await reply([text('a'), finish('tool_use')])).stop).toBe('end_turn');
  });

  test('any parts make a valid message or a valid error, the same streamed or not', async () => {
    const id = fc.constantFrom('a', 'b', 'c.d');
    const part = fc.oneof(
      fc.record({
        type: fc.constant('text'),
        text: fc.constantFrom('', ' ', 'é', 'word '),
        id: fc.option(id, { nil: undefined }),
      }),
      fc.record({
        type: fc.constant('thinking'),
        text: fc.constantFrom('', 'hm'),
        signature: fc.constantFrom(undefined, 's'),
      }),
      fc.record({
        type: fc.constant('tool_call'),
        id,
        name: fc.constantFrom('f', 'f', ''),
        arguments: fc.constantFrom('', '{}', '{"a":', '1}', ' '),
      }),
      fc.constant({ type: 'block', block: { type: 'other' } }),
    );
    const ending = fc.constantFrom(
      [],
      [new Error('boom')],
      [finish()],
      [finish('tool_use')],
      [finish('max_tokens')],
    );
    let parts;
    const { post } = await serving(scripted(() => parts));
    const property = fc.asyncProperty(fc.array(part, { maxLength: 8 }), ending, async (body, end) => {
      parts = [...body, ...end];
      const { content, error } = await both(post, ask());
      if (end[0]?.type !== 'finish') expect(error).toBeDefined();
      if (error || end[0].reason === 'max_tokens') return;
      const letters = (items) =>
        items
          .filter((item) => item.type === 'text')
          .map((item) => item.text)
          .join('')
          .replaceAll(' ', '');
      expect(letters(content)).toBe(letters(body));
      expect(content.filter((block) => block.type === 'tool_use')).toHaveLength(
        new Set(body.filter((item) => item.type === 'tool_call').map((item) => item.id)).size,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('usage', () => {
  const use = [
    defineMiddleware({ name: 'c', count: async ({ messages }) => messages[0].content.length, handle() {} }),
  ];
  const counts = ({ input_tokens, cache_read_input_tokens, cache_creation_input_tokens, output_tokens }) => [
    input_tokens,
    cache_read_input_tokens,
    cache_creation_input_tokens,
    output_tokens,
  ];

  test.each([
    ['reported', { input_tokens: 9, cache_creation_input_tokens: 3, output_tokens: 8 }, use, [9, 0, 3, 8]],
    ['counted', undefined, use, [2, 0, 0, 5]],
    ['counted in place of zeros', { input_tokens: 0, output_tokens: Number.NaN }, use, [2, 0, 0, 5]],
    ['estimated when nothing counts', undefined, [], [2, 0, 0, 2]],
    [
      'never a late zero',
      { input_tokens: 0, cache_read_input_tokens: 100, output_tokens: 1 },
      use,
      [1, 99, 0, 1],
    ],
  ])('is %s', async (_name, reported, handlers, expected) => {
    const { usage, events } = await reply(
      [text('Hello'), finish('end_turn', reported)],
      {},
      { use: handlers },
    );
    expect([counts(usage), events[0].message.usage.input_tokens]).toEqual([expected, handlers.length * 2]);
  });
});

describe('stop sequences', () => {
  test('hold however the text is cut, and stop the upstream', async () => {
    let pieces;
    const provider = scripted(() => [...pieces.map((piece) => text(piece)), finish()]);
    const { post } = await serving(provider);
    const word = (minLength) => fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength, maxLength: 3 });
    const property = fc.asyncProperty(fc.array(word(0), { maxLength: 6 }), word(1), async (cut, sequence) => {
      pieces = cut;
      const [before, ...after] = cut.join('').split(sequence);
      const { json } = await post(ask({ stop_sequences: ['zz', sequence] }));
      expect([json.content[0]?.text ?? '', json.stop_reason, json.stop_sequence]).toEqual(
        after.length > 0 ? [before, 'stop_sequence', sequence] : [before, 'end_turn', null],
      );
      expect(provider.calls.at(-1).context.signal.aborted).toBe(after.length > 0);
    });
    await fc.assert(property, { seed: 2, numRuns: 150 });
  });
});

describe('failures and waiting', () => {
  test('a failure before the first part is a real HTTP error', async () => {
    const { sdk } = await serving(
      scripted([
        { type: 'start' },
        text(''),
        new GatewayError(429, 'Slow', { headers: { 'retry-after': '2', bad: 'é\n' } }),
      ]),
    );
    const error = await sdk.messages
      .stream(ask())
      .finalMessage()
      .catch((thrown) => thrown);
    expect([error.status, error.headers.get('retry-after'), error.error.error]).toEqual([
      429,
      '2',
      { type: 'rate_limit_error', message: 'Slow' },
    ]);
  });

  test.each([
    [[text('a')], 'ended its stream before'],
    [[text('a'), new Error('key sk-abcdefghijkl')], 'The provider "scripted" failed: key [redacted]'],
    [['a'], '"scripted" yielded a wrong part. Yield an object whose type'],
    [[{ type: 'tool_call', id: 'a', input: {} }], 'arguments as JSON text'],
    [[{ type: 'finish', reason: 'stop' }], 'end_turn'],
  ])('a provider that goes wrong ends in an error: %#', async (parts, message) => {
    expect((await reply(parts)).error.message).toContain(message);
  });

  test('a provider that is no generator is named', async () => {
    const { json } = await (await serving({ name: 'lazy', stream: async () => say('a') })).post(ask());
    expect(json.error.message).toContain('"lazy" returned no stream of parts');
  });

  test('silence commits the 200 and brings pings, and a client that leaves aborts the call', async () => {
    const provider = scripted(() => new Promise(() => {}));
    const { url } = await serving(provider, { pingIntervalMs: 10 });
    const response = await fetch(`${url}/v1/messages`, {
      method: 'POST',
      body: JSON.stringify(ask({ stream: true })),
    });
    let seen = '';
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      seen += chunk;
      if (seen.split('event: ping').length > 2) break;
    }
    expect(seen).toMatch(/^event: message_start\n/);
    await until(() => provider.calls[0].context.signal.aborted);
  });

  test('a client that does not read holds the upstream back, and is dropped in the end', async () => {
    let yielded = 0;
    const provider = scripted(function* () {
      while (++yielded < 5000) yield text('x'.repeat(65_536));
    });
    const { url } = await serving(provider, { pingIntervalMs: 20 });
    const req = httpRequest(`${url}/v1/messages`, { method: 'POST' }, (res) => res.on('error', () => {}));
    req.end(JSON.stringify(ask({ stream: true })));
    await until(() => provider.calls[0]?.context.signal.aborted);
    req.destroy();
    expect(yielded).toBeLessThan(1000);
  });

  test.each([
    ['folded text', false, text('x'.repeat(2 ** 20))],
    ['the arguments of a call', true, call('a', `{"${'x'.repeat(2 ** 20)}`)],
  ])('%s cannot grow past 32 MB', async (_name, stream, part) => {
    const { post } = await serving(scripted([...Array(40).fill(part), finish()]));
    expect((await post(ask({ stream }))).text.slice(-200)).toContain('larger than 32 MB');
  });
});
