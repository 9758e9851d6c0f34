import { execFile } from 'node:child_process';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { promisify } from 'node:util';
import { expect, jest, test } from '@jest/globals';
import { freePort } from '../../tests/free-port.ts';
import { afterTest, until } from '../../tests/kit.ts';
import { Backlog } from './backlog.ts';
import { Store } from './database/store.ts';
import { ledger } from './index.ts';
import { expectFixture, newFile, team } from './test-kit.ts';

function open(file) {
  const database = new DatabaseSync(file);
  database.exec('PRAGMA busy_timeout = 20000');
  afterTest(() => database.close());
  return Object.assign(database, {
    rows: () => database.prepare('SELECT * FROM turnout_calls ORDER BY rowid').all(),
  });
}

async function onFile(options = {}) {
  const file = newFile();
  const app = await team({ url: `sqlite:${file}`, ...options });
  await app.bill.ready();
  return { ...app, file, database: open(file) };
}

test('a row is stored unasked, with its ids and none of the text', async () => {
  const { turn, database } = await onFile();
  const { headers } = await turn('ann', 'mapped', { system: 'Top secret' });
  await until(() => database.rows().length === 1);
  const [row] = database.rows();
  expect(row).toMatchObject({
    caller: 'ann',
    provider: 'scripted',
    request_id: headers.get('request-id'),
    partial: 0,
  });
  expect(JSON.stringify(row)).not.toMatch(/secret|Hello/);
});

test('closing stores what is waiting', async () => {
  const { turn, database, bill } = await onFile();
  await turn('ann', 'passed', { stream: true });
  await bill.close();
  expect(database.rows()).toHaveLength(1);
  await expect(bill.usage()).rejects.toMatchObject({ status: 503 });
});

test('while the file is locked, turns go on and budgets hold; past the bound the bill stays right', async () => {
  const { turn, database, logged, bill } = await onFile({
    maxWaitingRows: 2,
    preset: 'ollama',
    budget: { limit: 0.5, per: 'month' },
  });
  database.exec('BEGIN IMMEDIATE');
  await turn('ann');
  await until(() => logged.length > 0);
  const statuses = [];
  for (const model of ['mapped', 'unknown', 'mapped', 'mapped', 'mapped', 'mapped']) {
    statuses.push((await turn('ann', model)).status);
  }
  expect(statuses).toEqual([200, 200, 200, 200, 200, 402]);
  database.exec('COMMIT');

  await until(() => logged.at(-1).includes('is back'));
  expect(database.rows().map(({ calls }) => calls)).toEqual([1, 1, 1, 3]);
  expect((await bill.usage()).rows).toMatchObject([{ calls: 6, input: 6000, cost: 0.5, unpriced: 1 }]);
  expect((await bill.budgetOf({ id: 'ann' })).spent).toBe(0.5);
  expect(logged.filter((line) => line.includes('database is locked'))).toHaveLength(1);
});

test('a write that was stored but seemed to fail is not doubled', async () => {
  const { turn, bill, logged } = await onFile({ budget: { limit: 9, per: 'month' } });
  const use = Object.getOwnPropertyDescriptor(Store.prototype, 'use').value;
  let lost = 0;
  jest.spyOn(Store.prototype, 'use').mockImplementation(function (work) {
    const insertOf = (database) => async (rows) => {
      await database.insert(rows);
      if (lost++ === 0) throw new Error('the answer was lost');
    };
    return use.call(this, (database, format) => work({ ...database, insert: insertOf(database) }, format));
  });
  await turn('ann');
  await until(() => logged.at(-1)?.includes('is back'));
  expect(lost).toBe(2);
  expect((await bill.usage()).rows).toMatchObject([{ calls: 1, cost: 0.1 }]);
  expect((await bill.budgetOf({ id: 'ann' })).spent).toBe(0.1);
});

test('the sums past the bound are bounded too', () => {
  const backlog = new Backlog(1);
  const fates = Array.from({ length: 10_002 }, (_, index) =>
    backlog.add({ model: `model ${index}`, cost: null }),
  );
  expect([fates[0], fates.at(-2), fates.at(-1), backlog.size]).toEqual(['kept', 'summed', 'lost', 10_001]);
});

test('a file that is no database is left alone and named, and only turns with no budget go on until it is mended', async () => {
  const file = newFile();
  const text = 'These are my notes. '.repeat(100);
  writeFileSync(file, text);
  const { bill, turn, get, calls } = await team({
    url: `sqlite:${file}`,
    callers: { bob: { budget: { limit: 1, per: 'day' } } },
  });
  await expect(bill.ready()).rejects.toMatchObject({
    message: `The ledger cannot use ${file}: file is not a database.`,
    permanent: true,
  });
  expect([(await turn('ann')).status, (await turn('bob')).status]).toEqual([200, 503]);
  const response = await get('ann', '/usage.json');
  expect([response.status, await response.text()]).toEqual([503, expect.not.stringContaining(file)]);
  expect(readFileSync(file, 'utf8')).toBe(text);
  rmSync(file);
  await until(async () => (await calls().catch(() => 0)) === 1);
  expect((await turn('bob')).status).toBe(200);
});

test('a ledger that starts while its database is away does not count a budget from zero', async () => {
  const { turn, logged } = await team({
    url: `postgres://turnout@127.0.0.1:${await freePort()}/bill`,
    callers: { bob: { budget: { limit: 1, per: 'day' } } },
  });
  const refusal = await turn('bob');
  expect([refusal.status, refusal.headers.get('x-should-retry')]).toEqual([503, null]);
  expect((await turn('ann')).status).toBe(200);
  expect(logged).toContainEqual(expect.stringContaining('Callers with a budget get a 503'));
});

