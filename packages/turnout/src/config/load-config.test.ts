import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { ask, clientOf, serve } from '../../../tests/kit.ts';
import { loadConfig, turnout } from '../index.ts';
import { cli, folder, served } from '../test-kit.ts';

const load = async (name, content) => loadConfig(join(await folder({ [name]: content }), name));

const CONFIG = {
  providers: { d: { plugin: 'demo' } },
  routes: [{ model: 'é', provider: 'd' }],
  passthrough: false,
};
const JSON_TEXT = JSON.stringify(CONFIG, null, 2);
const YAML =
  '# Mine\nproviders:\n  d: { plugin: demo }\nroutes:\n  - model: é # an alias\n    provider: d\npassthrough: false\n';

describe('files as people save them', () => {
  test.each([
    ['YAML with comments', 'a.yaml', YAML],
    ['YAML with a BOM and CRLF', 'a.yml', `\uFEFF${YAML.replaceAll('\n', '\r\n')}`],
    ['YAML in UTF-16, named in capitals', 'A.YAML', Buffer.from(`\uFEFF${YAML}`, 'utf16le')],
    ['YAML with a section commented out', 'a.yaml', `${YAML}middlewares:\n#  compactor: false\n`],
    ['JSON with a BOM and CRLF', 'a.json', `\uFEFF${JSON_TEXT.replaceAll('\n', '\r\n')}`],
    [
      'YAML with a merge key',
      'a.yaml',
      YAML.replace('d: { plugin: demo }', 'base: &base { plugin: demo }\n  d: { <<: *base }') + 'log: silent',
    ],
    ['JSON with tabs and a $schema', 'a.json', JSON.stringify({ $schema: './a', ...CONFIG }, null, '\t')],
    ['package.json', 'package.json', { name: 'app', turnout: CONFIG }],
  ])('%s works', async (_, name, content) => {
    const { post } = await serve(turnout(await load(name, content)));
    expect((await post(ask({ model: 'é' }))).status).toBe(200);
  });

  test.each([
    ['a.json', `// Mine\n${JSON_TEXT}`, /a\.json: not valid JSON.*no comments/],
    ['a.json', '{\n  "routes": [],\n}', /a\.json: line 3: not valid JSON.*trailing commas/],
    ['a.yaml', 'providers:\n\td: {}', /a\.yaml: line 2: tab/],
    ['a.yaml', 'routes: []\nroutes: []', /a\.yaml: line 2: duplicated/],
    ['a.json', '{\n\t"ledger": {},\n\t"ledger": true\n}', /a\.json: line 3: duplicated/],
    ['a.json', '{"auth":{"callers":{"a":{},"\\u0061":{}}}}', /a\.json: line 1: duplicated/],
    ['a.yaml', 'routes:\n  - model: *-mini', /a\.yaml: line 2: .*alias/],
    ['a.yaml', 'passthrough: no', /a\.yaml: passthrough: expected true, false/],
    ['a.yaml', 'auth:\n# tokenEnv: X', /a\.yaml: auth: expected a map/],
    ['a.yaml', 'middlewares: { compactor: { x: 1 } }', /a\.yaml: middlewares\.compactor\.x: unknown key/],
    ['a.yaml', '', /a\.yaml: it holds no settings/],
    ['a.yaml', '# routes: []', /a\.yaml: .*is empty/],
    ['a.yaml', 'routes:', /a\.yaml: routes: expected a list/],
    ['a.yaml', 'server:\n  port:\u00A01\n  host: a', /a\.yaml: line 3: /],
    ['a.yaml', 'routes: [{ model: “gpt-*”, provider: a }]', /routes\.0\.model: .*curly quotes/],
    ['a.yaml', '```yaml\nroutes: []\n```', /a\.yaml: line \d: /],
    ['a.toml', 'a = 1', /a\.toml: expected a map/],
  ])('%s holding %j names the cause', async (name, content, message) => {
    await expect(load(name, content)).rejects.toThrow(message);
  });

  test.each([
    ['a.json', '{ "apiKey": sk-secret }'],
    ['a.yaml', 'providers:\n  a:\n    apiKey: sk-secret\n   plugin: demo'],
    ['a.yaml', 'providers: { a: { plugin: anthropic, apiKeyEnv: sk-secret } }'],
    ['a.yaml', 'auth: { tokenEnv: sk-secret }'],
  ])('the error for %s holding %j does not quote the key', async (name, content) => {
    await expect(load(name, content)).rejects.toThrow(/^(?!.*secret).*a\.(json|yaml): /s);
  });

  test('an empty file in $import is refused', async () => {
    const root = await folder({ 'a.yaml': '$import: b.yaml', 'b.yaml': '' });
    await expect(loadConfig(join(root, 'a.yaml'))).rejects.toThrow(/a\.yaml: .*\$import holds no settings/);
  });

  test('a path that is wrong is never the defaults', async () => {
    const root = await folder();
    await expect(loadConfig(join(root, 'a.yaml'))).rejects.toThrow(/a\.yaml: there is no such file/);
    await expect(loadConfig(root)).rejects.toThrow(/is a folder/);
  });
});

