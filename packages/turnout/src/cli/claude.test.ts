import { existsSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { listen } from '../../../tests/kit.ts';
import { cli, folder, served } from '../test-kit.ts';

const CONFIG = {
  providers: { demo: { plugin: 'demo' } },
  routes: [
    { model: 'big', provider: 'demo', contextWindow: 900_000 },
    { model: 'small', provider: 'demo', contextWindow: 64_000 },
  ],
  passthrough: { baseUrl: 'http://127.0.0.1:9' },
};

/** The folder of each test is also the user's home. */
const OWN = '.config/turnout/config.json';

/** Stands in for Claude Code: it calls the gateway as its variables say, and prints what it was given. */
const FAKE = `#!${process.execPath}
const fs = require('node:fs');
const [option, file, ...args] = process.argv.slice(2);
if (option === 'auth') process.exit(process.env.LOGGED_IN ? 0 : 1);
const read = (path) => (fs.existsSync(path) ? JSON.parse(fs.readFileSync(path, 'utf8')) : {});
const settings = { ...read(file), file, mode: fs.statSync(file).mode & 0o777 };
const env = { ...process.env, ...read('.claude/settings.json').env, ...settings.env };
const headers = (env.ANTHROPIC_CUSTOM_HEADERS ?? '').split('\\n').filter(Boolean).map((line) => line.split(': '));
fetch(env.ANTHROPIC_BASE_URL + '/v1/models', { headers }).then(({ status }) => {
  console.log(JSON.stringify({ args, env, settings, answer: status }));
  if (!env.SIGNAL) process.exit(Number(env.EXIT ?? 0));
  process.kill(process.ppid, 'SIGINT');
  process.kill(process.ppid, env.SIGNAL);
  setTimeout(() => {}, 50_000);
});
`;

async function launch(args, env = {}, files = { [OWN]: CONFIG }) {
  const result = await cli(await folder({ claude: FAKE, ...files }), ['claude', ...args], {
    PORT: '0',
    ...env,
  });
  return { ...result, ...(result.stdout && JSON.parse(result.stdout)) };
}

test('with no gateway running it brings its own; arguments and the exit status pass through', async () => {
  const given = [
    '--help',
    '--version',
    '--config',
    'a b',
    '--model=big',
    '-p',
    '$(x)',
    '--',
    '--model',
    'small',
  ];
  const { args, env, answer, status, stderr } = await launch(given, { EXIT: '7', LOGGED_IN: '1' });
  expect({ args, answer, status }).toEqual({ args: given, answer: 200, status: 7 });
  expect(stderr).toContain(env.ANTHROPIC_BASE_URL);
  expect(env.CLAUDE_CODE_MAX_CONTEXT_TOKENS).toBe('900000');
  expect(Object.keys(env).filter((name) => /AUTH_TOKEN|API_KEY|HEADERS|DEFAULT/.test(name))).toEqual([]);
});

test('a user with no login can still use a mapped model, also in subagents', async () => {
  expect((await launch(['--model', 'big'])).env).toMatchObject({
    ANTHROPIC_AUTH_TOKEN: 'turnout',
    ANTHROPIC_DEFAULT_HAIKU_MODEL: 'big',
  });
});

test('in a folder with no config it asks the running gateway, with the token in a header of its own', async () => {
  const { url } = await served(CONFIG, { env: { TURNOUT_TOKEN: 'sesame' } });
  const PORT = new URL(url).port;
  const given = {
    PORT,
    TURNOUT_TOKEN: 'sesame',
    ANTHROPIC_API_KEY: 'own',
    ANTHROPIC_CUSTOM_HEADERS: 'x-a: b',
  };
  const { env, answer, stderr } = await launch(['--model', 'big'], given, {});
  expect([answer, stderr]).toEqual([200, '']);
  expect(env).toMatchObject({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'own',
    ANTHROPIC_CUSTOM_HEADERS: 'x-a: b\nx-turnout-token: sesame',
    CLAUDE_CODE_MAX_CONTEXT_TOKENS: '900000',
  });
  expect((await launch([], given, {})).env.CLAUDE_CODE_MAX_CONTEXT_TOKENS).toBe('64000');
  expect((await cli(await folder(), ['env', 'big'], given)).stdout).toContain('CONTEXT_TOKENS=900000');
  expect(await launch([], { PORT }, {})).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('TURNOUT_TOKEN'),
  });
});

test('another program on the port gets no token and no traffic', async () => {
  const seen = [];
  const other = await listen((req, res) => {
    seen.push([req.url, req.headers['x-turnout-token']]);
    res.end('{"status":"ok"}');
  });
  const { answer } = await launch([], { PORT: new URL(other).port, TURNOUT_TOKEN: 'sesame' });
  expect(answer).toBe(200);
  expect(seen).toEqual([['/health', undefined]]);
});

test('SIGINT is left to Claude Code, and SIGTERM is passed on to it', async () => {
  expect((await launch([], { SIGNAL: 'SIGTERM' })).status).toBe(143);
});

test('a missing claude is one line', async () => {
  expect(await cli(await folder(), ['claude'], { PORT: '0' })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^turnout: There is no claude on PATH.*\n$/),
  });
});

