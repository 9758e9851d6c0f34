import { expect, test } from '@jest/globals';
import { listen } from '../../../tests/kit.ts';
import { command, evaluated, folder, upstream } from '../test-kit.ts';
import { withoutSecrets } from './describe.ts';

const answer = ({ body }) =>
  body.tools ? { toolCalls: [{ name: 'get_weather', input: { city: 'Paris' } }] } : { text: 'OK' };
const chat = (baseUrl, rest = {}) => ({ plugin: 'openai-chat', baseUrl, ...rest });

/** A llama-server that only describes itself, and records what it is asked. */
async function describing(window) {
  const asked = [];
  const url = await listen((req, res) => {
    asked.push(req.url);
    res.setHeader('content-type', 'application/json');
    res.end(
      JSON.stringify(
        req.url === '/props' ? { default_generation_settings: { n_ctx: window } } : { data: [] },
      ),
    );
  });
  return {
    asked,
    config: {
      providers: { local: chat(url, { preset: 'llama.cpp' }) },
      routes: [{ model: 'qwen', provider: 'local' }],
      passthrough: false,
    },
  };
}

test('env asks the host for its window, and plain check asks nobody', async () => {
  const { asked, config } = await describing(81_920);
  expect((await command(await folder({ 'turnout.json': config }), ['check'])).status).toBe(0);
  expect(asked).toEqual([]);
  expect((await evaluated(config, ['qwen'])).variables.CLAUDE_CODE_MAX_CONTEXT_TOKENS).toBe('81920');
});

test('check --live tries each key and each fallback by itself, and fails if one does', async () => {
  const mock = await upstream((request) => {
    if (request.headers.authorization === 'Bearer spent-key') {
      return { status: 401, error: 'Wrong key spent-key' };
    }
    return request.body.model === 'mute' ? { text: 'No' } : answer(request);
  });
  const config = {
    providers: { keys: chat(mock.url, { apiKey: ['good-key', 'spent-key'] }), plain: chat(mock.url) },
    routes: [
      {
        model: 'a',
        provider: 'keys',
        contextWindow: 8192,
        fallbacks: [{ provider: 'plain', upstreamModel: 'mute' }, { provider: 'passthrough' }],
      },
      { model: 'b-*', provider: 'plain' },
    ],
    passthrough: { baseUrl: mock.url },
  };
  const cwd = await folder({ 'turnout.json': config });
  const { status, stdout, stderr } = await command(cwd, ['check', '--live']);
  expect([status, stderr]).toEqual([1, 'turnout: 1 target failed.\n']);
  expect(stdout.split('\n\n').slice(1)).toEqual([
    expect.stringMatching(/^a on keys.*text +works.*tool call +works.*8192 tokens is too small/s),
    expect.stringMatching(/^a on keys.*text +FAILED: 401 .*advice +The host refuses the key/s),
    expect.stringMatching(/^a on plain.*tool call +NOT MADE.*State contextWindow/s),
    expect.stringMatching(/^a on passthrough.*Not tried: it needs a caller's/s),
    expect.stringMatching(/^b-\* on plain.*Not tried: name a model/s),
  ]);
  expect(stdout).not.toMatch(/(good|spent)-key/);

  expect((await command(cwd, ['check', '--live', 'b-1'])).status).toBe(0);
  expect(mock.requests.slice(5).map(({ body }) => body.model)).toEqual(['b-1', 'b-1']);
  expect((await command(cwd, ['check', '--live', 'c'])).stderr).toContain(
    'No route matches c. The routes are for a, b-*.',
  );
});

test('check --live says what to do about a server that is down, a missing key and an unknown model', async () => {
  const [mock, stopped] = [await upstream(() => ({ status: 404, error: 'Not found' })), await upstream()];
  await stopped.close();
  const providers = {
    down: chat(stopped.url),
    keyless: chat(mock.url, { apiKeyEnv: 'HOST_KEY' }),
    typo: chat(mock.url),
  };
  const routes = Object.keys(providers).map((name) => ({ model: name, provider: name }));
  const cwd = await folder({ 'turnout.json': { providers, routes, passthrough: false } });
  const { stdout } = await command(cwd, ['check', '--live']);
  expect(stdout.match(/^ +advice.*/gm)).toEqual([
    expect.stringContaining("Start the model's server"),
    expect.stringContaining('HOST_KEY is not set'),
    expect.stringMatching(/the host has typo.*upstreamModel/),
  ]);
});

test('check --live prints what a remedy has learnt, with the setting to state', async () => {
  const mock = await upstream((request) =>
    (request.body.max_tokens ?? request.body.max_completion_tokens) > 512
      ? {
          status: 400,
          error: 'max_tokens is too large: 1024. This model supports at most 512 completion tokens.',
        }
      : answer(request),
  );
  const config = { providers: { host: chat(mock.url) }, routes: [{ model: 'a', provider: 'host' }] };
  const { status, stdout } = await command(await folder({ 'turnout.json': config }), ['check', '--live']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/tool call +works\n +learnt .*state maxOutputTokens: 512/);
});

test.each([
  'https://user:secret@host.example/v1',
  'https://host.example/v1?key=secret&api-version=1',
  'https://host.example/v1?secret',
  'https://host.example/v1?secret==',
  'https://host.example/v1#key=secret',
  'https://host.example/sk-secret123456/v1',
])('a banner shows %s with no secret', (url) => {
  expect(withoutSecrets(url)).toMatch(/^https:\/\/host\.example\/(?!.*secret).*v1/);
});
