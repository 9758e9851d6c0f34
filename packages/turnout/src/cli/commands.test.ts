import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { describe, expect, test } from '@jest/globals';
import { NODE_COMPILE_CACHE, TURNOUT_BIN } from '../../../tests/serve-process.ts';
import { cli, command, evaluated, folder, run } from '../test-kit.ts';

const ROUTED = {
  providers: { openai: { plugin: 'openai-responses', baseUrl: 'http://127.0.0.1:9', apiKey: 'sk-secret' } },
  routes: [
    { model: 'claude-sol', provider: 'openai', upstreamModel: 'gpt-5.6-sol', contextWindow: 372_000 },
    { model: 'gpt-*', provider: 'openai' },
  ],
};

test('--version is that of the package', async () => {
  const { version } = JSON.parse(await readFile(new URL('../../package.json', import.meta.url), 'utf8'));
  expect((await cli(await folder(), ['--version'])).stdout).toBe(`${version}\n`);
});

describe('check', () => {
  test('prints one final URL for each way to write a base URL, and no secret', async () => {
    const ends = ['', '/', '/v1', '/v1/', '/v1/responses', '/v1?key=sk-secret'];
    const provider = (end) => ({ ...ROUTED.providers.openai, baseUrl: `http://127.0.0.1:9${end}` });
    const providers = Object.fromEntries(ends.map((end, at) => [`p${at}`, provider(end)]));
    const routes = Object.keys(providers).map((name) => ({ model: name, provider: name }));
    const root = await folder({ 'elsewhere.json': { providers, routes } });
    const { stdout } = await command(root, ['check'], { TURNOUT_CONFIG: 'elsewhere.json' });
    expect(stdout.match(/ at http:\/\/127\.0\.0\.1:9\/v1\/responses[ ?]/g)).toHaveLength(ends.length);
    expect(stdout).not.toContain('secret');
  });

  test('warns of a route and a provider that are never used', async () => {
    const providers = { ...ROUTED.providers, spare: { plugin: 'demo' } };
    const routes = [...ROUTED.routes, { model: 'gpt-5.5', provider: 'openai' }];
    const { stdout } = await command(await folder({ 'turnout.json': { providers, routes } }), ['check']);
    expect(stdout.match(/^Warning.*/gm)).toEqual([
      'Warning: routes.2 is never used: routes.1 matches gpt-5.5 first.',
      'Warning: providers.spare is never used: no route names it.',
    ]);
  });

  test('passes a wide address only with a token', async () => {
    const root = await folder({ 'turnout.json': { server: { host: '0.0.0.0' } } });
    expect((await command(root, ['check'])).status).toBe(1);
    expect((await command(root, ['check'], { TURNOUT_TOKEN: 'sixteen-of-these' })).status).toBe(0);
  });
});

