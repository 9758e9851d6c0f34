import { describe, expect, test } from '@jest/globals';
import { scripted } from '../../../tests/kit.ts';
import { folder } from '../test-kit.ts';
import { autoModeFor } from './auto-mode.ts';
import { chosenModel } from './chosen-model.ts';
import { proxyExemption, refuseDetours } from './detours.ts';
import { envWith, settingsFiles } from './settings-files.ts';
import { surveyOf } from './survey.ts';
import { variablesFor, windowWarning } from './variables.ts';

const baseUrl = 'http://127.0.0.1:9';
const route = (model, contextWindow = 200_000, rest = {}) => ({
  model,
  provider: scripted(),
  contextWindow,
  ...rest,
});

async function session(config, model, { env = {}, hasLogin = true } = {}) {
  const connection = {
    ...(await surveyOf({ passthrough: { baseUrl }, ...config }, model)),
    url: baseUrl,
    hasLogin,
  };
  const variables = variablesFor(connection, env);
  return {
    connection,
    variables,
    names: Object.keys(variables).join(),
    warning: windowWarning(connection, { ...env, ...variables }),
  };
}

describe('windows', () => {
  const limitsAt = async (window, env?) => {
    const { variables, warning } = await session({ routes: [route('m', window)] }, 'm', { env });
    const stated = Number(variables.CLAUDE_CODE_MAX_CONTEXT_TOKENS);
    const output = Number({ ...env, ...variables }.CLAUDE_CODE_MAX_OUTPUT_TOKENS ?? 32_000);
    return { stated, output, warning, compactsAt: stated - Math.min(output, 20_000) - 13_000 };
  };

  test.each([24_000, 32_000, 32_768, 37_000, 40_960, 49_152, 63_999])(
    'at %i the client has room to work, and compacts in time',
    async (window) => {
      const { compactsAt, output, warning } = await limitsAt(window);
      expect(compactsAt).toBeGreaterThan(17_000);
      expect(compactsAt + output).toBeLessThan(window);
      expect(warning).toBeUndefined();
    },
  );

  test.each([64_000, 131_072])('%i is stated as it is, with no cap on output', async (window) => {
    expect(await limitsAt(window)).toMatchObject({ stated: window, output: 32_000 });
  });

  test("the user's own cap on output stays, and is allowed for", async () => {
    expect(await limitsAt(32_768, { CLAUDE_CODE_MAX_OUTPUT_TOKENS: '9000' })).toMatchObject({
      output: 9000,
      compactsAt: 26_672,
    });
  });

  test.each([4096, 16_384])('%i cannot be cured, and the user is told', async (window) => {
    expect(await limitsAt(window)).toMatchObject({
      stated: window,
      warning: expect.stringContaining('too small'),
    });
  });

  test.each([
    [200_000, true],
    [1_048_576, false],
  ])('[1m] on a window of %i gets a warning: %s', async (window, warns) => {
    expect(Boolean((await session({ routes: [route('m', window)] }, 'm[1m]')).warning)).toBe(warns);
  });

  test("a pool has its smallest member's window, and a rule for subagents is not the session's", async () => {
    const member = (contextWindow) => scripted(undefined, { defaults: { contextWindow } });
    const routes = [
      route('m', 70_000, { when: { subagent: true } }),
      { model: 'm', provider: [member(300_000), member(90_000)] },
    ];
    expect((await session({ routes }, 'm')).variables.CLAUDE_CODE_MAX_CONTEXT_TOKENS).toBe('90000');
  });

  test("one of Claude's ids on a smaller model gets the one setting that the client heeds", async () => {
    const at = (window) => session({ routes: [route('claude-*', window)] }, undefined);
    expect(await at(128_000)).toMatchObject({
      variables: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '128000' },
      warning: undefined,
    });
    expect((await at(32_768)).warning).toContain('Give the route another id');
  });
});

describe('auto mode', () => {
  const AUTO = ['--permission-mode', 'auto'];
  const saved = (scope, defaultMode, env = {}) => [
    { scope, settings: { permissions: { defaultMode } }, env },
  ];

  test.each([
    [[], {}, [], undefined, undefined, true],
    [AUTO, {}, [], '0', 'm', false],
    [[], {}, saved('user', 'auto'), '0', 'm', false],
    [[], {}, saved('project', 'auto'), undefined, undefined, true],
    [[], {}, saved('project', undefined, { CLAUDE_CODE_AUTO_MODE_MODEL: 'm' }), undefined, undefined, true],
    [[], {}, saved('user', 'plan'), undefined, undefined, false],
    [['--permission-mode=acceptEdits'], {}, saved('user', 'auto'), undefined, undefined, false],
    [['--', ...AUTO], {}, [], undefined, undefined, true],
    [[], { CLAUDE_CODE_AUTO_MODE_MODEL: 'mine' }, [], '0', undefined, false],
    [[], { ANTHROPIC_DEFAULT_SONNET_MODEL: 'm' }, [], undefined, undefined, true],
    [AUTO, { ANTHROPIC_DEFAULT_SONNET_MODEL: 'mine' }, [], '0', undefined, false],
    [AUTO, { CLAUDE_CODE_AUTO_MODE_SERVER: '1' }, [], undefined, undefined, false],
  ])('with %j, %j and %j', async (args, env, files, ...expected) => {
    const { connection } = await session({ routes: [route('m')] }, 'm');
    const { variables, startsManual } = autoModeFor(connection, args, env, files);
    expect([
      variables.CLAUDE_CODE_AUTO_MODE_SERVER,
      variables.CLAUDE_CODE_AUTO_MODE_MODEL,
      startsManual,
    ]).toEqual(expected);
  });

  test("a session on Claude keeps Anthropic's verdicts", async () => {
    const { connection } = await session({ routes: [route('m')] }, 'claude-opus-5');
    expect(autoModeFor(connection, [], {}, [])).toEqual({ variables: {}, startsManual: false });
  });
});

