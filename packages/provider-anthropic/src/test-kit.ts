import { gateway } from '@turnout/core';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, quiet, serve } from '../../tests/kit.ts';
import { anthropic } from './index.ts';

/** A gateway whose model `test` goes to a mock. `send` gives what the mock then got. */
export async function setUp(options = {}, route = {}, mockOptions = {}) {
  const mock = await mockUpstream([], mockOptions);
  afterTest(() => mock.close());
  const provider = anthropic({ baseUrl: mock.url, apiKey: 'operator-key', ...options });
  const client = await serve(gateway({ routes: [{ model: 'test', provider, ...route }], log: quiet }));
  async function send(fields, headers) {
    const { status, text } = await client.post(ask(fields), { headers });
    if (status !== 200) throw new Error(text);
    return mock.requests.at(-1);
  }
  return { ...client, mock, provider, send };
}

export const text = (value) => ({ type: 'text', text: value });
export const user = (...content) => ({ role: 'user', content });
export const assistant = (...content) => ({ role: 'assistant', content });
export const use = (id, input = {}) => ({ type: 'tool_use', id, name: 'Read', input });
export const result = (id, content = 'ok') => ({ type: 'tool_result', tool_use_id: id, content });

export function block(index, start, ...deltas) {
  return [
    { type: 'content_block_start', index, content_block: start },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}

export function message(blocks, { start, delta, end } = {}) {
  const usage = { input_tokens: 11, output_tokens: 1 };
  return [
    { type: 'message_start', message: { id: 'msg_1', role: 'assistant', content: [], usage, ...start } },
    ...blocks.flat(),
    {
      type: 'message_delta',
      delta: { stop_reason: 'end_turn', ...delta },
      usage: { output_tokens: 7 },
      ...end,
    },
    { type: 'message_stop' },
  ];
}
