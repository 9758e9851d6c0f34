import { expect, jest, test } from '@jest/globals';
import { gatewayTo, itemsOf, MODEL, RUN_LIMIT_MS, refusalsOf, upstream, workspace } from './claude-kit.ts';

jest.setTimeout(RUN_LIMIT_MS);

test('a task on Claude finishes on GPT when Anthropic is overloaded halfway', async () => {
  const { claude, read } = await workspace({ 'a.txt': 'apple', 'b.txt': 'banana' });
  const anthropic = await upstream(() =>
    anthropic.requests.filter(({ protocol }) => protocol === 'anthropic').length === 1
      ? { thinking: 'The first file.', toolCalls: [read('a.txt')] }
      : { status: 529, error: 'Overloaded' },
  );
  const gpt = await upstream([
    { thinking: 'The second.', toolCalls: [read('b.txt')] },
    { text: 'Two fruits.' },
  ]);
  const fallbacks = [{ provider: 'mock', upstreamModel: MODEL }];
  const gateway = await gatewayTo(gpt, {
    routes: [{ model: 'claude-*', provider: 'passthrough', fallbacks }],
    passthrough: { baseUrl: anthropic.url },
  });
  const env = { ANTHROPIC_AUTH_TOKEN: 'sk-ant-made-up' };
  const { result } = await claude(gateway.url, 'Read the files.', { model: 'claude-opus-5', env });

  expect(result).toMatchObject({ is_error: false, result: 'Two fruits.' });
  expect(refusalsOf(gpt)).toEqual([]);
  // The second turn met the 529, and the third went to the fallback at once.
  const turns = anthropic.requests.filter(({ protocol }) => protocol === 'anthropic');
  expect(turns.map(({ headers }) => headers.authorization)).toEqual(Array(2).fill('Bearer sk-ant-made-up'));
  expect(gpt.requests.map(({ headers }) => headers.authorization)).toEqual(
    Array(2).fill('Bearer upstream-key'),
  );
  expect(JSON.stringify(itemsOf(gpt.requests[1], 'function_call_output'))).toMatch(/apple.*banana/);
});
