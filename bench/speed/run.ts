// npm run bench [-- --peers SCRIPT --baseline DIR --runs N --only TEXT --profile]. docs/benchmark.md has the method.
import assert from 'node:assert/strict';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { withServers } from './contenders.ts';
import { measure, median, send, type Workload } from './measure.ts';
import { mbPerStream, wholeSlowStreams } from './memory.ts';
import { residentMb, type Server } from './processes.ts';
import { agentTurn, sessionTurns, tiny, toCount } from './workloads.ts';

const { values: options } = parseArgs({
  options: {
    peers: { type: 'string' },
    baseline: { type: 'string' },
    runs: { type: 'string', default: '3' },
    only: { type: 'string', default: '' },
    profile: { type: 'boolean' },
  },
});

/** One figure for each server. */
type Figures = number[];

interface Scene {
  title: string;
  servers: string[];
  /** The servers that each figure is also given as a share of. */
  against?: string[];
  /** Measures once. The first row is the one that the shares are of. */
  run(servers: Server[]): Promise<Record<string, Figures>>;
}

function cost(title: string, servers: string[], against: string[], workload: Workload): Scene {
  async function run(started: Server[]): Promise<Record<string, Figures>> {
    const costs = await measure(started, workload);
    return {
      'CPU, ms': costs.map(({ cpu }) => cpu),
      'Latency, ms': costs.map(({ latency }) => latency),
      'Resident MB afterwards': started.map(residentMb),
    };
  }
  return { title, servers, against, run };
}

function each(
  title: string,
  servers: string[],
  row: string,
  figure: (server: Server) => Promise<number>,
): Scene {
  async function run(started: Server[]): Promise<Record<string, Figures>> {
    const figures = [];
    for (const server of started) figures.push(await figure(server));
    return { [row]: figures };
  }
  return { title, servers, run };
}

const turns = (body: () => object, warming = 200, requests = 200, deltas = 300): Workload => ({
  path: '/v1/messages',
  body,
  warming,
  requests,
  expected: [/ bench/g, deltas],
});
const counts = (fresh: boolean): Workload => ({
  ...turns(() => toCount(fresh), 10, 15),
  path: '/v1/messages/count_tokens',
  expected: [/"input_tokens":\s*\d{5,6}\b/g, 1],
});

/** A thinking block as the gateway signs it, for the histories to hold. */
const thinking = await withServers(['serve'], {}, async ([server]) => {
  const body = JSON.stringify({
    ...tiny('@@bench:1:think@@'),
    stream: false,
    thinking: { type: 'adaptive' },
  });
  const [block] = (JSON.parse(await send(server as Server, '/v1/messages', body)) as { content: object[] })
    .content;
  assert.ok(block && 'signature' in block);
  return block;
});

const OURS = ['serve', 'app', 'baseline'];
const ALL = [...OURS, 'floor', 'ccr3-engine'];
const YARDSTICKS = ['floor', 'ccr3-engine'];
const SCENES: Scene[] = [
  cost('Turn with thinking, ASCII', ALL, YARDSTICKS, turns(sessionTurns(thinking))),
  cost('Turn with thinking, wider text', ALL, YARDSTICKS, turns(sessionTurns(thinking, true))),
  cost('Agent turn, ASCII', ALL, YARDSTICKS, turns(agentTurn)),
  cost(
    'Agent turn, wider text',
    ALL,
    YARDSTICKS,
    turns(() => agentTurn({ wide: true })),
  ),
  cost('Tiny request', ALL, YARDSTICKS, turns(tiny, 1500, 1500, 3)),
  cost('In an app', ['app', 'tuned', 'floor'], ['floor'], turns(agentTurn)),
  cost('Pieces', ['serve', 'twin', 'unrepaired', 'callers', 'ledger', 'traces'], ['serve'], turns(agentTurn)),
  cost(
    'Ten times the conversation',
    ['serve', 'floor'],
    ['floor'],
    turns(() => agentTurn({ results: 1000 }), 15, 15),
  ),
  cost('Counting new text', ['serve', 'ccr2'], ['ccr2'], counts(true)),
  cost('Counting repeated text', ['serve', 'ccr2'], ['ccr2'], counts(false)),
  each('Open streams, mapped', OURS, 'MB each', (server) => mbPerStream(server, 'gpt-5.6-sol')),
  each('Open streams, passed', OURS, 'MB each', (server) => mbPerStream(server, 'claude-opus-5')),
  each('Slow streams', ['serve'], 'Whole of 1,000', wholeSlowStreams),
];

/** Measures a scene on new processes each time, and prints the medians. */
async function show(scene: Scene): Promise<void> {
  const rows = new Map<string, Figures[]>();
  let names: string[] = [];
  for (let run = 0; run < Number(options.runs); run++) {
    const measured = await withServers(scene.servers, options, (servers) => {
      names = servers.map(({ name }) => name);
      return scene.run(servers);
    });
    const [figures = []] = Object.values(measured);
    for (const name of scene.against ?? []) {
      const base = figures[names.indexOf(name)];
      if (base) measured[`CPU, times that of ${name}`] = figures.map((figure) => figure / base);
    }
    for (const [row, values] of Object.entries(measured)) rows.set(row, [...(rows.get(row) ?? []), values]);
  }
  console.log(`\n| ${scene.title} | ${names.join(' | ')} |\n|---|${'--:|'.repeat(names.length)}`);
  for (const [row, runs] of rows) {
    const medians = names.map((_, at) => median(runs.map((figures) => figures[at] ?? Number.NaN)));
    console.log(`| ${row} | ${medians.map((value) => value.toFixed(value < 50 ? 2 : 0)).join(' | ')} |`);
  }
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
console.log(`An agent turn is ${Math.round(JSON.stringify(agentTurn()).length / 1000)} KB.`);
for (const scene of SCENES) if (new RegExp(options.only).test(scene.title)) await show(scene);
process.exit();