describe('env', () => {
  test("gives the route's window, and keeps the user's login", async () => {
    const { variables } = await evaluated(ROUTED, ['claude-sol', '--port', '4000']);
    expect(variables).toMatchObject({
      ANTHROPIC_BASE_URL: 'http://127.0.0.1:4000',
      ANTHROPIC_MODEL: 'claude-sol',
      CLAUDE_CODE_MAX_CONTEXT_TOKENS: '372000',
    });
    expect(Object.keys(variables).filter((name) => /AUTH_TOKEN|API_KEY|HEADERS|DEFAULT/.test(name))).toEqual(
      [],
    );
  });

  test("gives the provider's window, also under an effort suffix", async () => {
    const openai = { ...ROUTED.providers.openai, models: { 'gpt-x': { contextWindow: 64_000 } } };
    const { variables } = await evaluated({ ...ROUTED, providers: { openai } }, ['gpt-x-high']);
    expect(variables.CLAUDE_CODE_MAX_CONTEXT_TOKENS).toBe('64000');
  });

  test('keeps a model id as text, and clears an earlier window when this one is unknown', async () => {
    const model = `gpt-'"; : >a $(: >b) \`: >c\` $HOME *`;
    const { variables, stderr, cwd } = await evaluated(ROUTED, [model], {
      CLAUDE_CODE_MAX_CONTEXT_TOKENS: '1',
    });
    expect(variables.ANTHROPIC_MODEL).toBe(model);
    expect(variables).not.toHaveProperty('CLAUDE_CODE_MAX_CONTEXT_TOKENS');
    expect(stderr).toContain('contextWindow');
    expect(await readdir(cwd)).toEqual(['turnout.json']);
  });

  test("passes the token and the user's own headers without printing them", async () => {
    const env = { MY_TOKEN: 'secret-1', ANTHROPIC_CUSTOM_HEADERS: 'x-own: secret-2\nx-turnout-token: old' };
    const { variables, stdout, stderr } = await evaluated(
      { ...ROUTED, auth: { tokenEnv: 'MY_TOKEN' } },
      ['gpt-5.5'],
      env,
    );
    expect(variables.ANTHROPIC_CUSTOM_HEADERS).toBe('x-own: secret-2\nx-turnout-token: secret-1');
    expect(stdout + stderr).not.toContain('secret');
  });

  test('without passthrough it needs no login, and gives each tier a route', async () => {
    const routes = [...ROUTED.routes, { model: 'claude-haiku-*', provider: 'openai' }];
    const config = { ...ROUTED, routes, passthrough: false };
    const { variables, cwd } = await evaluated(config, ['claude-sol'], {
      ANTHROPIC_DEFAULT_OPUS_MODEL: 'gpt-5.5',
    });
    expect(variables).toMatchObject({
      ANTHROPIC_AUTH_TOKEN: 'turnout',
      ANTHROPIC_DEFAULT_OPUS_MODEL: 'gpt-5.5',
      ANTHROPIC_DEFAULT_SONNET_MODEL: 'claude-sol',
    });
    expect(variables).not.toHaveProperty('ANTHROPIC_DEFAULT_HAIKU_MODEL');
    expect(await command(cwd, ['env', 'other'])).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('The routes are for claude-sol, gpt-*, claude-haiku-*.'),
    });
  });
});

test('a second eval takes back what the first one set, and keeps what the user set', async () => {
  const routes = [{ model: 'small', provider: 'openai', contextWindow: 32_768 }, ...ROUTED.routes];
  const first = await evaluated({ ...ROUTED, routes, passthrough: false }, ['small']);
  expect(first.variables.CLAUDE_CODE_MAX_OUTPUT_TOKENS).toBe('4096');
  expect(first.stderr).toContain('Auto mode is off');

  const shell = { ...first.variables, ANTHROPIC_DEFAULT_HAIKU_MODEL: 'mine', CLAUDE_CODE_USE_BEDROCK: '1' };
  const { variables } = await evaluated({ ...ROUTED, routes }, ['claude-sol'], shell);
  expect(variables).toMatchObject({
    ANTHROPIC_DEFAULT_HAIKU_MODEL: 'mine',
  });
  expect(
    Object.keys(variables).filter((name) => /OUTPUT|AUTH_TOKEN|OPUS|1M|AUTO_MODE|BEDROCK/.test(name)),
  ).toEqual([]);
});

test("env finds a caller's variable, and prints no token", async () => {
  const auth = {
    tokenEnv: 'OPERATOR',
    callers: { ann: { tokenEnv: 'ANN', models: ['gpt-*'] }, bob: { tokenEnv: 'BOB' } },
  };
  const { variables, stdout, stderr, cwd } = await evaluated({ ...ROUTED, auth }, ['gpt-5.5'], {
    ANN: 'secret',
  });
  expect(variables).toMatchObject({
    ANTHROPIC_CUSTOM_HEADERS: 'x-turnout-token: secret',
    ANTHROPIC_DEFAULT_HAIKU_MODEL: 'gpt-5.5',
  });
  expect(stdout + stderr).not.toContain('secret');
  expect((await command(cwd, ['env', 'claude-sol'], { ANN: 'secret' })).stderr).toContain(
    'may not ask for it',
  );
});

