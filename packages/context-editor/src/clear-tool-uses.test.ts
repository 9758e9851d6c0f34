import { expect, test } from '@jest/globals';
import { historyMeter } from '@turnout/core/kit';
import { editHistory } from './edit-history.ts';
import {
  assistant,
  blocksIn,
  call,
  clearedIn,
  clearTools,
  countLetters,
  editing,
  loop,
  PLACEHOLDER,
  result,
  text,
  tokens,
  user,
  uses,
} from './test-kit.ts';

const SAVED = 1000 - PLACEHOLDER.length;
const always = (fields) => [clearTools({ trigger: tokens(0), keep: uses(1), ...fields })];

test('by default it clears all but 3 results once the prompt exceeds 100,000 tokens', async () => {
  const { send } = await editing();
  const at = await send(loop(5), [clearTools()], { system: 's'.repeat(100_000 - 5002) });
  expect(at.sent.messages).toEqual(loop(5));
  expect(at.json.context_management).toEqual({ applied_edits: [] });

  const over = await send(loop(5), [clearTools()], { system: 's'.repeat(100_000 - 5001) });
  expect(clearedIn(over.sent.messages)).toEqual(['t0', 't1']);
  expect(over.sent.messages[1]).toEqual(assistant(call('t0')));
  expect(over.sent).not.toHaveProperty('context_management');
  expect(over.json.context_management.applied_edits).toEqual([
    { type: 'clear_tool_uses_20250919', cleared_tool_uses: 2, cleared_input_tokens: 2 * SAVED },
  ]);
});

test.each([
  ['tokens', { trigger: tokens(5500) }, [0, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8]],
  ['uses after the cut', { trigger: uses(4) }, [0, 0, 0, 0, 3, 3, 3, 6, 6, 6, 9, 9]],
  [
    'clear_at_least',
    { trigger: tokens(0), clear_at_least: tokens(3 * SAVED) },
    [0, 0, 0, 0, 3, 3, 3, 6, 6, 6, 9, 9],
  ],
])('the cut moves in steps, by %s', async (_name, fields, expected) => {
  const edits = { clear_tool_uses_20250919: clearTools({ keep: uses(2), ...fields }) };
  const cuts = [];
  for (let rounds = 1; rounds <= 12; rounds++) {
    const messages = loop(rounds);
    const edited = await editHistory(messages, edits, historyMeter({ messages }, countLetters), PLACEHOLDER);
    cuts.push(clearedIn(edited.messages).length);
  }
  expect(cuts).toEqual(expected);
});

test('clear_at_least never eats into keep', async () => {
  const { send } = await editing();
  const { sent } = await send(loop(4), always({ keep: uses(2), clear_at_least: tokens(2 * SAVED + 1) }));
  expect(sent.messages).toEqual(loop(4));
});

test('keep 0 spares the newest result', async () => {
  const { sent } = await (await editing()).send(loop(3), always({ keep: uses(0) }));
  expect(clearedIn(sent.messages)).toEqual(['t0', 't1']);
});

test('an excluded use fills a keep slot, counts for the trigger and keeps its input', async () => {
  const edit = { trigger: uses(3), keep: uses(1), exclude_tools: ['memory'], clear_tool_inputs: ['memory'] };
  const history = loop(['memory', 'read', 'read', 'memory']);
  const { sent, json } = await (await editing()).send(history, [clearTools(edit)]);
  expect(clearedIn(sent.messages)).toEqual(['t1', 't2']);
  expect(sent.messages.slice(0, 4)).toEqual(history.slice(0, 4));
  expect(json.context_management.applied_edits[0].cleared_tool_uses).toBe(2);
});

test.each([
  [true, [{}, {}, { path: 't2' }]],
  [['write'], [{ path: 't0' }, {}, { path: 't2' }]],
  [null, [{ path: 't0' }, { path: 't1' }, { path: 't2' }]],
])('clear_tool_inputs: %j', async (clear_tool_inputs, inputs) => {
  const { sent } = await (await editing()).send(
    loop(['read', 'write', 'write']),
    always({ clear_tool_inputs }),
  );
  const calls = blocksIn(sent.messages).filter((block) => block.type === 'tool_use');
  expect(calls.map((block) => block.input)).toEqual(inputs);
  expect(clearedIn(sent.messages)).toEqual(['t0', 't1']);
});

