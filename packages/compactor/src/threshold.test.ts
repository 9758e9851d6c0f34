import { describe, expect, test } from '@jest/globals';
import { defineMiddleware, GatewayError, gateway } from '@turnout/core';
import { ask, say, scripted, serve, until } from '../../tests/kit.ts';
import { sharedFiles, sharedTest } from '../../tests/shared.ts';
import { compactor } from './index.ts';
import {
  asksForSummary,
  assistant,
  atThreshold,
  call,
  callsTool,
  ends,
  LONG,
  model,
  result,
  sizeOf,
  start,
  tools,
  user,
} from './test-kit.ts';

const types = (reply) => reply.content.map((block) => block.type);

describe('at the trigger', () => {
  test.each(['create', 'stream'])('the SDK gets the block, the answer and both costs: %s', async (how) => {
    const { sdk, sent, events } = await start(
      model(
        ends('Sure.\n<summary>\nGIST\n</summary>', 'end_turn', {
          input_tokens: 9,
          cache_read_input_tokens: 700,
          output_tokens: 8,
        }),
        ends('Answer', 'end_turn', { input_tokens: 30, output_tokens: 2 }),
      ),
    );
    const pending = sdk.beta.messages[how](atThreshold({ betas: ['compact-2026-01-12'] }));
    const reply = await (how === 'stream' ? pending.finalMessage() : pending);
    expect(reply.content).toMatchObject([{ type: 'compaction', content: 'GIST' }, { text: 'Answer' }]);
    expect(reply.usage).toMatchObject({
      input_tokens: 30,
      output_tokens: 2,
      cache_read_input_tokens: 0,
      iterations: [
        { type: 'compaction', input_tokens: 9, cache_read_input_tokens: 700, output_tokens: 8 },
        { type: 'message', model: 'test', input_tokens: 30, output_tokens: 2 },
      ],
    });
    expect(sent()[1].messages).toEqual([user([{ type: 'text', text: expect.stringContaining('GIST') }])]);
    expect(sent().filter((request) => 'context_management' in request)).toEqual([]);
    expect(events.filter(({ type }) => type === 'compaction')).toHaveLength(1);
  });

  test('message_start estimates the prompt after the compaction', async () => {
    const { post, sent } = await start();
    const { events } = await post(atThreshold({ stream: true }));
    expect(events[0].message.usage.input_tokens).toBe(sizeOf(sent()[1]));
    expect(events.slice(1, 4)).toMatchObject([
      { type: 'content_block_start', content_block: { type: 'compaction', content: null } },
      { type: 'content_block_delta', delta: { type: 'compaction_delta', content: 'GIST' } },
      { type: 'content_block_stop' },
    ]);
  });

  sharedTest('the events have the shapes of a recorded stream', async () => {
    const [{ text }] = sharedFiles('recorded/anthropic/anthropic-compaction.1.jsonl');
    const recorded = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const shapes = (events) => [
      ...new Set(
        events
          .filter(({ type }) => type !== 'ping')
          .map((event) =>
            [
              Object.keys(event).sort(),
              event.type,
              event.index,
              event.content_block?.type,
              event.delta?.type,
            ].join(),
          ),
      ),
    ];
    const { events } = await (await start()).post(atThreshold({ stream: true }));
    expect(shapes(events)).toEqual(shapes(recorded));
    expect(events[1]).toMatchObject(recorded[1]);
    for (const [index, entry] of recorded.at(-2).usage.iterations.entries()) {
      expect(Object.keys(events.at(-2).usage.iterations[index])).toEqual(
        expect.arrayContaining(Object.keys(entry)),
      );
    }
  });

  test('it fires on reaching the value, and reports iterations below it too', async () => {
    const { post } = await start();
    const size = sizeOf({ messages: LONG });
    const at = (value) => post(atThreshold({}, { trigger: value && { type: 'input_tokens', value } }));
    expect(types((await at(size)).json)).toEqual(['compaction', 'text']);
    for (const { json } of [await at(size + 1), await at(null)]) {
      expect(types(json)).toEqual(['text']);
      expect(json.usage.iterations).toMatchObject([{ type: 'message', input_tokens: size }]);
    }
  });

  test('thinking that the provider drops does not count', async () => {
    const { post } = await start(model(), { facts: { keepsThinking: () => false } });
    const thought = assistant([{ type: 'thinking', thinking: 'x'.repeat(60_000), signature: 'other' }]);
    expect(types((await post(atThreshold({ messages: [user('a'), thought, user('b')] }))).json)).toEqual([
      'text',
    ]);
  });

  test('it counts by itself when no counter is installed', async () => {
    const routes = [{ model: 'test', provider: scripted(model()) }];
    const { post } = await serve(gateway({ routes, use: [compactor()] }));
    expect(types((await post(atThreshold())).json)).toEqual(['text']);
    const messages = [user('word '.repeat(51_000))];
    expect(types((await post(atThreshold({ messages }))).json)).toEqual(['compaction', 'text']);
  });

  test('a pause ends after the block, and the resumed turn is answered even if still over the trigger', async () => {
    const { post, sent } = await start();
    const request = atThreshold({ system: 'rule '.repeat(11_000) }, { pause_after_compaction: true });
    const { json } = await post(request);
    expect(json).toMatchObject({
      stop_reason: 'compaction',
      content: [{ content: 'GIST' }],
      usage: { input_tokens: 0, output_tokens: 0, iterations: [{ type: 'compaction' }] },
    });
    expect(sent()).toHaveLength(1);
    expect(types((await post({ ...request, messages: [...LONG, assistant(json.content)] })).json)).toEqual([
      'text',
    ]);
  });

  test('the summary call has the whole conversation and its settings, but none that shapes the answer', async () => {
    const { post, sent } = await start();
    const shared = { system: 'Be brief.', tools, thinking: { type: 'enabled', budget_tokens: 2000 } };
    const messages = [...LONG, call('a'), result('a')];
    const own = {
      max_tokens: 2001,
      stop_sequences: ['GIST'],
      tool_choice: { type: 'any' },
      output_config: { effort: 'low', format: { type: 'json_schema', schema: {} } },
    };
    await post(atThreshold({ ...shared, ...own, messages }));
    expect(sent()[0]).toEqual({
      ...shared,
      model: 'test',
      max_tokens: 10_192,
      output_config: { effort: 'low' },
      messages: [...messages, user(expect.stringContaining('word for word'))],
    });
    expect(sent()[1]).toMatchObject({ ...shared, ...own });
  });

  test('instructions replace the prompt option, and the model option takes its own route', async () => {
    const cheap = scripted(say('GIST'));
    const options = { model: 'cheap', prompt: 'Ours.', maxTokens: 500 };
    const { post } = await start(say('Answer'), { options, others: [{ model: 'cheap', provider: cheap }] });
    for (const instructions of ['Theirs.', ' ']) await post(atThreshold({}, { instructions }));
    expect(cheap.calls.map(({ request }) => [request.messages.at(-1).content, request.max_tokens])).toEqual([
      ['Theirs.', 500],
      ['Ours.', 500],
    ]);
  });

  test('a prefill stays after the summary', async () => {
    const { post, sent } = await start();
    await post(atThreshold({ messages: [...LONG, assistant('{"a":')] }));
    expect(sent()[1].messages.slice(1)).toEqual([assistant('{"a":')]);
  });

  test.each([
    ['a cache warm-up', { max_tokens: 0 }],
    ['a call with no result', { messages: [...LONG, call('a')] }],
  ])('%s is not compacted', async (_name, fields) => {
    expect(types((await (await start()).post(atThreshold(fields))).json)).toEqual(['text']);
  });

  test("another middleware's side call never compacts", async () => {
    const asker = defineMiddleware({
      name: 'asker',
      async handle(_request, { exchange }) {
        if (!exchange.side) await exchange.call(atThreshold({ compaction: { type: 'summarize' } }));
      },
    });
    const { post, sent } = await start(model(), { use: [asker], facts: { native: ['compact_20260112'] } });
    await post(ask());
    expect(sent()).toEqual([ask({ messages: LONG }), ask()]);
  });
});

