import { expect } from '@jest/globals';
import { gateway } from '@turnout/core';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, quiet, serve } from '../../../tests/kit.ts';
import { openaiResponses } from './openai-responses.ts';

export const MODEL = 'gpt-5.6-sol';
export const THINKING = { type: 'adaptive', display: 'updates' };

export const user = (...content) => ({ role: 'user', content });
export const assistant = (...content) => ({ role: 'assistant', content });
export const text = (value) => ({ type: 'text', text: value });
export const call = (id, name = 'Read', input = {}) => ({ type: 'tool_use', id, name, input });
export const result = (id, content = 'done', fields = {}) => ({
  type: 'tool_result',
  tool_use_id: id,
  content,
  ...fields,
});
export const tool = (name, fields = {}) => ({
  name,
  input_schema: { type: 'object', properties: {} },
  ...fields,
});
export const kinds = (input) => input.map((item) => (item.type === 'message' ? item.role : item.type));

/** A gateway whose every model goes to a strict mock. `sent` gives the body that a request became. */
export async function setUp({ script, options = {}, route = {}, create = openaiResponses } = {}) {
  const mock = await mockUpstream(script);
  afterTest(() => mock.close());
  const logged = [];
  const log = { ...quiet, debug: (line) => logged.push(line) };
  const provider = create({ baseUrl: mock.url, apiKey: 'test-key', ...options });
  const client = await serve(gateway({ routes: [{ model: '*', provider, ...route }], log }));
  const post = (fields, init) => client.post(ask({ model: MODEL, ...fields }), init);
  async function sent(fields, init) {
    const reply = await post(fields, init);
    expect(reply.json?.error).toBeUndefined();
    return mock.requests.at(-1).body;
  }
  return { mock, provider, client, post, sent, logged };
}

export function expectExtends(later, earlier) {
  const { input: head, ...settings } = earlier;
  expect(JSON.stringify({ ...later, input: undefined })).toBe(JSON.stringify(settings));
  expect(JSON.stringify(later.input.slice(0, head.length))).toBe(JSON.stringify(head));
}

export const message = (value, fields = {}) => ({
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_text', text: value }],
  ...fields,
});
export const functionCall = (id, args = '{}') => ({
  type: 'function_call',
  call_id: id,
  name: 'Read',
  arguments: args,
});
export const reasoning = (id, encrypted, ...summary) => ({
  type: 'reasoning',
  id,
  encrypted_content: encrypted,
  summary: summary.map((value) => ({ type: 'summary_text', text: value })),
});

export const event = (type, index, fields) => ({ type: `response.${type}`, output_index: index, ...fields });
export const added = (index, item) => event('output_item.added', index, { item });
export const done = (index, item) => event('output_item.done', index, { item });
export const completed = (output = [], fields = {}) => ({
  type: 'response.completed',
  response: { status: 'completed', output, ...fields },
});

/** The events of one item, with its text in two deltas. */
export function streamed(item, index) {
  const halves = (type, value, fields) =>
    [value.slice(0, 3), value.slice(3)].map((delta) => event(`${type}.delta`, index, { delta, ...fields }));
  const deltas = [
    ...(item.content ?? []).flatMap((part) => halves('output_text', part.text)),
    ...(item.arguments ? halves('function_call_arguments', item.arguments) : []),
    ...(item.summary ?? []).flatMap((part, at) =>
      halves('reasoning_summary_text', part.text, { summary_index: at }),
    ),
  ];
  const bare = { ...item, content: undefined, arguments: undefined, summary: undefined };
  return [added(index, bare), ...deltas, done(index, item)];
}

export const streamOf = (...items) => ({ events: [...items.flatMap(streamed), completed(items)] });
