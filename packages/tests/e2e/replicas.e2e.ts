import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { ledger } from '@turnout/ledger';
import { mockUpstream } from '@turnout/testing';
import { team } from '../../ledger/src/test-kit.ts';
import { afterTest, ask, clientOf, until } from '../kit.ts';
import { serveProcess } from '../serve-process.ts';
import { nginx } from './nginx.ts';
import { postgres } from './postgres.ts';

const CALLERS = ['ann', 'bob', 'cy'];
const MODELS = ['gpt-5.6-sol', 'claude-sonnet-4-5'];
const as = (id) => ({ headers: { 'x-api-key': `token-of-${id}` } });

/** Two replicas on one database. Each has an upstream of its own, so that the test knows which one served a call. */
async function cluster(limits = {}) {
  const database = await postgres();
  const served = [];
  async function replica(name) {
    // Each call has a size of its own, by which its row is found.
    const mock = await mockUpstream(
      () => ({
        text: 'Hello',
        usage: { input_tokens: 1000 + served.push({ name, at: Date.now() }), output_tokens: 10 },
      }),
      { record: false },
    );
    afterTest(() => mock.close());
    const config = {
      providers: { openai: { plugin: 'openai-responses', baseUrl: mock.url, apiKey: 'sk-mock' } },
      routes: [{ model: 'gpt-*', provider: 'openai' }],
      passthrough: { baseUrl: mock.url, apiKey: 'sk-company' },
      auth: {
        token: 'token-of-operator',
        callers: Object.fromEntries(CALLERS.map((id) => [id, { token: `token-of-${id}`, ...limits }])),
      },
      prices: { '*': { input: 1000, output: 0 } },
      ledger: { urlEnv: 'DATABASE_URL' },
    };
    const started = await serveProcess(config, { env: { DATABASE_URL: database.url } });
    afterTest(() => started.stop('SIGKILL'));
    return started;
  }
  return { database, served, replica, replicas: await Promise.all(['killed', 'survivor'].map(replica)) };
}

test('the bill equals what the upstream served, though a replica is killed and the database crashes', async () => {
  const { database, served, replicas } = await cluster({ budget: { limit: 1e9, per: 'month' } });
  const client = clientOf(await nginx(replicas));
  const statuses = [];
  const load = new AbortController();
  async function work(worker) {
    for (let turn = worker; turn < 20_000 && !load.signal.aborted; turn++) {
      const request = ask({ model: MODELS[turn % 2], stream: turn % 3 > 0 });
      // A stream that the killed replica had begun breaks off.
      const { status } = await client.post(request, as(CALLERS[worker % 3])).catch(() => ({ status: 'cut' }));
      statuses.push(status);
      await sleep(10);
    }
  }
  async function goOn() {
    const before = served.length;
    await Promise.all([sleep(2000), until(() => served.length > before + 50)]);
  }
  const workers = [0, 1, 2, 3, 4, 5].map(work);
  afterTest(() => load.abort());

  await goOn();
  await database.crash();
  await goOn();
  await database.start();
  await until(() => replicas.every((replica) => replica.output().includes('is back')));
  await goOn();
  const killedAt = Date.now();
  await replicas[0].stop('SIGKILL');
  await goOn();
  // The survivor shuts down while the database is away, and stores its rows when it returns.
  await database.crash();
  await goOn();
  load.abort();
  await Promise.all(workers);
  const [exit] = await Promise.all([replicas[1].stop(), database.start()]);

  expect(exit).toBe(0);
  expect(statuses.filter((status) => status !== 200).length).toBeLessThanOrEqual(workers.length);
  const sizes = (await database.sql('SELECT input FROM turnout_calls')).split('\n').map(Number);
  const stored = new Set(sizes);
  const missing = served.filter((_, index) => !stored.has(1001 + index));
  expect(missing.filter(({ name, at }) => name !== 'killed' || at < killedAt - 1000)).toEqual([]);
  expect(sizes).toHaveLength(served.length - missing.length);
  expect(served.filter(({ name }) => name === 'killed').length).toBeGreaterThan(missing.length + 20);

  const bill = ledger({ url: database.url });
  afterTest(() => bill.close());
  const { rows } = await bill.usage();
  const total = (figure) => rows.reduce((sum, row) => sum + row[figure], 0);
  const input = sizes.reduce((sum, size) => sum + size);
  expect([rows.map(({ caller }) => caller), total('calls'), total('input')]).toEqual([
    CALLERS,
    sizes.length,
    input,
  ]);
  expect(total('cost')).toBeCloseTo(input / 1000, 6);
}, 180_000);

test('a budget that one replica spends holds on the other within two seconds, and at once on a new one', async () => {
  const { replicas, replica } = await cluster({ budget: { limit: 1, per: 'month' } });
  const turn = async ({ url }, id) => (await clientOf(url).post(ask({ model: MODELS[0] }), as(id))).status;
  expect(await turn(replicas[1], 'bob')).toBe(200);
  expect([await turn(replicas[0], 'ann'), await turn(replicas[0], 'ann')]).toEqual([200, 402]);
  await sleep(2000);
  expect([await turn(replicas[1], 'ann'), await turn(replicas[1], 'cy')]).toEqual([402, 200]);
  expect(await turn(await replica('new'), 'ann')).toBe(402);
}, 180_000);

test('replicas that start together create the tables once', async () => {
  const { url, sql } = await postgres();
  for (let round = 0; round < 5; round++) {
    const ledgers = Array.from({ length: 8 }, () => ledger({ url }));
    await Promise.all(ledgers.map((bill) => bill.ready())).finally(() =>
      Promise.all(ledgers.map((bill) => bill.close())),
    );
    expect(await sql('SELECT version FROM turnout_format')).toBe('2');
    await sql('DROP TABLE turnout_format, turnout_calls, turnout_days');
  }
});

test('no name or count makes PostgreSQL refuse a row', async () => {
  const { url } = await postgres();
  const script = [{ type: 'finish', reason: 'end_turn', usage: { input_tokens: 1e300 } }];
  const { turn, bill, logged, get } = await team({ url, script });
  await turn("o'brien\0", 'half a pair \ud83d');
  await turn('語'.repeat(256), '語'.repeat(200));
  expect((await bill.usage({ by: 'model' })).rows.map(({ model }) => model)).toEqual([
    'half a pair \uFFFD',
    '語'.repeat(200),
  ]);
  expect((await (await get("o'brien\0", '/usage.json')).json()).rows).toMatchObject([{ calls: 1 }]);
  expect(logged).toEqual([]);
});
