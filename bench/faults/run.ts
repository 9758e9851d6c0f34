// npm run bench:faults [-- --requests N --seed S]. An unhandled rejection ends the process with an error.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Agent, createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import express from 'express';
import * as fc from 'fast-check';
import { anthropic, openaiChat, openaiResponses, turnout } from 'turnout';
import { play } from './client.ts';
import { FAULTS, faultyUpstream } from './upstream.ts';

const AT_ONCE = 100;
const { values } = parseArgs({
  options: { requests: { type: 'string', default: '10000' }, seed: { type: 'string', default: '1' } },
});

async function listen(server: Server): Promise<string> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const upstream = faultyUpstream();
const options = { baseUrl: await listen(upstream), idleTimeoutMs: 3000 };
const keyed = { ...options, apiKey: 'sk-mock' };
const router = turnout({
  routes: [
    { model: 'responses', provider: openaiResponses(keyed) },
    { model: 'chat', provider: openaiChat(keyed) },
    { model: 'anthropic', provider: anthropic(keyed) },
  ],
  passthrough: options,
});
const gateway = createServer({ keepAliveTimeout: 600_000 }, express().use(router));
const url = await listen(gateway);

const cases = await fc.sample(
  fc.noBias(
    fc.record({
      route: fc.constantFrom('responses', 'chat', 'anthropic', 'passthrough'),
      fault: fc.constantFrom('none', ...FAULTS),
      at: fc.nat(999),
      manner: fc.constantFrom('normal', 'normal', 'slow', 'leaves'),
      stream: fc.constantFrom(true, true, false),
    }),
  ),
  { seed: Number(values.seed), numRuns: Number(values.requests) },
);

const agent = new Agent({ keepAlive: true });
const endings: Record<string, number> = {};
const queue = cases.entries();
async function work(): Promise<void> {
  for (const [id, { route, fault, at, ...client }] of queue) {
    const passthrough = route === 'passthrough';
    const plan = { id, protocol: passthrough ? 'anthropic' : route, fault, at: at / 1000 } as const;
    const ending = await play(url, agent, plan, { ...client, passthrough }).catch((cause: unknown) => {
      throw new Error(`This request ended wrongly: ${JSON.stringify({ ...plan, ...client, passthrough })}`, {
        cause,
      });
    });
    endings[ending] = (endings[ending] ?? 0) + 1;
  }
}
await Promise.all(Array.from({ length: AT_ONCE }, work));

// Sooner than the idle limit, which would hide an upstream call that nobody aborted.
await sleep(1500);
agent.destroy();
for (const server of [gateway, upstream]) server.closeIdleConnections();
await sleep(200);
const timers = process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
const sockets = await Promise.all(
  [gateway, upstream].map((server) => promisify(server.getConnections.bind(server))()),
);
console.log(
  JSON.stringify({ requests: cases.length, endings, leakedSockets: sockets, leakedTimers: timers }),
);
assert.deepEqual([sockets, timers], [[0, 0], 0]);
gateway.close();
upstream.close();