(existsSync('/dev/full') ? test : test.skip).each(['schema', 'token ann'])(
  '%s fails with one line on a full disk',
  async (args) => {
    const script = `"$0" "$1" ${args} >/dev/full`;
    expect(
      await run('/bin/sh', ['-c', script, process.execPath, TURNOUT_BIN], { env: { NODE_COMPILE_CACHE } }),
    ).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^turnout: The output could not be written: ENOSPC.*\n$/),
    });
  },
);

test('an old Node gets one line', async () => {
  const cwd = await folder({
    'old.cjs': "Object.defineProperty(process.versions, 'node', { value: '20.19.0' });",
  });
  expect(await cli(cwd, ['check'], { NODE_OPTIONS: '--require ./old.cjs' })).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^turnout: This is Node 20\.19\.0\. Turnout needs Node 22.*\n$/),
  });
});

test('a .env in UTF-16 is named as the cause of its missing variables', async () => {
  const cwd = await folder({ 'a.json': ROUTED, '.env': Buffer.from('\uFEFFTURNOUT_TOKEN=a\r\n', 'utf16le') });
  const { stdout } = await command(cwd, ['check', '--config', 'a.json']);
  expect(stdout).toContain('.env gave no variable, and is not UTF-8');
});

test("a .env beside the config gives the config's own variables, and no others", async () => {
  const openai = {
    plugin: 'openai-responses',
    baseUrl: 'http://127.0.0.1:9',
    apiKeyEnv: ['KEY_A', 'KEY_B', 'KEY_C'],
  };
  const cwd = await folder({
    'etc/a.json': { ...ROUTED, providers: { openai } },
    'etc/.env': '\uFEFFKEY_A="secret"\r\n# Mine\r\nexport KEY_B=secret\r\nPORT=none\r\n',
  });
  const { status, stdout } = await command(cwd, ['check', '--config', 'etc/a.json'], { KEY_B: 'own' });
  expect(status).toBe(0);
  expect(stdout).toMatch(/KEY_A is set.*KEY_B is set.*KEY_C is NOT set.*\.env: KEY_A\.\n/s);
  expect(stdout).not.toContain('secret');
});

test("a .env gives a cloud its usual key, which still goes only to the cloud's own address", async () => {
  const providers = {
    aws: { plugin: 'anthropic', preset: 'bedrock', region: 'us-east-1' },
    azure: { plugin: 'anthropic', preset: 'foundry', resource: 'mine' },
    proxy: { plugin: 'anthropic', preset: 'bedrock', region: 'us-east-1', baseUrl: 'http://127.0.0.1:9' },
  };
  const routes = [
    { model: 'claude-*', provider: 'aws', fallbacks: [{ provider: 'azure' }, { provider: 'proxy' }] },
  ];
  const cwd = await folder({
    'a.json': { providers, routes },
    '.env': 'AWS_BEARER_TOKEN_BEDROCK=a\nANTHROPIC_FOUNDRY_API_KEY=b\n',
  });
  const { stdout } = await command(cwd, ['check', '--config', 'a.json']);
  expect(stdout).toMatch(/amazonaws\.com.*AWS_BEARER_TOKEN_BEDROCK is set/);
  expect(stdout).toMatch(/azure\.com.*ANTHROPIC_FOUNDRY_API_KEY is set/);
  expect(stdout).toMatch(/127\.0\.0\.1:9.*AWS's credential chain/);
});

test('env prints nothing when a settings file would outrank it', async () => {
  const settings = { env: { ANTHROPIC_BASE_URL: 'https://other.example' } };
  const cwd = await folder({ 'turnout.json': ROUTED, '.claude/settings.json': settings });
  expect(await command(cwd, ['env', 'claude-sol'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/settings\.json sets ANTHROPIC_BASE_URL.*turnout claude/),
  });
});
