import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { compactor } from '@turnout/compactor';
import { GatewayError } from '@turnout/core';
import { openaiResponses } from '@turnout/provider-openai';
import { webSearch } from '@turnout/web-search';
import { say, scripted } from '../../tests/kit.ts';
import { CODEX, finish, onClaude, servedBy, text, unmarked, upstream, user, WEATHER } from './test-kit.ts';

const weather = { type: 'function', ...WEATHER };
const patch = {
  type: 'custom',
  name: 'apply_patch',
  format: { type: 'grammar', syntax: 'lark', definition: 'start: "x"' },
};
const goals = {
  type: 'namespace',
  name: 'goals',
  description: 'Goals.',
  tools: [{ type: 'function', name: 'get' }],
};
const search = { type: 'tool_search', execution: 'client', parameters: { type: 'object' } };
const standing = { type: 'web_search', external_web_access: false };

const namesIn = ({ tools = [] }) => tools.map(({ name, type }) => name ?? type);
const outputFor = ({ type, call_id }) => ({ type: `${type}_output`, call_id, output: 'Done' });

test('custom and namespaced tools come back in their own shapes, and return as they left', async () => {
  const toolCalls = [
    { name: 'apply_patch', input: { input: '*** Begin\n"é"' } },
    { name: 'goals__get', input: {} },
  ];
  const { responses, sent } = await onClaude([{ toolCalls }]);
  const tools = [patch, goals, { type: 'function', name: 'goals__get' }];
  const input = [{ type: 'additional_tools', tools }, user('Hi')];
  const { output } = (await responses({ model: 'claude-opus-4-7', input, stream: true })).events.at(
    -1,
  ).response;
  expect(output).toMatchObject([
    { type: 'custom_tool_call', name: 'apply_patch', input: '*** Begin\n"é"' },
    { type: 'function_call', namespace: 'goals', name: 'get', arguments: '{}' },
  ]);
  const body = await sent({ input: [...input, ...output, ...output.map(outputFor)] });
  expect(body.messages[1].content).toMatchObject(toolCalls);
  expect(new Set(namesIn(body)).size).toBe(3);
  expect(body.tools.map(({ description }) => description)).toEqual([
    expect.stringContaining('start: "x"'),
    'Goals.',
    undefined,
  ]);
});

test("a subagent's task stays readable: its argument is not encrypted, and its message is text", async () => {
  const parameters = { type: 'object', properties: { message: { type: 'string', encrypted: true } } };
  const tools = [
    { type: 'namespace', name: 'collaboration', tools: [{ type: 'function', name: 'spawn', parameters }] },
  ];
  const content = [
    { type: 'input_text', text: 'Payload:' },
    { type: 'encrypted_content', encrypted_content: 'Count' },
  ];
  const body = unmarked(
    await (await onClaude()).sent({ tools, input: [{ type: 'agent_message', content }] }),
  );
  expect(body.tools[0].input_schema.properties).toEqual({ message: { type: 'string' } });
  expect(body.messages).toEqual([user([text('Payload:'), text('Count')])]);
});

test('the tools that a search finds can be called, and stay out of the cached prefix', async () => {
  const script = [
    { name: 'tool_search', input: { query: 'goal' } },
    { name: 'goals__get', input: {} },
  ];
  const { responses, mock, sent } = await onClaude(script.map((call) => ({ toolCalls: [call] })));
  const turn = { model: 'claude-opus-4-7', tools: [search] };
  const [call] = (await responses(turn)).json.output;
  expect(call).toMatchObject({ type: 'tool_search_call', execution: 'client', arguments: { query: 'goal' } });
  const input = [user('Hi'), call, { type: 'tool_search_output', call_id: call.call_id, tools: [goals] }];
  expect((await responses({ ...turn, input })).json.output).toMatchObject([
    { namespace: 'goals', name: 'get' },
  ]);
  const { tools, messages } = mock.requests[1].body;
  expect(tools).toEqual([
    ...mock.requests[0].body.tools,
    expect.objectContaining({ name: 'goals__get', defer_loading: true }),
  ]);
  expect(messages[2].content[0].content).toEqual([{ type: 'tool_reference', tool_name: 'goals__get' }]);
  expect(await sent({ input, tools: [] })).not.toHaveProperty('tools');
});

