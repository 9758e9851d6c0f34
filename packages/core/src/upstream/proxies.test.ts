import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { afterTest, listen } from '../../../tests/kit.ts';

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
    import { postJson } from './packages/core/dist/upstream/post.js';
    import { LIMITS } from './packages/core/dist/kit.js';
    import { passthrough } from './packages/passthrough/dist/index.js';
    LIMITS.connectMs = ${connectMs};
    const mapped = await postJson('${target}', { body: {} }).then(() => 'ok', (error) => error.message);
    const server = express().use(passthrough({ baseUrl: '${target}' })).listen(0, '127.0.0.1', async () => {
      const reply = await fetch('http://127.0.0.1:' + server.address().port + '/v1/x');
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

test.each([
  ['HTTP_PROXY with a password', (at) => ({ HTTP_PROXY: `http://a:b@${at}` }), ['Basic YTpi', 'Basic YTpi']],
  ['http_proxy with no scheme', (at) => ({ http_proxy: at }), [undefined, undefined]],
  ['NO_PROXY as a suffix', (at) => ({ HTTP_PROXY: `http://${at}`, NO_PROXY: '0.0.1' }), []],
  ["another protocol's broken proxy", () => ({ HTTPS_PROXY: '://' }), []],
])('providers and passthrough read %s alike', async (_name, env, expected) => {
  const target = await host();
  const { at, seen } = await proxyTo(target, 200);
  expect([await outcomes(target, env(at)), seen]).toStrictEqual([['ok', 'ok'], expected]);
});

test("a proxy's refusal names the proxy", async () => {
  const target = await host();
  const { at } = await proxyTo(target, 407);
  expect(await outcomes(target, { HTTP_PROXY: at })).toEqual(both(/proxy refused the connection \(407\)/));
});

test('a proxy that never answers a CONNECT runs into the connect timeout', async () => {
  const target = (await host()).replace('http:', 'https:');
  const { at } = await proxyTo(target, undefined);
  expect(await outcomes(target, { HTTPS_PROXY: at }, 100)).toEqual(both(/CONNECT_TIMEOUT|connect in time/));
});