// Jest would load these modules itself, so they go through the real command.
describe('modules', () => {
  const BODY = '({ name: options.name, async *stream() {} })';

  test.each([
    [
      'turnout.config.ts',
      `const model: RegExp = /^a/;\nexport default { routes: [{ model, provider: 'd' }], providers };`,
    ],
    ['turnout.config.cjs', `module.exports = { routes: [{ model: /^a/, provider: 'd' }], providers };`],
  ])('%s is found', async (name, code) => {
    const root = await folder({ [name]: `const providers = { d: { plugin: 'demo' } };\n${code}` });
    expect(await cli(root, ['check'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/\/\^a\/ +demo/),
    });
  });

  test('a config module with no default export is refused', async () => {
    const root = await folder({ 'turnout.config.mjs': 'export const routes = [];' });
    expect((await cli(root, ['check'])).stderr).toMatch(/turnout\.config\.mjs: it has no default export/);
  });

  test('plugins are resolved from the config file, and get their options', async () => {
    const plugins = { a: './my #1.mjs', b: 'esm-plugin', c: 'cjs-plugin', d: '../compiled.cjs' };
    const names = Object.keys(plugins);
    const root = await folder({
      'etc/a.json': {
        providers: Object.fromEntries(
          names.map((name) => [name, { plugin: plugins[name], name: `from-${name}` }]),
        ),
        routes: names.map((name) => ({ model: name, provider: name })),
      },
      'etc/my #1.mjs': `export default async (options) => ({ ...${BODY}, name: Object.keys(options).join() });`,
      'etc/node_modules/esm-plugin/package.json': { type: 'module', exports: { import: './main.js' } },
      'etc/node_modules/esm-plugin/main.js': `export default (options) => ${BODY};`,
      'etc/node_modules/cjs-plugin/package.json': { main: 'main.js' },
      'etc/node_modules/cjs-plugin/main.js': `module.exports = (options) => ${BODY};`,
      'compiled.cjs': `exports.__esModule = true; exports.default = (options) => ${BODY};`,
    });
    const { stdout } = await cli(root, ['check', '--config', 'etc/a.json']);
    expect(stdout).toMatch(/a +name\n +b +from-b\n +c +from-c\n +d +from-d\n/);
  });

  test.each([
    ['openai', '', /"openai" could not be loaded: no such package.*openai-responses/],
    ['./other.mjs', '', /"\.\/other\.mjs" could not be loaded: there is no such file/],
    ['./p.mjs', "import './gone.mjs';", /"\.\/p\.mjs" could not be loaded: .*gone\.mjs/],
    [
      './p.mjs',
      'export const provider = 1;',
      /"\.\/p\.mjs" has no function as its default export\. Write: export/,
    ],
    [
      './p.mjs',
      "export default () => ({ name: 'p' });",
      /"\.\/p\.mjs" returned no provider \(stream: .*Write: /,
    ],
    [
      './p.mjs',
      "export default () => { throw new Error('No region'); };",
      /"\.\/p\.mjs" failed to start: No region/,
    ],
  ])('the plugin %s holding %j is refused in one line', async (plugin, code, message) => {
    const root = await folder({ 'turnout.json': { providers: { mine: { plugin } } }, 'p.mjs': code });
    const { status, stderr } = await cli(root, ['check']);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^turnout: .*turnout\.json: providers\.mine\.plugin: .*\n$/);
    expect(stderr).toMatch(message);
  });

  test('a named config runs no other file, and still follows $import', async () => {
    const root = await folder({
      'mine.yaml': '$import: base.json',
      'base.json': CONFIG,
      '.config/config.js': 'throw new Error("A file of the app was run.");',
    });
    expect(await cli(root, ['check', '--config', 'mine.yaml'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/é +demo/),
    });
  });

  test('middleware plugins run in before, in use and on a route', async () => {
    const mark = (word) => [{ plugin: './mark.mjs', word }];
    const root = await folder({
      'a.json': {
        ...CONFIG,
        before: [...mark('first'), { plugin: './plain.mjs' }],
        use: mark('third'),
        routes: [{ ...CONFIG.routes[0], use: mark('second') }],
      },
      'mark.mjs': `export default ({ word }) => (req, res, next) => {
        req.body = { ...req.body, messages: [{ role: 'user', content: req.body.messages[0].content + ' ' + word }] };
        next();
      };`,
      'plain.mjs': "export default (req, res, next) => { res.setHeader('x-plain', 'ran'); next(); };",
    });
    const { url } = await served(undefined, { args: ['--config', join(root, 'a.json')] });
    const { json, headers } = await clientOf(url).post(ask({ model: 'é' }));
    expect(json.content[0].text).toMatch(/Hi first second third$/);
    expect(headers.get('x-plain')).toBe('ran');
  });

  test('a plugin that makes no middleware is refused with its place', async () => {
    const root = await folder({
      'turnout.json': { before: [{ plugin: './p.mjs' }] },
      'p.mjs': 'export default () => ({});',
    });
    expect((await cli(root, ['check'])).stderr).toMatch(
      /before\.0\.plugin: "\.\/p\.mjs" returned no middleware.*defineMiddleware/,
    );
  });

  test("a config with a team's keys still opens, and check creates no database", async () => {
    const fixture = fileURLToPath(new URL('fixtures/format-2', import.meta.url));
    const env = { FIXTURE_TOKEN: 'a', ANN_TOKEN: 'b', BOB_TOKEN: 'c', KEY_A: 'd', COMPANY_KEY: 'e' };
    const { status, stdout } = await cli(fixture, ['check'], env);
    expect(status).toBe(0);
    expect(stdout.split('\n').slice(1)).toEqual([
      '  claude-*  when subagent, not images, not webSearch: openai-chat qwen3 at http://127.0.0.1:9/local/v1/chat/completions',
      '  claude-*  when minTokens 150000, caller ann or bob, header x-team: openai-chat big at http://127.0.0.1:9/eu/v1/chat/completions',
      '  claude-*  passthrough at http://127.0.0.1:9/anthropic (COMPANY_KEY is set)',
      '            else openai-responses spare at http://127.0.0.1:9/openai/v1/responses (KEY_A is set)',
      '            or openai-responses spare at http://127.0.0.1:9/openai/v1/responses (KEY_B is NOT set)',
      '  gpt-*     openai-responses at http://127.0.0.1:9/openai/v1/responses (weight 0.5, KEY_A is set)',
      '            or openai-responses at http://127.0.0.1:9/openai/v1/responses (weight 0.5, KEY_B is NOT set)',
      '            or openai-chat at http://127.0.0.1:9/eu/v1/chat/completions (weight 2)',
      '            else passthrough claude-opus-5 at http://127.0.0.1:9/anthropic (COMPANY_KEY is set)',
      "  *claude*  passes through to http://127.0.0.1:9/anthropic with the gateway's key (COMPANY_KEY is set)",
      '  the rest  gets a 404',
      "Clients need the token in FIXTURE_TOKEN, or a caller's token (ann, bob).",
      '',
    ]);
    expect(await readdir(fixture)).toEqual(['redact.js', 'turnout.config.yaml']);
  });

  test('a format-1 config still opens', async () => {
    const fixture = fileURLToPath(new URL('fixtures/format-1', import.meta.url));
    const { status, stdout } = await cli(fixture, ['check'], {
      FIXTURE_TOKEN: 'a',
      FIXTURE_OPENAI_KEY: 'sk-secret',
    });
    expect(status).toBe(0);
    expect(stdout.split('\n').slice(1)).toEqual([
      '  claude-sol      openai-responses gpt-5.6-sol at http://127.0.0.1:9/openai/v1/responses (effort xhigh, window 372000, FIXTURE_OPENAI_KEY is set)',
      '                  else openai-chat qwen3 at http://127.0.0.1:9/local/v1/chat/completions (window 32768)',
      '  gpt-*           openai-responses at http://127.0.0.1:9/openai/v1/responses (FIXTURE_OPENAI_KEY is set)',
      '  claude-haiku-*  anthropic at http://127.0.0.1:9/claude/v1/messages (apiKey is set)',
      '  demo            demo (window 200000)',
      '  own             frozen',
      "  *claude*        passes through to http://127.0.0.1:9/anthropic with the caller's own credential",
      '  the rest        gets a 404',
      'Clients need the token in FIXTURE_TOKEN.',
      '',
    ]);
  });
});

