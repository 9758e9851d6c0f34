// Checks mapped replies against the declarations of the official SDK, so a field that a new version adds fails here.
import { gateway } from '@turnout/core';
import { describe, expect, test } from '@jest/globals';
import { compactor } from '@turnout/compactor';
import { toolSearch } from '@turnout/tool-search';
import { webSearch } from '@turnout/web-search';
import { onProvider, TARGETS } from './every-provider.ts';
import { ask, quiet, scripted, serve } from './kit.ts';
import { missingFields } from './sdk-inventory.ts';

const WEATHER = {
  name: 'weather',
  input_schema: { type: 'object', properties: { city: { type: 'string' } } },
};
const answer = () => ({
  thinking: 'Hm.',
  text: 'Looking.',
  toolCalls: [{ name: 'weather', input: { city: 'Oslo' } }],
});

/** What the SDK requires and the whole reply or the stream lacks, and the types of the blocks that were checked. */
async function check(post, request) {
  const { json } = await post(request);
  const { events } = await post({ ...request, stream: true });
  const missing = ['', 'Beta'].flatMap((beta) => [
    ...missingFields(json, `${beta}Message`),
    ...events.flatMap((event) => missingFields(event, `${beta}RawMessageStreamEvent`)),
  ]);
  // The SDK says that this one is there only under a beta of its own.
  return {
    missing: missing.filter((path) => !path.endsWith('.estimated_tokens')),
    types: json.content.map(({ type }) => type),
  };
}

test('the check finds a missing field at any depth', () => {
  const reply = { content: [{ type: 'tool_use' }], usage: { server_tool_use: {} } };
  expect(missingFields(reply, 'Message')).toEqual(
    expect.arrayContaining([
      'Message.container',
      'ToolUseBlock.caller',
      'ServerToolUsage.web_fetch_requests',
    ]),
  );
});

describe.each(Object.keys(TARGETS))('%s', (name) => {
  test('a reply has every required field', async () => {
    const { post } = await onProvider(name, { script: answer });
    const { missing, types } = await check(post, ask({ tools: [WEATHER] }));
    expect(missing).toEqual([]);
    expect(types).toEqual(expect.arrayContaining(['text', 'tool_use']));
  });

  test('the upstream gets the same request whether or not the client sends those fields back', async () => {
    const { post, last } = await onProvider(name, { script: answer });
    const first = ask({ tools: [WEATHER], thinking: { type: 'adaptive' } });
    const { content } = (await post(first)).json;
    const result = { type: 'tool_result', tool_use_id: content.at(-1).id, content: 'Rain' };
    async function sent(blocks) {
      const messages = [
        ...first.messages,
        { role: 'assistant', content: blocks },
        { role: 'user', content: [result] },
      ];
      expect((await post({ ...first, messages })).status).toBe(200);
      return JSON.stringify(last().body);
    }
    const bare = await sent(content.map(({ citations, caller, ...block }) => block));
    expect(await sent(content)).toBe(bare);
    expect(
      await sent(content.map((block) => (block.citations ? { ...block, citations: null } : block))),
    ).toBe(bare);
  });
});

test('a hosted search has every required field', async () => {
  const search = { query: 'rain', sources: [{ url: 'https://example.com/', title: 'Rain' }] };
  const { post } = await onProvider('Responses', { script: () => ({ search, text: 'Wet.' }) });
  const tools = [{ type: 'web_search_20250305', name: 'web_search' }];
  expect(await check(post, ask({ tools }))).toEqual({
    missing: [],
    types: ['server_tool_use', 'web_search_tool_result', 'text'],
  });
});

test.each([
  ['web_search_20250305', 'web_search', 'web_search_tool_result'],
  ['tool_search_tool_bm25_20251119', 'tool_search_tool_bm25', 'tool_search_tool_result'],
])('%s, run by the gateway, has every required field', async (type, name, resultType) => {
  const provider = scripted(({ messages }) => [
    messages.length === 1
      ? { type: 'tool_call', id: 'a', name, arguments: '{"query":"weather"}' }
      : { type: 'text', text: 'Wet.' },
    { type: 'finish', reason: 'end_turn' },
  ]);
  const search = async () => [{ url: 'https://example.com/', title: 'Rain', text: 'Rain in Oslo' }];
  const use = [toolSearch(), webSearch({ search })];
  const { post } = await serve(gateway({ routes: [{ model: 'test', provider }], use, log: quiet }));
  expect(
    await check(
      post,
      ask({
        tools: [
          { type, name },
          { ...WEATHER, defer_loading: true },
        ],
      }),
    ),
  ).toEqual({
    missing: [],
    types: ['server_tool_use', resultType, 'text'],
  });
});

test('a summary has every required field', async () => {
  const { post } = await onProvider('Chat', {
    script: () => ({ text: '<summary>So far.</summary>' }),
    use: [compactor()],
  });
  const { missing, types } = await check(post, ask({ compaction: { type: 'summarize' } }));
  expect([missing.filter((path) => path.startsWith('Beta')), types]).toEqual([[], ['compaction']]);
});

test('what a provider gave is kept, and so is what says something in the history', async () => {
  const caller = { type: 'code_execution_20250825', tool_id: 'srvtoolu_1' };
  const citations = [{ type: 'char_location', cited_text: 'a' }];
  const container = { id: 'c1' };
  const provider = scripted([
    { type: 'start', fields: { container } },
    { type: 'text', text: 'a', citations },
    { type: 'tool_call', id: 'a', name: 'f', fields: { caller } },
    {
      type: 'finish',
      reason: 'tool_use',
      usage: { service_tier: 'priority' },
      delta: { stop_details: undefined },
    },
  ]);
  const { post } = await serve(gateway({ routes: [{ model: 'test', provider }], log: quiet }));
  const { json } = await post(ask());
  expect(json).toMatchObject({
    container,
    stop_details: null,
    content: [{ citations }, { caller }],
    usage: { service_tier: 'priority' },
  });
  await post(ask({ messages: [...ask().messages, { role: 'assistant', content: json.content }] }));
  expect(provider.calls[1].request.messages[1].content).toEqual(json.content);
});
