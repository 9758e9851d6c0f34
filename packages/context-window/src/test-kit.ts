import { blocksOf, defineMiddleware, gateway } from '@turnout/core';
import { quiet, scripted, serve } from '../../tests/kit.ts';

export const user = (content) => ({ role: 'user', content });
export const assistant = (...content) => ({ role: 'assistant', content });
export const text = (words) => ({ type: 'text', text: words });
export const call = (id) => ({ type: 'tool_use', id, name: 'read', input: {} });
export const result = (id, size) => ({ type: 'tool_result', tool_use_id: id, content: 'x'.repeat(size) });

const sum = (blocks) =>
  blocks.reduce(
    (total, block) =>
      total + (block.text ?? block.thinking ?? block.description ?? '').length + sum(blocksOf(block.content)),
    0,
  );

/** One token for each character of text, result or description, so that a test can do the sums. */
export const letters = defineMiddleware({
  name: 'letters',
  count: async ({ system, tools, messages }) => sum([...blocksOf(system), ...(tools ?? []), ...messages]),
  handle() {},
});

/** A gateway with one route. `sent()` is the last request that the provider got. */
export async function start(use, { provider = scripted(), ...route } = {}) {
  const client = await serve(gateway({ routes: [{ model: 'test', provider, ...route }], use, log: quiet }));
  return { ...client, provider, sent: () => provider.calls.at(-1)?.request };
}
