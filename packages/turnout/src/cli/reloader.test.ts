import { spawn, spawnSync } from 'node:child_process';
import { mkdir, readdir, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { afterTest, ask, clientOf, until } from '../../../tests/kit.ts';
import { TURNOUT_BIN } from '../../../tests/serve-process.ts';
import { folder, served, upstream } from '../test-kit.ts';
import { breaksOff } from './half-written.ts';
import { quoted } from './shell.ts';

const configFor = (model, rest = '') =>
  `providers: { d: { plugin: demo } }\npassthrough: false\n${rest}routes:\n  - provider: d\n    model: ${model}\n`;
const RESULT = /Reloaded .*|The config was not reloaded.*/g;

/** A gateway on the file `name` of a folder. `after` gives what it says of the reload that a change leads to. */
async function watched(root, name = 'turnout.yaml', env = {}) {
  const gateway = await served(undefined, { args: ['--config', join(root, name)], env });
  const results = () => gateway.output().match(RESULT) ?? [];
  const save = (file, text) => writeFile(join(root, file), text);
  async function after(change) {
    const before = results().length;
    await change();
    await until(() => results().length > before);
    return results().at(-1);
  }
  return {
    ...gateway,
    save,
    after,
    /** Saves a file, and sends SIGHUP so as not to wait for the watch. */
    hangUp: (file, text) => after(() => save(file, text).then(() => gateway.child.kill('SIGHUP'))),
    statusOf: async (model, token = '') =>
      (await clientOf(gateway.url).post(ask({ model }), { headers: { 'x-api-key': token } })).status,
  };
}

test('a file is taken up when it is saved, swapped behind a link, or renamed over, and when its import is saved', async () => {
  const root = await folder({ 'v1/turnout.yaml': configFor('first') });
  const at = (name) => join(root, name);
  await symlink('v1', at('data'));
  await symlink('data/turnout.yaml', at('turnout.yaml'));
  const { after, save, statusOf } = await watched(root);

  await after(() => save('turnout.yaml', configFor('saved')));
  expect([await statusOf('first'), await statusOf('saved')]).toEqual([404, 200]);
  await after(async () => {
    await mkdir(at('v2'));
    await save('v2/turnout.yaml', configFor('linked'));
    await symlink('v2', at('next'));
    await rename(at('next'), at('data'));
  });
  expect(await statusOf('linked')).toBe(200);
  expect(
    await after(() =>
      save('draft', '$import: base.yaml\n').then(() => rename(at('draft'), at('turnout.yaml'))),
    ),
  ).toMatch(/not reloaded.*base\.yaml: there is no such file/);
  await after(() => save('base.yaml', configFor('imported')));
  expect(await statusOf('imported')).toBe(200);
});

test('a file that is broken, empty, cut short, gone or unguarded changes nothing', async () => {
  const text = configFor('first', 'auth: { token: old }\n');
  const root = await folder({ 'turnout.yaml': text });
  const { after, hangUp, child, statusOf, output } = await watched(root);
  for (const [bad, cause] of [
    [`${text}  - [`, /line \d/],
    ['', /holds no settings/],
    [text.slice(0, -3), /middle of a line/],
    [text.slice(0, text.indexOf('routes')), /no routes any more/],
    [configFor('other'), /no token would be needed/],
  ]) {
    expect(await hangUp('turnout.yaml', bad)).toMatch(cause);
  }
  expect(await after(() => rm(join(root, 'turnout.yaml')).then(() => child.kill('SIGHUP')))).toMatch(
    /no such file/,
  );
  expect([await statusOf('first', 'old'), await statusOf('first')]).toEqual([200, 401]);

  await hangUp('turnout.yaml', configFor('second', 'auth: { token: old }\nserver: { host: localhost }\n'));
  expect(await statusOf('second', 'old')).toBe(200);
  expect(output()).toContain('These changes need a restart: server.host.');
});

test("a .env changes keys and tokens, but not those of the process's own environment", async () => {
  const mock = await upstream();
  const host = { plugin: 'openai-chat', baseUrl: mock.url, apiKeyEnv: 'HOST_KEY' };
  const root = await folder({
    'a.json': {
      providers: { host },
      routes: [{ model: 'm', provider: 'host' }],
      passthrough: false,
      auth: { callers: { ann: { tokenEnv: 'ANN' } } },
    },
    '.env': 'TURNOUT_TOKEN=old\nHOST_KEY=key-1\n',
  });
  const { after, save, hangUp, statusOf } = await watched(root, 'a.json', { ANN: 'ann' });
  await after(() => save('.env', 'TURNOUT_TOKEN=new\nHOST_KEY=key-2\nANN=other\n'));
  expect(await hangUp('.env', 'HOST_KEY=key-3\nTURNOUT_TOKEN=<token>\n')).toMatch(/not reloaded/);
  expect(await hangUp('.env', '')).toMatch(/\.env is empty/);
  const statuses = await Promise.all(['old', 'new', 'ann', 'other'].map((token) => statusOf('m', token)));
  expect(statuses).toEqual([401, 200, 200, 401]);
  expect(mock.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer key-2', 'Bearer key-2']);
});

test("deleting the last caller's line revokes a token, also one that is in TURNOUT_TOKEN", async () => {
  const root = await folder({
    'turnout.yaml': configFor('m', 'auth:\n  callers:\n    ann: { token: hers }\n'),
  });
  const { hangUp, statusOf } = await watched(root, 'turnout.yaml', { TURNOUT_TOKEN: 'hers' });
  expect(await statusOf('m', 'hers')).toBe(200);
  await hangUp('turnout.yaml', configFor('m', 'auth:\n  callers:\n'));
  expect([await statusOf('m', 'hers'), await statusOf('m')]).toEqual([401, 401]);
});

test("a reload turns capture on and off, and its files are in the config's folder", async () => {
  const root = await folder({ 'turnout.yaml': configFor('m') });
  const { hangUp, statusOf, stop, output } = await watched(root);
  for (const setting of ['capture: { when: always }\n', '', 'capture: { when: always }\n']) {
    await hangUp('turnout.yaml', configFor('m', setting));
    expect(await statusOf('m')).toBe(200);
  }
  await stop();
  // Only a captured turn's line has the id.
  const files = output()
    .match(/(?<= id=)\w+/g)
    .map((id) => `${id}.capture.json`);
  expect(files).toHaveLength(2);
  expect((await readdir(join(root, 'captures'))).toSorted()).toEqual(['.gitignore', ...files.toSorted()]);
});

test.each([
  ['turnout.config.mts', 'export default'],
  ['turnout.config.cjs', 'module.exports ='],
])('%s is read anew, and a plugin whose entry is unchanged is not started again', async (name, opening) => {
  const code = (model) =>
    `${opening} { providers: { p: { plugin: './p.mjs' } }, routes: [{ model: '${model}', provider: 'p' }], passthrough: false };`;
  const root = await folder({
    [name]: code('first'),
    'p.mjs': `export default () => (console.log('Started'), { name: 'p', async *stream() { yield { type: 'text', text: 'Hi' }; yield { type: 'finish', reason: 'end_turn' }; } });`,
  });
  const { hangUp, statusOf, output } = await watched(root, name);
  expect(await hangUp(name, `${opening} {`)).toMatch(/not reloaded/);
  await hangUp(name, code('second'));
  expect([await statusOf('first'), await statusOf('second')]).toEqual([404, 200]);
  expect(output().match(/^Started/gm)).toHaveLength(1);
});

test.each([
  ['a: 2\nlimit: 20', true],
  ['a: 1\nlimit: 20\n', false],
  ['a: 1', false],
  ['a: 1\nlimit: 200\nb: 1', false],
  ['a: 1\n  ', false],
])('after a file with a limit of 200, %j breaks off: %s', (text, isCut) => {
  expect(breaksOff(text, 'a: 1\r\nlimit: 200\r\n')).toBe(isCut);
});

const hasScript = spawnSync('script', ['-qc', 'true', '/dev/null']).status === 0;

(hasScript ? test : test.skip)(
  'when its terminal closes, it lets an open turn finish and stops',
  async () => {
    const { promise, resolve: release } = Promise.withResolvers();
    const mock = await upstream(() => promise);
    const cwd = await folder({ 'turnout.json': { passthrough: { baseUrl: mock.url } }, log: '' });
    const command = `echo pid=$$ >log; exec ${quoted(process.execPath)} ${quoted(TURNOUT_BIN)} serve --port 0 >>log`;
    const terminal = spawn('script', ['-qc', command, '/dev/null'], {
      cwd,
      env: { PATH: process.env.PATH, HOME: cwd },
    });
    const log = () => readFile(join(cwd, 'log'), 'utf8');
    afterTest(() => terminal.kill('SIGKILL'));
    await until(async () => (await log()).includes('listening'));
    const [, pid, url] = /pid=(\d+).*listening on (\S+)/s.exec(await log());
    let hasStopped = false;
    afterTest(() => hasStopped || process.kill(Number(pid), 'SIGKILL'));

    const reply = clientOf(url).post(ask({ model: 'claude-opus-5' }));
    await until(() => mock.requests.length === 1);
    terminal.kill('SIGKILL');
    await until(async () => (hasStopped = (await log()).includes('Stopping')));
    release({ text: 'Whole' });
    expect((await reply).json.content[0].text).toBe('Whole');
  },
);
