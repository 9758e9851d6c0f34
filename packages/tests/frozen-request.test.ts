import { expect, test } from '@jest/globals';
import {
  attributionStripper,
  compactor,
  contextAwareness,
  contextEditor,
  countTokens,
  defineMiddleware,
  effortMapper,
  GatewayError,
  gateway,
  overflowRewriter,
  toolSearch,
  webSearch,
  windowGuard,
} from 'turnout';
import { ask, quiet, say, scripted, serve } from './kit.ts';

function freeze(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(freeze);
}

const round = (id) => [
  {
    role: 'assistant',
    content: [
      { type: 'thinking', thinking: 'Hm.', signature: 's' },
      { type: 'tool_use', id, name: 'read', input: { id } },
    ],
  },
  {
    role: 'user',
    content: [
      { type: 'tool_result', tool_use_id: id, content: 'A long file. '.repeat(50) },
      { type: 'text', text: 'Go on.' },
    ],
  },
];

test('our middlewares edit nothing in place, so a fallback gets the same edits once', async () => {
  const busy = scripted([new GatewayError(529, 'Overloaded')]);
  const spare = scripted(say('Done'));
  const freezer = () => defineMiddleware({ name: 'freezer', handle: freeze });
  const pieces = [
    attributionStripper(),
    effortMapper(),
    compactor(),
    toolSearch(),
    webSearch({ search: () => [] }),
    contextEditor(),
    contextAwareness(),
    windowGuard(),
    overflowRewriter(),
    countTokens(),
  ];
  const contextWindow = 4000;
  const routes = [
    { model: 'test', provider: busy, contextWindow, fallbacks: [{ provider: spare, contextWindow }] },
  ];
  const { post } = await serve(
    gateway({ routes, use: pieces.flatMap((piece) => [freezer(), piece]), log: quiet }),
  );
  const edits = [
    { type: 'clear_thinking_20251015', keep: { type: 'thinking_turns', value: 1 } },
    {
      type: 'clear_tool_uses_20250919',
      trigger: { type: 'tool_uses', value: 1 },
      keep: { type: 'tool_uses', value: 1 },
    },
    { type: 'compact_20260112' },
  ];
  const { status, json } = await post(
    ask({
      max_tokens: 8000,
      system: [{ type: 'text', text: 'x-anthropic-billing-header: a\nBe brief.' }],
      tools: [
        { name: 'read', input_schema: { type: 'object' }, defer_loading: true },
        { type: 'tool_search_tool_bm25', name: 'tool_search_tool_bm25' },
        { type: 'web_search_20250305', name: 'web_search' },
      ],
      messages: [
        ...ask().messages,
        ...round('a'),
        { role: 'assistant', content: 'Read.' },
        ...ask().messages,
        ...round('b'),
      ],
      context_management: { edits },
    }),
  );
  expect([status, json.context_management.applied_edits.length]).toEqual([200, 2]);
  expect(spare.calls[0].request).toEqual(busy.calls[0].request);
  expect(spare.calls[0].request.max_tokens).toBeLessThan(contextWindow);
});