test('web_search is sent only where it can be served as asked', async () => {
  const { sent } = await onClaude();
  expect(namesIn(await sent({ tools: [weather, standing] }))).toEqual(['weather']);
  expect(namesIn(await sent({ tools: [weather, { type: 'web_search' }] }))).toEqual([
    'weather',
    'web_search',
  ]);

  const provider = scripted();
  const { responses } = await servedBy(provider);
  expect((await responses({ tools: [{ type: 'web_search' }], parallel_tool_calls: false })).status).toBe(200);
  expect(Object.keys(provider.calls[0].request)).toEqual(['model', 'max_tokens', 'messages']);
  const forced = await responses({ tools: [{ type: 'web_search' }], tool_choice: { type: 'web_search' } });
  expect(forced.json.error.param).toBe('tool_choice');
});

test("a host that refuses the search does not fail Codex's turn", async () => {
  const mock = await upstream(({ body }) =>
    namesIn(body).includes('web_search') ? { status: 400, error: 'Unknown tool.' } : { text: 'Hello' },
  );
  const { responses } = await servedBy(openaiResponses({ baseUrl: mock.url, apiKey: 'sk-host' }));
  const turn = { tools: [weather, { type: 'web_search', external_web_access: true }] };
  expect((await responses(turn, CODEX)).json.status).toBe('completed');
  expect((await responses(turn)).status).toBe(400);
});

test("the gateway's own search is shown, and its results come back in the next turn", async () => {
  const searching = [
    { type: 'tool_call', id: 'a', name: 'web_search', arguments: '{"query":"otters"}' },
    finish(),
  ];
  const provider = scripted((_request, _context, count) => (count === 1 ? searching : say('They swim.')));
  const use = [
    webSearch({ search: async () => [{ url: 'https://example.com', title: 'Otters', snippet: 'SNIPPET' }] }),
  ];
  const { responses } = await servedBy(provider, {}, { use });
  const { output } = (await responses({ tools: [standing], stream: true }, CODEX)).events.at(-1).response;
  expect(output.filter(({ type }) => type !== 'reasoning')).toMatchObject([
    { type: 'web_search_call', status: 'completed', action: { query: 'otters' } },
    { type: 'message' },
  ]);
  await responses({ tools: [standing], input: [user('Hi'), ...output, user('More')] }, CODEX);
  expect(JSON.stringify(provider.calls[2].request.messages)).toContain('SNIPPET');
});

test('cited text is one message with annotations', async () => {
  const citations = [{ type: 'web_search_result_location', url: 'https://example.com', title: 'Otters' }];
  const parts = [{ ...text('So '), id: '1' }, { ...text('they swim'), id: '2', citations }, finish()];
  const { responses, chat } = await servedBy(scripted(parts));
  const page = { url: 'https://example.com', title: 'Otters', start_index: 3, end_index: 12 };
  expect((await responses({ stream: true })).events.at(-1).response.output).toMatchObject([
    { content: [{ text: 'So they swim', annotations: [{ type: 'url_citation', ...page }] }] },
  ]);
  expect((await chat()).json.choices[0].message.annotations).toEqual([
    { type: 'url_citation', url_citation: page },
  ]);
});

test('an overflow is compacted for Codex and for a client that asks, and is an error for others', async () => {
  const provider = scripted(({ messages }) => {
    const prompt = JSON.stringify(messages);
    if (/summary/i.test(JSON.stringify(messages.at(-1))) && prompt.includes('OLD')) {
      return say('<summary>GIST</summary>');
    }
    return prompt.includes('OLD') ? [GatewayError.promptTooLong()] : say('Answer');
  });
  const { responses } = await servedBy(provider, {}, { use: [compactor()] });
  const input = [user('OLD'), { role: 'assistant', content: 'Noted.' }, user('And now?')];
  expect((await responses({ input })).json.error.code).toBe('context_length_exceeded');
  expect((await responses({ input, truncation: 'auto' })).json.status).toBe('completed');

  const { output } = (await responses({ input, stream: true }, CODEX)).events.at(-1).response;
  expect(output).toMatchObject([{ type: 'compaction' }, { type: 'message' }]);
  const compacted = unmarked(provider.calls.at(-1).request.messages);
  const next = await responses({ input: [...input, ...output, user('More')] }, CODEX);
  expect(next.json.output).toMatchObject([{ type: 'message' }]);
  expect(unmarked(provider.calls.at(-1).request.messages[0])).toEqual(compacted[0]);
  expect(JSON.stringify(compacted)).toContain('GIST');
});

