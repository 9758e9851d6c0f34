import { expect, jest, test } from '@jest/globals';
import { gatewayTo, RUN_LIMIT_MS, refusalsOf, upstream, workspace } from './claude-kit.ts';

jest.setTimeout(RUN_LIMIT_MS);

test('a tool loop finishes on Chat Completions', async () => {
  const { claude, read } = await workspace({ 'a.txt': 'apple', 'b.txt': 'banana', 'c.txt': 'cherry' });
  const mock = await upstream([
    { thinking: 'Two files first.', toolCalls: [read('a.txt'), read('b.txt')] },
    { text: 'Reading on.', toolCalls: [read('c.txt')] },
    { text: 'Three fruits.' },
  ]);
  const gateway = await gatewayTo(mock, { plugin: 'openai-chat', model: 'qwen3' });
  const { result, lines } = await claude(gateway.url, 'Read the files.', { model: 'qwen3' });

  expect(result).toMatchObject({ is_error: false, result: 'Three fruits.' });
  expect(refusalsOf(mock)).toEqual([]);
  expect(mock.requests.map(({ protocol }) => protocol)).toEqual(['chat', 'chat', 'chat']);
  const results = JSON.stringify(mock.requests[2].body.messages.filter(({ role }) => role === 'tool'));
  for (const fruit of ['apple', 'banana', 'cherry']) expect(results).toContain(fruit);
  const blocks = lines.flatMap((line) => (line.type === 'assistant' ? line.message.content : []));
  expect(blocks).toContainEqual(expect.objectContaining({ type: 'thinking', thinking: 'Two files first.' }));
});
