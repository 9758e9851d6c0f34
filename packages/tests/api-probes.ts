// For each name in the table of docs/reference/api.md: a request that uses it, and one that differs only in that.
import { ask } from './kit.ts';

const MARK = 'marker7';
const text = (words) => ({ type: 'text', text: words });
const user = (content) => ({ role: 'user', content });
const read = { name: 'read', input_schema: { type: 'object', properties: {}, additionalProperties: false } };
const call = { type: 'tool_use', id: 'toolu_1', name: 'read', input: {} };
const history = (said = [], asked = [], ...more) => [
  user('Hi'),
  { role: 'assistant', content: [...said, text('Hello')] },
  user([...asked, text('Go on')]),
  ...more,
];
const base = (fields) => ask({ max_tokens: 2000, messages: history(), tools: [read], ...fields });
const system = (fields) => ({ role: 'system', ...fields });

/** `value` is what a host gets if it is sent as written. `shows` is text that the upstream must get. */
const probe = (fields, value, { without = {}, ...rest } = {}) => ({
  request: base(fields),
  without: base(without),
  value,
  ...rest,
});
const field = (name, value, rest?) => [name, probe({ [name]: value }, { [name]: value }, rest)];
const config = (name, value) => [
  `output_config.${name}`,
  probe({ output_config: { [name]: value } }, { [name]: value }),
];
const option = (name, value) => [
  `tools[].${name}`,
  probe({ tools: [{ ...read, [name]: value }] }, { [name]: value }),
];
const tool = (type, name?, rest = {}) => {
  const value = { type, name, ...rest };
  return [type, probe({ tools: [read, value] }, value)];
};
const said = (block, ...before) => [
  block.type,
  probe({ messages: history([...before, block]) }, block, {
    without: { messages: history(before) },
    shows: MARK,
  }),
];
const asked = (block, shows = MARK) => [
  block.type,
  probe({ messages: history([], [block]) }, block, { shows }),
];
const loop = (content, fields = {}) => [
  user('Hi'),
  { role: 'assistant', content: [call] },
  user([{ type: 'tool_result', tool_use_id: call.id, content, ...fields }]),
];
const inResult = (block, shows = MARK) => [
  block.type,
  probe({ messages: loop([text('Done'), block]) }, block, {
    without: { messages: loop([text('Done')]) },
    shows,
  }),
];
const ran = (name, content) =>
  said(
    { type: `${name}_tool_result`, tool_use_id: 'srvtoolu_1', content },
    { type: 'server_tool_use', id: 'srvtoolu_1', name, input: {} },
  );
const change = (block, shows) => [
  block.type,
  probe({ messages: history([], [], system({ content: [block] })) }, block, { shows }),
];
const header = (name, value, header) => [
  name,
  { ...probe({}, undefined), headers: { [header]: value }, header },
];
const versions = (stem, name, dates, rest?) => dates.map((date) => tool(`${stem}_${date}`, name, rest));

const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const format = { type: 'json_schema', schema: read.input_schema };
const ephemeral = { type: 'ephemeral' };
const screen = { display_width_px: 1024, display_height_px: 768 };
const reminded = (fields) => history().toSpliced(1, 0, system({ content: 'Be brief.', ...fields }));
const mcpCall = { type: 'mcp_tool_use', id: 'mcptoolu_1', name: 'find', server_name: 's', input: {} };
const rare = { ...read, name: 'rare', defer_loading: true };
const searchWith = (kind, type) => {
  const value = { type, name: `tool_search_tool_${kind}` };
  return [type, probe({ tools: [read, value, rare] }, value)];
};
const clearing = { type: 'clear_tool_uses_20250919', trigger: { type: 'tool_uses', value: 1 } };

