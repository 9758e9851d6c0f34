import { expect, test } from '@jest/globals';
import { providerConformance } from 'turnout/testing';
import acme from './index.ts';

process.env.ACME_API_KEY = 'test-key';

/** How Acme's server would say a reply. */
function wire({ error, thinking, text, toolCalls, usage, stop }) {
  if (error) return { status: error.status, body: { message: error.message } };
  const cached = usage.cache_read_input_tokens;
  const events = [
    thinking && { kind: 'muse', message: thinking.text, memo: thinking.signature },
    text && { kind: 'say', message: text },
    ...toolCalls.map(({ id, name, input }) => ({ kind: 'call', ref: id, name, args: input })),
    {
      kind: 'done',
      full: stop === 'max_tokens',
      read: usage.input_tokens + cached,
      cached,
      wrote: usage.output_tokens,
    },
  ];
  return { events: events.filter(Boolean) };
}

test('the Acme provider conforms', async () => {
  const passed = await providerConformance({ provider: (url) => acme({ baseUrl: url }), wire });
  expect(passed).toHaveLength(12);
});
