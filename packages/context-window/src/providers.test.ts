import { expect, test } from '@jest/globals';
import { contextEditor } from '@turnout/context-editor';
import { countTokens } from '@turnout/count-tokens';
import { anthropic } from '@turnout/provider-anthropic';
import { openaiChat, openaiResponses } from '@turnout/provider-openai';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask } from '../../tests/kit.ts';
import { contextAwareness, windowGuard } from './index.ts';
import { result, start, user } from './test-kit.ts';

const edits = [
  { type: 'clear_thinking_20251015', keep: { type: 'thinking_turns', value: 1 } },
  {
    type: 'clear_tool_uses_20250919',
    trigger: { type: 'tool_uses', value: 3 },
    keep: { type: 'tool_uses', value: 2 },
    clear_tool_inputs: true,
  },
];

test.each([
  ['openaiResponses', openaiResponses],
  ['openaiChat', openaiChat],
  ['anthropic', anthropic],
])('a strict upstream accepts the edited, annotated and capped requests of %s', async (_name, plugin) => {
  const read = (path) => ({ name: 'read', input: { path } });
  const turn = [
    { thinking: 'First', toolCalls: [read('a'), read('b')] },
    { thinking: 'Then', text: 'Read.' },
  ];
  const mock = await mockUpstream([...turn, ...turn, ...turn]);
  afterTest(() => mock.close());
  const use = [contextEditor(), contextAwareness(), windowGuard(), countTokens()];
  const { sdk } = await start(use, {
    provider: plugin({ baseUrl: mock.url, apiKey: 'test' }),
    contextWindow: 4000,
  });

  const messages = [user('Go')];
  const tools = [{ name: 'read', input_schema: { type: 'object', properties: {} } }];
  const thinking = { type: 'enabled', budget_tokens: 6000 };
  let reply;
  for (let requests = 0; requests < 6; requests++) {
    reply = await sdk.beta.messages.create(
      ask({ messages, tools, thinking, max_tokens: 8000, context_management: { edits } }),
    );
    const results = reply.content.filter(({ type }) => type === 'tool_use').map(({ id }) => result(id, 400));
    messages.push(
      { role: 'assistant', content: reply.content },
      user(results.length > 0 ? results : 'Again'),
    );
  }
  expect(mock.requests.map(({ refused }) => refused)).toEqual(Array(6).fill(undefined));
  expect(reply.context_management.applied_edits).toMatchObject([
    { cleared_thinking_turns: 2 },
    { cleared_tool_uses: 4 },
  ]);
  const { text } = mock.requests.at(-1);
  expect([text.match(/result cleared/g).length, text.match(/Token usage/g).length]).toEqual([4, 3]);
});
