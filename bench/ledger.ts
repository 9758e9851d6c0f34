// Times the ledger's reports and budget checks at a million rows: a year of 40 callers on 5 models.
// Usage: node bench/ledger.ts [URL of an empty PostgreSQL database]. The default is a temporary SQLite file.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import express from 'express';
import { ledger, priceList } from 'turnout';
import { connect } from '../packages/ledger/dist/database/store.js';
import { settingsOf } from '../packages/ledger/dist/options.js';
import { type Row, rowOf } from '../packages/ledger/dist/row.js';

const ROWS = 1_000_000;
const BATCH = 10_000;
const YEAR_MS = 365 * 86_400_000;
const CHECKS = 100_000;

const folder = mkdtempSync(join(tmpdir(), 'turnout-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const url = process.argv[2] ?? `sqlite:${join(folder, 'ledger.db')}`;
const prices = priceList({ prices: { '*': { input: 3, output: 15 } } });
const usage = {
  input_tokens: 50,
  output_tokens: 400,
  cache_read_input_tokens: 90_000,
  cache_creation_input_tokens: 2000,
};

function rowAt(index: number): Row {
  const label = {
    callId: `call_${randomUUID()}`,
    target: 'main',
    provider: 'anthropic',
    routedModel: 'claude',
    model: `model-${Math.floor(index / 40) % 5}`,
  };
  const at = Date.now() - YEAR_MS * (1 - index / ROWS);
  const context = {
    caller: `caller-${index % 40}`,
    requestId: `req_${randomUUID()}`,
    request: undefined,
    at,
  };
  return rowOf({ type: 'usage', ...label, usage }, context, prices);
}

async function fill(): Promise<void> {
  const database = await connect(settingsOf({ url }).location);
  await database.prepare();
  const taken = await database.query('SELECT 1 FROM turnout_calls LIMIT 1');
  if (taken.length > 0) throw new Error('This database has a ledger. Give an empty one.');
  for (let first = 0; first < ROWS; first += BATCH) {
    await database.insert(JSON.stringify(Array.from({ length: BATCH }, (_, index) => rowAt(first + index))));
  }
  await database.close();
}

async function report(name: string, work: () => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < 9; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  const [least, , , , median, , , , most] = times.sort((a, b) => a - b).map((time) => time.toFixed(0));
  console.log(`${name}: ${median} ms (${least} to ${most})`);
}

await fill();
const options = { url, budget: { limit: 200, per: 'month' } } as const;
const caller = { id: 'caller-7' };
const bill = ledger(options);
const server = express().use(bill.router).listen(0, '127.0.0.1');
await once(server, 'listening');
const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const { rows } = await bill.usage();
console.log(`${rows.reduce((sum, row) => sum + row.calls, 0)} calls. Medians of 9 rounds, with their range.`);
for (const query of ['by=caller', 'by=model', 'by=day', 'by=day&caller=caller-7']) {
  await report(`/usage.json?${query}`, async () => (await fetch(`${base}/usage.json?${query}`)).json());
}
await report('A start, with the first budget check', async () => {
  const restarted = ledger(options);
  await restarted.budgetOf(caller);
  await restarted.close();
});
await report(`${CHECKS} later checks`, async () => {
  for (let check = 0; check < CHECKS; check++) await bill.budgetOf(caller);
});
server.close();
await bill.close();
