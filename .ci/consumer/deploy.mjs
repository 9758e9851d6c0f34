// Runs the commands of the Dockerfile and of the systemd unit in examples/deploy, with no Docker and no systemd running.
// Their paths are moved under a folder of this check, and the server listens on loopback. Run: node deploy.mjs CLONE
import assert from 'node:assert/strict';
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { checkServes } from './command.mjs';

const clone = process.argv[2];
const examples = join(clone, 'examples/deploy');
const root = resolve('root');
const secrets = { TURNOUT_TOKEN: 'a-token-for-the-install-check' };

function readMoved(name) {
  return readFileSync(join(examples, name), 'utf8')
    .replaceAll(/\/(opt|etc|usr\/src|var\/lib)\/turnout/g, (path) => root + path)
    .replace('chown node', `chown ${process.getuid()}`)
    .replaceAll('0.0.0.0', '127.0.0.1');
}

/** What Docker sends to the build: the files that Dockerfile.dockerignore lets in. A fresh clone has none to keep out. */
function makeContext() {
  const rules = readFileSync(join(examples, 'Dockerfile.dockerignore'), 'utf8');
  const patterns = rules.match(/(?<=^!).+/gm);
  for (const path of globSync(patterns, { cwd: clone })) {
    cpSync(join(clone, path), join('context', path), { recursive: true });
  }
  writeFileSync('context/examples/deploy/turnout.config.yaml', readMoved('turnout.config.yaml'));
  return resolve('context');
}

async function checkDockerfile() {
  const context = makeContext();
  const image = { env: {}, cwd: root };
  const instructions = {
    ENV: (text) => Object.assign(image.env, Object.fromEntries([text.split('=')])),
    WORKDIR: (path) => mkdirSync((image.cwd = path), { recursive: true }),
    RUN: (command) =>
      execSync(command, {
        cwd: image.cwd,
        env: { ...process.env, ...image.env },
        stdio: ['ignore', 'ignore', 'inherit'],
      }),
    COPY(text) {
      const [from, to] = text.split(' ').slice(-2);
      cpSync(resolve(context, from), resolve(image.cwd, to), { recursive: true });
    },
    HEALTHCHECK: (text) => (image.health = JSON.parse(text.replace('CMD ', ''))),
    CMD: (text) => (image.command = JSON.parse(text)),
  };
  mkdirSync(root);
  for (const [, name, rest] of readMoved('Dockerfile').matchAll(/^([A-Z]+) (.*)$/gm)) {
    // These four mean something only to a container engine.
    if (!['FROM', 'USER', 'VOLUME', 'EXPOSE'].includes(name)) instructions[name](rest);
  }
  const [program, ...args] = image.health;
  const whileServing = ({ port }) => execFileSync(program, args, { env: { ...process.env, PORT: port } });
  assert.equal(await checkServes(image.command, { cwd: image.cwd, env: secrets, whileServing }), 0);
  assert.ok(existsSync(join(image.cwd, 'turnout.db')));
}

/** The unit runs the install, the config and the folders that the Dockerfile has left, since both use the same paths. */
async function checkUnit() {
  const unit = readMoved('turnout.service');
  const setting = (name) => new RegExp(`^${name}=(.*)$`, 'm').exec(unit)[1];
  writeFileSync('turnout.service', unit);
  // A misspelt key is only a warning, so the output must be empty too.
  const verified = spawnSync(
    'systemd-analyze',
    ['verify', '--recursive-errors=no', resolve('turnout.service')],
    { encoding: 'utf8' },
  );
  assert.ifError(verified.error);
  assert.deepEqual([verified.status, verified.stdout + verified.stderr], [0, '']);

  const cwd = setting('WorkingDirectory');
  async function whileServing({ pid, untilPrinted }) {
    execSync(setting('ExecReload'), { env: { MAINPID: String(pid) } });
    await untilPrinted(/reload/i);
  }
  assert.equal(await checkServes(setting('ExecStart').split(' '), { cwd, env: secrets, whileServing }), 0);
}

await checkDockerfile();
await checkUnit();
