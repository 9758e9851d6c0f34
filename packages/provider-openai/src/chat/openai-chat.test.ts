import { expect, test } from '@jest/globals';
import { providerConformance } from '@turnout/testing';
import { afterTest } from '../../../tests/kit.ts';
import { openaiChat } from './openai-chat.ts';
import { setUp } from './test-kit.ts';

test.each([undefined, 'azure', 'vllm', 'deepseek', 'openrouter', 'mistral', 'gemini', 'zai', 'moonshot'])(
  'conforms with the preset %s',
  async (preset) => {
    // Unlike Mistral, the mock reports usage only when asked.
    const provider = (baseUrl) => openaiChat({ preset, baseUrl, apiKey: 'test-key', streamUsage: true });
    expect(await providerConformance({ provider })).toContain('thinking');
  },
);

test.each([
  [{}, 'https://api.openai.com/v1/chat/completions', 'OPENAI_API_KEY'],
  [{ preset: 'ollama' }, 'http://127.0.0.1:11434/v1/chat/completions', undefined],
  [
    { baseUrl: 'https://api.deepseek.com/' },
    'https://api.deepseek.com/v1/chat/completions',
    'DEEPSEEK_API_KEY',
  ],
  [
    { preset: 'gemini' },
    'https://generativelanguage.googleapis.com/v1beta/openai/chat/completions',
    'GEMINI_API_KEY',
  ],
  [
    { preset: 'openai', baseUrl: 'https://other.example' },
    'https://other.example/v1/chat/completions',
    undefined,
  ],
  [
    { preset: 'azure', baseUrl: 'https://a.openai.azure.com/openai/deployments/d?api-version=1' },
    'https://a.openai.azure.com/openai/deployments/d/chat/completions?api-version=1',
    'AZURE_OPENAI_API_KEY',
  ],
  [
    { preset: 'azure', baseUrl: 'https://azure.com.example/v1' },
    'https://azure.com.example/v1/chat/completions',
    undefined,
  ],
  [
    { baseUrl: 'https://eu.api.openai.com' },
    'https://eu.api.openai.com/v1/chat/completions',
    'OPENAI_API_KEY',
  ],
])('%j describes its address and its key', (options, url, variable) => {
  const described = openaiChat(options).describe();
  expect([described.url, described.credential?.source]).toEqual([url, variable]);
});

test.each([
  [{}, {}],
  [{ preset: 'openai' }, {}],
  [{ apiKey: async () => 'ours' }, { authorization: 'Bearer ours' }],
  [{ preset: 'azure', apiKey: 'ours' }, { 'api-key': 'ours' }],
])('only the key of %j goes upstream', async (options, expected) => {
  const before = process.env;
  process.env = { ...before, OPENAI_API_KEY: 'for-openai' };
  afterTest(() => (process.env = before));
  const { send } = await setUp(options);
  const { headers } = await send({}, { authorization: 'Bearer theirs', 'anthropic-beta': 'theirs' });
  expect({ authorization: headers.authorization, 'api-key': headers['api-key'] }).toEqual(expected);
  expect(JSON.stringify(headers)).not.toContain('theirs');
});

test('a wrong option is refused at once', () => {
  expect(() => openaiChat({ preset: 'llama' })).toThrow(/openaiChat: preset: .*llama\.cpp/);
  expect(() => openaiChat({ preset: 'azure' })).toThrow(/baseUrl: this preset needs one/);
  expect(() => openaiChat({ lateSystem: 'top' })).toThrow(/lateSystem/);
});
