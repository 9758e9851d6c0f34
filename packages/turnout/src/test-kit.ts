import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { jest } from '@jest/globals';
import { mockUpstream } from '@turnout/testing';
import { afterTest } from '../../tests/kit.ts';
import { NODE_COMPILE_CACHE, serveProcess, TURNOUT_BIN } from '../../tests/serve-process.ts';

/** A folder with these files, until the test ends. An object is written as JSON. */
export async function folder(files = {}) {
  const root = await realpath(await mkdtemp(join(tmpdir(), 'turnout-test-')));
  afterTest(() => rm(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const data = typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content);
    await mkdir(dirname(join(root, name)), { recursive: true });
    await writeFile(join(root, name), data, { mode: 0o755 });
  }
  return root;
}

/** Runs a program to its end, with no environment but the given one. */
export function run(program, args, { cwd, env = {} } = {}) {
  return new Promise((resolve) => {
    const child = execFile(program, args, { cwd, env, timeout: 50_000 }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    child.stdin.end();
  });
}

/** Runs the built command in a folder. That folder is all of PATH, so no real Claude Code can be found. */
export function cli(cwd, args, env = {}) {
  return run(process.execPath, [TURNOUT_BIN, ...args], {
    cwd,
    env: { PATH: cwd, HOME: cwd, NODE_COMPILE_CACHE, ...env },
  });
}

/**
 * Like `cli`, but in this process, which saves the start of another. Only one may run at a time, and it is not for a
 * config that loads a module, which Jest would load by its own rules.
 */
export async function command(cwd, args, env = {}) {
  const { runCommand } = await import('./cli/commands.ts');
  const { applyDotenv } = await import('./cli/dotenv.ts');
  const printed = { stdout: '', stderr: '' };
  const ownFolder = process.cwd();
  const replaced = [
    jest.replaceProperty(process, 'env', { HOME: cwd, XDG_CONFIG_HOME: join(cwd, '.config'), ...env })
      .restore,
    jest.spyOn(console, 'log').mockImplementation((line) => (printed.stdout += `${line}\n`)).mockRestore,
    jest.spyOn(console, 'error').mockImplementation((line) => (printed.stderr += `${line}\n`)).mockRestore,
  ];
  process.chdir(cwd);
  await runCommand(args);
  const status = process.exitCode ?? 0;

  process.exitCode = undefined;
  process.chdir(ownFolder);
  applyDotenv({});
  for (const restore of replaced) restore();
  return { status, ...printed };
}

export async function served(config?, options?) {
  const gateway = await serveProcess(config, options);
  afterTest(() => gateway.stop('SIGKILL'));
  return gateway;
}

export async function upstream(script?, options?) {
  const mock = await mockUpstream(script, options);
  afterTest(() => mock.close());
  return mock;
}

/** Sets variables of this process until the test ends. */
export function setVariables(variables) {
  Object.assign(process.env, variables);
  afterTest(() => Object.keys(variables).forEach((name) => delete process.env[name]));
}

/** What a shell holds after it has evaluated the output of `turnout env`. */
export async function evaluated(config, args, env = {}) {
  const cwd = await folder(config ? { 'turnout.json': config } : {});
  const printed = await command(cwd, ['env', ...args], env);
  const script = 'eval "$1" && exec "$0" -p "JSON.stringify(process.env)"';
  const { stdout } = await run('/bin/sh', ['-c', script, process.execPath, printed.stdout], { cwd, env });
  return { ...printed, cwd, variables: JSON.parse(stdout) };
}
