import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The built command: run `npm run build` first. */
export const TURNOUT_BIN = fileURLToPath(new URL('../turnout/bin/turnout.js', import.meta.url));

/** Node keeps the command's compiled code here, which makes each later start quicker. */
export const NODE_COMPILE_CACHE = join(tmpdir(), 'turnout-compile-cache');

export interface ServeOptions {
  /** More arguments of `turnout serve`. A `--port` among them replaces the free port. */
  args?: string[];
  /** The child's whole environment, but for PATH and a HOME of its own. */
  env?: Record<string, string>;
  /** Arguments of Node itself, such as `--cpu-prof`. */
  nodeArgs?: string[];
}

export interface ServeProcess {
  url: string;
  /** Its working directory, which is also its home. */
  cwd: string;
  child: ChildProcess;
  /** The last megabyte or so of what it has printed, on both streams. */
  output(): string;
  /** Resolves to its exit code, or to the signal that ended it. */
  exited: Promise<number | string>;
  stop(signal?: NodeJS.Signals): Promise<number | string>;
}

const KEPT_CHARACTERS = 1 << 20;
const START_LIMIT_MS = 50_000;

/** Runs `turnout serve` on a free port, in a folder of its own that holds this config, or no config at all. */
export async function serveProcess(config?: object, options: ServeOptions = {}): Promise<ServeProcess> {
  const { args = [], env = {}, nodeArgs = [] } = options;
  const cwd = await mkdtemp(join(tmpdir(), 'turnout-serve-'));
  if (config) await writeFile(join(cwd, 'turnout.config.json'), JSON.stringify(config));
  const child = spawn(process.execPath, [...nodeArgs, TURNOUT_BIN, 'serve', '--port', '0', ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, NODE_COMPILE_CACHE, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });

  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output.length > 2 * KEPT_CHARACTERS ? output.slice(-KEPT_CHARACTERS) : output) + text;
    });
  }
  const exited = new Promise<number | string>((resolve) => {
    child.once('close', (code, signal) => resolve(code ?? String(signal)));
  }).finally(() => rm(cwd, { recursive: true, force: true }));

  const limit = setTimeout(() => child.kill('SIGKILL'), START_LIMIT_MS);
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', function listening() {
      const found = /listening on (\S+)\n/.exec(output)?.[1];
      if (!found) return;
      child.stdout.off('data', listening);
      resolve(found);
    });
    void exited.then((status) => reject(new Error(`turnout serve ended with ${status}: ${output}`)));
  }).finally(() => clearTimeout(limit));

  function stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | string> {
    child.kill(signal);
    return exited;
  }
  return { url, cwd, child, output: () => output, exited, stop };
}
