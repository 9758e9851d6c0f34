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

/** At SIGUSR2 the gateway prints the longest delay of its event loop since the last one. */
const METER = `
  const delays = (await import('node:perf_hooks')).monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  process.on('SIGUSR2', () => (console.log('stall=' + delays.max / 1e6), delays.reset()));`;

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

async function stallsOf(format: string): Promise<number[]> {
  const folder = await mkdtemp(join(tmpdir(), 'turnout-reload-'));
  const file = join(folder, `turnout.${format}`);
  await writeFile(file, configOf(format, 0));
  const gateway = await serveProcess(undefined, {
    args: ['--config', file],
    nodeArgs: ['--import', `data:text/javascript,${encodeURIComponent(METER)}`],
  });
  const longest = async (): Promise<number> =>
    Number(await answerTo(gateway, 'SIGUSR2', /(?<=stall=)[\d.]+(?=\n)/));
  const stalls: number[] = [];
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
  return stalls.toSorted((a, b) => a - b);
}

console.log(
  `The longest stall of each of ${RELOADS} reloads with ${CALLERS} callers. The limit is ${LIMIT_MS} ms.\n`,
);
console.log('| Config | Median, ms | Worst, ms |\n|---|--:|--:|');
for (const format of ['yaml', 'json']) {
  const stalls = await stallsOf(format);
  const [median = 0, worst = 0] = [stalls[RELOADS / 2], stalls.at(-1)];
  console.log(`| ${format} | ${median.toFixed(0)} | ${worst.toFixed(0)} |`);
  if (worst >= LIMIT_MS) process.exitCode = 1;
}