test('a plugin with a list of keys is started once for each', async () => {
  const cwd = await folder({
    'p.mjs':
      "export default ({ apiKeyEnv }) => (console.log('key=' + apiKeyEnv), { name: 'p', async *stream() {} });",
    'turnout.json': {
      providers: { p: { plugin: './p.mjs', apiKeyEnv: ['A', 'B'] } },
      routes: [{ model: 'a', provider: 'p' }],
    },
  });
  const { status, stdout } = await cli(cwd, ['check']);
  expect([status, stdout.match(/(?<=^key=).*/gm)]).toEqual([0, ['A', 'B']]);
});

test("the search runs no file of the project's, and ends at the user's own config", async () => {
  const cwd = await folder({
    'package.json': '{ "name": "app", "name": "again", "cosmiconfig": { "searchPlaces": ["other.cjs"] } }',
    'other.cjs': 'throw new Error("A file of the project was run.");',
    '.config/config.js': 'throw new Error("A file of the project was run.");',
    'home/.config/turnout/config.yaml': YAML,
  });
  expect(await cli(cwd, ['check'], { HOME: join(cwd, 'home') })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/turnout.config\.yaml:\n +é +demo/),
  });
});

const frozen = (name) =>
  loadConfig(fileURLToPath(new URL(`fixtures/${name}/turnout.config.yaml`, import.meta.url)));

