import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { freePort } from '../../../tests/free-port.ts';
import { ask, clientOf, listen } from '../../../tests/kit.ts';
import { cli, command, folder, served, upstream } from '../test-kit.ts';

const TEAM = {
  providers: { offline: { plugin: 'demo' } },
  routes: [{ model: '*', provider: 'offline' }],
  passthrough: false,
  auth: { callers: { ann: { token: 'ann-token' }, 'bob\u001b[2J': { token: 'bob-token' } } },
};
/** The demo is free, so a model with no price needs a host. */
async function withHost() {
  const providers = { ...TEAM.providers, host: { plugin: 'openai-chat', baseUrl: (await upstream()).url } };
  return { ...TEAM, providers, routes: [{ model: 'unknown', provider: 'host' }, ...TEAM.routes] };
}
const ANN = { headers: { 'x-api-key': 'ann-token' } };

test('the JSON log has one object for each turn, with no prompt and no token', async () => {
  const { url, stop, output } = await served({ ...TEAM, log: { format: 'json' } });
  const { headers, json } = await clientOf(url).post(ask({ system: 'Private words' }), ANN);
  await clientOf(url).post(ask(), { headers: { 'x-api-key': 'wrong-token' } });
  await stop();
  const lines = output()
    .slice(output().indexOf('\n{'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toMatchObject([
    {
      level: 'info',
      requestId: headers.get('request-id'),
      caller: 'ann',
      status: 200,
      model: 'test',
      target: 'offline',
      provider: 'demo',
      input: json.usage.input_tokens,
      output: json.usage.output_tokens,
      cacheRead: 0,
      firstTokenMs: expect.any(Number),
      durationMs: expect.any(Number),
    },
    { status: 401, errorType: 'authentication_error', requestId: expect.stringMatching(/^req_/) },
    { message: expect.stringContaining('Stopping') },
  ]);
  expect(output()).not.toMatch(/Private|(ann|wrong)-token/);
});

test.each([
  ['SIGTERM', 0],
  ['SIGINT', 130],
])('%s stores the rows, and turnout usage prints them', async (signal, code) => {
  const cwd = await folder({
    'turnout.json': { ...(await withHost()), ledger: true, prices: { test: { input: 0, output: 1e6 } } },
  });
  const { url, stop } = await served(undefined, { args: ['--config', join(cwd, 'turnout.json')] });
  const { json } = await clientOf(url).post(ask(), ANN);
  const remote = await command(await folder(), ['usage', '--json', '--url', url], {
    TURNOUT_TOKEN: 'ann-token',
  });
  expect(JSON.parse(remote.stdout).rows).toMatchObject([{ caller: 'ann', calls: 1 }]);
  await clientOf(url).post(ask({ model: 'unknown' }), { headers: { 'x-api-key': 'bob-token' } });
  expect(await stop(signal)).toBe(code);

  const { stdout } = await command(cwd, ['usage', '--by', 'caller,model']);
  expect(stdout).toMatch(
    /^caller +model +calls +input +cacheRead +cacheWrite +output +cost \(USD\) +estimated +unpriced\n/,
  );
  expect(stdout).toMatch(new RegExp(`^ann +test +1 .* ${json.usage.output_tokens}\\.0000 +[\\d.]+ +0$`, 'm'));
  expect(stdout).toMatch(/^"bob\\u001b\[2J" +unknown +1 .* 1\ntotal +2 .*\nThe cost leaves out/m);
});

test('turnout usage names what is wrong', async () => {
  const cwd = await folder({ 'turnout.json': TEAM, 'kept.json': { ledger: { url: 'sqlite::memory:' } } });
  expect(await command(cwd, ['usage'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Add ledger: true'),
  });
  expect(await command(cwd, ['usage', '--config', 'kept.json', '--from', '1/2/2026'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('from'),
  });
  expect((await cli(cwd, ['usage', '--config', 'kept.json', '--csv', '--by', 'day'])).stdout).toMatch(
    /day"?,"?calls/,
  );
});

test.each([
  [{}, 'application/x-protobuf', 'turnout'],
  [
    { OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json', OTEL_SERVICE_NAME: 'our-gateway' },
    'application/json',
    'our-gateway',
  ],
])('traces are exported by the variables %j, and flushed at shutdown', async (variables, type, service) => {
  const batches = [];
  const collector = await listen(async (req, res) => {
    batches.push({ path: req.url, headers: req.headers, text: (await buffer(req)).toString('latin1') });
    res.end();
  });
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: collector,
    OTEL_EXPORTER_OTLP_HEADERS: 'x-key=a',
    OTEL_BSP_SCHEDULE_DELAY: '600000',
    ...variables,
  };
  const { url, stop } = await served({ ...TEAM, telemetry: true }, { env });
  await clientOf(url).post(ask({ system: 'Private words' }), ANN);
  expect(batches).toEqual([]);
  expect(await stop()).toBe(0);
  expect(batches).toMatchObject([{ path: '/v1/traces', headers: { 'content-type': type, 'x-key': 'a' } }]);
  expect(batches[0].text).toMatch(
    new RegExp(`service\\.name.{1,30}${service}.*gen_ai\\.usage\\.input_tokens`, 's'),
  );
  expect(batches[0].text).not.toMatch(/Private|ann-token/);
});

test.each([
  ['none of it loads no driver, price list or exporter', { inspector: false }, false],
  ['all of it loads them', { ledger: true, telemetry: true }, true],
])('a gateway that uses %s', async (_, settings, loads) => {
  const root = await folder({
    'watch.cjs': `const record = (name) => require('node:fs').appendFileSync(__dirname + '/loaded', name + '\\n');
      require('node:module').registerHooks({ resolve: (name, context, next) => (name === 'node:fs' || record(name), next(name, context)) });
      // SQLite runs in a thread of its own.
      process.on('worker', () => record('a thread'));`,
  });
  const options = { nodeArgs: ['--require', join(root, 'watch.cjs')], env: { OTEL_TRACES_EXPORTER: 'none' } };
  const { url, stop } = await served({ ...(await withHost()), ...settings }, options);
  expect((await clientOf(url).post(ask({ model: 'unknown' }), ANN)).status).toBe(200);
  await stop();
  const loaded = await readFile(join(root, 'loaded'), 'utf8');
  expect(
    [/^@opentelemetry\/(sdk|exporter)/m, /genai-prices/, /^(node:sqlite|pg|a thread)$/m].map((name) =>
      name.test(loaded),
    ),
  ).toEqual([loads, loads, loads]);
});

test('a ledger that can never open stops the start', async () => {
  const cwd = await folder({
    'turnout.json': { ...TEAM, ledger: true },
    'turnout.db': 'No database. '.repeat(99),
  });
  expect(await command(cwd, ['serve'], { PORT: '0' })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^turnout: .*turnout\.db.*\n$/m),
  });
});

test('a start with the database away says that callers with a budget are refused', async () => {
  const ledger = { url: `postgres://turnout@127.0.0.1:${await freePort()}/bill` };
  const { stop, output } = await served({ ...TEAM, ledger });
  await stop();
  expect(output()).toContain('Callers with a budget get a 503');
});

test("without OpenTelemetry's SDK, telemetry stops the start with the command to run", async () => {
  const cwd = await folder({
    'turnout.json': { ...TEAM, telemetry: true },
    'hide.cjs': `require('node:module').registerHooks({
      resolve: (name, context, next) => next(name.replace('@opentelemetry/sdk-node', 'not-installed'), context),
    });`,
  });
  expect(await cli(cwd, ['serve'], { PORT: '0', NODE_OPTIONS: '--require ./hide.cjs' })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^turnout: .*npm install @opentelemetry\/sdk-node.*\n$/),
  });
});
