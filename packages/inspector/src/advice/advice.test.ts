import { describe, expect, test } from '@jest/globals';
import { priceList } from '@turnout/prices';
import { pricerOf } from '../cost.ts';
import { faultOf } from '../fault.ts';
import { Book } from '../spending.ts';
import { adviceOf, nextTurnOf } from './advice.ts';
import { forecastOf } from './forecast.ts';
import { tipsOf } from './tips.ts';

const MINUTE = 60_000;
const prices = priceList({ prices: { paid: { input: 3, output: 15 }, free: { input: 0, output: 0 } } });

/** Each turn sends 99,000 tokens and gets 1,000 back, so the context is 100,000. */
const answered = (fields = {}) => ({
  kind: 'main',
  client: 'claude-code',
  contextWindow: 200_000,
  cost: { money: 0.045 },
  status: 200,
  route: 'gpt-*',
  target: 'openai',
  model: 'asked',
  upstreamModel: 'sent',
  promptTokens: 99_000,
  usage: { input: 0, cacheRead: 99_000, cacheWrite: 0, output: 1000 },
  overflows: 0,
  failovers: 0,
  ...fields,
});
const missed = (...causes) =>
  answered({
    usage: { input: 0, cacheRead: 0, cacheWrite: 99_000, output: 1000 },
    cost: { money: 0.385 },
    miss: { cause: causes[0], causes, tokens: 99_000, money: 0.34 },
  });
const cancelled = answered({ status: 499, partial: true, cost: { money: 0.04, estimated: true } });
function failed(status, { code, ...fields }: any = {}) {
  const turn = answered({ status, usage: undefined, ...fields });
  return { ...turn, fault: faultOf({ status, code }, turn) };
}
const times = (count, turn) => Array.from({ length: count }, () => turn);

/** `each` has fields for every turn. */
function situation(list, { model = 'paid', each = {}, ...fields }: any = {}) {
  const turns = list.map((turn, at) => ({ ...turn, ...each, turn: at + 1 }));
  const book = new Book();
  for (const turn of turns) book.add(turn);
  const basis = {
    turns,
    latest: turns.at(-1),
    spending: book.report(),
    contextTokens: 100_000,
    historyTokens: 80_000,
    cachedTokens: 99_000,
    writes: 'short',
    cache: { expiresAt: 5 * MINUTE, lifeMs: 5 * MINUTE, guessed: false },
    currency: 'USD',
    now: 0,
    ...fields,
  };
  return { ...basis, forecast: forecastOf(basis, pricerOf({ model, bill: { usage: {} } }, prices)) };
}
const advice = (...given) => adviceOf(situation(...given))[0];
const expected = (...given) => nextTurnOf(situation(...given)).expected.money;
const tips = (...given) => {
  const now = situation(...given);
  return Object.fromEntries(tipsOf(now, adviceOf(now)[0]).map(({ topic, detail }) => [topic, detail]));
};
const FULL = { each: { contextWindow: 110_000 } };
const UNCACHED = { cache: undefined, cachedTokens: 0, writes: undefined };

describe('the next turn', () => {
  const [WARM, COLD] = [0.0297 + 0.00375 + 0.015, 0.375 + 0.015];

  test('includes the output, and is cold once the cache has expired', () => {
    expect(expected([answered()])).toBeCloseTo(WARM, 6);
    expect(expected([answered()], { now: 5 * MINUTE })).toBeCloseTo(COLD, 6);
  });

  test('includes what the client usually adds, and the rounds that a turn usually takes', () => {
    const growing = [87_000, 93_000, 99_000].map((promptTokens) => answered({ promptTokens }));
    expect(expected(growing)).toBeCloseTo(WARM + 5000 * 3.75e-6, 6);
    expect(expected(times(3, answered({ earlierCallsMoney: 0.1 })))).toBeCloseTo(WARM + 0.1, 6);
  });

  test('follows misses that repeat, and not one that does not', () => {
    const [hit, miss] = [answered(), missed('system_changed')];
    expect(expected([hit, ...times(39, miss)])).toBeCloseTo(COLD, 6);
    expect(expected([hit, hit, miss, hit, miss, hit, miss])).toBeCloseTo((WARM + COLD) / 2, 6);
    expect(expected([hit, hit, miss])).toBeCloseTo(WARM, 6);
    expect(expected([hit, ...times(3, missed('expired'))])).toBeCloseTo(COLD, 6);
  });

  test.each([
    ['unknown', 'The next turn sends about 100k tokens.'],
    ['free', 'The model is free.'],
  ])('of the model %s is not given in money', (model, text) => {
    expect(advice([answered()], { model }).detail).toContain(text);
  });
});