test('the keys of format 2 that were renamed or moved are read as those of today', async () => {
  const { prices, currency, cacheRates, inspector, ledger, providers } = await frozen('format-2-renamed');
  expect(Object.entries(prices).map(([model, { input }]) => `${model} ${input}`)).toEqual([
    'a 1',
    '* 2',
    'b 3',
  ]);
  expect([currency, cacheRates, inspector, Object.keys(ledger)]).toEqual([
    'EUR',
    { read: 0.5 },
    { maxTurns: 5 },
    ['directory'],
  ]);
  const strict = { plugin: 'openai-chat', baseUrl: 'http://127.0.0.1:9', strictTurns: true };
  expect(providers).toEqual({
    strict,
    twin: strict,
    loose: { ...strict, preset: 'mistral', strictTurns: false },
  });
});

test('a format-3 config opens whole', async () => {
  expect(await frozen('format-3')).toMatchObject({
    providers: { aws: { preset: 'bedrock', region: 'us-east-1' }, local: { strictTurns: true } },
    routes: [{ when: { documents: true } }, { model: 'qwen3' }],
    middlewares: { media: { describeWith: 'qwen3', maxPages: 20 }, guarantees: false },
    openaiEndpoints: true,
    passthrough: { models: ['claude-*'], paths: ['/v1/messages'] },
    auth: {
      tokenHash: `sha256:${'0'.repeat(64)}`,
      callers: { ann: { tokenHash: `sha256:${'1'.repeat(64)}` } },
    },
    capture: { dir: expect.stringMatching(/format-3.kept$/), when: 'always', maxAgeDays: 1 },
  });
});
