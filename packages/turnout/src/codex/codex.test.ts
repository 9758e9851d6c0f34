import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'smol-toml';
import { cli, folder, served, upstream } from '../test-kit.ts';
import { choicesOf } from './choices.ts';

const TOKEN = 'the-token-of-this-gateway-0123456789';
const ROUTES = {
  providers: { demo: { plugin: 'demo' } },
  routes: [
    { model: 'big', provider: 'demo', contextWindow: 900_000 },
    { model: 'small', provider: 'demo', contextWindow: 64_000 },
  ],
};

/** Stands in for a Codex that gives no catalog. It calls the gateway as it is told, and prints what it was given. */
const FAKE = `#!${process.execPath}
const { env } = process;
const args = process.argv.slice(2);
if (args.includes('debug')) process.exit(2);
const url = /base_url="(.*?)"/.exec(args.join(' '))[1] + '/responses';
const headers = { authorization: 'Bearer ' + env.TURNOUT_CODEX_KEY };
if (env.TURNOUT_CODEX_TOKEN) headers['x-turnout-token'] = env.TURNOUT_CODEX_TOKEN;
const body = JSON.stringify({ model: args[args.indexOf('-m') + 1], input: 'Hi' });
fetch(url, { method: 'POST', headers, body }).then(({ status }) => {
  console.log(JSON.stringify({ args, env, answer: status }));
  process.exit(Number(env.EXIT ?? 0));
});
`;

/** `settings` is what the command put before the user's own arguments. */
async function launch(given, env = {}, files = {}) {
  const own = { 'gateway/turnout.json': { ...ROUTES, passthrough: false } };
  const cwd = await folder({ codex: FAKE, ...own, ...files });
  const place = env.TURNOUT_URL ? {} : { PORT: '0', TURNOUT_CONFIG: 'gateway/turnout.json' };
  const result = await cli(cwd, ['codex', ...given], { ...place, ...env });
  const printed = JSON.parse(result.stdout);
  const added = printed.args.slice(0, -given.length).filter((arg) => arg !== '-c');
  return { ...result, ...printed, settings: parse(added.join('\n')) };
}

test('with no gateway running it brings its own; arguments and the exit status pass through', async () => {
  const given = ['exec', '--help', '-m', 'small', '$(x)', '--', '--model', 'big'];
  const { args, settings, answer, status, stderr } = await launch(given, { EXIT: '7' });
  expect({ args: args.slice(-given.length), answer, status }).toEqual({
    args: given,
    answer: 200,
    status: 7,
  });
  expect(settings).toMatchObject({ model_provider: 'turnout', model_context_window: 64_000 });
  expect(stderr).toContain(settings.model_providers.turnout.base_url.replace(/\/v1$/, ''));
});

test("the token and the user's Anthropic key travel in variables, and the key only for Claude", async () => {
  const mock = await upstream();
  const { url } = await served({ ...ROUTES, passthrough: { baseUrl: mock.url }, auth: { token: TOKEN } });
  const env = { TURNOUT_URL: url, TURNOUT_TOKEN: TOKEN, ANTHROPIC_API_KEY: 'sk-ant-api03-own' };
  const claude = await launch(['-m', 'claude-haiku-4-5'], env);
  expect([claude.answer, claude.settings.model_context_window]).toEqual([200, 200_000]);
  expect(claude.args.join(' ')).not.toMatch(new RegExp(`${TOKEN}|sk-ant`));
  expect(mock.requests[0].headers['x-api-key']).toBe('sk-ant-api03-own');
  expect(await launch(['-m', 'small'], env)).toMatchObject({
    answer: 200,
    env: { TURNOUT_CODEX_KEY: 'turnout' },
  });
});

test('it says when the model is not served, or the window cannot be raised', async () => {
  expect((await launch(['-m', 'other'])).stderr).toContain('does not serve other');
  const { settings, stderr } = await launch(['-m', 'big']);
  expect(settings.model_context_window).toBe(900_000);
  expect(stderr).toContain('may compact before 900000');
});

test("the user's own window stands", async () => {
  const { settings } = await launch(
    ['-m', 'small'],
    {},
    { '.codex/config.toml': 'model_context_window = 9000' },
  );
  expect(settings).not.toHaveProperty('model_context_window');
});

test.each([
  [[], 'saved'],
  [['exec', '-p', 'work'], 'of-profile'],
  [['-c', 'model=plain-1.5', '--profile=work'], 'plain-1.5'],
  [['--config', 'model = "quoted"'], 'quoted'],
  [['-c', 'model=a', 'exec', '--model=b'], 'b'],
  [['-mshort'], 'short'],
  [['--', '-m', 'prompt'], 'saved'],
  [['exec', '--ignore-user-config'], undefined],
])('%j chooses the model %s', async (args, model) => {
  const files = {
    'config.toml': 'model = "saved"\n[agents]\nmodel = "no"',
    'work.config.toml': 'model = "of-profile"',
  };
  expect(await choicesOf(args, { CODEX_HOME: await folder(files) })).toEqual({ model, setsWindow: false });
});

test.each([
  ['trusted', [], 'of-project'],
  ['trusted', ['-p', 'work'], 'of-project'],
  ['trusted', ['-m', 'named'], 'named'],
  ['untrusted', [], 'saved'],
  ['untrusted', ['exec', '--trust'], 'of-project'],
])('in a project that is %s, %j chooses the model %s', async (level, args, model) => {
  const root = await folder({ '.git/HEAD': '', '.codex/config.toml': 'model = "of-project"', 'src/a': '' });
  const CODEX_HOME = await folder({
    'config.toml': `model = "saved"\n[projects.'${root}']\ntrust_level = "${level}"`,
    'work.config.toml': 'model = "of-profile"',
  });
  expect((await choicesOf(['-C', join(root, 'src'), ...args], { CODEX_HOME })).model).toBe(model);
});

test.each([
  [['--oss'], '', '--oss'],
  [['exec', '--cloud', 'Hi'], '', '--cloud'],
  [['--remote=unix://'], '', '--remote'],
  [['exec', '-c', 'model_provider=other'], '', '-c model_provider'],
  [[], 'model_provider = "other"', expect.stringContaining('managed_config.toml')],
  [['exec', '--', '--oss'], 'model = "a"', undefined],
])('%j with the managed settings %j leads past the gateway by %s', async (args, managed, detour) => {
  const home = await folder({ 'config.toml': 'model_provider = "saved"', 'managed_config.toml': managed });
  expect((await choicesOf(args, { CODEX_HOME: home }, home)).detour).toEqual(detour);
});

test('Codex is not started when it would go past the gateway', async () => {
  const cwd = await folder({ codex: FAKE, 'gateway/turnout.json': { ...ROUTES, passthrough: false } });
  expect(await cli(cwd, ['codex', '--oss'], { PORT: '0', TURNOUT_CONFIG: 'gateway/turnout.json' })).toEqual({
    status: 1,
    stdout: '',
    stderr: 'turnout: With --oss, Codex would not use the gateway.\n',
  });
});