describe('errors', () => {
  test.each([
    [401, {}, /key is missing or was refused.*valid key/],
    [401, { passthrough: true }, /Log in again/],
    [402, {}, /no credit.*Add credit/],
    [429, { code: 'insufficient_quota' }, /no credit.*Add credit/],
    [429, {}, /rate limit.*Wait/],
    [402, { target: undefined, budgetNote: 'It renews on 2030-01-01.' }, /budget is spent.*2030-01-01/],
    [402, { target: undefined, code: 'model_unpriced' }, /no price/],
    [403, { target: undefined }, /gateway does not allow/],
    [404, {}, /does not know the model.*sent on openai/],
    [404, { target: undefined }, /no route matches.*asked/],
    [400, {}, /host refused the request/],
    [502, { code: 'ECONNREFUSED' }, /cannot be reached/],
    [502, { code: 'UND_ERR_SOCKET', answeredAt: 1 }, /broke off/],
    [504, {}, /went silent/],
    [529, {}, /overloaded/],
  ])('a %i with %j comes first, with its cause in words', (status, fields, words) => {
    const turns = [...times(9, missed('system_changed')), ...times(3, failed(status, fields))];
    expect(advice(turns, FULL)).toMatchObject({ action: 'fix_error', text: expect.stringMatching(words) });
  });

  test('a cancelled turn is none, and hides none', () => {
    expect(advice([...times(9, answered()), cancelled]).tone).toBe('good');
    expect(advice([failed(401), cancelled]).action).toBe('fix_error');
  });

  test('an answer ends them, unless they are frequent', () => {
    expect(advice([failed(529), answered()]).tone).toBe('good');
    expect(advice([...times(3, failed(529)), answered()])).toMatchObject({
      tone: 'warn',
      detail: expect.stringContaining('3 of the last 4 turns failed'),
    });
  });
});

describe('waste', () => {
  const TURNS = { '.': answered(), s: missed('system_changed'), t: missed('tools_changed'), x: cancelled };
  const turnsOf = (pattern) => pattern.split('').map((mark) => TURNS[mark]);

  test('comes before a full window, with its cost and every cure', () => {
    const turns = [answered(), ...times(39, missed('tools_changed', 'system_changed'))];
    const [first, ...others] = adviceOf(situation(turns, FULL));
    expect(first.title).toBe('Fix the cache: 20 of the last 20 turns missed it, wasting 6.80 USD (88%).');
    expect(first.detail).toMatch(/the tool definitions and the system text changed.*MCP.*hooks/);
    expect(others.map(({ reason }) => reason)).toEqual(['full']);
  });

  test.each([
    ['every seventh turn', '......s......s......s', 'fix_cache', 'bad'],
    ['every seventh turn, just before the next', '......s......s......s......', 'fix_cache', 'warn'],
    ['two causes in turn', '.stst', 'fix_cache', 'bad'],
    ['every other turn cancelled', '.x.x.x.x', 'finish_turns', 'warn'],
    ['one miss in a short thread', '..s', 'go_on', 'note'],
    ['misses that have stopped', 'sssss..', 'go_on', 'note'],
    ['one miss that is a sixth of the cost', `s${'.'.repeat(40)}`, 'go_on', 'note'],
    ['one miss in a long thread', `s${'.'.repeat(100)}`, 'go_on', 'good'],
    ['two cancels in a long thread', `${'.'.repeat(20)}x.x`, 'go_on', 'good'],
  ])('by %s', (_, pattern, action, tone) => {
    expect(advice(turnsOf(pattern))).toMatchObject({ action, tone });
  });

  test('of a few cents raises no alarm, and that of many dollars does at a smaller share', () => {
    const costing = (money, extra) => ({
      ...TURNS.s,
      cost: { money },
      miss: { ...TURNS.s.miss, money: extra },
    });
    expect(advice(times(3, costing(0.02, 0.013))).tone).toBe('warn');
    expect(advice(times(3, costing(0.1, 0.013))).tone).toBe('good');
    expect(advice(times(3, costing(10, 1.3))).tone).toBe('warn');
  });

  test('by cancels names them, and marks the estimate', () => {
    expect(advice(turnsOf('.x.x')).title).toBe(
      'Let turns finish: 2 of the last 4 turns were cancelled, wasting ≈0.080 USD (47%).',
    );
  });

  test('in another thread of the conversation allows no green light', () => {
    const { spending } = situation(turnsOf('.sss'));
    expect(advice([answered()], { spending })).toMatchObject({ action: 'go_on', tone: 'note' });
  });

  test.each([
    ['claude-opus-4-5', 'claude-code', 'ENABLE_PROMPT_CACHING_1H'],
    ['claude-opus-4-5', 'sdk', 'ttl: "1h"'],
    ['claude-opus-4-5', 'codex', undefined],
    ['gpt-5.6-sol', 'claude-code', undefined],
  ])('by expiry on %s in %s gets the cure that works there', (upstreamModel, client, cure) => {
    const { detail } = advice(times(3, missed('expired')), { each: { upstreamModel, client } });
    expect(/ENABLE_PROMPT_CACHING_1H|ttl: "1h"/.exec(detail)?.[0]).toBe(cure);
  });

  test('a changing prompt is named where the host reports no cache', () => {
    const changing = times(3, answered({ changes: ['system_changed'] }));
    expect(advice(changing, UNCACHED)).toMatchObject({
      reason: 'unstable',
      detail: expect.stringContaining('The system text changed'),
    });
    expect(advice(changing).reason).toBe('fine');
    expect(advice(times(3, answered()), UNCACHED).reason).toBe('fine');
  });
});

