// How long a reload holds up `turnout serve`, with 1,000 callers in its config.
// node bench/stalls/reload.ts
import { hash } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type ServeProcess, serveProcess } from '../../packages/tests/serve-process.ts';

const CALLERS = 1000;
const RELOADS = 20;
const LIMIT_MS = 100;

/**
 * At SIGUSR2 the gateway prints the longest turn of its event loop since the last one, by the clock and in the CPU time
 * of its thread. The two differ when the machine is busy with other work.
 */
const METER = `
  const cpuMs = ({ user, system } = process.threadCpuUsage()) => (user + system) / 1000;
  const now = () => [performance.now(), cpuMs()];
  let [last, longest] = [now(), [0, 0]];
  setInterval(() => {
    const next = now();
    longest = longest.map((ms, at) => Math.max(ms, next[at] - last[at]));
    last = next;
  }, 1).unref();
  process.on('SIGUSR2', () => (console.log('stall=' + longest), (longest = [0, 0])));`;

interface Stall {
  clock: number;
  cpu: number;
}

function configOf(format: string, version: number): string {
  const callers = Array.from({ length: CALLERS }, (_, at): [string, object] => [
    `caller-${at}`,
    {
      tokenHash: `sha256:${hash('sha256', `${version} ${at}`)}`,
      models: ['demo', 'gpt-*'],
      budget: { limit: 200, per: 'month' },
    },
  ]);
  if (format === 'json') {
    return JSON.stringify(
      { ledger: true, passthrough: false, auth: { callers: Object.fromEntries(callers) } },
      null,
      2,
    );
  }
  const lines = callers.map(([name, caller]) => `    ${name}: ${JSON.stringify(caller)}\n`);
  return `ledger: true\npassthrough: false\nauth:\n  callers:\n${lines.join('')}`;
}

/** Sends a signal, and resolves to the next match of `pattern` in what the gateway prints. */
async function answerTo(gateway: ServeProcess, signal: NodeJS.Signals, pattern: RegExp): Promise<string> {
  const from = gateway.output().length;
  gateway.child.kill(signal);
  for (let tries = 0; tries < 1000; tries++) {
    await delay(20);
    const found = pattern.exec(gateway.output().slice(from));
    if (found) return found[0];
  }
  throw new Error(`No answer to ${signal}: ${gateway.output()}`);
}

async function stallsOf(format: string): Promise<Stall[]> {
  const folder = await mkdtemp(join(tmpdir(), 'turnout-reload-'));
  const file = join(folder, `turnout.${format}`);
  await writeFile(file, configOf(format, 0));
  const gateway = await serveProcess(undefined, {
    args: ['--config', file],
    nodeArgs: ['--import', `data:text/javascript,${encodeURIComponent(METER)}`],
  });
  async function longest(): Promise<Stall> {
    const [clock, cpu] = (await answerTo(gateway, 'SIGUSR2', /(?<=stall=).+(?=\n)/)).split(',');
    return { clock: Number(clock), cpu: Number(cpu) };
  }
  const stalls: Stall[] = [];
  try {
    await longest();
    for (let version = 1; version <= RELOADS; version++) {
      await writeFile(file, configOf(format, version));
      await answerTo(gateway, 'SIGHUP', /Reloaded/);
      stalls.push(await longest());
    }
  } finally {
    await gateway.stop();
    await rm(folder, { recursive: true });
  }
  return stalls;
}

function medianAndWorst(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  return [sorted[RELOADS / 2], sorted.at(-1)].map((ms) => ms?.toFixed(0)).join(' | ');
}

console.log(
  `The longest stall of each of ${RELOADS} reloads with ${CALLERS} callers. The limit is ${LIMIT_MS} ms.\n`,
);
console.log('| Config | Median, ms | Worst, ms | Median CPU, ms | Worst CPU, ms |\n|---|--:|--:|--:|--:|');
for (const format of ['yaml', 'json']) {
  const stalls = await stallsOf(format);
  const [clock, cpu] = [stalls.map((stall) => stall.clock), stalls.map((stall) => stall.cpu)];
  console.log(`| ${format} | ${medianAndWorst(clock)} | ${medianAndWorst(cpu)} |`);
  if (Math.max(...clock) >= LIMIT_MS) process.exitCode = 1;
}
