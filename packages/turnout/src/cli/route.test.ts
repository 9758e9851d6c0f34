import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { listen } from '../../../tests/kit.ts';
import { cli, folder } from '../test-kit.ts';
import { route } from './route.ts';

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

async function explained(model, flags = {}) {
  const config = join(await folder({ 'a.json': configAt('http://127.0.0.1:9') }), 'a.json');
  const lines = [];
  const log = jest.spyOn(console, 'log').mockImplementation((line) => lines.push(line));
  await route(model, { config, ...flags }).catch((error) => lines.push(`Error: ${error.message}`));
  log.mockRestore();
  return lines.join('\n');
}

test('it names the routes that were passed over and each target, and calls no address', async () => {
  const seen = [];
  const url = await listen((req, res) => (seen.push(req.url), res.end()));
  const cwd = await folder({ 'turnout.json': configAt(url) });
  const { status, stdout } = await cli(cwd, ['route', 'claude-sol', '--caller', 'ann']);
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
  ['claude-opus-5', { subagent: true }, /takes it, when subagent\n {2}local: openai-chat qwen /],
  ['claude-opus-5[1m]', {}, /is for another model\nNo route takes it, so it passes through to http/],
  ['claude-sol', {}, /only when caller ann\nError: .*would get a 404\.$/],
  ['qwen', {}, /Error: .*would get a 404\. The routes are for claude-\*, claude-sol\.$/],
  ['claude-opus-5', { caller: 'ann' }, /^Error: The request would get a 403/],
  ['claude-sol', { caller: 'anne' }, /^Error: No caller is named anne\. The config has operator, ann\.$/],
])('%s with %j', async (model, flags, text) => {
  expect(await explained(model, flags)).toMatch(text);
});
