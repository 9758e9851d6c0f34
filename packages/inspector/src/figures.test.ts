import { expect, test } from '@jest/globals';
import { priceList } from '@turnout/prices';
import { cacheRuleOf } from './cache-rules.ts';
import { costOfMiss, pricerOf } from './cost.ts';
import { nameOf } from './names.ts';
import { turnOfMessage } from './page/browser/causes.ts';
import { percent, priced, shortId } from './page/browser/format.ts';
import { periodOf } from './report/ledger.ts';
import { firstModelOf } from './report/targets.ts';
import { Accounts } from './spending.ts';

test.each([
  ['gpt-5.6-sol', {}, 30, false, true],
  ['openai/gpt-6', {}, 30, false, true],
  ['gpt-5.10', {}, 30, false, true],
  ['gpt-5.5', {}, 1440, true, true],
  ['gpt-4.1', {}, 5, true, true],
  ['o3', {}, 5, true, true],
  ['gpt-oss-120b', {}, 5, true, false],
  ['gpt-5.6:latest', {}, 5, true, false],
  ['deepseek-chat', { host: 'api.deepseek.com' }, 5, true, true],
  ['deepseek-r1', { host: '127.0.0.1:11434' }, 5, true, false],
  ['claude-opus-4-5', {}, 5, false, false],
])('the cache of %s %j', (model, fields, minutes, guessed, automatic) => {
  expect(cacheRuleOf({ model, ...fields }, false)).toMatchObject({ minutes, guessed, automatic });
});

test("the 1-hour marker is Anthropic's, and a stated life comes before all", () => {
  expect(cacheRuleOf({ model: 'claude-opus-4-5' }, true).minutes).toBe(60);
  expect(cacheRuleOf({ model: 'gpt-5.6-sol' }, true).minutes).toBe(30);
  expect(cacheRuleOf({ model: 'gpt-5.5' }, true, 720)).toMatchObject({ minutes: 720, guessed: false });
});

test('a miss is priced in the tier of its whole prompt', () => {
  const tiers = [{ above: 200_000, input: 6, output: 30 }];
  const prices = priceList({ prices: { m: { input: 3, output: 15, tiers } } });
  const paid = { input: 0, cacheRead: 200_000, cacheWrite: 50_000, cacheWrite1h: 0, output: 10 };
  const price = (model) => pricerOf({ model, bill: { usage: {} } }, prices);
  expect(costOfMiss(paid, 10_000, false, price('m'))).toEqual({
    units: 11_500,
    money: expect.closeTo(0.069, 9),
  });
  expect(costOfMiss(paid, 10_000, false, price('other'))).toEqual({ units: 11_500 });
});

test('the sums stay whole however many models and callers there are', () => {
  const accounts = new Accounts();
  const usage = { input: 1, cacheRead: 0, cacheWrite: 0, output: 0 };
  for (let at = 0; at < 1100; at++) {
    accounts.add({ caller: `caller ${at}`, upstreamModel: `model ${at}`, usage, cost: { money: 1 } });
  }
  const { cost, byModel, byCaller } = accounts.report();
  const total = (rows) => rows.reduce((sum, row) => sum + row.cost, 0);
  expect([cost, total(byModel), total(byCaller)]).toEqual([1100, 1100, 1100]);
  expect([byModel.length, byCaller.length]).toEqual([65, 1001]);
  expect(accounts.report('caller 1099')).toMatchObject({ cost: 1, byCaller: [{ caller: 'caller 1099' }] });
});

test.each([
  [0.009, 0, 0, '0.0090 USD'],
  [0.009, 0.001, 0, '≈0.0090 USD'],
  [0.009, 0, 2, '0.0090 USD + ?'],
  [0, 0, 3, 'No price'],
  [0, 0, 0, '0 USD'],
])('a cost of %d, with %d estimated and %i of 3 calls unpriced', (cost, estimated, unpriced, text) => {
  expect(priced({ cost, estimated, unpriced }, 3, 'USD')).toBe(text);
});

test('only the whole reads 100%', () => {
  expect([0, 0.001, 0.5, 0.996, 1, 1.2].map(percent)).toEqual(['0%', '<1%', '50%', '99%', '100%', '120%']);
});

test('ids that share their start stay apart', () => {
  const ids = ['session-1', 'session-2', 'customer-support-chat-1', 'customer-support-chat-2'];
  expect(ids.map(shortId)).toEqual(['session-1', 'session-2', 'customer…at-1', 'customer…at-2']);
});

test.each([
  ['last-month', '2027-01-15', '2026-12-01', '2026-12-31'],
  ['last-month', '2028-03-31', '2028-02-01', '2028-02-29'],
  ['month', '2027-01-15', '2027-01-01', '2027-01-15'],
  ['week', '2027-01-03', '2026-12-28', '2027-01-03'],
  ['all', '2027-01-03', undefined, '2027-01-03'],
  [null, '2027-01-31', '2027-01-01', '2027-01-31'],
])('the period %s on %s', (name, today, from, to) => {
  expect(periodOf(name, Date.parse(`${today}T23:00Z`))).toEqual({ from, to });
});

test.each([
  ['a glob', [{ route: 'gpt-*' }], undefined, 'gpt-5.6-sol'],
  [
    'a route with no key',
    [{ route: 'gpt-*', credential: { set: false } }, { route: 'demo' }],
    undefined,
    'demo',
  ],
  ['a glob whose host lists models', [{ route: 'qwen*', discovered: { qwen3: {} } }], undefined, 'qwen3'],
  ['a limited caller', [{ route: 'dear' }, { route: 'cheap' }], { models: ['cheap'] }, 'cheap'],
  ['no routes', [], undefined, undefined],
])('the first model to try, with %s', (_, routes, caller, model) => {
  expect(
    firstModelOf(
      routes.map((route) => ({ discovered: {}, ...route })),
      caller,
    ),
  ).toBe(model);
});

test('a message is named by the turn that first sent it', () => {
  const turns = (first, counts) => counts.map((messages, at) => ({ turn: first + at, messages }));
  const named = (list, messages) => messages.map((message) => turnOfMessage(list, list.length - 1, message));
  expect(named(turns(1, [1, 3, 3, 5]), [0, 1, 2, 4])).toEqual(['turn 1', 'turn 2', 'turn 2', 'turn 4']);
  expect(named(turns(50, [99, 101]), [10, 100])).toEqual(['turn 50 or earlier', 'turn 51']);
  // The gateway compacted on the third turn, so the messages are numbered anew from there.
  expect(named(turns(1, [5, 7, 1, 3]), [2])).toEqual(['turn 4']);
});

test('long names stay apart wherever they differ', () => {
  const long = 'x'.repeat(100);
  const names = [`a${long}${long}`, `${long}a${long}`, `${long}b${long}`, `${long}${long}__search`].map(
    nameOf,
  );
  expect(new Set(names).size).toBe(4);
  expect(names[3]).toMatch(/__search$/);
});
