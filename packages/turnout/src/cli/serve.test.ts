import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, clientOf, listen, parseEvents, until } from '../../../tests/kit.ts';
import { cli, command, folder, served, upstream } from '../test-kit.ts';

function headOf(url, headers = {}) {
  return new Promise((resolve, reject) =>
    get(url, { headers }, (res) => resolve(res.resume())).on('error', reject),
  );
}

test('with no file it prints its routes and a next command that works, then a line per request', async () => {
  const { url, output } = await served(undefined, { env: { npm_package_name: 'turnout-workspace' } });
  await until(() => output().includes('init\n'));
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(output()).toMatch(/gpt-\* .*api\.openai\.com\/v1\/responses.*OPENAI_API_KEY is NOT set/);
  expect(output()).toContain(`PORT=${new URL(url).port} npm run -s turnout -- claude --model demo`);

  const [, target, body] = /curl (\S+) -d '(.*)'/.exec(output());
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  const reply = await (await fetch(target, { method: 'POST', headers, body })).json();
  expect(reply.content[0].text).toMatch(/demo model.*Hello$/);
  await until(() => /Z 200 model=demo route=demo .* in=\d+ out=\d+ cache=0% time=\d+ms\n/.test(output()));

  expect((await headOf(`${url}/inspector/`)).headers['content-type']).toMatch(/^text\/html/);
  await until(async () =>
    /^turnout_tokens_total\{.*demo/m.test(await (await fetch(`${url}/metrics`)).text()),
  );
  expect((await (await fetch(`${url}/nothing`)).json()).error.type).toBe('not_found_error');
});

test('with no token, a foreign Host or Origin is refused; connections outlast a load balancer', async () => {
  const { url } = await served({ passthrough: false });
  for (const headers of [{ host: 'other.example' }, { origin: 'https://other.example' }]) {
    for (const path of ['/v1/models', '/inspector/conversations.json']) {
      expect((await headOf(url + path, headers)).statusCode).toBe(403);
    }
    expect((await headOf(`${url}/health`, headers)).statusCode).toBe(200);
  }
  const { statusCode, headers } = await headOf(`${url}/v1/models`);
  expect([statusCode, headers['keep-alive'], headers['x-powered-by']]).toEqual([
    200,
    'timeout=620',
    undefined,
  ]);
});

test('TURNOUT_TOKEN guards all but /health, and is not printed', async () => {
  const { url, output } = await served({ passthrough: false }, { env: { TURNOUT_TOKEN: 'sesame' } });
  const authorization = `Basic ${btoa('anyone:sesame')}`;
  for (const path of ['/v1/models', '/inspector/', '/metrics']) {
    expect((await headOf(url + path)).statusCode).toBe(401);
    expect((await headOf(url + path, { authorization })).statusCode).toBe(200);
  }
  expect((await headOf(`${url}/health`)).statusCode).toBe(200);
  expect(output()).not.toContain('sesame');
});

test.each([
  [['--host', '0.0.0.0'], {}, /^turnout: Anyone who reaches 0\.0\.0\.0 .*TURNOUT_TOKEN.*\n$/],
  [[], { server: { host: '::' } }, /^turnout: Anyone who reaches :: .*\n$/],
  [[], { auth: { tokenEnv: 'MY_TOKEN' } }, /^turnout: auth\.tokenEnv: MY_TOKEN is not set.*\n$/],
  [['--port', 'http'], {}, /^turnout: --port: expected a port number.*\n$/],
  [[], { rutes: [] }, /^turnout: \S+turnout\.json: rutes: unknown key.*\n$/],
])('serve %j with %j stops with one line', async (args, config, message) => {
  const result = await command(await folder({ 'turnout.json': config }), ['serve', ...args], { PORT: '0' });
  expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
});

test('a port that is taken stops it with one line', async () => {
  const { port } = new URL(await listen(() => {}));
  expect(await cli(await folder(), ['serve'], { PORT: port })).toMatchObject({
    status: 1,
    stderr: `turnout: Port ${port} is in use. Choose another with --port or PORT.\n`,
  });
});

/** A gateway with one stream open, which waits for `release`. */
async function busy(server) {
  const { promise, resolve: release } = Promise.withResolvers();
  const mock = await mockUpstream(() => promise);
  afterTest(() => (release({ text: '' }), mock.close()));
  const gateway = await served({
    providers: { mock: { plugin: 'openai-chat', baseUrl: mock.url } },
    routes: [{ model: 'test', provider: 'mock' }],
    passthrough: false,
    pingIntervalMs: 20,
    server,
  });
  const reply = clientOf(gateway.url).post(ask({ stream: true }));
  reply.catch(() => {});
  await until(() => mock.requests.length === 1);
  return { ...gateway, reply, release };
}

test('SIGTERM, also twice, lets an open stream finish, and waits for no idle connection', async () => {
  const { url, child, output, exited, reply, release } = await busy({ shutdownTimeoutMs: 600_000 });
  const silent = connect(new URL(url).port, '127.0.0.1').on('error', () => {});
  await once(silent, 'connect');
  await headOf(`${url}/health`);
  child.kill('SIGTERM');
  await until(() => output().includes('Stopping'));
  child.kill('SIGTERM');
  await until(() => silent.resume().destroyed);
  await expect(headOf(`${url}/health`)).rejects.toBeDefined();

  release({ text: 'Whole' });
  expect((await reply).events.at(-1)).toEqual({ type: 'message_stop' });
  expect(await exited).toBe(0);
  expect(output()).toMatch(/ 200 model=test /);
});

test('SIGTERM cuts a stream that outlasts the limit', async () => {
  const { stop, reply, output } = await busy({ shutdownTimeoutMs: 100 });
  expect(await stop()).toBe(0);
  const { events, json } = await reply;
  expect((events?.at(-1) ?? json).error.type).toBe('overloaded_error');
  expect(output()).toMatch(/ 529 model=test .*cause=shutdown/);
  expect(output()).toContain('were cut');
});

test('after SIGTERM a kept connection is told to close, and gets no new work', async () => {
  const { promise, resolve: release } = Promise.withResolvers();
  const mock = await upstream(() => promise);
  const { url, child, output, exited } = await served({ passthrough: { baseUrl: mock.url } });
  const socket = connect(new URL(url).port, '127.0.0.1');
  const body = JSON.stringify(ask({ model: 'claude-opus-5' }));
  const request = `POST /v1/messages HTTP/1.1\r\nhost: localhost\r\ncontent-length: ${body.length}\r\n\r\n${body}`;
  socket.write(request);
  await until(() => mock.requests.length === 1);
  child.kill('SIGTERM');
  await until(() => output().includes('Stopping'));
  socket.write(request);
  release({ text: 'Whole' });
  expect(await text(socket)).toMatch(/^HTTP\/1.1 200 .*connection: close.*Whole/is);
  expect([await exited, mock.requests.length]).toEqual([0, 1]);
});

test('a stream that is passed through and cut gets an error event and a log line', async () => {
  const mock = await upstream([{ text: 'Half', hang: 3 }]);
  const { url, stop, output } = await served({
    passthrough: { baseUrl: mock.url },
    server: { shutdownTimeoutMs: 100 },
  });
  const response = await fetch(`${url}/v1/messages`, {
    method: 'POST',
    body: JSON.stringify(ask({ model: 'claude-opus-5', stream: true })),
  });
  expect(await stop()).toBe(0);
  expect(parseEvents(await response.text()).at(-1).error.type).toBe('overloaded_error');
  expect(output()).toMatch(/ 529 model=claude-opus-5 route=passthrough .*cause=shutdown/);
});

test('a closed pipe under the log costs only its lines', async () => {
  const { url, child, stop } = await served({ passthrough: false });
  child.stdout.destroy();
  child.stderr.destroy();
  for (let turn = 0; turn < 5; turn++) {
    expect((await clientOf(url).post(ask({ model: 'demo' }))).status).toBe(200);
  }
  expect(await stop()).toBe(0);
});

test("a path that is not served tells a user of OpenAI's clients what to change", async () => {
  const [on, off] = await Promise.all([served({}), served({ openaiEndpoints: false })]);
  const messageAt = async (url) =>
    (await (await fetch(url, { method: 'POST', body: '{}' })).json()).error.message;
  expect(await messageAt(`${on.url}/chat/completions`)).toMatch(/base URL ends with \/v1/);
  expect(await messageAt(`${off.url}/v1/responses`)).toMatch(/turn openaiEndpoints on/);
});