test('a compaction_trigger gets one compaction item, and an empty summary is an error', async () => {
  const { responses, sent, mock } = await onClaude([{ thinking: 'Hm.', text: 'GIST' }, { text: '' }]);
  const turn = {
    model: 'claude-opus-4-7',
    tools: [weather],
    input: [user('OLD'), { type: 'compaction_trigger' }],
  };
  const { output } = (await responses({ ...turn, stream: true })).events.at(-1).response;
  expect(output).toMatchObject([{ type: 'compaction' }]);
  expect(mock.requests[0].body.tool_choice).toEqual({ type: 'none' });
  expect((await responses({ ...turn, stream: true })).events.at(-1).type).toBe('response.failed');
  expect((await sent({ input: [...output, user('Go on')] })).messages[0].content[0].text).toContain('GIST');
});

test('what clients saved in format 1 still opens, and what others wrote is dropped', async () => {
  const saved = JSON.parse(readFileSync(new URL('fixtures/saved-blocks-1.json', import.meta.url), 'utf8'));
  const provider = scripted(undefined, { defaults: { anthropicApi: true, native: ['compact_20260112'] } });
  const client = await servedBy(provider);
  const foreign = ['gAAAAB', 'turnout.block.1.???', 'turnout.block.2.e30', null].map((encrypted_content) => ({
    type: 'reasoning',
    encrypted_content,
  }));
  for (const { endpoint, body, messages } of saved) {
    await client[endpoint]({ ...body, ...(body.input && { input: [...foreign, ...body.input] }) });
    expect(unmarked(provider.calls.at(-1).request.messages)).toEqual(messages);
  }
  expect(provider.calls).toHaveLength(2);
});

test('on passthrough a Claude that can compact is asked to, and its summary returns to it', async () => {
  const { responses, sent, mock } = await onClaude();
  const summary = { content: 'GIST', encrypted_content: 'EpwB' };
  const events = [
    {
      type: 'message_start',
      message: { id: 'msg_1', type: 'message', role: 'assistant', content: [], usage: {} },
    },
    { type: 'content_block_start', index: 0, content_block: { type: 'compaction', content: null } },
    { type: 'content_block_delta', index: 0, delta: { type: 'compaction_delta', ...summary } },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ];
  mock.reply({ events });
  const reply = await responses({ model: 'claude-opus-4-7', stream: true }, CODEX);
  expect(mock.requests[0]).toMatchObject({
    headers: { 'anthropic-beta': 'compact-2026-01-12' },
    body: { context_management: { edits: [{ type: 'compact_20260112', trigger: { value: 900_000 } }] } },
  });
  const input = [user('Hi'), ...reply.events.at(-1).response.output, user('More')];
  expect((await sent({ input }, CODEX)).messages[1].content).toEqual([{ type: 'compaction', ...summary }]);
  const older = await sent({ model: 'claude-haiku-4-5', input }, CODEX);
  expect(older).not.toHaveProperty('context_management');
  expect(older.messages[0].content[0].text).toContain('GIST');
});

test('on passthrough the gateway compacts for a Claude that cannot, with that Claude as the summariser', async () => {
  const { responses, mock } = await onClaude(({ text, body }) => {
    if (/summary now/.test(JSON.stringify(body.messages.at(-1)))) return { text: '<summary>GIST</summary>' };
    return text.includes('OLD') ? { status: 400, error: 'prompt is too long' } : { text: 'Answer' };
  });
  const model = 'claude-haiku-4-5';
  const input = [user('OLD'), { role: 'assistant', content: 'Noted.' }, user('And now?')];
  expect((await responses({ model, input })).json.error.code).toBe('context_length_exceeded');

  const { output } = (await responses({ model, input, stream: true }, CODEX)).events.at(-1).response;
  expect(output).toMatchObject([{ type: 'compaction' }, { type: 'message' }]);
  const [summary] = unmarked(mock.requests.at(-1).body.messages);
  const next = await responses({ model, input: [...input, ...output, user('More')] }, CODEX);
  expect(next.json.output).toMatchObject([{ type: 'message' }]);
  expect(unmarked(mock.requests.at(-1).body.messages)[0]).toEqual(summary);
  expect(summary.content[0].text).toContain('GIST');
  for (const { body, headers } of mock.requests) {
    expect([body.model, body.context_management, headers['anthropic-beta']]).toEqual([
      model,
      undefined,
      undefined,
    ]);
  }
});
