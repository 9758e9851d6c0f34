import assert from 'node:assert/strict';
import { Agent, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuMs, type Server } from './processes.ts';

export interface Workload {
  name: string;
  path: string;
  body(): object;
  /** Requests in a round. */
  requests: number;
  /** What a right answer holds, and how often at least. */
  expected: [RegExp, number];
}

/** Milliseconds per request: the median of the rounds. */
export interface Cost {
  cpu: number;
  latency: number;
}

const WARM_UP_ROUNDS = 3;
/** A slow server gets only the first bodies of a round. */
const LONGEST_ROUND_MS = 3000;

// The peers close idle connections after Node's default 5 s.
const agent = new Agent({ keepAlive: true, timeout: 2000 });
const headers = {
  'content-type': 'application/json',
  'anthropic-version': '2023-06-01',
  'x-api-key': 'bench',
};

export async function send(server: Server, path: string, body: Buffer | string): Promise<string> {
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    request(server.url + path, { method: 'POST', agent, headers }, resolve)
      .on('error', reject)
      .end(body);
  });
  const answer = await text(reply);
  assert.equal(reply.statusCode, 200, `${server.name}: ${answer.slice(0, 300)}`);
  return answer;
}

const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

async function round(server: Server, workload: Workload, bodies: Buffer[]): Promise<Cost> {
  const [pattern, times] = workload.expected;
  const latencies: number[] = [];
  const before = cpuMs(server);
  const deadline = performance.now() + LONGEST_ROUND_MS;
  for (const body of bodies) {
    const started = performance.now();
    if (started > deadline) break;
    const answer = await send(server, workload.path, body);
    latencies.push(performance.now() - started);
    assert.ok(
      (answer.match(pattern)?.length ?? 0) >= times,
      `${server.name} answered wrongly: ${answer.slice(0, 300)}`,
    );
  }
  // Work that a gateway puts off until after its reply counts too.
  await sleep(50);
  return { cpu: (cpuMs(server) - before) / latencies.length, latency: median(latencies) };
}

/** Interleaved rounds: each server gets the same bodies, in an order that rotates. */
export async function measure(
  servers: Server[],
  workload: Workload,
  rounds: number,
): Promise<Map<string, Cost>> {
  const samples = new Map(servers.map((server) => [server, [] as Cost[]]));
  for (let index = 0; index < rounds + WARM_UP_ROUNDS; index++) {
    const bodies = Array.from({ length: workload.requests }, () =>
      Buffer.from(JSON.stringify(workload.body())),
    );
    const first = index % servers.length;
    for (const server of [...servers.slice(first), ...servers.slice(0, first)]) {
      const cost = await round(server, workload, bodies);
      if (index >= WARM_UP_ROUNDS) samples.get(server)?.push(cost);
    }
  }
  return new Map(
    [...samples].map(([{ name }, costs]) => [
      name,
      { cpu: median(costs.map(({ cpu }) => cpu)), latency: median(costs.map(({ latency }) => latency)) },
    ]),
  );
}
