import { describe, expect, test } from '@jest/globals';
import { agent, marked, round, tool, words } from './prompt/test-kit.ts';
import { inspected } from './test-kit.ts';

const session = { 'x-claude-code-session-id': 'one' };
const summary = { opening: 'A summary of the work so far.' };

async function after(...requests) {
  const app = await inspected({ contextWindows: { '*': 12_000 } });
  for (const rounds of [3, 4]) await app.turn(agent(rounds), session);
  for (const [body, headers] of requests) await app.turn(body, { ...session, ...headers });
  const conversation = (await app.report()).conversations.find(({ id }) => id === 'one');
  const old = conversation.threads.find(({ id }) => id === app.turns[0].threadId);
  return { old, lead: conversation.lead, newest: app.turns.at(-1).threadId };
}

test.each([
  ['the same prompt', {}],
  ['new system text', { system: words(2000, 'law') }],
  ['new tools', { tools: [tool('Read')] }],
])('follows a client that compacts, with %s', async (_, fields) => {
  const { old, lead, newest } = await after([agent(1, { ...summary, ...fields })]);
  expect([old.continuedIn, lead, old.advice.reason]).toEqual([newest, newest, 'replaced']);
});

test.each([
  ['a subagent', [[agent(0, summary), { 'x-claude-code-agent-id': 'a' }]]],
  ['a web search', [[agent(0, { ...summary, system: 'Search.', tools: [tool('web_search')] })]]],
  ['a probe', [[agent(0, { ...summary, system: undefined, tools: undefined })]]],
  ['another session', [[agent(0, summary), { 'x-claude-code-session-id': 'two' }]]],
  ['a second thread, once the first speaks again', [[agent(0, summary)], [agent(5)]]],
])('does not take %s for a compaction', async (_, requests) => {
  const { old, lead } = await after(...requests);
  expect([old.continuedIn, lead, old.advice.reason]).toEqual([undefined, old.id, 'full']);
});

describe('chats with no session', () => {
  const said = (role, content) => ({ role, content });
  /** The history of a chat at its nth turn. Every answer is the same, which makes the chats harder to tell apart. */
  const chat = (opening, name, turns) => {
    const later = Array.from({ length: turns }, (_, at) => [
      said('assistant', 'Done.'),
      said('user', words(1500, name + at)),
    ]);
    return marked([said('user', opening), ...later.flat()]);
  };

  test.each([
    ['share a user id', (name) => name, { metadata: { user_id: 'ann' } }],
    ['open with the same message', () => 'Hello.', {}],
  ])(
    'that %s are separate threads, with no claim of a compaction or a miss',
    async (_, openingOf, fields) => {
      const app = await inspected();
      for (const step of 'a0 a1 a2 b0 a3 b1 c0 b2 c1 a4 c2'.split(' ')) {
        await app.turn(agent(0, { messages: chat(openingOf(step[0]), step[0], Number(step[1])), ...fields }));
      }
      const threads = (await app.threads()).map(({ totals, continuedIn }) => [
        totals.turns,
        totals.misses,
        continuedIn,
      ]);
      expect(threads).toEqual([3, 5, 3].map((turns) => [turns, 0, undefined]));
    },
  );
});

test('follows a compaction whose request for a summary left out the newest messages', async () => {
  const { old, newest } = await after([agent(1)], [agent(3, summary)]);
  expect(old.continuedIn).toBe(newest);
});

test('a first message that changes on every turn is a miss, and no new thread', async () => {
  const { old } = await after(...[5, 6].map((rounds) => [agent(rounds, { opening: `At ${rounds}.` })]));
  expect(old.totals).toMatchObject({ turns: 4, misses: 2 });
  expect(old.turns.at(-1).miss).toMatchObject({ cause: 'messages_changed', message: 0 });
});

/** A history of five rounds, which begins with the round `from`. */
const sliding = (from) => {
  const rounds = [0, 1, 2, 3, 4].flatMap((at) =>
    round(from + at, `Tool${from + at}`, `${from + at}${words(900)}`),
  );
  return agent(0, { messages: marked([{ role: 'user', content: `From ${from}.` }, ...rounds]) });
};

test.each([
  ['drops its oldest messages stays one thread, and misses', [0, 1, 3], [[3, 2, 'missing']]],
  [
    'sends another history of the same length has two threads',
    [0, 5],
    [
      [1, 0, 'fine'],
      [1, 0, 'fine'],
    ],
  ],
])('a client that %s', async (_, starts, expected) => {
  const app = await inspected();
  for (const from of starts) await app.turn(sliding(from), session);
  const threads = await app.threads();
  expect(threads.map(({ totals, advice }) => [totals.turns, totals.misses, advice.reason])).toEqual(expected);
});
