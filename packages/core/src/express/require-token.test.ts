import { get } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { forever, serve } from '../../../tests/kit.ts';
import { identify, requireToken } from '../index.ts';

async function knock(options, headers) {
  const { url } = await serve(requireToken(options), (req, res) => res.json([req.headers, req.rawHeaders]));
  const res = await new Promise((resolve) =>
    get(url, { headers: { host: 'localhost:1', ...headers } }, resolve),
  );
  return { status: res.statusCode, headers: res.headers, body: await json(res) };
}

const token = 'open:sesame';

test.each([
  { 'x-api-key': token },
  { 'X-Turnout-Token': token },
  { authorization: `bearer ${token}` },
  { authorization: `Basic ${btoa(`anyone:${token}`)}` },
  { authorization: `Bearer ${token}`, 'x-api-key': token, host: 'gateway.example' },
])('takes the token in %j, and removes it', async (headers) => {
  const { status, body } = await knock({ token: `${token}\n` }, headers);
  expect(status).toBe(200);
  expect(JSON.stringify(body)).not.toMatch(/sesame|basic/i);
});

test.each([{}, { 'x-api-key': 'open' }, { authorization: token }, { authorization: 'Basic !' }])(
  'refuses %j',
  async (headers) => {
    expect(await knock(token, headers)).toMatchObject({
      status: 401,
      headers: { 'x-should-retry': 'false', 'www-authenticate': expect.stringMatching(/^Basic/) },
      body: { error: { type: 'authentication_error' } },
    });
  },
);

test.each([
  [{}, {}, 200],
  [{}, { host: '[::1]:3001' }, 200],
  [{}, { origin: 'http://localhost:1' }, 200],
  [{}, { origin: 'http://localhost:2' }, 403],
  [{}, { origin: 'null' }, 403],
  [{}, { host: 'page.example', origin: 'http://page.example' }, 403],
  [{}, { host: '127.0.0.1.page.example' }, 403],
  [{}, { 'x-forwarded-for': '203.0.113.7' }, 403],
  [{}, { 'x-forwarded-for': '127.0.0.1, 203.0.113.7' }, 403],
  [{}, { 'x-forwarded-for': 'unknown' }, 403],
  [{}, { 'x-real-ip': '10.0.0.2' }, 403],
  [{}, { 'cf-connecting-ip': '2001:db8::1' }, 403],
  [{}, { forwarded: 'proto=https; For="[2001:db8::1]:4711"' }, 403],
  [{}, { 'x-forwarded-host': 'page.example' }, 403],
  [
    {},
    { 'x-forwarded-for': '::1, ::ffff:127.0.0.1, 127.0.0.2:80', 'x-forwarded-host': 'localhost:5173' },
    200,
  ],
  [{}, { forwarded: 'for="[::1]:4711";by=203.0.113.7;host=localhost' }, 200],
  [{ allowedHosts: ['mine.example'] }, { 'x-forwarded-for': '203.0.113.7' }, 403],
  [{ allowedHosts: ['mine.example'] }, { host: 'mine.example', 'x-forwarded-for': '203.0.113.7' }, 200],
  [{ token }, { 'x-api-key': token, 'x-forwarded-for': '203.0.113.7' }, 401],
  [{ token: 'sixteen-of-these' }, { 'x-api-key': 'sixteen-of-these', 'x-forwarded-for': '203.0.113.7' }, 200],
  [{ allowedHosts: ['Mine.example'] }, { host: 'mine.example:80' }, 200],
  [{ allowedHosts: ['mine.example:3001'] }, { host: 'mine.example:3001' }, 200],
  [{ allowedHosts: ['https://mine.example/'] }, { host: 'mine.example' }, 200],
  [{ allowedHosts: ['https://mine.example/'] }, { host: 'https' }, 403],
  [{ allowedOrigins: ['chrome-extension://abc'] }, { origin: 'chrome-extension://abc' }, 200],
  [{ allowedOrigins: ['chrome-extension://abc'] }, { origin: 'null' }, 403],
  [{ token }, { 'x-api-key': token, origin: 'https://page.example' }, 403],
  [
    { token, allowedOrigins: ['https://page.example/'] },
    { 'x-api-key': token, origin: 'https://page.example' },
    200,
  ],
])('with %j, %j gets a %d', async (options, headers, status) => {
  expect((await knock(options, headers)).status).toBe(status);
});

test('an empty or unset token stops the mount', () => {
  expect(() => requireToken({ token: ' ' })).toThrow('empty');
  expect(() => requireToken({ token: undefined })).toThrow('undefined');
  expect(() => requireToken(undefined)).toThrow('undefined');
});

test.each([
  [Promise.resolve(token), 'Await it'],
  ['pässwörd', 'ASCII'],
  [`\${TOKEN}`, 'not expanded'],
  ['$TOKEN', 'not expanded'],
  [{ allowedOrigins: ['localhost:5173'] }, 'allowedOrigins.0: expected an origin'],
])('so does %j', (options, problem) => {
  expect(() => requireToken(options)).toThrow(problem);
});

test('with no token, a connection from another machine is refused whatever Host it names', async () => {
  const elsewhere = (req, _res, next) => {
    Object.defineProperty(req.socket, 'remoteAddress', { value: '192.168.1.9', configurable: true });
    next();
  };
  const statusAfter = async (...before) =>
    (await fetch((await serve(...before, requireToken({}), (_req, res) => res.end())).url)).status;
  expect(await statusAfter(elsewhere)).toBe(403);
  expect(
    await statusAfter(
      elsewhere,
      identify(() => ({ id: 'ann' })),
    ),
  ).toBe(200);
});

test('a short token from another machine gets the same answer, right or wrong', async () => {
  const answerTo = async (secret) =>
    (await knock(token, { 'x-api-key': secret, 'x-real-ip': '203.0.113.7' })).body.error.message;
  expect(await answerTo(token)).toContain('at least 16 characters');
  expect(await answerTo('wrong')).toBe(await answerTo(token));
});

test.each([
  ['verify', requireToken({ verify: forever, verifyTimeoutMs: 20 })],
  ['identify', identify(forever, { timeoutMs: 20 })],
])('a %s that never answers is a 504', async (name, handler) => {
  const { post } = await serve(handler);
  const { status, json } = await post({}, { headers: { 'x-api-key': token } });
  expect([status, json.error.message]).toEqual([504, expect.stringContaining(name)]);
});