test('parallel calls age in the order of the calls, however their results arrive', async () => {
  const history = [
    user('Go'),
    assistant(call('a'), call('b'), call('c')),
    user(['c', 'a', 'b'].map((id) => result(id))),
  ];
  const { sent } = await (await editing()).send(history, always());
  expect(clearedIn(sent.messages)).toEqual(['a', 'b']);
});

test('a cleared result keeps its flags and the tools that it found, and loses its images', async () => {
  const found = { type: 'tool_reference', tool_name: 'Fetch' };
  const image = { type: 'image', source: { type: 'url', url: 'http://127.0.0.1/a.png' } };
  const flags = { is_error: true, cache_control: { type: 'ephemeral' } };
  const results = [result('a', [found]), { ...result('b', [image, found]), ...flags }, result('c')];
  const history = [user('Go'), assistant(call('a'), call('b'), call('c')), user([...results, text('Note')])];
  const { sent, json } = await (await editing()).send(history, always());
  const cleared = { ...result('b', [text(PLACEHOLDER), found]), ...flags };
  expect(sent.messages[2].content).toEqual([results[0], cleared, results[2], text('Note')]);
  expect(json.context_management.applied_edits).toMatchObject([
    { cleared_tool_uses: 1, cleared_input_tokens: 0 },
  ]);
});

test('a tool that is found later does not move an old step', async () => {
  const { send } = await editing();
  const edits = [clearTools({ trigger: tokens(5500), keep: uses(2) })];
  const tool = { name: 'Fetch', description: 'd'.repeat(1000), input_schema: {}, defer_loading: true };
  const search = [
    assistant(call('s')),
    user([result('s', [{ type: 'tool_reference', tool_name: 'Fetch' }])]),
  ];
  const before = await send(loop(6), edits);
  const after = await send([...loop(6), ...search], edits, { tools: [tool] });
  expect(clearedIn(before.sent.messages)).toHaveLength(4);
  expect(after.sent.messages).toEqual([...before.sent.messages, ...search]);
});

test('server tools are cleared too, each in a shape of its own type', async () => {
  const pair = (id, type, content) => [
    { type: type === 'mcp' ? 'mcp_tool_use' : 'server_tool_use', id, name: type, input: {} },
    { type: `${type}_tool_result`, tool_use_id: id, content },
  ];
  const types = ['web_search', 'mcp', 'web_fetch', 'tool_search', 'web_search'];
  const paused = assistant(...types.flatMap((type, n) => pair(`s${n}`, type, ['data'])));
  const { sent } = await (await editing()).send([user('Go'), paused], always({ trigger: uses(1) }));
  expect(sent.messages[1].content.filter((block) => block.tool_use_id).map((block) => block.content)).toEqual(
    [
      [{ type: 'web_search_result', title: PLACEHOLDER, url: '', encrypted_content: '' }],
      PLACEHOLDER,
      { type: 'web_fetch_tool_result_error', error_code: 'unavailable' },
      ['data'],
      ['data'],
    ],
  );
});

test('a late result of an old call is not cleared before the model has seen it', async () => {
  const history = [...loop(4), assistant(text('Waiting')), user([result('t0', 'done')])];
  const { sent } = await (await editing()).send(history, always());
  expect(sent.messages.at(-1)).toEqual(history.at(-1));
  expect(clearedIn(sent.messages)).toEqual(['t0', 't1', 't2', 't3']);
});

test('what a summary has replaced does not count', async () => {
  const summary = assistant({ type: 'compaction', content: 'So far' }, text('Next'));
  const { json } = await (await editing()).send(
    [...loop(9), summary, ...loop(2)],
    always({ trigger: uses(2) }),
  );
  expect(json.context_management.applied_edits).toEqual([]);
});

test.each([{}, { clear_at_least: tokens(1e9) }])(
  'the replay counts each part a few times: %j',
  async (fields) => {
    let counted = 0;
    const count = async ({ messages }) => {
      counted += blocksIn(messages).length;
      return 10;
    };
    const history = loop(400);
    const { status } = await (await editing({ count })).send(history, always({ keep: uses(50), ...fields }));
    expect(status).toBe(200);
    expect(counted).toBeGreaterThan(history.length);
    expect(counted).toBeLessThan(4 * history.length);
  },
);
