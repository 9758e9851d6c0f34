import { expect, test } from '@jest/globals';
import { listen } from '../../../tests/kit.ts';
import { command, folder } from '../test-kit.ts';

const configAt = (baseUrl) => ({
  providers: {
    eu: { plugin: 'openai-chat', baseUrl, apiKey: 'sk-secret' },
    local: { plugin: 'openai-chat', preset: 'llama.cpp', baseUrl },
  },
  routes: [
    { model: 'claude-*', when: { subagent: true }, provider: 'local', upstreamModel: 'qwen' },
    {
      model: 'claude-sol',
      when: { caller: 'ann' },
      provider: ['eu', 'local'],
      fallbacks: [{ provider: 'passthrough' }],
    },
  ],
  passthrough: { baseUrl },
  auth: { tokenEnv: 'NOT_SET_HERE', callers: { ann: { tokenEnv: 'NOR_THIS', models: ['claude-sol'] } } },
});

test('it names the routes that were passed over and each target, and calls no address', async () => {
  const seen = [];
  const url = await listen((req, res) => (seen.push(req.url), res.end()));
  const cwd = await folder({ 'turnout.json': configAt(url) });
  const { status, stdout } = await command(cwd, ['route', 'claude-sol', '--caller', 'ann']);
  expect([status, seen]).toEqual([0, []]);
  expect(stdout.replaceAll(url, 'URL').split('\n')).toEqual([
    'routes.0 (claude-*) matches, but only when subagent',
    'routes.1 (claude-sol) takes it, when caller ann',
    '  eu: openai-chat at URL/v1/chat/completions (apiKey is set)',
    '  or local: openai-chat at URL/v1/chat/completions',
    "  else passthrough: passthrough at URL (the caller's own credential)",
    '',
  ]);
});

test.each([
  ['claude-opus-5 --subagent', 0, /takes it, when subagent\n {2}local: openai-chat qwen /],
  ['claude-opus-5[1m]', 0, /is for another model\nNo route takes it, so it passes through to http/],
  ['claude-sol', 1, /only when caller ann\nturnout: .*would get a 404\.\n$/],
  ['qwen', 1, /would get a 404\. The routes are for claude-\*, claude-sol\.\n$/],
  ['claude-opus-5 --caller ann', 1, /^turnout: The request would get a 403/],
  ['claude-sol --caller anne', 1, /^turnout: No caller is named anne\. The config has operator, ann\.\n$/],
])('route %s exits with %i', async (args, code, text) => {
  const cwd = await folder({ 'turnout.json': configAt('http://127.0.0.1:9') });
  const { status, stdout, stderr } = await command(cwd, ['route', ...args.split(' ')]);
  expect([status, stdout + stderr]).toEqual([code, expect.stringMatching(text)]);
});
