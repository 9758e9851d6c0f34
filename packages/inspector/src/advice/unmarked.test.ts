import { expect, test } from '@jest/globals';
import { agent, round, words } from '../prompt/test-kit.ts';
import { inspected } from '../test-kit.ts';

const unmarked = (rounds, fields = {}) => {
  const history = Array.from({ length: rounds }, (_, at) => round(at)).flat();
  return agent(0, { messages: [{ role: 'user', content: 'Go.' }, ...history], ...fields });
};

test.each([
  ['long prompts to Claude with no cache mark', [2, 3, 4, 5].map((rounds) => unmarked(rounds)), 'fix_cache'],
  ['only two of them', [2, 3].map((rounds) => unmarked(rounds)), 'go_on'],
  ['prompts that are too short to cache', [0, 0, 0].map((rounds) => unmarked(rounds)), 'go_on'],
  ['a client that begins to mark them', [unmarked(2), agent(3), agent(4), agent(5)], 'go_on'],
  ['a model that needs no mark', [2, 3, 4].map((rounds) => unmarked(rounds, { model: 'gpt-5.5' })), 'go_on'],
])('the advice on %s', async (_, requests, action) => {
  const app = await inspected();
  for (const request of requests) await app.turn(request);
  const { advice } = (await app.threads())[0];
  expect([advice.action, advice.title.startsWith('Mark the history')]).toEqual([
    action,
    action === 'fix_cache',
  ]);
});

test('a mark on the system text alone gets the advice, with what a mark on the history really saves', async () => {
  const system = [{ type: 'text', text: words(2000), cache_control: { type: 'ephemeral' } }];
  const usage = (rounds, read, written) => ({
    input_tokens: 3000 + 2000 * rounds - read - written,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: written,
    output_tokens: 50,
  });
  const [app, marking] = [await inspected(), await inspected()];
  for (let rounds = 15; rounds <= 20; rounds++) {
    app.upstream.reply({ usage: usage(rounds, 3000, 0) });
    await app.turn(unmarked(rounds, { system }));
    marking.upstream.reply({ usage: usage(rounds, 1000 + 2000 * rounds, 2000) });
    await marking.turn(agent(rounds, { system }));
  }
  const laterCost = ({ turns }) => turns.slice(1).reduce((sum, { cost }) => sum + cost.money, 0);
  const [{ advice, nextTurn }] = await app.threads();
  expect(advice).toMatchObject({ action: 'fix_cache', detail: expect.stringContaining('cache_control') });
  expect((await app.report()).spending.wasted.cost).toBeCloseTo(laterCost(app) - laterCost(marking), 6);
  expect(nextTurn.expected.money / app.turns.at(-1).cost.money).toBeCloseTo(1, 0.5);
});
