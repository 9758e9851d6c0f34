import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { afterTest, listen } from '../../../tests/kit.ts';
import { proxyFor } from './proxies.ts';

/** A proxy that leads only to the target. `answer` is its status; with none it stays silent. */
async function proxyTo(target, answer) {
  const seen = [];
  const server = createServer((req, res) => {
    seen.push(req.headers['proxy-authorization']);
    res.writeHead(answer).end('{}');
  });
  server.on('connect', (req, socket) => {
    seen.push(req.headers['proxy-authorization']);
    afterTest(() => socket.destroy());
    socket.on('error', () => {});
    if (answer) socket.write(`HTTP/1.1 ${answer} Proxy\r\n\r\n`);
    if (answer === 200) {
      socket.pipe(connect(new URL(target).port, '127.0.0.1').on('error', () => {})).pipe(socket);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterTest(() => server.close());
  return { seen, at: `127.0.0.1:${server.address().port}` };
}

/** What a provider's call and a passed request come to, in a process with these variables. */
async function outcomes(target, env, connectMs = 10_000) {
  const script = `
    import express from 'express';
    import { LIMITS, upstreamClient } from './packages/core/dist/kit.js';
    import { passthrough } from './packages/passthrough/dist/index.js';
    LIMITS.connectMs = ${connectMs};
    const mapped = await upstreamClient({}, { url: '${target}' }).json({}, {}).then(() => 'ok', (error) => error.message);
    const server = express().use(passthrough({ baseUrl: '${target}' })).listen(0, '127.0.0.1', async () => {
      const reply = await fetch('http://127.0.0.1:' + server.address().port + '/v1/files', { headers: { 'anthropic-version': '2023-06-01', 'x-api-key': 'k' } });
      console.log(JSON.stringify([mapped, reply.ok ? 'ok' : (await reply.json()).error.message]));
      process.exit();
    });`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], {
    env,
  });
  return JSON.parse(stdout);
}

const host = () => listen((_req, res) => res.writeHead(200, { connection: 'close' }).end('{}'));
const both = (pattern) => [expect.stringMatching(pattern), expect.stringMatching(pattern)];

// This name is reserved, and only the stand-in proxy ever sees it.
const FAR = 'host.invalid';

test('providers and passthrough give a proxy its password', async () => {
  const { at, seen } = await proxyTo(await host(), 200);
  const outcome = await outcomes(`http://${FAR}`, { HTTP_PROXY: `http://a:%62@${at}` });
  expect([outcome, seen]).toEqual([
    ['ok', 'ok'],
    ['Basic YTpi', 'Basic YTpi'],
  ]);
});

test('providers and passthrough reach this machine directly', async () => {
  const target = await host();
  const { at, seen } = await proxyTo(target, 200);
  expect([await outcomes(target, { HTTP_PROXY: at }), seen]).toEqual([['ok', 'ok'], []]);
});

test.each(['http', 'https'])("a proxy's refusal names the proxy, for %s", async (scheme) => {
  const { at } = await proxyTo(await host(), 407);
  expect(await outcomes(`${scheme}://${FAR}`, { HTTP_PROXY: at })).toEqual(
    both(/proxy refused the connection \(407\)/),
  );
});

test('a proxy that never answers a CONNECT runs into the connect timeout', async () => {
  const { at } = await proxyTo(await host(), undefined);
  expect(await outcomes(`https://${FAR}`, { HTTPS_PROXY: at }, 100)).toEqual(both(/CONNECT_TIMEOUT/));
});

test.each([
  ['https://a.example', { HTTPS_PROXY: 'p:1', HTTP_PROXY: 'q:1' }, 'http://p:1/'],
  ['https://a.example', { http_proxy: 'q:1', HTTP_PROXY: 'r:1' }, 'http://q:1/'],
  ['https://a.example', { HTTPS_PROXY: 'socks5://p:1' }, 'socks5://p:1'],
  ['http://a.example', { HTTPS_PROXY: '://', ALL_PROXY: 'p:1' }, undefined],
  ['http://localhost:11434', { HTTP_PROXY: '://' }, undefined],
])('the proxy of %s under %j is %s', (url, env, expected) => {
  expect(proxyFor(new URL(url), env)?.href).toBe(expected);
});

test('a proxy that is no URL is an error that names its variable', () => {
  expect(() => proxyFor(new URL('https://a.example'), { HTTPS_PROXY: 'ftp://p' })).toThrow('HTTPS_PROXY');
});

const isDirect = (host, NO_PROXY) => !proxyFor(new URL(`https://${host}`), { HTTPS_PROXY: 'p:1', NO_PROXY });

test('only the names of this machine are direct by default', () => {
  const local = [
    'localhost',
    'LOCALHOST.',
    'a.localhost',
    '127.1',
    '127.8.9.1',
    '0.0.0.0',
    '[::1]',
    '[::ffff:127.0.0.1]',
  ];
  const others = ['localhost.example', 'notlocalhost', '127.0.0.1.example', '10.0.0.1', '[::2]'];
  expect([...local, ...others].filter((host) => isDirect(host))).toEqual(local);
});

test.each([
  ['x, Example.com', ['example.com', 'a.example.com.'], ['anexample.com']],
  ['.example.com', ['example.com', 'a.example.com'], ['example.org']],
  ['*.example.com', ['a.example.com'], ['example.com']],
  ['example.com:443', ['example.com'], ['example.com:8443']],
  ['fd00::1 [fd00::2]:8443', ['[fd00::1]', '[fd00::2]:8443'], ['[fd00::2]']],
  ['*', ['example.com'], []],
])('NO_PROXY=%s exempts %j and not %j', (list, exempt, others) => {
  expect([...exempt, ...others].filter((host) => isDirect(host, list))).toEqual(exempt);
});
