import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { expectFixture, team } from '../../ledger/src/test-kit.ts';
import { until } from '../kit.ts';
import { freeAddress } from './nginx.ts';
import { postgres } from './postgres.ts';

const fixture = (format) => readFileSync(`packages/ledger/fixtures/format-${format}.postgres.sql`, 'utf8');
const WRITER =
  'CREATE ROLE writer LOGIN; GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA public TO writer';

test.each([
  [1, 'turnout', '2'],
  [1, 'writer', '1'],
  [2, 'writer', '2'],
])('format %d opens for the role %s, and is then %s', async (format, role, after) => {
  const { url, sql } = await postgres();
  await sql(fixture(format));
  await sql(`${WRITER}; UPDATE turnout_calls SET partial = true WHERE model <> 'passed'`);
  await expectFixture(url.replace('turnout@', `${role}@`), format === 1 ? 0.1 : 0);
  expect(await sql('SELECT version, (SELECT count(*) FROM turnout_calls) FROM turnout_format')).toBe(
    `${after}|4`,
  );
});

test('a write that a lock holds up is ended on the server, and stored later', async () => {
  const { url, sql } = await postgres();
  const { bill, turn, logged, calls } = await team({ url });
  await bill.ready();
  const pidsWhere = (test) => sql(`SELECT pid FROM pg_stat_activity WHERE ${test}`);
  const holding = sql('BEGIN; LOCK turnout_calls; SELECT pg_sleep(100)').catch(() => {});
  await until(() => pidsWhere("wait_event = 'PgSleep'"));
  await turn('ann');
  await until(() => logged.length > 0);
  expect(logged[0]).toContain('canceling statement due to lock timeout');
  await sql(`SELECT pg_terminate_backend(${await pidsWhere("wait_event = 'PgSleep'")})`);
  await holding;
  await until(async () => (await calls()) === 1);
});

test('a URL connects where psql would, and a fault says whether waiting can help', async () => {
  const { url, sql } = await postgres();
  const closed = await freeAddress();
  const outcomeOf = async (given) => {
    const { bill } = await team({ url: given });
    return bill.ready().then(
      () => 'open',
      ({ permanent }) => (permanent ? 'permanent' : 'away'),
    );
  };
  await sql('CREATE ROLE reader LOGIN');
  const expected = {
    [url]: 'open',
    [`${url}?sslmode=prefer`]: 'open',
    [`${url}?sslmode=allow`]: 'open',
    [url.replace('@', `@${closed},`)]: 'open',
    [`${url}?sslmode=require`]: 'permanent',
    [`${url}?sslmode=verify-full&sslrootcert=/no/such/file`]: 'permanent',
    [`${url}_other`]: 'permanent',
    [url.replace('turnout@', 'nobody@')]: 'permanent',
    [url.replace('turnout@', 'reader@')]: 'permanent',
    [`postgres://turnout@${closed}/postgres`]: 'away',
  };
  for (const [given, outcome] of Object.entries(expected)) {
    expect([given, await outcomeOf(given)]).toEqual([given, outcome]);
  }
});