test.each([
  ['a cold cache', { now: 6 * MINUTE }, 'cold'],
  ['a cache of unknown life', { now: 6 * MINUTE, cache: { expiresAt: 1, guessed: true } }, 'fine'],
  ['a cold subagent', { now: 6 * MINUTE, each: { kind: 'subagent' } }, 'fine'],
  ['a full window', FULL, 'full'],
  ['a full window that the client has compacted', { ...FULL, replaced: true }, 'replaced'],
])('the advice on %s', (_, fields, reason) => {
  expect(advice([answered()], fields).reason).toBe(reason);
});

test('says what was left out of the prompt', () => {
  const { tone, title } = advice([answered({ omitted: { image: 2, pdf_page: 1 } })]);
  expect([tone, title]).toEqual(['note', 'The model did not get 2 images and 1 PDF page.']);
});

describe('tips', () => {
  test.each([
    ['claude-code', 'Type /clear.', 'Type /compact.'],
    ['codex', 'Type /new.', 'Type /compact.'],
    ['sdk', 'Start with an empty history.', 'Replace the older messages with a summary.'],
  ])('name the commands of %s', (client, clear, compact) => {
    expect(tips([answered()], { each: { client } })).toMatchObject({
      clear: expect.stringContaining(clear),
      compact: expect.stringContaining(compact),
    });
  });

  test('give the figures of clearing, compacting, moving and pausing', () => {
    expect(tips([answered()])).toEqual({
      clear: expect.stringContaining('80k tokens of history add 0.024 USD to every turn'),
      compact: expect.stringContaining('about 0.108 USD now, and pays for itself in 5 turns'),
      account: expect.stringContaining('costs 0.342 USD'),
      // Eleven renewals at 0.03 cost less than 0.342, and twelve cost more.
      keep_warm: expect.stringMatching(/every 5 minutes.*0\.030 USD each.*0\.342 USD.*up to 60 minutes/),
    });
  });

  test("follow the cache's life, and compare in tokens where there is no price", () => {
    const cache = { expiresAt: 1, lifeMs: 30 * MINUTE, guessed: false };
    expect(tips([answered()], { cache, model: 'unknown', writes: undefined }).keep_warm).toMatch(
      /every 30 minutes.*the price of 10k uncached tokens.*up to 4 hours/,
    );
  });

  test.each([
    ['a short history', { historyTokens: 5000 }, []],
    ['a free model', { model: 'free' }, []],
    ['a subagent', { each: { kind: 'subagent' } }, []],
    ['a cold cache', { now: 6 * MINUTE }, ['clear']],
    ['no cache', UNCACHED, ['clear', 'compact']],
  ])('for %s', (_, fields, topics) => {
    expect(Object.keys(tips([answered()], fields))).toEqual(topics);
  });
});
