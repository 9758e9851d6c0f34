import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { expect, test } from '@jest/globals';
import { aiSdk } from '@turnout/provider-ai-sdk';
import { anthropic } from '@turnout/provider-anthropic';
import { codex, openaiChat, openaiResponses } from '@turnout/provider-openai';
import { providerConformance } from '@turnout/testing';
import { afterTest } from './kit.ts';

const apiKey = 'test-key';

/** A file like the one that `codex login` writes, whose token is good for an hour. */
async function savedLogin() {
  const folder = await mkdtemp(join(tmpdir(), 'turnout-login-'));
  afterTest(() => rm(folder, { recursive: true }));
  const claims = Buffer.from(JSON.stringify({ exp: Math.floor(Date.now() / 1000) + 3600 })).toString(
    'base64url',
  );
  const tokens = { access_token: `e30.${claims}.x`, refresh_token: 'refresh', account_id: 'account' };
  const file = join(folder, 'auth.json');
  await writeFile(file, JSON.stringify({ auth_mode: 'chatgpt', tokens }));
  return file;
}

test.each([
  ['openaiResponses', 'gpt-5.5', (baseUrl) => openaiResponses({ baseUrl, apiKey })],
  ['openaiChat', 'qwen3', (baseUrl) => openaiChat({ baseUrl })],
  [
    'openaiChat for DeepSeek',
    'deepseek-chat',
    (baseUrl) => openaiChat({ preset: 'deepseek', baseUrl, apiKey }),
  ],
  [
    'codex',
    'gpt-5.5',
    async (url) =>
      codex({ baseUrl: `${url}/backend-api/codex`, tokenUrl: `${url}/token`, authFile: await savedLogin() }),
  ],
  ['anthropic', 'claude-opus-5', (baseUrl) => anthropic({ baseUrl, apiKey })],
  ['aiSdk', 'gemini-3-pro', (url) => aiSdk(createGoogleGenerativeAI({ baseURL: `${url}/v1beta`, apiKey }))],
])('%s passes every check', async (_, model, provider) => {
  expect(await providerConformance({ provider, model, timeoutMs: 40_000 })).toHaveLength(12);
});
