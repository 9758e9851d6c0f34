import { jest } from '@jest/globals';
import { defineMiddleware, gateway, observe } from '@turnout/core';
import { ask, quiet, say, scripted, serve } from '../../tests/kit.ts';
import { compactor } from './index.ts';

const lengthOf = (value) => (value ? JSON.stringify(value).length : 0);

/** One token to a character, so that a short history reaches the least trigger. */
export const sizeOf = ({ system, tools, messages }) =>
  messages.reduce((sum, message) => sum + lengthOf(message), lengthOf(system) + lengthOf(tools));

export const user = (content) => ({ role: 'user', content });
export const assistant = (content) => ({ role: 'assistant', content });
export const call = (id) => assistant([{ type: 'tool_use', id, name: 'read', input: {} }]);
export const result = (id, content = 'done') => user([{ type: 'tool_result', tool_use_id: id, content }]);
export const tools = [{ name: 'read', input_schema: { type: 'object' } }];

export const LONG = [user(`OLD ${'word '.repeat(12_000)}`), assistant('Noted.'), user('And now?')];

export const edit = (fields = {}) => ({
  type: 'compact_20260112',
  trigger: { type: 'input_tokens', value: 50_000 },
  ...fields,
});
export const atThreshold = (fields = {}, editFields = {}) =>
  ask({ messages: LONG, context_management: { edits: [edit(editFields)] }, ...fields });
export const onDemand = (fields = {}) => ask({ compaction: { type: 'summarize' }, ...fields });

export const ends = (text, reason = 'end_turn', usage?) => [
  { type: 'text', text },
  { type: 'finish', reason, usage },
];
export const callsTool = (id = 'call_1') => [
  { type: 'tool_call', id, name: 'read' },
  { type: 'finish', reason: 'tool_use' },
];

export const asksForSummary = (request) =>
  JSON.stringify(request.messages.at(-1)).includes('Write that summary');
export const model = (summary = say('<summary>GIST</summary>'), answer = say('Answer')) => {
  return (request) => (asksForSummary(request) ? summary : answer);
};

/** A gateway with the compactor, then `use`, in front of a scripted provider. */
export async function start(
  script = model(),
  { options, route, use = [], facts, others = [], after = [] } = {},
) {
  const provider = scripted(script, { defaults: facts });
  const counter = jest.fn(async (prompt) => sizeOf(prompt));
  const log = { ...quiet, warn: jest.fn() };
  const events = [];
  const client = await serve(
    (req, _res, next) => {
      observe(req, (event) => events.push(event));
      next();
    },
    gateway({
      routes: [{ model: 'test', provider, ...route }, ...others],
      use: [compactor(options), ...use, defineMiddleware({ name: 'counter', count: counter, handle() {} })],
      log,
    }),
    ...after,
  );
  return {
    ...client,
    provider,
    counter,
    log,
    events,
    sent: () => provider.calls.map(({ request }) => request),
  };
}