test.each([
  ['managed-settings.json', { ANTHROPIC_BASE_URL: 'https://other.example' }, true],
  ['managed-settings.d/1.json', { CLAUDE_CODE_USE_VERTEX: 1 }, true],
  [
    'managed-settings.json',
    { ANTHROPIC_BASE_URL: 'http://localhost:9/', CLAUDE_CODE_USE_VERTEX: '0' },
    false,
  ],
])('the managed file %s with %j stops the start: %s', async (name, env, stops) => {
  const files = await settingsFiles([], {}, await folder({ [name]: { env } }));
  const check = expect(() => refuseDetours(files, baseUrl, ''));
  (stops ? check : check.not).toThrow(name);
});

test.each([
  [{ HTTP_PROXY: 'http://proxy', NO_PROXY: 'a.example' }, baseUrl, 'a.example,127.0.0.1'],
  [{ https_proxy: 'http://proxy' }, baseUrl, '127.0.0.1'],
  [{ HTTP_PROXY: 'http://proxy' }, 'https://team.example', undefined],
  [{}, baseUrl, undefined],
])('with %j, the gateway at %s makes NO_PROXY %s', (env, url, list) => {
  expect(proxyExemption(env, url).NO_PROXY).toBe(list);
});

describe('who serves Claude', () => {
  test('a route to passthrough is no mapped model: the login, the verdicts and the window stay Anthropic’s', async () => {
    const routes = [{ model: 'claude-*', provider: 'passthrough', fallbacks: [{ provider: scripted() }] }];
    expect((await session({ routes, passthrough: false }, 'claude-opus-5')).names).not.toMatch(
      /TOKEN|AUTO|DEFAULT|1M/,
    );
  });

  test.each(['haiku', 'Haiku[1m]'])('the alias %s is served by the route of its tier', async (alias) => {
    const routes = [route('m', 70_000), route('claude-haiku-*', 131_072)];
    const model = chosenModel(['--model', alias], {}, []);
    for (const chosen of [model, alias]) {
      expect((await session({ routes }, chosen, { hasLogin: false })).variables).toMatchObject({
        CLAUDE_CODE_AUTO_COMPACT_WINDOW: '131072',
        ANTHROPIC_DEFAULT_MODEL: 'claude-haiku-5',
      });
    }
  });

  test("an alias that passes through does not get the settings of Opus's route", async () => {
    const model = chosenModel(['--model', 'sonnet'], {}, []);
    expect((await session({ routes: [route('claude-opus-*')] }, model)).names).not.toContain('AUTO');
  });

  test("with the company's key no login is needed, and the tiers stay Claude's", async () => {
    const { variables, names } = await session(
      { routes: [route('m')], passthrough: { baseUrl, apiKey: 'a' } },
      'm',
      { hasLogin: false },
    );
    expect(variables.ANTHROPIC_AUTH_TOKEN).toBe('turnout');
    expect(names).not.toMatch(/DEFAULT|1M/);
  });

  test("with nobody, the picker's Default row is the first mapped model, with its own window", async () => {
    const { variables } = await session(
      { routes: [route('g-*'), route('m', 90_000)], passthrough: false },
      undefined,
    );
    expect(variables).toMatchObject({
      ANTHROPIC_DEFAULT_MODEL: 'm',
      CLAUDE_CODE_DISABLE_1M_CONTEXT: '1',
      CLAUDE_CODE_MAX_CONTEXT_TOKENS: '90000',
    });
  });
});

test.each([
  [[], {}, { model: 'saved' }, 'saved'],
  [[], { ANTHROPIC_MODEL: 'set' }, { model: 'saved' }, 'set'],
  [['--model=given'], { ANTHROPIC_MODEL: 'set' }, { model: 'saved' }, 'given'],
  [['--settings', '{"model":"inline"}'], {}, { model: 'saved' }, 'inline'],
  [[], {}, { env: { ANTHROPIC_MODEL: 'in-env' } }, 'in-env'],
  [[], {}, { model: 'opus[1m]' }, undefined],
  [['--model', 'haiku'], { ANTHROPIC_DEFAULT_HAIKU_MODEL: 'small' }, {}, 'small'],
  [[], { ANTHROPIC_DEFAULT_OPUS_MODEL: 'large' }, {}, 'large'],
  [[], {}, '{ "model": ', undefined],
])('the arguments %j, the variables %j and the settings %j choose %s', async (args, env, settings, model) => {
  const HOME = await folder({ '.claude/settings.json': settings });
  const files = await settingsFiles(args, { HOME }, HOME);
  expect(chosenModel(args, envWith(env, files), files)).toBe(model);
});
