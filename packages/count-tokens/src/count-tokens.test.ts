import { describe, expect, test } from '@jest/globals';
import { defineMiddleware, gateway } from '@turnout/core';
import express from 'express';
import express4 from 'express4';
import { ask, clientOf, listen, scripted, serve } from '../../tests/kit.ts';
import { countTokens, tokenCounter } from './index.ts';

const request = ask({ system: 'Be brief.', tools: [{ name: 'read', input_schema: { type: 'object' } }] });

async function mapped(...use) {
  const provider = scripted();
  return { provider, ...(await serve(gateway({ routes: [{ model: '*', provider }], use }))) };
}

function expectOff({ status, headers, json }) {
  expect([status, json.error.type, headers.get('x-should-retry')]).toEqual([501, 'not_supported', 'false']);
}

describe('in a gateway', () => {
  test('answers for the request as later middlewares leave it, with no call to the model', async () => {
    const drop = defineMiddleware({ name: 'drop', handle: (body) => ({ ...body, tools: [] }) });
    const { sdk, provider } = await mapped(countTokens(), drop);
    const input_tokens = await tokenCounter()({ ...request, tools: [] });
    expect(await sdk.messages.countTokens(request)).toEqual({ input_tokens });
    expect(provider.calls).toEqual([]);
  });

  test('gives message_start its estimate, and fills in omitted usage', async () => {
    const { events } = await (await mapped(countTokens())).post({ ...request, stream: true });
    const input_tokens = await tokenCounter()(request);
    expect(events[0].message.usage).toMatchObject({ input_tokens });
    expect(events.at(-2).usage).toMatchObject({ input_tokens, output_tokens: 4 });
  });

  test('the estimate mode refuses count_tokens, and still fills in usage', async () => {
    const client = await mapped(countTokens({ mode: 'estimate' }));
    expectOff(await client.count(request));
    expect((await client.post(ask())).json.usage.input_tokens).toBe(4);
  });

  test("uses the user's counter or tokenizer, each for its models", async () => {
    const client = await mapped(
      countTokens({ models: 'a', counter: async () => 41.5 }),
      countTokens({ models: 'b', tokenizer: (text) => text.length * 100 }),
    );
    expect((await client.count(ask({ model: 'a' }))).json).toEqual({ input_tokens: 42 });
    expect((await client.count(ask({ model: 'b' }))).json).toEqual({ input_tokens: 203 });
    expectOff(await client.count(ask()));
  });
});

describe.each([
  [4, express4],
  [5, express],
])('alone on Express %i', (_, host) => {
  const alone = async (options) =>
    clientOf(await listen(host().use('/v1', countTokens(options), (req, res) => req.pipe(res))));

  test('answers count_tokens, and leaves other requests unread', async () => {
    const client = await alone();
    expect((await client.count(request)).json).toEqual({ input_tokens: await tokenCounter()(request) });
    expect((await client.post('not even JSON')).text).toBe('not even JSON');
  });

  test('counts from the last compaction block on', async () => {
    const block = { type: 'compaction', content: 'Short.' };
    const messages = [
      { role: 'user', content: 'word '.repeat(1000) },
      { role: 'assistant', content: [block] },
    ];
    expect((await (await alone()).count(ask({ messages }))).json.input_tokens).toBeLessThan(50);
  });

  test('refuses a wrong request, and all in the estimate mode', async () => {
    const client = await alone({ mode: 'estimate' });
    expectOff(await client.count(request));
    const wrong = await client.count(ask({ messages: [{ role: 'user', content: 1 }] }));
    expect(wrong.json.error.message).toMatch(/^messages\.0\.content: /);
  });
});

test('refuses wrong options', () => {
  expect(() => countTokens({ mode: 'fast' })).toThrow(/countTokens: mode: .*"fast"/);
  expect(() => countTokens({ tokenizer: () => 1, counter: async () => 1 })).toThrow('not both');
});
