import { expect, test } from '@jest/globals';
import { scripted } from '../../tests/kit.ts';
import {
  assistant,
  call,
  clearThinking,
  editing,
  result,
  text,
  thought,
  thoughtsIn,
  turns,
  user,
} from './test-kit.ts';

const finished = [
  user('One'),
  assistant(thought('1a'), call('a')),
  user([result('a')]),
  assistant(thought('1b'), { type: 'redacted_thinking', data: 'secret' }, text('Done')),
  user('Two'),
  assistant(thought('2'), text('Done')),
  user('Three'),
  assistant(text('No thinking')),
  user('Four'),
];
const open = [
  ...finished,
  assistant(thought('4a'), call('b')),
  user([result('b'), text('A reminder')]),
  { role: 'system', content: 'A note' },
  assistant(thought('4b'), call('c')),
  user([result('c')]),
  user('Another reminder'),
];

test.each([
  ['all', ['1a', '1b', '2', '4a', '4b']],
  [{ type: 'all' }, ['1a', '1b', '2', '4a', '4b']],
  [turns(3), ['1a', '1b', '2', '4a', '4b']],
  [turns(2), ['2', '4a', '4b']],
  [turns(1), ['4a', '4b']],
  [undefined, ['4a', '4b']],
])('keep: %j', async (keep, kept) => {
  const { sent } = await (await editing()).send(open, [clearThinking(keep)]);
  expect(thoughtsIn(sent.messages)).toEqual(kept);
});

test('it reports turns and tokens, and removes redacted thinking too', async () => {
  const { sent, json } = await (await editing()).send(finished, [clearThinking(turns(1))]);
  expect(sent.messages[3]).toEqual(assistant(text('Done')));
  expect(json.context_management.applied_edits).toEqual([
    { type: 'clear_thinking_20251015', cleared_thinking_turns: 1, cleared_input_tokens: 4 },
  ]);
});

test('a policy of 0 turns strips every earlier turn, but never an open tool loop', async () => {
  const { send } = await editing({ options: { edits: [clearThinking(turns(0))] } });
  expect(thoughtsIn((await send(finished)).sent.messages)).toEqual([]);
  expect(thoughtsIn((await send(open)).sent.messages)).toEqual(['4a', '4b']);
});

test('a message of thinking alone goes whole', async () => {
  const history = [user('One'), assistant(thought('1')), ...finished.slice(4)];
  const { sent } = await (await editing()).send(history, [clearThinking(turns(1))]);
  expect(sent.messages).toEqual([user('One'), ...finished.slice(4)]);
});

test('thinking that the provider drops anyway frees no tokens', async () => {
  const provider = scripted(undefined, { defaults: { keepsThinking: (block) => block.thinking !== '1a' } });
  const { json } = await (await editing({ provider })).send(finished, [clearThinking(turns(1))]);
  expect(json.context_management.applied_edits[0].cleared_input_tokens).toBe(2);
});
