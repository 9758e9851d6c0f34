import { expect, test } from '@jest/globals';
import { compactor } from '@turnout/compactor';
import { contextEditor } from '@turnout/context-editor';
import { gateway } from '@turnout/core';
import { guarantees } from '@turnout/guarantees';
import { anthropic } from '@turnout/provider-anthropic';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, inSession, quiet, serve } from './kit.ts';
import { CLOUD_KEY, CLOUDS, mockCloud } from './mock-clouds.ts';

const refusal = (message) => ({ status: 400, body: { message } });
const extra = (field) => refusal(`${field}: Extra inputs are not permitted`);
const uses = (value) => ({ type: 'tool_uses', value });
const round = (id) => [
  { role: 'assistant', content: [{ type: 'tool_use', id, name: 'Read', input: {} }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: `text of ${id} `.repeat(20) }] },
];
const READ = { name: 'Read', input_schema: { type: 'object', required: ['path'] } };
const CLEARING = {
  tools: [READ],
  messages: [...ask().messages, ...round('old'), ...round('new')],
  context_management: { edits: [{ type: 'clear_tool_uses_20250919', trigger: uses(1), keep: uses(1) }] },
};
const FORMAT = { type: 'json_schema', schema: { type: 'object', required: ['answer'] } };
const hasEditsBeta = ({ betas }) => betas.includes('context-management-2025-06-27');
const REFUSALS = {
  'its field': ({ body }) => body.context_management && extra('context_management'),
  'its beta': (request) =>
    hasEditsBeta(request) &&
    refusal('Unexpected value(s) `context-management-2025-06-27` for the `anthropic-beta` header'),
  'a beta': (request) => hasEditsBeta(request) && refusal('invalid beta flag'),
  nothing: ({ body }) => body.context_management && refusal('Malformed input request.'),
};

async function setUp(refuse, { script = [], use = [compactor(), contextEditor(), guarantees()] } = {}) {
  const claude = await mockUpstream(script);
  afterTest(() => claude.close());
  const cloud = await mockCloud(claude, refuse);
  const provider = anthropic({ ...CLOUDS.vertex, apiKey: CLOUD_KEY, baseUrl: cloud.url });
  const client = await serve(gateway({ routes: [{ model: 'claude-*', provider }], use, log: quiet }));
  const turn = (fields, session = 'a', beta = 'other-2025-01-01') =>
    client.post(ask({ model: 'claude-opus-5', ...fields }), inSession(session, { 'anthropic-beta': beta }));
  return { cloud, turn, count: client.count };
}

test.each(Object.keys(REFUSALS))('contextEditor stands in after a refusal that names %s', async (kind) => {
  const { cloud, turn } = await setUp(REFUSALS[kind]);
  const { json } = await turn(CLEARING);
  expect(json.context_management.applied_edits).toMatchObject([{ cleared_tool_uses: 1 }]);
  const { bytes, betas } = cloud.requests.at(-1);
  expect(String(bytes)).not.toContain('text of old');
  expect([String(bytes).includes('text of new'), betas]).toEqual([true, ['other-2025-01-01']]);

  const calls = cloud.requests.length;
  await turn(CLEARING);
  expect(cloud.requests).toHaveLength(calls + 1);
  // Only a refusal that names the feature is believed for other conversations.
  await turn(CLEARING, 'b');
  expect(cloud.requests.length === calls + 2).toBe(kind.startsWith('its'));
});

test('with no middleware the turn is refused with the reason, unless its edit changes nothing', async () => {
  const { turn } = await setUp(REFUSALS['its field'], { use: [] });
  const edits = [{ type: 'clear_thinking_20251015', keep: 'all' }];
  expect((await turn({ thinking: { type: 'adaptive' }, context_management: { edits } })).status).toBe(200);
  const { status, json } = await turn(CLEARING);
  expect(status).toBe(400);
  expect(json.error.message).toMatch(/Extra inputs.*clear_tool_uses_20250919\. Add contextEditor\(\)/);
});

test('compactor stands in for a refused beta, and the cloud keeps the edit that it has', async () => {
  const { cloud, turn } = await setUp(
    ({ betas }) => betas.includes('compact-2026-01-12') && refusal('Unknown beta header compact-2026-01-12'),
    { script: [{ text: '<summary>So far.</summary>' }] },
  );
  const clearing = { type: 'clear_tool_uses_20250919' };
  const compact = { type: 'compact_20260112', trigger: { type: 'input_tokens', value: 50_000 } };
  const messages = [{ role: 'user', content: 'word '.repeat(51_000) }];
  const { json } = await turn({ messages, context_management: { edits: [clearing, compact] } });
  expect(json.content[0]).toMatchObject({ type: 'compaction', content: 'So far.' });
  expect(cloud.requests.at(-1).body.context_management).toEqual({ edits: [clearing] });
});

test('compactor stands in for compaction on demand', async () => {
  const { turn } = await setUp(({ body }) => body.compaction && extra('compaction'), {
    script: [{ text: '<summary>So far.</summary>' }],
  });
  const { json } = await turn({ compaction: { type: 'summarize' } }, 'a', 'compact-2026-09-04');
  expect(json.content).toMatchObject([{ type: 'compaction', content: 'So far.' }]);
});

test('a count is of the edited prompt, although the cloud refuses the edit', async () => {
  const { cloud, count } = await setUp(REFUSALS['its field']);
  expect((await count({ model: 'claude-opus-5', ...CLEARING })).status).toBe(200);
  const sent = String(cloud.requests.at(-1).bytes);
  expect([sent.includes('text of old'), sent.includes('text of new')]).toEqual([false, true]);
});

test('guarantees stands in for a refused output format', async () => {
  const { cloud, turn } = await setUp(
    ({ body }) => body.output_config?.format && extra('output_config.format'),
    {
      script: [{ text: '{}' }, { text: '{"answer":1}' }],
    },
  );
  const { json } = await turn({ output_config: { format: FORMAT, effort: 'high' } });
  expect(json.content).toMatchObject([{ text: '{"answer":1}' }]);
  const { system, output_config } = cloud.requests.at(-1).body;
  expect(system[0].text).toContain(JSON.stringify(FORMAT.schema));
  expect(output_config).toEqual({ effort: 'high' });
});

test('guarantees checks a strict tool that the cloud refuses', async () => {
  const calling = (input) => ({ toolCalls: [{ name: 'Read', input }] });
  const { turn } = await setUp(({ body }) => body.tools[0].strict && extra('tools.0.custom.strict'), {
    script: [calling({}), calling({ path: 'a' })],
  });
  const { json } = await turn({ tools: [{ ...READ, strict: true }] });
  expect(json.content).toMatchObject([{ type: 'tool_use', input: { path: 'a' } }]);
});

test("a caller's own mistake comes back in the cloud's words, and changes nothing", async () => {
  const { cloud, turn } = await setUp(({ body }) => body.max_tokens === 77 && refusal('Malformed request.'));
  expect((await turn({ ...CLEARING, max_tokens: 77 })).json.error.message).toContain('Malformed request.');
  await turn(CLEARING);
  expect(cloud.requests.at(-1).body.context_management).toEqual(CLEARING.context_management);
});
