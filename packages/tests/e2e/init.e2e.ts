// `turnout init` looks at the usual ports of local servers, so each run here has a network of its own.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { TURNOUT_BIN } from '../serve-process.ts';
import { findConfig } from '../../turnout/src/config/load-config.ts';
import { folder, run } from '../../turnout/src/test-kit.ts';

const ISOLATED = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

/** Answers each port with its body, or never for `null`, while the command runs. */
const SERVERS = `
const [bodies, ...args] = process.argv.slice(1);
const servers = Object.entries(JSON.parse(bodies)).map(([port, body]) =>
  require('node:http').createServer((req, res) => body && res.end(JSON.stringify(body))).listen(port, '127.0.0.1'));
Promise.all(servers.map((server) => require('node:events').once(server, 'listening'))).then(() =>
  require('node:child_process').spawn(process.execPath, args, { stdio: 'inherit' }).on('exit', process.exit));
`;

async function init({ files, ports = {}, env = {}, args = [] } = {}) {
  const cwd = await folder(files);
  const command = [process.execPath, '-e', SERVERS, JSON.stringify(ports), TURNOUT_BIN, 'init', ...args];
  const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd, ...env } };
  return { cwd, ...(await run('unshare', [...ISOLATED, ...command], options)) };
}

async function written(file) {
  const { config, warnings } = await findConfig(file);
  expect(warnings).toEqual([]);
  return { ...config, routes: config.routes.map(({ model, provider }) => `${model} ${provider}`) };
}

const listing = (owned_by, ...ids) => ({ data: ids.map((id) => ({ id, owned_by })) });

test('routes the models of local servers and of hosts with a key, and writes no key', async () => {
  const { cwd, stdout } = await init({
    ports: {
      11434: listing('library', 'qwen3:latest', 'nomic-embed-text:latest', 'a"\nlog: x', '*'),
      8080: listing('llamacpp', 'tiny', 'qwen3', '007'),
      8000: listing('someone', 'org/big'),
      1234: null,
    },
    env: {
      OPENAI_API_KEY: 'sk-secret',
      DEEPSEEK_API_KEY: 'sk-secret',
      DASHSCOPE_API_KEY: 'sk-secret',
      XAI_API_KEY: '',
    },
  });
  const file = join(cwd, 'turnout.config.yaml');
  const { providers, routes } = await written(file);
  // The glob qwen* is left out: it would take a mistyped local model to a host.
  expect(routes).toEqual([
    'qwen3 ollama',
    'qwen3:latest ollama',
    'tiny llama.cpp',
    '007 llama.cpp',
    'org/big local-8000',
    'gpt-* openai',
    'deepseek-* deepseek',
    'demo demo',
  ]);
  expect(providers).toMatchObject({
    ollama: { preset: 'ollama' },
    'local-8000': { baseUrl: 'http://127.0.0.1:8000/v1' },
    deepseek: { apiKeyEnv: 'DEEPSEEK_API_KEY' },
  });
  expect(stdout).toContain(`TURNOUT_CONFIG=${file} turnout claude --model qwen3\n`);
  expect(stdout).toMatch(/fits gpt-\*, deepseek-\*\n$/);
  expect(stdout + (await readFile(file, 'utf8'))).not.toContain('sk-secret');
  expect(await readdir(cwd)).toEqual(['turnout.config.yaml', 'turnout.schema.json']);
});

test("with nothing but a web app on a port, --user writes the user's own config for the demo", async () => {
  const { cwd, stdout } = await init({ ports: { 8080: '<html>' }, args: ['--user'] });
  expect((await written(join(cwd, '.config/turnout/config.yaml'))).routes).toEqual(['demo demo']);
  expect(stdout).toMatch(/^Found no key.*\n {2}turnout claude --model demo\n/s);
});

test('leaves a config alone, and does not run it', async () => {
  const { cwd, status, stderr } = await init({
    files: { 'turnout.config.cjs': 'throw new Error("It ran.")' },
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('turnout.config.cjs exists already')]);
  expect(await readdir(cwd)).toEqual(['turnout.config.cjs']);
});
