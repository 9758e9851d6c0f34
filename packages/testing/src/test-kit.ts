import { afterTest, clientOf } from '../../tests/kit.ts';
import { mockUpstream } from './index.ts';

export const PATHS = {
  responses: '/v1/responses',
  chat: '/openai/v1/chat/completions',
  anthropic: '/anthropic/v1/messages?beta=true',
  gemini: '/v1beta/models/gemini-3-pro:streamGenerateContent?alt=sse',
};
const hi = { role: 'user', content: 'Hi' };
export const BODIES = {
  responses: { model: 'gpt-5.5', input: [hi] },
  chat: { model: 'qwen3', messages: [hi] },
  anthropic: { model: 'claude-opus-5', max_tokens: 2000, messages: [hi] },
  gemini: { contents: [{ role: 'user', parts: [{ text: 'Hi' }] }] },
};

/** A mock for the current test. `send` posts a small valid request of a protocol, with `fields` over it. */
export async function start(script?, options?) {
  const mock = await mockUpstream(script, options);
  afterTest(mock.close);
  async function send(protocol, fields = {}, { path = PATHS[protocol], signal } = {}) {
    const body = JSON.stringify({ ...BODIES[protocol], ...fields });
    return fetch(mock.url + path, { method: 'POST', body, signal });
  }
  async function refusal(protocol, fields, options?) {
    const response = await send(protocol, fields, options);
    const text = await response.text();
    return response.ok ? undefined : { ...JSON.parse(text).error, status: response.status };
  }
  return { ...mock, ...clientOf(mock.url), send, refusal };
}
