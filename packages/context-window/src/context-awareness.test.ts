import { betaTool } from '@anthropic-ai/sdk/helpers/beta/json-schema';
import { expect, test } from '@jest/globals';
import { compactor } from '@turnout/compactor';
import { contextEditor } from '@turnout/context-editor';
import { blocksOf } from '@turnout/core';
import { countTokens } from '@turnout/count-tokens';
import express from 'express';
import { ask, say, scripted, serve } from '../../tests/kit.ts';
import { contextAwareness, windowGuard } from './index.ts';
import { assistant, call, letters, result, start, text, user } from './test-kit.ts';

const BUDGET = '<budget:token_budget>1000</budget:token_budget>';
const line = (used, left = 1000 - used) =>
  text(`<system_warning>Token usage: ${used}/1000; ${left} remaining</system_warning>`);
const aware = (route) => start([contextAwareness(), letters], { contextWindow: 1000, ...route });
const round = (id, size) => [assistant(call(id)), user([result(id, size)])];

test('it states the budget, and the usage after each round of results', async () => {
  const { post, sent } = await aware();
  await post(
    ask({ system: 'Be', messages: [user('Go'), ...round('a', 100), ...round('b', 2000), user('On')] }),
  );
  const first = 'Be'.length + BUDGET.length + 'Go'.length + 100;
  expect(sent().system).toEqual([text('Be'), text(BUDGET)]);
  expect(sent().messages.filter(({ role }) => role === 'user')).toEqual([
    user('Go'),
    user([result('a', 100), line(first)]),
    user([result('b', 2000), line(first + line(first).text.length + 2000, 0)]),
    user('On'),
  ]);
});

test('a round that is spread over messages gets one line, after its last result', async () => {
  const { post, sent } = await aware();
  await post(
    ask({
      messages: [user('Go'), assistant(call('a'), call('b')), user([result('a', 1)]), user([result('b', 1)])],
    }),
  );
  expect(sent().messages.slice(2)).toEqual([
    user([result('a', 1)]),
    user([result('b', 1), line(BUDGET.length + 4)]),
  ]);
});

test('a late system message and a tool found later change no old line', async () => {
  const { post, sent } = await aware();
  const history = [user('Go'), ...round('a', 100)];
  await post(ask({ messages: history }));
  const before = sent().messages;
  const found = { ...result('s', 0), content: [{ type: 'tool_reference', tool_name: 'Fetch' }] };
  const tools = [{ name: 'Fetch', description: 'd'.repeat(300), input_schema: {}, defer_loading: true }];
  await post(
    ask({
      tools,
      messages: [...history, { role: 'system', content: 'Note' }, assistant(call('s')), user([found])],
    }),
  );
  const first = BUDGET.length + 102;
  expect(sent().messages.slice(0, 3)).toEqual(before);
  expect(sent().messages.at(-1)).toEqual(user([found, line(first + line(first).text.length + 304)]));
});

test.each([
  [{ contextWindow: 1000 }, [text(BUDGET)]],
  [{ contextWindow: 1000, native: ['context_awareness'] }, undefined],
  [{}, undefined],
])('a provider that knows %j', async (defaults, system) => {
  const { post, sent } = await aware({
    provider: scripted(undefined, { defaults }),
    contextWindow: undefined,
  });
  expect((await post(ask())).status).toBe(200);
  expect(sent().system).toEqual(system);
});

test('count_tokens holds the lines, before edits and after', async () => {
  const { sdk } = await start([contextEditor(), contextAwareness(), countTokens()], { contextWindow: 1000 });
  const prompt = {
    model: 'test',
    messages: [user('Go'), ...round('a', 100)],
    context_management: { edits: [{ type: 'clear_tool_uses_20250919' }] },
  };
  const { input_tokens } = (await sdk.beta.messages.create({ ...prompt, max_tokens: 9 })).usage;
  expect(await sdk.beta.messages.countTokens(prompt)).toEqual({
    input_tokens,
    context_management: { original_input_tokens: input_tokens },
  });
});

test('under the tool runner the prompt only grows, but where an edit or a compaction fires', async () => {
  const isSummary = ({ messages }) => JSON.stringify(messages.at(-1)).includes('Sum it up');
  let calls = 0;
  const provider = scripted((request) => {
    if (isSummary(request)) return say('<summary>Read some files.</summary>');
    if (++calls > 27) return say('Done');
    const notes = text('note '.repeat(4000));
    return [
      notes,
      { type: 'tool_call', id: `t${calls}`, name: 'read' },
      { type: 'finish', reason: 'tool_use' },
    ];
  });
  const use = [
    compactor({ prompt: 'Sum it up' }),
    contextEditor(),
    contextAwareness(),
    windowGuard(),
    countTokens(),
  ];
  const { sdk } = await start(use, { provider, contextWindow: 64_000 });
  const edits = [
    {
      type: 'clear_tool_uses_20250919',
      trigger: { type: 'tool_uses', value: 5 },
      keep: { type: 'tool_uses', value: 1 },
    },
    { type: 'compact_20260112', trigger: { type: 'input_tokens', value: 50_000 } },
  ];
  const read = betaTool({
    name: 'read',
    description: 'Reads',
    inputSchema: { type: 'object' },
    run: () => 'word '.repeat(900),
  });
  const replies = [];
  const params = ask({ tools: [read], context_management: { edits } });
  for await (const reply of sdk.beta.messages.toolRunner(params)) replies.push(reply);

  const prompts = provider.calls.map(({ request }) => request);
  const extend = (later, earlier) =>
    JSON.stringify([later.system, later.messages.slice(0, earlier.messages.length)]) ===
    JSON.stringify([earlier.system, earlier.messages]);
  const turns = prompts.filter((request) => !isSummary(request));
  const cleared = (reply) => reply.context_management.applied_edits[0]?.cleared_tool_uses ?? 0;
  const compacted = (reply) => reply.content[0].type === 'compaction';
  const fired = replies.slice(1).map((reply, n) => compacted(reply) || cleared(reply) > cleared(replies[n]));
  expect(turns.slice(1).map((request, n) => !extend(request, turns[n]))).toEqual(fired);
  expect(replies.filter(compacted)).toHaveLength(2);
  expect(replies.some(cleared)).toBe(true);

  // The call for a summary begins with the turn before it.
  const asked = prompts.findIndex(isSummary);
  expect(extend(prompts[asked], prompts[asked - 1])).toBe(true);
  const last = blocksOf(turns.at(-1).messages.at(-1).content).at(-1).text;
  const uncounted = replies.at(-1).usage.input_tokens - Number(/usage: (\d+)\/64000/.exec(last)[1]);
  expect(uncounted).toBeGreaterThan(0);
  expect(uncounted).toBeLessThan(30);
});

test('outside a gateway it leaves the body unread', async () => {
  const { post } = await serve(contextAwareness(), express.text({ type: '*/*' }), (req, res) =>
    res.send(req.body),
  );
  expect((await post('not JSON')).text).toBe('not JSON');
});
