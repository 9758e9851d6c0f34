import { text as readText } from 'node:stream/consumers';
import { describe, expect, test } from '@jest/globals';
import { turnout } from 'turnout';
import { defineMiddleware } from '@turnout/core';
import { onProvider, TARGETS } from './every-provider.ts';
import { ask, listen, quiet, serve } from './kit.ts';
import { replyRepair } from '@turnout/reply-repair';

const [ID, BOUND] = ['1234567890123456789', '9223372036854775807'];
const input = { note: '日本', id: JSON.rawJSON(ID), others: [JSON.rawJSON(`-${ID}`)] };
const properties = { id: { type: 'integer', maximum: JSON.rawJSON(BOUND) } };
const tools = [{ name: 'order', input_schema: { type: 'object', properties } }];
const messages = [
  { role: 'user', content: 'Find it' },
  { role: 'assistant', content: [{ type: 'tool_use', id: 'toolu_1', name: 'order', input }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: 'Found' }] },
];
const digitsIn = (text) => text.match(/-?12345678901234\d+/g);

describe('a 64-bit integer keeps its digits', () => {
  const script = () => ({ toolCalls: [{ name: 'order', input }] });
  // Gemini sends arguments as an object, which the AI SDK's own provider parses before the gateway sees it.
  const readByGateway = Object.keys(TARGETS).filter((name) => name !== 'AI SDK');

  test.each(readByGateway)('in a reply of %s, whole or streamed', async (name) => {
    const { post } = await onProvider(name, { script, use: [replyRepair()] });
    expect((await post(ask({ tools }))).text).toContain(`"input":${JSON.stringify(input)}`);
    const { events } = await post(ask({ tools, stream: true }));
    expect(events.map(({ delta }) => delta?.partial_json ?? '').join('')).toBe(JSON.stringify(input));
  });

  test.each(Object.keys(TARGETS))('in the history that goes to %s', async (name) => {
    const { post, last } = await onProvider(name);
    expect((await post(ask({ tools, messages }))).status).toBe(200);
    expect(digitsIn(JSON.stringify(last().body))).toEqual([ID, `-${ID}`]);
  });
});

test('on passthrough, a request that a middleware has edited keeps its digits', async () => {
  const seen = [];
  const baseUrl = await listen(async (req, res) => {
    seen.push(await readText(req));
    res.setHeader('content-type', 'application/json').end('{}');
  });
  const cold = defineMiddleware({ name: 'cold', handle: (request) => ({ ...request, temperature: 0 }) });
  const { post } = await serve(turnout({ before: [cold], passthrough: { baseUrl }, log: quiet }));
  const request = ask({ model: 'claude-opus-5', tools, messages });
  await post(request);
  expect(seen).toEqual([JSON.stringify({ ...request, temperature: 0 })]);
});
