// npm run bench:faults [-- --requests N --seed S]. An unhandled rejection ends the process with an error.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Agent, createServer, type IncomingMessage, request, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import { play } from './client.ts';
import { gatewayTo, MAX_IN_FLIGHT_BYTES, tally } from './gateway.ts';
import { plansOf } from './plan.ts';
import { faultyUpstream } from './upstream.ts';

const AT_ONCE = 100;
const { values } = parseArgs({
  options: { requests: { type: 'string', default: '100000' }, seed: { type: 'string', default: '1' } },
});

async function listen(server: Server): Promise<string> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const upstream = faultyUpstream();
const gateway = createServer({ keepAliveTimeout: 600_000 }, gatewayTo(await listen(upstream)));
const url = await listen(gateway);
const plans = await plansOf(Number(values.seed), Number(values.requests));

const agent = new Agent({ keepAlive: true });
const endings: Record<string, number> = {};
const requestsBy = { messages: 0, responses: 0, chat: 0 };
const queue = plans.values();
async function work(): Promise<void> {
  for (const plan of queue) {
    const ending = await play(url, agent, plan).catch((error: unknown) => {
      console.error(`This request ended wrongly: ${JSON.stringify(plan)}\n${String(error)}`);
      return 'wrong';
    });
    requestsBy[plan.client]++;
    endings[ending] = (endings[ending] ?? 0) + 1;
  }
}
await Promise.all(Array.from({ length: AT_ONCE }, work));
// Sooner than the idle limit, which would hide an upstream call that nobody aborted.
await sleep(1500);

// A body past the budget is read only when no other byte is in flight. Being no JSON, it is then a 400.
const probe = request(`${url}/v1/messages`, { method: 'POST', agent }).end(
  Buffer.alloc(MAX_IN_FLIGHT_BYTES + 1),
);
const [reply] = (await once(probe, 'response')) as [IncomingMessage];
await once(reply.resume(), 'end');

agent.destroy();
for (const server of [gateway, upstream]) server.closeIdleConnections();
await sleep(500);
const { callsBilledTwice, turnsWithNoEnd, ...events } = tally;
const leaks = {
  sockets: await Promise.all(
    [gateway, upstream].map((server) => promisify(server.getConnections.bind(server))()),
  ),
  timers: process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length,
  budget: reply.statusCode !== 400,
  callsBilledTwice,
  turnsWithNoEnd,
};
console.log(JSON.stringify({ requests: plans.length, requestsBy, endings, ...events, leaks }));
assert.deepEqual(leaks, {
  sockets: [0, 0],
  timers: 0,
  budget: false,
  callsBilledTwice: 0,
  turnsWithNoEnd: 0,
});
assert.equal(endings.wrong, undefined);
gateway.close();
upstream.close();
