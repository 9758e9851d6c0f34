import { expect, test } from '@jest/globals';
import { sharedFiles, sharedTest } from '../../../tests/shared.ts';
import { codexFacts, openaiFacts, traitsOf } from './models.ts';

test('a dated snapshot has the facts of its model, and a mere relative has none', () => {
  expect(openaiFacts('gpt-4.1-2025-04-14')).toMatchObject({ maxOutputTokens: 32_768, efforts: [] });
  expect([openaiFacts('gpt-5.5-high'), openaiFacts('constructor')]).toEqual([undefined, undefined]);
});

test.each([
  ['gpt-5.2', []],
  ['gpt-35-turbo', []],
  ['gpt-oss-120b', []],
  ['gpt-5.3-codex', ['phases']],
  ['gpt-5.4-nano', ['phases']],
  ['gpt-6-sol', ['phases', 'toolSearch']],
  ['gpt-6.10-sol', ['phases', 'toolSearch', 'lateInstructions']],
])('%s has the traits %j', (id, expected) => {
  expect(Object.entries(traitsOf(id)).flatMap(([name, has]) => (has ? name : []))).toEqual(expected);
});

sharedTest('the tables agree with the catalogue', () => {
  const lookUps = { openai: openaiFacts, codex: codexFacts };
  const inputLimits = { 400000: 272_000, 1050000: 922_000 };
  for (const model of JSON.parse(sharedFiles('models.json')[0].text).models.filter(
    ({ backend }) => lookUps[backend],
  )) {
    expect(lookUps[model.backend](model.id)).toEqual({
      contextWindow: inputLimits[model.contextWindow] ?? model.contextWindow,
      maxOutputTokens: model.maxOutput ?? undefined,
      efforts: model.effortLevels,
      vision: true,
    });
  }
});

test.each([
  ['gpt-5.6-cyber', 'max'],
  ['gpt-5.6', 'max'],
  ['gpt-6.2-sol-healthcare', 'max'],
  ['gpt-5-pro-2025-10-06', 'high'],
  ['gpt-4.1-nano', undefined],
])('the highest effort of %s is %s', (id, level) => {
  expect(openaiFacts(id).efforts.at(-1)).toBe(level);
});

test.each(['gpt-5.6-sol-high', 'gpt-5.6-chat-latest', 'gpt-56', 'gpt-oss-20b'])(
  '%s is of no family',
  (id) => {
    expect(openaiFacts(id)).toBeUndefined();
  },
);
