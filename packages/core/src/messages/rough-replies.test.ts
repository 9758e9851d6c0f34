import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { ask, quiet, say, scripted, serve } from '../../../tests/kit.ts';
import { defineMiddleware, gateway } from '../index.ts';
import { StopScanner } from './stop-scanner.ts';

const serving = (parts, use = []) =>
  serve(gateway({ routes: [{ model: 'test', provider: scripted(parts) }], use, log: quiet }));
const call = (id, json) => ({ type: 'tool_call', id, name: 'f', arguments: json });
const finish = (reason = 'tool_use') => ({ type: 'finish', reason });

describe('malformed arguments', () => {
  test.each([
    String.raw`{"path":"src\main.c"}`,
    String.raw`{"path":"C:\dir\"}`,
    String.raw`{"path":"C:\dir\","limit":5}`,
    '{"a":1,}',
    '{"a":"b"',
    '{"a":1}}',
    '{"a":1}{"a":2}',
    "{'a':'b'}",
  ])('%s reaches the client as written, and so does the next call', async (json) => {
    const { post } = await serving([call('a', json), call('b', '{}'), finish()]);
    const { events } = await post(ask({ stream: true }));
    expect(events.flatMap(({ delta }) => delta?.partial_json ?? [])).toEqual([json, '{}']);
    expect(events.at(-2).delta.stop_reason).toBe('tool_use');
    expect((await post(ask())).json.content.map(({ input }) => input)).toEqual([{ INVALID_JSON: json }, {}]);
  });

  test.each(['{', '{"a":"b', '{"a":"if (b) {}', '{"a":1,', '{"a":1,"b"', '{"a":["b"', '{"a":['])(
    '%s broke off, so its block is never closed',
    async (json) => {
      const { events } = await (await serving([call('a', json), finish()])).post(ask({ stream: true }));
      expect(events.map(({ type }) => type).slice(-2)).toEqual(['content_block_delta', 'error']);
    },
  );

  test('at the output cap, a call that lacks only its brace stays open', async () => {
    const { json } = await (await serving([call('a', '{"a":"b"'), finish('max_tokens')])).post(ask());
    expect([json.content, json.stop_reason]).toEqual([[], 'max_tokens']);
  });

  test.each([`{"a":[${'0,'.repeat(300_000)}0]}`, `{"a":${'['.repeat(300)}${']'.repeat(300)}}`])(
    'countless or deep values are refused before they are parsed: %#',
    async (json) => {
      const reply = await (await serving([call('a', json), finish()])).post(ask());
      expect(reply.json.error.message).toContain('too many values, or nested too deeply');
    },
  );
});

test('of overlapping stop sequences, the first to end wins, and only a possible start is held', async () => {
  const word = (minLength) => fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength, maxLength: 5 });
  const property = fc.property(
    fc.array(word(1), { minLength: 1 }),
    fc.array(word(0)),
    (sequences, pieces) => {
      const scanner = new StopScanner(sequences);
      let [seen, sent] = ['', ''];
      for (const piece of pieces) {
        const { text, found } = scanner.push(piece);
        sent += text;
        for (const char of piece) {
          seen += char;
          const expected = sequences.find((sequence) => seen.endsWith(sequence));
          if (expected) return expect([sent + found, found]).toEqual([seen, expected]);
        }
        const safe = [...seen.split(''), ''].findIndex((_, at) =>
          sequences.some((item) => item.startsWith(seen.slice(at))),
        );
        expect([sent, found]).toEqual([seen.slice(0, safe), undefined]);
      }
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 2000 });
});

test("a middleware's replyFields.model names the message, streamed or not", async () => {
  const naming = defineMiddleware({
    name: 'naming',
    handle: (_request, { exchange }) => void (exchange.replyFields.model = 'shown'),
  });
  const { sdk, post } = await serving(say('a'), [naming]);
  const { events } = await post(ask({ stream: true }));
  expect([events[0].message.model, (await sdk.messages.create(ask())).model]).toEqual(['shown', 'shown']);
  expect((await sdk.messages.stream(ask()).finalMessage()).model).toBe('shown');
});
