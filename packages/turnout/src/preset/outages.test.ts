import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, jest, test } from '@jest/globals';
import { ask, listen, quiet, scripted, serve, until } from '../../../tests/kit.ts';
import { turnout } from '../index.ts';
import { setVariables } from '../test-kit.ts';

test.each([
  [
    'throws',
    () => {
      throw new Error('disk full');
    },
  ],
  ['rejects', () => Promise.reject(new Error('disk full'))],
])('a logger that %s fails no turn and no failover', async (_, write) => {
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  const broken = {
    name: 'broken',
    stream() {
      throw new Error('down');
    },
  };
  const routes = [{ model: 'test', provider: broken, fallbacks: [{ provider: scripted() }] }];
  const log = { debug: write, info: write, warn: write, error: write };
  const { post } = await serve(turnout({ routes, log, passthrough: false }));
  expect((await post(ask())).status).toBe(200);
  // The provider's stack, the failover and the turn's line.
  await until(() => warn.mock.calls.length === 3);
  expect(warn.mock.calls.map(([, line]) => line)).toEqual(Array(3).fill('The logger failed: disk full'));
  warn.mockRestore();
});

test('the log says which key of a pool has failed', async () => {
  setVariables({ KEY_A: 'key-of-a', KEY_B: 'key-of-b' });
  const lines = [];
  const baseUrl = await listen((req, res) => req.resume().on('end', () => res.writeHead(429).end()));
  const providers = { p: { plugin: 'openai-responses', baseUrl, apiKeyEnv: ['KEY_A', 'KEY_B'] } };
  const log = { ...quiet, warn: (line) => lines.push(line) };
  const { post } = await serve(
    turnout({ providers, routes: [{ model: 'test', provider: 'p' }], log, passthrough: false }),
  );
  await post(ask());
  expect(lines).toEqual([expect.stringMatching(/^The provider "p" \(KEY_[AB]\) failed/)]);
});

test.each([
  [
    'a tool that only Claude has',
    429,
    { tools: [{ type: 'code_execution_20250825', name: 'code_execution' }] },
  ],
  ['MCP servers', 429, { mcp_servers: [{ type: 'url', name: 'a', url: 'http://127.0.0.1:9' }] }],
  ['a wrong request', 400, { tool_choice: { type: 'tool', name: 'absent' } }],
])('when Claude is busy and its fallback refuses %s, the client gets a %i', async (_, status, fields) => {
  const baseUrl = await listen((req, res) =>
    req.resume().on('end', () => res.writeHead(429, { 'retry-after': '7' }).end('{}')),
  );
  const providers = { gpt: { plugin: 'openai-responses', baseUrl, apiKey: 'a-key' } };
  const routes = [{ model: 'test', provider: 'passthrough', fallbacks: [{ provider: 'gpt' }] }];
  const { post } = await serve(turnout({ providers, routes, log: quiet, passthrough: { baseUrl } }));
  // The second turn finds Claude resting.
  const replies = [await post(ask(fields)), await post(ask(fields))];
  expect(replies.map((reply) => reply.status)).toEqual([status, status]);
});

test.each([
  ['throws', 502, () => Promise.reject(new Error('vault is down'))],
  ['gives no text', 502, () => 42],
  ['never returns', 504, () => new Promise(() => {})],
])("passthrough's apiKey function that %s is a %i, and fails over", async (_, status, apiKey) => {
  const baseUrl = await listen((req, res) => req.resume().on('end', () => res.end('{}')));
  const routes = [{ model: 'test', provider: 'passthrough', fallbacks: [{ provider: scripted() }] }];
  const { post } = await serve(
    turnout({ routes, log: quiet, passthrough: { baseUrl, apiKey, idleTimeoutMs: 50 } }),
  );
  const alone = await post(ask({ model: 'claude-opus-5' }));
  expect([alone.status, alone.json.error.message]).toEqual([status, expect.stringContaining('apiKey')]);
  expect((await post(ask())).json.content).toHaveLength(1);
});

test.each(['undefined', 'console'])(
  'an app with log: %s outlives the pipes under its console',
  async (log) => {
    const app = `
    const { fetchOf, turnout } = await import(${JSON.stringify(new URL('../../dist/index.js', import.meta.url))});
    const provider = { name: 'broken', stream() { throw new Error('down'); } };
    const call = fetchOf(turnout({ log: ${log}, passthrough: false, routes: [{ model: 'test', provider }] }));
    for (let turn = 0; turn < 6; turn++) {
      await call('http://localhost/v1/messages', { method: 'POST', body: '${JSON.stringify(ask())}' });
      await new Promise(setImmediate);
    }`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', app], { env: {} });
    child.stdout.destroy();
    child.stderr.destroy();
    expect(await once(child, 'exit')).toEqual([0, null]);
  },
);