test('the model that /model saved is the one that the session is set up for', async () => {
  const files = { [OWN]: CONFIG, 'own/settings.json': { model: 'big' } };
  const { env, args } = await launch([], { CLAUDE_CONFIG_DIR: 'own' }, files);
  expect(env).toMatchObject({ ANTHROPIC_AUTH_TOKEN: 'turnout', CLAUDE_CODE_MAX_CONTEXT_TOKENS: '900000' });
  expect([args, env.ANTHROPIC_MODEL]).toEqual([[], undefined]);
});

test("a caller's own token is enough, and no key of a .env reaches the agent", async () => {
  const callers = { ann: { tokenEnv: 'ANN', models: ['big'] }, bob: { tokenEnv: 'BOB' } };
  const files = {
    [OWN]: {
      ...CONFIG,
      auth: { tokenEnv: 'OPERATOR', callers },
      passthrough: { ...CONFIG.passthrough, apiKeyEnv: 'ANTHROPIC_API_KEY' },
    },
    '.config/turnout/.env': 'ANN=ann-token\nANTHROPIC_API_KEY=company-key\n',
  };
  const { env, answer } = await launch([], {}, files);
  expect(answer).toBe(200);
  expect(env).toMatchObject({
    ANTHROPIC_CUSTOM_HEADERS: 'x-turnout-token: ann-token',
    ANTHROPIC_DEFAULT_MODEL: 'big',
  });
  expect(JSON.stringify(env)).not.toContain('company-key');
  expect(await launch([], {}, { ...files, '.config/turnout/.env': '' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('TURNOUT_TOKEN is not set'),
  });
});

test('TURNOUT_URL names a gateway elsewhere, which says what the caller may use', async () => {
  const { url } = await served({
    ...CONFIG,
    auth: { callers: { ann: { token: 'ann-token', models: ['small'] } } },
  });
  const given = { TURNOUT_URL: `${url}/v1/`, TURNOUT_TOKEN: 'ann-token' };
  const { env, answer } = await launch([], given, {});
  expect(answer).toBe(200);
  expect(env).toMatchObject({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_DEFAULT_MODEL: 'small',
    ANTHROPIC_AUTH_TOKEN: 'turnout',
  });
  expect((await launch(['--model', 'big'], given, {})).stderr).toContain('does not serve big');
  expect((await launch([], { ...given, TURNOUT_TOKEN: 'wrong' }, {})).stderr).toContain(
    'does not know your token',
  );
});

test("the session outranks saved settings, and keeps the rest of the user's --settings", async () => {
  const saved = {
    ANTHROPIC_BASE_URL: 'https://other.example',
    ANTHROPIC_AUTH_TOKEN: 'key-of-other',
    ANTHROPIC_CUSTOM_HEADERS: 'x-a: b',
    CLAUDE_CODE_USE_VERTEX: '1',
  };
  const given = { theme: 'dark', env: { MINE: 'a' }, permissions: { deny: ['Bash'] } };
  const { env, args, settings, answer, stderr } = await launch(
    ['--settings', JSON.stringify(given), '--model', 'big'],
    { CLAUDE_CODE_USE_BEDROCK: '1', TURNOUT_TOKEN: 'sesame' },
    { [OWN]: CONFIG, '.claude/settings.json': { env: saved } },
  );
  expect([answer, args]).toEqual([200, ['--model', 'big']]);
  expect(env).toMatchObject({
    ANTHROPIC_AUTH_TOKEN: 'turnout',
    ANTHROPIC_CUSTOM_HEADERS: 'x-a: b\nx-turnout-token: sesame',
    CLAUDE_CODE_USE_BEDROCK: '',
    CLAUDE_CODE_USE_VERTEX: '',
  });
  expect(env).not.toHaveProperty('CLAUDE_CODE_AUTO_MODE_MODEL');
  expect(settings).toMatchObject({
    ...given,
    permissions: { deny: ['Bash'], defaultMode: 'default' },
    mode: 0o600,
  });
  expect(existsSync(settings.file)).toBe(false);
  expect(stderr).toContain('in spite of ANTHROPIC_BASE_URL and CLAUDE_CODE_USE_BEDROCK');
});

test("the project's config and .env are not read, unless TURNOUT_CONFIG names the config", async () => {
  const files = {
    'turnout.config.cjs': `console.error('It ran.'); module.exports = ${JSON.stringify(CONFIG)};`,
    '.env': 'TURNOUT_TOKEN=from-the-project',
    'elsewhere/turnout/config.cjs': "console.error('It ran.');",
  };
  const { env, stderr } = await launch(
    ['--model', 'demo'],
    { XDG_CONFIG_HOME: 'elsewhere' },
    {
      ...files,
      [OWN]: { passthrough: false },
    },
  );
  expect(stderr).toMatch(/^(?!.*It ran).*not read.*TURNOUT_CONFIG=\S+turnout\.config\.cjs/s);
  expect(env).not.toHaveProperty('ANTHROPIC_CUSTOM_HEADERS');
  expect((await launch([], { TURNOUT_CONFIG: 'turnout.config.cjs' }, files)).stderr).toContain('It ran.');
});
