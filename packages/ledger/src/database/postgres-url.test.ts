import { expect, test } from '@jest/globals';
import pg from 'pg';
import { serversOf } from './postgres-url.ts';

/** What pg makes of each way to connect. Nothing is connected. */
const clientsOf = (url) =>
  serversOf(url).flatMap(({ urls }) => urls.map((connectionString) => new pg.Client({ connectionString })));
const tlsOf = ({ ssl }) => (ssl ? (ssl.rejectUnauthorized === false ? 'encrypted' : 'verified') : 'plain');

test.each([
  ['', ['encrypted', 'plain']],
  ['sslmode=prefer', ['encrypted', 'plain']],
  ['sslmode=allow', ['plain', 'encrypted']],
  ['sslmode=disable', ['plain']],
  ['sslmode=require', ['encrypted']],
  ['sslmode=verify-full', ['verified']],
  ['sslrootcert=system', ['verified']],
  ['ssl=true', ['verified']],
  ['ssl=false', ['plain']],
  ['sslmode=require&host=/var/run/postgresql', ['plain']],
])('?%s tries %j', (query, expected) => {
  expect(clientsOf(`postgres://ann@127.0.0.1/db?${query}`).map(tlsOf)).toEqual(expected);
});

test.each([
  [
    'postgres://ann:p%40ss@[::1]:5/db',
    [{ user: 'ann', password: 'p@ss', host: '::1', port: 5, database: 'db' }],
  ],
  ['postgres://ann:p@ss@127.0.0.1/db', [{ password: 'p@ss', host: '127.0.0.1' }]],
  ['postgresql://127.0.0.1?dbname=db&password=a+b', [{ database: 'db', password: 'a+b' }]],
  ['postgres://ann@/db?host=/tmp', [{ user: 'ann', host: '/tmp', database: 'db' }]],
  ['postgres://ann@127.0.0.1:1,127.0.0.1:2/db', [{ port: 1 }, { port: 2 }]],
])('%s means what it means to psql', (url, expected) => {
  const clients = clientsOf(`${url}${url.includes('?') ? '&' : '?'}sslmode=disable`);
  expect(
    clients.map(({ user, password, host, port, database }) => ({ user, password, host, port, database })),
  ).toMatchObject(expected);
});
