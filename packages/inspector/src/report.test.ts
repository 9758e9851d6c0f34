import { expect, test } from '@jest/globals';
import { ask } from '../../tests/kit.ts';
import { agent, round } from './prompt/test-kit.ts';
import { inspected, movableClock, reporting } from './test-kit.ts';

const opening = (content) => ask({ model: 'gpt-a', messages: [{ role: 'user', content }] });
const cached = (tokens) => ({
  usage: {
    input_tokens: 0,
    cache_read_input_tokens: 0,
    cache_creation_input_tokens: tokens,
    output_tokens: 2000,
  },
});

test.each([
  [
    98_000,
    0,
    'go_on',
    'Go on. The next turn costs about 0.067 USD warm (read from the cache), or 0.405 USD cold',
  ],
  [98_000, 6, 'compact', 'Compact now: the cache is cold, so all 100k tokens are paid for again anyway.'],
  [8000, 6, 'go_on', 'Go on. The next turn costs about 0.068 USD, against'],
  [168_000, 0, 'compact', 'Compact now: the window is 85% full.'],
])('advises on %i tokens after %i minutes', async (tokens, minutes, action, text) => {
  const wait = movableClock();
  const app = await inspected();
  app.upstream.reply(cached(tokens));
  const { time } = await app.turn(agent(3));
  wait(minutes);
  expect(await app.threads()).toMatchObject([
    { cacheExpiresAt: time + 300_000, advice: { action, text: expect.stringContaining(text) } },
  ]);
});

test('advises in money, and promises no cache where none is reported', async () => {
  const provider = reporting(() => ({ input_tokens: 99_000, output_tokens: 1000 }));
  const prices = { '*': { input: 2, output: 8 } };
  const app = await inspected({ prices, currency: 'EUR' }, { routes: [{ model: '*', provider }] });
  await app.turn(ask());
  const [thread] = await app.threads();
  expect(thread.advice.text).toBe('Go on. No cache is reported, so the next turn costs about 0.208 EUR.');
  expect(thread.cacheExpiresAt).toBeUndefined();
});

test('advises to compact after an overflow, and takes the window from it', async () => {
  const app = await inspected();
  app.upstream.reply({ status: 400, error: 'prompt is too long: 90000 tokens > 80000 maximum' });
  expect(await app.turn(agent(1))).toMatchObject({ status: 400, overflows: 1, contextWindow: 80_000 });
  expect((await app.threads())[0].advice.text).toMatch(/^Compact now: the prompt no longer fits/);
});

test('keeps the latest turns, and totals over all of them', async () => {
  const app = await inspected({ maxTurns: 2 });
  for (const rounds of [0, 1, 2]) await app.turn(agent(rounds));
  const [{ turns, totals }] = await app.threads();
  expect(turns).toEqual(app.turns.slice(1));
  expect(totals).toMatchObject({ turns: 3, output: 150 });
});

test('drops the least recent thread, but a flood of one-off requests spares conversations', async () => {
  const app = await inspected({ maxThreads: 4 });
  for (const name of 'aabbccddaee') await app.turn({ ...opening(name), model: `gpt-${name}` });
  const models = async () => (await app.threads()).map(({ model }) => model.at(-1)).join('');
  expect(await models()).toBe('eadc');
  for (const name of '123456') await app.turn({ ...opening(name), model: `gpt-${name}` });
  expect(await models()).toBe('65ea');
});

test('?thread= leaves out the turns of the other threads', async () => {
  const app = await inspected();
  const { threadId } = await app.turn(opening('One'));
  await app.turn(opening('Two'));
  const { conversations } = await app.report(`?thread=${threadId}`);
  expect(conversations.map(({ threads }) => threads[0].turns?.length)).toEqual([undefined, 1]);
});

test('keeps no prompt text or credential, and few and short names', async () => {
  const app = await inspected();
  const names = Array.from({ length: 30 }, (_, at) => `${at}${'n'.repeat(5000)}`);
  const messages = [
    { role: 'user', content: 'SECRET' },
    ...names.flatMap((name, at) => round(at, name, 'SECRET')),
  ];
  const request = agent(0, {
    model: 'm'.repeat(200),
    system: 'SECRET',
    messages,
    metadata: { user_id: 'SECRET me' },
  });
  const { composition, model } = await app.turn(request, {
    'x-api-key': 'SECRET',
    authorization: 'Bearer SECRET',
  });
  expect(model).toHaveLength(96);
  expect(composition.byTool.map(({ tool }) => tool.length)).toEqual([96, 96, 96, 96, 96, 96, 96, 8]);
  const shown = JSON.stringify(await app.report()) + (await app.get('/metrics'));
  expect(shown).toContain('(others)');
  expect(shown).not.toContain('SECRET');
});

test('the metrics count tokens, requests, misses and times, by route and never by model', async () => {
  const app = await inspected();
  for (const request of [agent(0), agent(1), agent(2, { system: 'New.' })]) await app.turn(request);
  for (const model of ['gpt-invented-1', 'gpt-invented-2', 'claude-invented-3']) {
    await app.turn(ask({ model }));
  }
  await app.turn({ model: 'gpt-invented-4' });
  const claude = app.turns.filter(({ route }) => route === 'passthrough');
  const total = (kind) => claude.reduce((sum, { usage }) => sum + usage[kind], 0);

  const text = await app.get('/metrics');
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      `turnout_tokens_total{route="passthrough",kind="input"} ${total('input')}`,
      `turnout_tokens_total{route="passthrough",kind="cache_read"} ${total('cacheRead')}`,
      `turnout_tokens_total{route="passthrough",kind="cache_write"} ${total('cacheWrite')}`,
      'turnout_tokens_total{route="gpt-*",kind="output"} 100',
      'turnout_requests_total{route="passthrough",status="200"} 4',
      'turnout_requests_total{route="none",status="400"} 1',
      'turnout_cache_misses_total{route="passthrough",cause="system_changed"} 1',
      `turnout_cache_missed_tokens_total{route="passthrough",cause="system_changed"} ${claude[2].miss.tokens}`,
      'turnout_request_duration_seconds_count{route="gpt-*"} 2',
      'turnout_first_token_seconds_count{route="gpt-*"} 2',
    ]),
  );
  expect(text).not.toContain('invented');
});
