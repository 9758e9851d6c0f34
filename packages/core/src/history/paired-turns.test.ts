import { expect, test } from '@jest/globals';
import { pairedTurns } from './paired-turns.ts';

const call = (id) => ({ type: 'tool_use', id, name: 'Read', input: {} });
const result = (id, content = 'ok') => ({ type: 'tool_result', tool_use_id: id, content });
const assistant = (...content) => ({ role: 'assistant', content });
const user = (...content) => ({ role: 'user', content });

test('results join their calls across messages, and a missing one is made up', () => {
  const turns = pairedTurns([
    assistant(call('a')),
    assistant(call('b')),
    { role: 'system', content: 'Note' },
    user(result('b'), result('lost')),
  ]);
  expect(turns).toEqual([
    {
      role: 'assistant',
      blocks: [call('a'), call('b')],
      results: [result('b'), result('a', '[No result was recorded for this call]')],
    },
    { role: 'system', blocks: [{ type: 'text', text: 'Note' }] },
    { role: 'user', blocks: [result('lost')] },
  ]);
});

test('a reused id is replaced in both the call and its result, and the history is not mutated', () => {
  const history = () => [
    assistant(call('a')),
    user(result('a', '1')),
    assistant(call('a')),
    user(result('a', '2')),
  ];
  const messages = history();
  expect(pairedTurns(messages)[1]).toEqual({
    role: 'assistant',
    blocks: [call('a_1')],
    results: [result('a_1', '2')],
  });
  expect(messages).toEqual(history());
});