test('a path that cannot hold a file is a permanent fault, and a lock is not', async () => {
  const { file, database } = await onFile();
  database.exec('BEGIN IMMEDIATE');
  for (const [path, permanent] of [
    [`${file}/inner.db`, true],
    [dirname(file), true],
    [file, false],
  ]) {
    const { bill } = await team({ url: `sqlite:${path}` });
    await expect(bill.ready()).rejects.toMatchObject({ permanent });
  }
});

const ENDINGS = ['', '-wal', '-shm'];
test.each([
  ['deleted', (file) => ENDINGS.forEach((ending) => rmSync(file + ending)), false],
  ['deleted without its log', (file) => rmSync(file), false],
  ['moved', (file) => ENDINGS.forEach((ending) => renameSync(file + ending, `${file}.old${ending}`)), true],
  ['moved without its log', (file) => renameSync(file, `${file}.old`), true],
])('when the file is %s, the log says so and later rows go to a new one', async (_, change, isKept) => {
  const file = newFile();
  const { turn, calls, bill, logged } = await team({ url: `sqlite:${file}` });
  await turn('ann');
  await calls();
  change(file);
  await turn('bob');
  await bill.close();
  expect(logged[0]).toContain('deleted, moved or replaced');
  expect(open(file).rows()).toMatchObject([{ caller: 'bob' }]);
  if (isKept) expect(open(`${file}.old`).rows()).toMatchObject([{ caller: 'ann' }]);
});

test('a file that is moved after the last turn gets its rows at closing', async () => {
  const file = newFile();
  const { turn, calls, bill, logged } = await team({ url: `sqlite:${file}` });
  await turn('ann');
  await calls();
  renameSync(file, `${file}.old`);
  await bill.close();
  expect([logged, open(`${file}.old`).rows().length]).toEqual([[expect.stringContaining('moved')], 1]);
});

test('closing says what it could not store', async () => {
  const { turn, database, logged, bill } = await onFile();
  database.exec('BEGIN IMMEDIATE');
  await turn('ann');
  await bill.close();
  expect(logged).toContain('The ledger closed with calls that it could not store: 1, worth 0.1 USD.');
});

test('costs in another currency are not added', async () => {
  const { turn, bill, file } = await onFile();
  await turn('ann');
  await bill.close();
  const euros = await team({ url: `sqlite:${file}`, currency: 'EUR' });
  await euros.turn('ann');
  expect(await euros.bill.usage()).toMatchObject({
    currency: 'EUR',
    rows: [{ calls: 2, cost: 0.1, unpriced: 1 }],
  });
});

test('nothing is touched before the first use, and several ledgers may create one file together', async () => {
  const directory = `${dirname(newFile())}/new`;
  const ledgers = [1, 2, 3, 4].map(() => ledger({ directory }));
  for (const bill of ledgers) afterTest(() => bill.close());
  expect(existsSync(directory)).toBe(false);
  await Promise.all(ledgers.map((bill) => bill.ready()));
  expect(open(`${directory}/turnout.db`).prepare('SELECT * FROM turnout_format').all()).toHaveLength(1);
});

test('a program that never closes its ledger ends by itself, with its rows stored', async () => {
  const file = newFile();
  const program = `
    import { fetchOf, gateway } from '@turnout/core';
    import express from 'express';
    import { ledger } from './dist/index.js';
    const provider = { specVersion: 1, name: 'p', async *stream() { yield { type: 'finish', reason: 'end_turn' }; } };
    const bill = ledger({ url: process.argv[1], prices: { m: { input: 1, output: 1 } }, budget: { limit: 1, per: 'day' } });
    const app = express().use(bill, gateway({ routes: [{ model: 'm', provider }] }));
    const body = JSON.stringify({ model: 'm', max_tokens: 9, messages: [{ role: 'user', content: 'Hi' }] });
    const headers = { 'content-type': 'application/json' };
    await (await fetchOf(app)('http://127.0.0.1/v1/messages', { method: 'POST', headers, body })).text();`;
  const args = ['--input-type=module', '-e', program, `sqlite:${file}`];
  const { stderr } = await promisify(execFile)(process.execPath, args, {
    cwd: 'packages/ledger',
    timeout: 50_000,
  });
  expect([stderr, open(file).rows().length]).toEqual(['', 1]);
});

function fromFixture(format) {
  const file = newFile();
  const database = open(file);
  database.exec(readFileSync(`packages/ledger/fixtures/format-${format}.sqlite.sql`, 'utf8'));
  return { url: `sqlite:${file}`, database };
}

test.each([1, 2])('format %d opens and takes more rows', (format) => expectFixture(fromFixture(format).url));

test('the upgrade of format 1 finds its estimates, also when several ledgers start together', async () => {
  const { url, database } = fromFixture(1);
  database.exec("UPDATE turnout_calls SET partial = 1 WHERE model <> 'passed'");
  const ledgers = [1, 2, 3].map(() => ledger({ url }));
  await Promise.all(ledgers.map((bill) => bill.ready().finally(() => bill.close())));
  expect(database.rows()).toHaveLength(3);
  database.exec('DELETE FROM turnout_calls');
  await expectFixture(url, 0.1);
});

test('a later format is refused, and not written to', async () => {
  const { database, file } = await onFile();
  database.exec('UPDATE turnout_format SET version = 3');
  const bill = ledger({ url: `sqlite:${file}` });
  afterTest(() => bill.close());
  await expect(bill.ready()).rejects.toThrow(
    'its tables have format 3, and this release reads 2. Upgrade Turnout.',
  );
});
