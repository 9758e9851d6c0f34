import { blocksOf, defineMiddleware, gateway } from '@turnout/core';
import { ask, quiet, scripted, serve } from '../../tests/kit.ts';
import { contextEditor } from './index.ts';

export const PLACEHOLDER = '[Tool result cleared to save context]';

export const user = (content) => ({ role: 'user', content });
export const assistant = (...content) => ({ role: 'assistant', content });
export const text = (words) => ({ type: 'text', text: words });
export const thought = (words) => ({ type: 'thinking', thinking: words, signature: 'signed' });
export const call = (id, name = 'read') => ({ type: 'tool_use', id, name, input: { path: id } });
export const result = (id, content = 'x'.repeat(1000)) => ({ type: 'tool_result', tool_use_id: id, content });

/** A question, then one call and its result for each name. The ids are t0, t1 and so on. */
export function loop(names) {
  const list = typeof names === 'number' ? Array(names).fill('read') : names;
  return [
    user('Go'),
    ...list.flatMap((name, n) => [assistant(call(`t${n}`, name)), user([result(`t${n}`)])]),
  ];
}

export const clearTools = (fields = {}) => ({ type: 'clear_tool_uses_20250919', ...fields });
export const clearThinking = (keep) => ({ type: 'clear_thinking_20251015', keep });
export const tokens = (value) => ({ type: 'input_tokens', value });
export const uses = (value) => ({ type: 'tool_uses', value });
export const turns = (value) => ({ type: 'thinking_turns', value });

export const blocksIn = (messages) => messages.flatMap((message) => blocksOf(message.content));
export const clearedIn = (messages) =>
  blocksIn(messages).flatMap((block) => (block.content === PLACEHOLDER ? [block.tool_use_id] : []));
export const thoughtsIn = (messages) =>
  blocksIn(messages).flatMap((block) => (block.type === 'thinking' ? [block.thinking] : []));

/** One token for each character of text, result or description, so that a test can do the sums. */
export async function countLetters({ system, tools, messages }) {
  const sizeOf = (block) =>
    (block.text ?? block.thinking ?? block.description ?? '').length +
    (block.type === 'tool_result' ? sum(blocksOf(block.content)) : 0);
  const sum = (blocks) => blocks.reduce((total, block) => total + sizeOf(block), 0);
  return sum([...blocksOf(system), ...(tools ?? []), ...blocksIn(messages)]);
}

/** A gateway with the editor. `send` gives the reply, and as `sent` the request that the provider got. */
export async function editing({ options, provider = scripted(), before = [], count = countLetters } = {}) {
  const counter = defineMiddleware({ name: 'counter', count, handle() {} });
  const use = [...before, contextEditor(options), counter];
  const client = await serve(gateway({ routes: [{ model: 'test', provider }], use, log: quiet }));
  async function send(messages, edits, fields = {}) {
    const reply = await client.post(
      ask({ messages, ...(edits && { context_management: { edits } }), ...fields }),
    );
    return { ...reply, sent: provider.calls.at(-1)?.request };
  }
  return { ...client, provider, send };
}
