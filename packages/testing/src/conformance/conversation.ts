import type { Message, MessagesRequest, Reply, Tool } from '@turnout/core';
import type { MockReply } from '../mock/types.ts';
import type { Scene } from './scene.ts';

export const FORECAST: Tool = {
  name: 'get_forecast',
  description: 'Tells the weather',
  input_schema: {
    type: 'object',
    properties: { place_name: { type: 'string' }, days: { type: 'array', items: { type: 'number' } } },
    required: ['place_name'],
  },
};
export const QUESTION: Message = { role: 'user', content: 'Will it rain' };

/** The reply as history, and the user turn after it: a result for each call, or else more text. */
export function followUp(reply: Reply): Message[] {
  const results = reply.content
    .filter((block) => block.type === 'tool_use')
    .map(({ id }, index) => ({ type: 'tool_result' as const, tool_use_id: id, content: `Drizzle${index}` }));
  return [
    { role: 'assistant', content: reply.content },
    { role: 'user', content: results.length > 0 ? results : 'And tomorrow' },
  ];
}

/** A turn with all that the upstream has: thinking and a tool call, unless their checks are skipped. */
export function richTurn({ options: { skip = [] } }: Scene): {
  reply: MockReply;
  fields: Partial<MessagesRequest>;
} {
  const calls = !skip.includes('tools');
  const thinks = !skip.includes('thinking');
  return {
    reply: {
      text: 'One moment.',
      thinking: thinks ? 'A forecast will settle this.' : undefined,
      toolCalls: calls ? [{ name: 'get_forecast', input: { place_name: 'Bergen' } }] : [],
    },
    fields: {
      system: [{ type: 'text', text: 'Be brief' }],
      tools: calls ? [FORECAST] : undefined,
      thinking: thinks ? { type: 'adaptive' } : undefined,
    },
  };
}