describe('a summary that fails', () => {
  test.each([
    ['is empty', say('<summary> </summary>')],
    ['is cut off', ends('<summary>GI', 'max_tokens')],
    ['is cut off with a normal end', say('<summary>GI')],
    ['is refused', ends('I cannot.', 'refusal')],
    ['is only ever a tool call', callsTool()],
    ['is an error', [new GatewayError(500, 'It said OLD', { body: {} })]],
    ['breaks off', [{ type: 'text', text: 'GI' }]],
  ])('costs no history when it %s', async (_name, summary) => {
    const { post, sent, log, events } = await start(model(summary));
    const { json } = await post(atThreshold({}, { pause_after_compaction: true }));
    expect(json.content).toMatchObject([{ type: 'compaction', content: null }, { text: 'Answer' }]);
    expect(sent().at(-1).messages).toEqual(LONG);
    expect(log.warn.mock.calls).toEqual([[expect.not.stringContaining('OLD')]]);
    expect(events.map(({ type }) => type)).not.toContain('compaction');

    await post(ask({ messages: [...LONG, assistant(json.content), user('More')] }));
    expect(sent().at(-1).messages).toEqual([
      ...LONG,
      assistant([{ type: 'text', text: 'Answer' }]),
      user('More'),
    ]);
  });

  test('a summariser that calls a tool is asked once more, with tools off', async () => {
    const { post } = await start((request) =>
      model(request.tool_choice?.type === 'none' ? say('GIST') : callsTool())(request),
    );
    expect((await post(atThreshold({ tools }))).json.content[0].content).toBe('GIST');
  });

  test('a summariser with no route is named in the log', async () => {
    const { post, log } = await start(model(), { options: { model: 'typo' } });
    await post(atThreshold());
    expect(log.warn).toHaveBeenCalledWith(expect.stringContaining('typo, which has no route'));
  });

  test('HTML in a summary is not taken for its tags', async () => {
    const text = 'The page has <summary>FAQ</summary> in its footer.';
    const { post } = await start(model(say(text)));
    expect((await post(atThreshold())).json.content[0].content).toBe(text);
  });

  test('a client that leaves ends the summary call, and no answer is begun', async () => {
    const { post, provider, events } = await start(
      (_request, { signal }) => new Promise((_resolve, reject) => signal.addEventListener('abort', reject)),
    );
    const client = new AbortController();
    const pending = post(atThreshold(), { signal: client.signal }).catch(() => {});
    await until(() => provider.calls.length === 1);
    client.abort();
    await pending;
    await until(() => events.at(-1).type === 'end');
    expect(provider.calls.map(({ context }) => context.signal.aborted)).toEqual([true]);
  });
});

describe('an answer that fails after a summary', () => {
  const limited = [new GatewayError(429, 'Slow down.', { headers: { 'retry-after': '3' } })];

  test('is a real HTTP error, also on a stream', async () => {
    const { post } = await start(model(undefined, limited));
    const { status, headers } = await post(atThreshold({ stream: true }));
    expect([status, headers.get('retry-after')]).toEqual([429, '3']);
  });

  test('still fails over', async () => {
    const spare = scripted(model());
    const { post } = await start(model(undefined, limited), { route: { fallbacks: [{ provider: spare }] } });
    expect(types((await post(atThreshold())).json)).toEqual(['compaction', 'text']);
    expect(spare.calls.filter(({ request }) => !asksForSummary(request))).toHaveLength(1);
  });
});
