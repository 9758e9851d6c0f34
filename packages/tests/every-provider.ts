import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGoogle } from '@ai-sdk/google';
import { gateway } from '@turnout/core';
import { aiSdk } from '@turnout/provider-ai-sdk';
import { anthropic } from '@turnout/provider-anthropic';
import { codex, openaiChat, openaiResponses } from '@turnout/provider-openai';
import { mockUpstream } from '@turnout/testing';
import { afterTest, quiet, serve } from './kit.ts';

const apiKey = 'test-key';
const EFFORTS = ['low', 'medium', 'high'];

function codexLogin() {
  const authFile = join(mkdtempSync(join(tmpdir(), 'turnout-login-')), 'auth.json');
  afterTest(() => rmSync(join(authFile, '..'), { recursive: true }));
  const access_token = `e30.${Buffer.from('{"exp":9999999999}').toString('base64url')}.x`;
  writeFileSync(authFile, JSON.stringify({ tokens: { access_token, refresh_token: 'r', account_id: 'a' } }));
  return authFile;
}

/** Each built-in provider with a model and its stated efforts, by its column in docs/reference/api.md. */
export const TARGETS = {
  Responses: (baseUrl) => [openaiResponses({ baseUrl, apiKey }), 'gpt-5.6-sol'],
  Codex: (url) => [
    codex({ baseUrl: `${url}/backend-api/codex`, tokenUrl: `${url}/token`, authFile: codexLogin() }),
    'gpt-5.6-sol',
  ],
  Chat: (baseUrl) => [openaiChat({ baseUrl, apiKey }), 'some-model', EFFORTS],
  'AI SDK': (baseURL) => [aiSdk(createGoogle({ baseURL, apiKey })), 'gemini-3-pro-preview', EFFORTS],
  Compatible: (baseUrl) => [anthropic({ baseUrl, apiKey }), 'some-model'],
  Anthropic: (baseUrl) => [anthropic({ preset: 'anthropic', baseUrl, apiKey }), 'claude-opus-5'],
};

/** All but Anthropic's own API, which gets a request as it is. */
export const TRANSLATING = Object.keys(TARGETS).filter((name) => name !== 'Anthropic');

/** A gateway whose model `test` is on that provider, in front of a mock. `last` gives the mock's newest request. */
export async function onProvider(name, { script = () => ({ text: 'ok' }), use = [], strict = true } = {}) {
  const mock = await mockUpstream(script, { strict });
  afterTest(mock.close);
  const [provider, upstreamModel, efforts] = TARGETS[name](mock.url);
  const client = await serve(
    gateway({ routes: [{ model: 'test', provider, upstreamModel, efforts }], use, log: quiet }),
  );
  return { ...client, mock, last: () => mock.requests.at(-1) };
}
