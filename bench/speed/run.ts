// npm run bench [-- --peers path/to/start] [--rounds N] [--profile]. The method is in docs/benchmark.md.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { type Cost, measure, send, type Workload } from './measure.ts';
import { residentMb, type Server, start } from './processes.ts';
import { agentTurn, tiny, toCount } from './workloads.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    peers: { type: 'string' },
    rounds: { type: 'string', default: '7' },
    only: { type: 'string' },
    profile: { type: 'boolean' },
  },
});
const peers = values.peers ?? positionals[0];
const here = (file: string): string => join(import.meta.dirname, file);
const node = process.execPath;

const upstream = await start('upstream', (port) => [node, here('upstream.ts'), port]);
const folder = mkdtempSync(join(tmpdir(), 'turnout-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const config = join(folder, 'turnout.json');
writeFileSync(
  config,
  JSON.stringify({
    providers: { mock: { plugin: 'openai-responses', baseUrl: upstream.url, apiKey: 'sk-mock' } },
    // A stated window, so that windowGuard works too.
    routes: [{ model: 'gpt-*', provider: 'mock', contextWindow: 2_000_000 }],
    passthrough: { baseUrl: upstream.url },
  }),
);
const serve = [
  ...(values.profile ? ['--cpu-prof'] : []),
  here('../../packages/turnout/bin/turnout.js'),
  'serve',
];
const turnout = await start('turnout', (port) => [node, ...serve, '--config', config, '--port', port]);
const floor = await start('floor', (port) => [node, here('floor.ts'), port, upstream.url]);
const peer = async (name: string): Promise<Server[]> =>
  peers
    ? [await start(name, (port) => [resolve(peers), name, port, upstream.url, 'responses'], process.env)]
    : [];
const ccr3 = await peer('ccr3-engine');
const ccr2 = await peer('ccr2');
const all = [turnout, floor, ...ccr3, ...ccr2];

const streamed = (name: string, body: () => object, requests: number, deltas: number): Workload => ({
  name,
  path: '/v1/messages',
  body,
  requests,
  expected: [/ bench/g, deltas],
});
const counted = (name: string, fresh: boolean): Workload => ({
  name,
  path: '/v1/messages/count_tokens',
  body: () => toCount(fresh),
  requests: 10,
  expected: [/"input_tokens":\s*\d{5,6}\b/g, 1],
});

async function row(servers: Server[], workload: Workload): Promise<Map<string, Cost>> {
  if (values.only && !workload.name.includes(values.only)) return new Map();
  const costs = await measure(servers, workload, Number(values.rounds));
  const cells = all
    .map(({ name }) => costs.get(name))
    .map((cost) => (cost ? `${cost.cpu.toFixed(2)} (${cost.latency.toFixed(1)})` : ''));
  console.log(`| ${workload.name} | ${cells.join(' | ')} |`);
  return costs;
}

function ratio(label: string, a: number | undefined, b: number | undefined, target: string): void {
  if (a && b) console.log(`| ${label} | ${(a / b).toFixed(2)} | ${target} |`);
}

/** Each stream says its own name 20 times, half a second apart. */
async function slowStreams(): Promise<string> {
  const before = residentMb(turnout);
  const streams = Array.from({ length: 1000 }, async (_, index) => {
    const name = `bench${index}x`;
    await sleep(index * 2);
    const answer = await send(turnout, '/v1/messages', JSON.stringify(tiny(`@@${name}:20:500@@`)));
    return answer.match(/bench\d+x/g)?.join('') === name.repeat(20) && answer.includes('message_stop');
  });
  await sleep(8000);
  const during = residentMb(turnout);
  const whole = (await Promise.allSettled(streams)).filter(
    (result) => result.status === 'fulfilled' && result.value,
  ).length;
  if (whole < 1000) process.exitCode = 1;
  await sleep(45_000);
  const memory = [before, during, residentMb(turnout)].map((mb) => mb.toFixed(0)).join(', ');
  return `${whole} of 1000 whole and unmixed. Memory before, during and 45 s after: ${memory} MB.`;
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
console.log(`An agent turn is ${Math.round(JSON.stringify(agentTurn(100)).length / 1000)} KB.\n`);
console.log(
  `| CPU ms per request (latency ms) | ${all.map(({ name }) => name).join(' | ')} |\n|${'---|'.repeat(all.length + 1)}`,
);
const small = await row(all, streamed('Tiny streamed request', tiny, 500, 3));
const turn = await row(
  all,
  streamed('Agent turn', () => agentTurn(100), 80, 300),
);
await row(
  all,
  streamed('The same, with deltas 1 ms apart', () => agentTurn(100, 1), 3, 300),
);
const fresh = await row([turnout, ...ccr2], counted('`count_tokens`, new text', true));
const repeated = await row([turnout, ...ccr2], counted('`count_tokens`, repeated text', false));
// The last run is one that ccr3-engine takes part in, so that it has had no idle time to free memory in.
await measure(
  [turnout, ...ccr3],
  streamed('', () => agentTurn(100), 30, 300),
  1,
);
const memory = new Map(all.map((server) => [server.name, residentMb(server)]));
console.log(
  `| Resident MB after those runs | ${[...memory.values()].map((mb) => mb.toFixed(0)).join(' | ')} |`,
);
const tenfold = await row(
  [turnout, floor],
  streamed('Ten times the conversation', () => agentTurn(1000), 6, 300),
);

const cpu = (costs: Map<string, Cost>, name = 'turnout'): number | undefined => costs.get(name)?.cpu;
console.log('\n| Ratio | Measured | Target |\n|---|---|---|');
ratio('Agent turn: CPU against ccr3-engine', cpu(turn), cpu(turn, 'ccr3-engine'), 'at most 0.6');
ratio('Agent turn: CPU against the floor', cpu(turn), cpu(turn, 'floor'), 'aim: 1.2');
ratio('Tiny request: CPU against ccr3-engine', cpu(small), cpu(small, 'ccr3-engine'), 'at most 0.6');
ratio('Counting new text: times faster than ccr2', cpu(fresh, 'ccr2'), cpu(fresh), 'at least 5');
ratio('Counting repeated text: times faster than ccr2', cpu(repeated, 'ccr2'), cpu(repeated), 'at least 30');
ratio('Memory against ccr3-engine', memory.get('turnout'), memory.get('ccr3-engine'), 'at most 0.75');
ratio('Ten times the conversation: CPU against one', cpu(tenfold), cpu(turn), 'at most 12');
if (!values.only) console.log(`\nSlow streams: ${await slowStreams()}`);

// A profile is written only on a clean exit.
turnout.child.once('exit', () => process.exit()).kill();
