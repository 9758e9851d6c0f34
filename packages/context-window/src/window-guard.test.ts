import { describe, expect, test } from '@jest/globals';
import { contextEditor } from '@turnout/context-editor';
import { gateway, observe } from '@turnout/core';
import express from 'express';
import { ask, scripted, serve } from '../../tests/kit.ts';
import { windowGuard } from './index.ts';
import { assistant, call, letters, result, start, text, user } from './test-kit.ts';

const guarded = (route) => start([windowGuard(), letters], { contextWindow: 1000, ...route });
const sized = (size, fields) => ask({ messages: [user('x'.repeat(size))], ...fields });
const stops = (reason, output_tokens) =>
  scripted([text('Cut'), { type: 'finish', reason, usage: { output_tokens } }]);

describe('a prompt over the window', () => {
  test.each([false, true])('is refused with no upstream call, with stream: %s', async (stream) => {
    const { sdk, sent } = await guarded();
    await expect(sdk.beta.messages.create(sized(1001, { stream }))).rejects.toMatchObject({
      status: 400,
      error: {
        error: { type: 'invalid_request_error', message: 'prompt is too long: 1001 tokens > 1000 maximum' },
      },
    });
    expect(sent()).toBeUndefined();
  });

  test('is reported to observers, by the default counter when none is installed', async () => {
    const events = [];
    const watch = (req, _res, next) => {
      observe(req, (event) => event.type === 'overflow' && events.push(event));
      next();
    };
    const routes = [{ model: 'test', provider: scripted(), contextWindow: 10 }];
    const { post } = await serve(watch, gateway({ routes, use: [windowGuard()] }));
    const { json } = await post(ask({ messages: [user('one two '.repeat(20))] }));
    expect(events).toEqual([{ type: 'overflow', tokens: expect.any(Number), limit: 10 }]);
    expect(json.error.message).toBe(`prompt is too long: ${events[0].tokens} tokens > 10 maximum`);
  });

  test('is still counted', async () => {
    expect((await (await guarded()).count(sized(5000))).json).toEqual({ input_tokens: 5000 });
  });

  test("goes through when the figure is only the provider's", async () => {
    const provider = scripted(undefined, { model: () => ({ contextWindow: 1000 }) });
    const { post, sent } = await guarded({ provider, contextWindow: undefined });
    await post(sized(5000));
    expect(sent()).toEqual(sized(5000));
  });
});

describe('it judges what would be sent', () => {
  const history = [
    user('Go'),
    assistant(call('a')),
    user([result('a', 2000)]),
    assistant(call('b')),
    user([result('b', 9)]),
  ];
  const clear = {
    type: 'clear_tool_uses_20250919',
    trigger: { type: 'input_tokens', value: 900 },
    keep: { type: 'tool_uses', value: 1 },
  };

  test('after edits, wherever it is mounted', async () => {
    const { post } = await start([windowGuard(), contextEditor(), letters], { contextWindow: 1000 });
    expect((await post(ask({ messages: history }))).status).toBe(400);
    expect((await post(ask({ messages: history, context_management: { edits: [clear] } }))).status).toBe(200);
  });

  test('after the last summary', async () => {
    const messages = [...history, assistant({ type: 'compaction', content: 'So far' }), user('Next')];
    expect((await (await guarded()).post(ask({ messages }))).status).toBe(200);
  });

  test.each([
    [true, 400],
    [false, 200],
  ])('with thinking only if the provider keeps it: %s', async (keeps, status) => {
    const { post } = await guarded({
      provider: scripted(undefined, { defaults: { keepsThinking: () => keeps } }),
    });
    const thought = { type: 'thinking', thinking: 't'.repeat(2000), signature: 'signed' };
    expect(
      (await post(ask({ messages: [user('Go'), assistant(thought, text('So')), user('On')] }))).status,
    ).toBe(status);
  });

  test.each([
    [clear, 200],
    [{ type: 'clear_thinking_20251015', keep: 'all' }, 400],
  ])('and not at all when the upstream will shorten it: %j', async (edit, status) => {
    const { post } = await guarded({ provider: scripted(undefined, { defaults: { native: [edit.type] } }) });
    expect((await post(ask({ messages: history, context_management: { edits: [edit] } }))).status).toBe(
      status,
    );
  });
});

describe('a prompt that fits', () => {
  const FULL = 'model_context_window_exceeded';

  test.each([
    ['the room', 5000, undefined, stops('max_tokens', 300), 300, FULL],
    ['its own cap', 300, undefined, stops('max_tokens', 300), 300, 'max_tokens'],
    ["the model's cap", 5000, 200, stops('max_tokens', 200), 300, 'max_tokens'],
    ['its end', 5000, undefined, stops('end_turn', 9), 300, 'end_turn'],
  ])(
    'gets the room that is left, and stops at %s',
    async (_at, max_tokens, maxOutputTokens, provider, cap, reason) => {
      const { sdk, sent } = await guarded({ provider, maxOutputTokens });
      const folded = await sdk.beta.messages.create(sized(700, { max_tokens }));
      const streamed = await sdk.beta.messages.stream(sized(700, { max_tokens })).finalMessage();
      expect([sent().max_tokens, folded.stop_reason, streamed.stop_reason]).toEqual([cap, reason, reason]);
    },
  );

  test('exactly gets an empty answer', async () => {
    const { sdk, sent } = await guarded();
    const reply = await sdk.beta.messages.stream(sized(1000)).finalMessage();
    expect(reply).toMatchObject({
      content: [],
      stop_reason: FULL,
      usage: { input_tokens: 1000, output_tokens: 0 },
    });
    expect(sent()).toBeUndefined();
  });
});

test('maxMedia counts images and pages, also in tool results and with no window', async () => {
  const image = { type: 'image', source: { type: 'url', url: 'http://127.0.0.1/a.png' } };
  const pdf = { type: 'document', source: { type: 'url', url: 'http://127.0.0.1/a.pdf' } };
  const holding = (...content) =>
    ask({ messages: [user([image]), assistant(call('a')), user([{ ...result('a', 0), content }])] });
  const { post, provider } = await start([windowGuard({ maxMedia: 2 })]);
  expect((await post(holding(pdf))).status).toBe(200);
  const { status, json } = await post(holding(pdf, image));
  expect([status, json.error.message]).toEqual([400, 'Too much media: 1 document pages + 2 images > 2']);
  expect(provider.calls).toHaveLength(1);
});

test('options are checked at mount, and the models filter holds', async () => {
  expect(() => windowGuard({ maxMedia: -1 })).toThrow('windowGuard: maxMedia: ');
  const { post } = await start([windowGuard({ models: 'other' }), letters], { contextWindow: 10 });
  expect((await post(sized(50))).status).toBe(200);
});

test('outside a gateway it leaves the body unread', async () => {
  const { post } = await serve(windowGuard(), express.text({ type: '*/*' }), (req, res) =>
    res.send(req.body),
  );
  expect((await post('not JSON')).text).toBe('not JSON');
});

describe('a window that the host reports', () => {
  const reporting = () => scripted(undefined, { discover: async () => ({ contextWindow: 500 }) });

  test.each([
    [undefined, 400],
    [1000, 200],
  ])('with %s stated, gives a prompt over it a %d', async (contextWindow, status) => {
    const { post } = await guarded({ provider: reporting(), contextWindow });
    expect((await post(sized(600))).status).toBe(status);
  });
});