/** Only the provider's own thinking goes back to it, so this probe first has the model think. */
async function ownThinking({ post, mock }) {
  const thinking = { type: 'adaptive' };
  mock.reply({ thinking: MARK, toolCalls: [{ name: 'read', input: {} }] });
  const { content } = (await post(base({ thinking }))).json;
  const result = user([{ type: 'tool_result', tool_use_id: content.at(-1).id, content: 'Done' }]);
  const after = (blocks) => ({
    thinking,
    messages: [user('Hi'), { role: 'assistant', content: blocks }, result],
  });
  return probe(after(content), { thinking: MARK }, { without: after(content.slice(-1)) });
}

export const PROBES = Object.fromEntries([
  field('messages', [user(MARK)]),
  field('system', MARK),
  field('max_tokens', 1500),
  field('stream', true),
  field('stop_sequences', ['k']),
  field('temperature', 0.5),
  field('top_p', 0.5),
  field('top_k', 5),
  field('tools', [{ ...read, name: MARK }]),
  field('tool_choice', { type: 'any' }),
  field('thinking', { type: 'disabled' }, { without: { thinking: { type: 'adaptive' } } }),
  field('output_format', format),
  field('context_management', { edits: [clearing] }),
  field('compaction', { type: 'summarize' }),
  field('metadata', { user_id: MARK }),
  field('cache_control', ephemeral),
  field('container', 'container_1'),
  field('diagnostics', { previous_message_id: null }),
  field('inference_geo', 'us'),
  field('service_tier', 'standard_only'),
  field('speed', 'fast'),
  field('fallbacks', 'default'),
  field('fallback_credit_token', MARK),
  field('server_timeout_minutes', 15),
  field('resumption', { type: 'enabled' }),
  field('billing_policy', { type: 'billing_policy', bill_to: 'user_profile' }),
  field('mcp_servers', [{ type: 'url', name: 's', url: 'http://127.0.0.1:1/' }]),
  field('thread', { type: 'create' }),
  ['resumption.token', field('resumption', { type: 'enabled', token: MARK })[1]],
  header('betas', 'some-beta-2026-01-01', 'anthropic-beta'),
  header('user_profile_id', MARK, 'anthropic-user-profile-id'),
  header('workspace_id', MARK, 'anthropic-workspace-id'),
  config('effort', 'low'),
  config('format', format),
  config('task_budget', { type: 'tokens', total: 54_321 }),
  ['messages[].role', probe({ messages: reminded() }, { role: 'system' }, { shows: 'Be brief.' })],
  [
    'messages[].clear_at',
    probe(
      { messages: reminded({ clear_at: 'next_user_message' }) },
      { clear_at: 'next_user_message' },
      { without: { messages: reminded() } },
    ),
  ],
  [
    'messages[].output_config',
    probe(
      { messages: reminded({ output_config: { effort: 'low' } }) },
      { content: 'Be brief.', output_config: { effort: 'low' } },
      { without: { messages: reminded() } },
    ),
  ],
  [
    'tool_result.status',
    probe(
      { messages: loop('Half', { status: 'running' }) },
      { status: 'running' },
      { without: { messages: loop('Half') } },
    ),
  ],
  [
    'document.citations',
    probe(
      {
        messages: history(
          [],
          [{ type: 'document', source: { type: 'text', data: MARK }, citations: { enabled: true } }],
        ),
      },
      { citations: { enabled: true } },
      { without: { messages: history([], [{ type: 'document', source: { type: 'text', data: MARK } }]) } },
    ),
  ],

  ['custom', probe({ tools: [read, { ...read, name: MARK }] }, { name: MARK }, { shows: MARK })],
  option('description', MARK),
  option('strict', true),
  option('input_examples', [{ path: MARK }]),
  option('allowed_callers', ['direct']),
  option('eager_input_streaming', true),
  option('cache_control', ephemeral),
  [
    'tools[].defer_loading',
    {
      ...probe(
        { tools: [read, rare] },
        { defer_loading: true },
        { without: { tools: [read, { ...rare, defer_loading: undefined }] } },
      ),
      headers: { 'anthropic-beta': 'inline-tools-2026-09-15' },
    },
  ],
  tool('memory_20250818', 'memory'),
  ...versions('bash', 'bash', [20241022, 20250124]),
  ...versions('text_editor', 'str_replace_editor', [20241022, 20250124]),
  ...versions('text_editor', 'str_replace_based_edit_tool', [20250429, 20250728]),
  ...versions('computer', 'computer', [20241022, 20250124, 20251124], screen),
  tool('computer_toolset_20260801'),
  tool('browser_toolset_20260801'),
  tool('wait_20261101', 'wait'),
  ...['regex', 'bm25'].flatMap((kind) =>
    ['', '_20251119'].map((date) => searchWith(kind, `tool_search_tool_${kind}${date}`)),
  ),
  ...versions('web_search', 'web_search', [20250305, 20260209, 20260318]),
  ...versions('web_fetch', 'web_fetch', [20250910, 20260209, 20260309, 20260318]),
  ...versions('code_execution', 'code_execution', [20250522, 20250825, 20260120, 20260521]),
  tool('advisor_20260301', 'advisor', { model: 'claude-opus-5' }),
  tool('mcp_toolset', undefined, { mcp_server_name: 's' }),

  asked(text(MARK)),
  asked({ type: 'image', source: { type: 'base64', media_type: 'image/png', data: PNG } }, PNG),
  asked(
    { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data: 'JVBERi0x' } },
    'JVBERi0x',
  ),
  asked({ type: 'search_result', source: 's', title: 't', content: [text(MARK)] }),
  asked({ type: 'container_upload', file_id: MARK }),
  ['tool_use', probe({ messages: loop('Done') }, call, { shows: 'toolu_1' })],
  ['tool_result', probe({ messages: loop(MARK) }, { content: MARK }, { shows: MARK })],
  inResult({ type: 'tool_reference', tool_name: 'read' }, 'read'),
  inResult({ type: 'browser_state', tabs: [{ tab_id: '1', title: MARK, url: '', active: true }] }),
  ['thinking block', ownThinking],
  said({ type: 'redacted_thinking', data: MARK }),
  ['compaction block', said({ type: 'compaction', content: MARK })[1]],
  said({ type: 'fallback', from: { model: MARK }, to: { model: 'b' } }),
  said({ type: 'mcp_tool_listing', mcp_server_name: MARK, tools: [] }),
  said({ type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: { query: MARK } }),
  said({ ...mcpCall, input: { query: MARK } }),
  said({ type: 'mcp_tool_result', tool_use_id: mcpCall.id, content: [text(MARK)] }, mcpCall),
  ran('web_search', [{ type: 'web_search_result', title: MARK, url: 'u', encrypted_content: 'x' }]),
  ran('web_fetch', { url: 'u', content: { type: 'document', source: { type: 'text', data: MARK } } }),
  ran('code_execution', { type: 'code_execution_result', stdout: MARK, content: [] }),
  ran('bash_code_execution', { type: 'bash_code_execution_result', stdout: MARK, content: [] }),
  ran('text_editor_code_execution', { type: 'text_editor_code_execution_view_result', content: MARK }),
  ran('advisor', { type: 'advisor_result', text: MARK }),
  ran('tool_search', { tool_references: [{ type: 'tool_reference', tool_name: MARK }] }),
  change(
    {
      type: 'tool_addition',
      tool: { type: 'tool_definition', definition: { ...read, name: 'new', description: MARK } },
    },
    MARK,
  ),
  change({ type: 'tool_removal', tool: { type: 'tool_reference', name: 'read' } }, 'no longer'),
]);

/** Names that no request can do without, each with the probe that covers it. */
export const SAME_AS = {
  model: 'messages',
  output_config: 'output_config.format',
  'messages[].content': 'messages[].role',
  'tools[].name': 'custom',
  'tools[].type': 'custom',
  'tools[].input_schema': 'custom',
};
