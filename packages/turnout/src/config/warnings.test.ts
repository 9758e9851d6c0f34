import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { folder } from '../test-kit.ts';
import { findConfig } from './load-config.ts';
import { placeholderWarnings } from './warnings.ts';

async function warningsFor(routes, rest = {}) {
  const config = {
    providers: { d: { plugin: 'demo' } },
    routes: routes.map((route) => ({ provider: 'd', ...route })),
    ...rest,
  };
  return (await findConfig(join(await folder({ 'a.json': config }), 'a.json'))).warnings;
}

test.each([
  ['/^gpt-/', 'regular expression'],
  ['/gpt-(4|5)/i', 'regular expression'],
  ['^gpt-5', 'regular expression'],
  ['gpt-.*', 'regular expression'],
  ['gpt-*, o3*', 'not a list'],
  ['gpt-*|o3*', 'not a list'],
  ['gpt-{4,5}*', 'not a list'],
  [`\${MODEL}`, 'variables'],
  ['$MODEL', 'variables'],
  ['gpt–5', 'long dash'],
  ['gpt-[45]*', 'only'],
  ['gpt-%', 'only'],
])('the pattern %s can never match', async (model, cause) => {
  expect(await warningsFor([{ model }])).toEqual([
    expect.stringMatching(`routes.0 can never match.*${cause}`),
  ]);
});

test.each(['claude-.*', '/sonnet/', 'gpt-*, claude-*', 'claude–opus-5'])(
  'the pattern %s is refused while passthrough would take its requests',
  async (model) => {
    await expect(warningsFor([{ model }])).rejects.toThrow(/routes\.0\.model: .* would go to Anthropic: /);
    expect(await warningsFor([{ model }], { passthrough: false })).toHaveLength(1);
  },
);

test('real ids and globs are not flagged', async () => {
  const ids = [
    'gpt-5.*',
    'o?',
    'qwen3:8b',
    'org/model@2',
    '/models/a.gguf',
    '/models/qwen',
    'c4ai-command-r+',
    'My Model',
    'a[1m]',
    'claude-opus-5[1m]',
    'claude-3.*',
    '*',
  ];
  expect(await warningsFor(ids.map((model) => ({ model })))).toEqual([]);
});

const a = (when?) => ({ model: 'a-*', when });

test.each([
  [{ model: 'gpt-*' }, { model: 'gpt-5*' }, true],
  [{ model: '*' }, { model: 'a?' }, true],
  [{ model: 'gpt-5*' }, { model: 'gpt-*' }, false],
  [{ model: 'gpt-?' }, { model: 'gpt-*' }, false],
  [a(), a({ subagent: true }), true],
  [a({ subagent: true }), a(), false],
  [a({ subagent: true }), a({ subagent: false }), false],
  [a({ subagent: true }), a({ subagent: true, images: true }), true],
  [a({ minTokens: 100 }), a({ minTokens: 200 }), true],
  [a({ minTokens: 200 }), a({ minTokens: 100 }), false],
  [a({ header: { 'X-A': 1 } }), a({ header: { 'x-a': '1', b: 'c' } }), true],
  [a({ header: { a: 1 } }), a({ header: { a: 2 } }), false],
])('%j before %j hides it: %s', async (first, second, hidden) => {
  expect(await warningsFor([first, second])).toEqual(
    hidden ? [expect.stringContaining('routes.1 is never used: routes.0')] : [],
  );
});

test('a rule for a caller who does not exist, or may not ask, is flagged', async () => {
  const auth = { callers: { ann: { tokenEnv: 'ANN', models: ['a'] } } };
  const rule = (model, caller) => ({ model, when: { caller } });
  expect(
    await warningsFor([rule('a', 'ann'), rule('b', 'ann'), rule('c', 'anne'), rule('d', 'operator')], {
      auth,
    }),
  ).toEqual([
    'routes.1 can never match: ann may not ask for b.',
    'routes.2 can never match: auth.callers has no anne.',
  ]);
});

test('a window that lost its thousands is flagged wherever it stands, and a pool uses its providers', async () => {
  const providers = {
    d: { plugin: 'openai-chat', baseUrl: 'http://127.0.0.1:9', models: { m: { contextWindow: 32 } } },
    e: { plugin: 'demo' },
  };
  const routes = [
    { model: 'a', contextWindow: 4096, fallbacks: [{ provider: [{ provider: 'e' }], contextWindow: 128 }] },
  ];
  expect(await warningsFor(routes, { providers })).toEqual([
    expect.stringContaining('providers.d.models.m.contextWindow is only 32 tokens'),
    expect.stringContaining('routes.0.fallbacks.0.contextWindow is only 128 tokens. If you mean 128000'),
  ]);
});

test('a dot that may separate thousands is flagged by its line, but not in a price or a comment', async () => {
  const text = [
    'providers: { d: { plugin: demo } }',
    'routes: [{ model: a, provider: d, maxOutputTokens: 32.000, when: { minTokens: 500 } }]',
    'ledger: { budget: { limit: 1.500, per: month } } # limit: 2.000',
    'prices: { a: { input: 1.250, output: 3.000 } }',
    'auth: { callers: { ann: { tokenEnv: ANN, budget: { limit: 0.125, per: day } } } }',
  ].join('\r\n');
  expect((await findConfig(join(await folder({ 'a.yaml': text }), 'a.yaml'))).warnings).toEqual([
    'line 2: maxOutputTokens is read as 32. If you mean 32000, write it with no separator.',
    'line 3: limit is read as 1.5. If you mean 1500, write it with no separator.',
  ]);
});

test('a variable in upstreamModel is flagged', async () => {
  expect(await warningsFor([{ model: 'a', upstreamModel: `\${MODEL}` }])).toEqual([
    expect.stringMatching(/^routes.0 sends the model id .*not expanded/),
  ]);
});

test.each([
  [{ apiKey: '<your key>' }, 1],
  [{ headers: { 'x-user': '{{user}}' } }, 1],
  [{ apiKey: 'EMPTY', headers: { 'x-tags': 'a%b' } }, 0],
])('the placeholders in %j are flagged', (options, count) => {
  expect(placeholderWarnings({ providers: { p: { plugin: 'openai-chat', ...options } } })).toHaveLength(
    count,
  );
});

test('a * is flagged where it is no wildcard', async () => {
  const auth = { allowedOrigins: ['https://*.example.com', 'https://example.com'], allowedHosts: ['*.lan'] };
  expect(await warningsFor([{ model: 'a*', upstreamModel: 'gpt-*' }], { auth })).toEqual([
    'routes.0 sends the model id "gpt-*": a * is no wildcard here.',
    'auth.allowedOrigins can never match "https://*.example.com": a * is no wildcard here. List each name.',
    'auth.allowedHosts can never match "*.lan": a * is no wildcard here. List each name.',
  ]);
});

test.each([
  ['128,000', 'remove the comma'],
  ['1,048,576', 'remove the comma'],
  ['128k', 'no unit, separator or quotes, not "128k"'],
  ['128_000', 'no unit, separator or quotes, not "128_000"'],
  ['large', 'Expected number but received "large"'],
])('a window typed as %s is refused with its cause', async (typed, cause) => {
  const text = `routes:\n  - { model: a, provider: passthrough, contextWindow: ${typed} }\n`;
  await expect(findConfig(join(await folder({ 'a.yaml': text }), 'a.yaml'))).rejects.toThrow(cause);
});
