import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { readCapture } from '@turnout/capture';
import { ask, clientOf, until } from '../../../tests/kit.ts';
import { cli, folder, served, upstream } from '../test-kit.ts';
import { describeTurn } from './describe-turn.ts';

const FIXTURE = new URL('../../../capture/src/fixtures/format-1/failover.capture.json', import.meta.url);
const TOKEN = 'made-up-gateway-token';
const BIG = '12345678901234567891';

/** A real `turnout serve` with capture on. `fail` makes a turn, and gives its id once its file is there. */
async function start(script, routes = []) {
  const host = await upstream(script);
  const providers = { host: { plugin: 'openai-chat', baseUrl: host.url, apiKey: 'made-up-provider-key' } };
  const auth = { token: TOKEN, callers: { ann: { token: `${TOKEN}-of-ann` } } };
  const { url, cwd } = await served({
    providers,
    routes: [...routes, { model: '*', provider: 'host' }],
    auth,
    capture: true,
  });
  async function fail(body, { path, headers } = {}) {
    const reply = await clientOf(url).post(body, { path, headers: { 'x-api-key': TOKEN, ...headers } });
    const id = reply.headers.get('request-id');
    await until(async () =>
      (await readdir(join(cwd, 'captures')).catch(() => [])).includes(`${id}.capture.json`),
    );
    return id;
  }
  return { host, fail, run: (...args) => cli(cwd, args, { PORT: new URL(url).port }) };
}

test('shows a failed turn, and replays it on another model with its digits', async () => {
  const { host, fail, run } = await start([
    { status: 403, error: 'Not \u001B[2J for you.' },
    { text: 'Now\u009B yes.' },
  ]);
  const tools = [
    {
      name: 'get',
      input_schema: { type: 'object', properties: { id: { type: 'integer', maximum: JSON.rawJSON(BIG) } } },
    },
  ];
  const id = await fail(ask({ tools }));

  const shown = await run('show', id, '--full');
  expect(shown.stdout).toMatch(/^Failed with 403 .*Not \\u\{1b\}\[2J for you/m);
  expect(shown.stdout).toContain(`"maximum": ${BIG}`);

  const replayed = await run('replay', id, '--model', 'other');
  expect(replayed).toMatchObject({ status: 0, stdout: expect.stringContaining('Now\\u{9b} yes.') });
  expect(host.requests[1].text).toBe(host.requests[0].text.replace('"test"', '"other"'));
});

test("replays an OpenAI client's request to its own path, and fails with a stream that fails", async () => {
  const { fail, run } = await start(() => ({ text: 'Half', error: 'Gone.' }));
  const id = await fail({ model: 'test', input: 'Hi', stream: true }, { path: '/v1/responses' });
  expect(await run('replay', id)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('response.failed'),
  });
});

test('does not let a replay slip past the rule that chose its provider', async () => {
  const rules = [{ header: { 'x-team': 'blue' } }, { caller: 'ann' }];
  const routes = rules.map((when) => ({ model: 'test', provider: 'host', when }));
  const { host, fail, run } = await start(() => ({ status: 403, error: 'No.' }), routes);
  const blue = await fail(ask(), { headers: { 'x-team': 'blue' } });
  const anns = await fail(ask(), { headers: { 'x-api-key': `${TOKEN}-of-ann` } });
  expect((await run('replay', blue)).stderr).toContain('The value of x-team was not kept');
  expect((await run('replay', anns)).stderr).toContain("another caller's");
  expect(host.requests).toHaveLength(2);
  expect((await run('replay', blue, '--header', 'X-Team: blue')).stderr).toMatch(/^403 request-id=/);
});

test('says that capture is off', async () => {
  const { status, stderr } = await cli(await folder(), ['show', '../req_1']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('Capture is off. Add capture: true')]);
});

test("prints each call, and Bedrock's binary stream as its events", async () => {
  const text = describeTurn(await readCapture(FIXTURE), 'file');
  expect(text).toMatch(/Call 2: test on chat \(openai-chat, after remedy: .*: 503 .*Away\./);
  expect(text).toContain('{"type":"message_start"');
  expect(text).toContain('{"message":"Too many tokens."}');
});

test('lets no captured text steer the terminal, or pass for a line of its own', async () => {
  const hostile = (key, value) =>
    typeof value === 'string' && key !== 'base64' ? `\u001B]0;x\u0007\r\u009B\u202E\nFORGED${value}` : value;
  const text = describeTurn(JSON.parse(JSON.stringify(await readCapture(FIXTURE), hostile)), 'file', true);
  expect(text).toContain('FORGED');
  expect(text).not.toMatch(/[^\P{C}\n]|^FORGED/mu);
});
