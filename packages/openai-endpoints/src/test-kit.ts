import { gateway } from '@turnout/core';
import { passthrough } from '@turnout/passthrough';
import { mockUpstream } from '@turnout/testing';
import OpenAI from 'openai';
import { afterTest, quiet, serve } from '../../tests/kit.ts';
import { openaiEndpoints } from './index.ts';

export const CODEX = { originator: 'codex_exec', 'session-id': 'session', 'thread-id': 'main' };
export const WEATHER = {
  name: 'weather',
  description: 'The weather in a city',
  parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
};

export const user = (content) => ({ role: 'user', content });
export const text = (text) => ({ type: 'text', text });
export const finish = (reason = 'end_turn', usage?) => ({ type: 'finish', reason, usage });

/** A value without its cache marks, and without the fields that are `undefined`. */
export const unmarked = (value) =>
  JSON.parse(JSON.stringify(value, (key, item) => (key === 'cache_control' ? undefined : item)));

export async function upstream(script?, options?) {
  const mock = await mockUpstream(script, options);
  afterTest(() => mock.close());
  return mock;
}

/** Mounts the endpoints before these handlers, and gives clients for them. */
export async function mounted(...handlers) {
  const client = await serve(openaiEndpoints(), ...handlers);
  const post = (path, defaults) => async (fields?, headers?) => {
    const body = { model: 'test', ...defaults, ...fields };
    return client.post(body, { path, headers });
  };
  return {
    ...client,
    responses: post('/v1/responses', { input: 'Hi' }),
    chat: post('/v1/chat/completions', { messages: [user('Hi')] }),
    openai: new OpenAI({ baseURL: `${client.url}/v1`, apiKey: 'sk-proj-openai', maxRetries: 0 }),
  };
}

/** A gateway whose every model is served by this provider. */
export function servedBy(provider, route = {}, options = {}) {
  return mounted(gateway({ routes: [{ model: '*', provider, ...route }], log: quiet, ...options }));
}

/** Claude on passthrough. `sent(fields)` gives the body that Anthropic got for a Responses request. */
export async function onClaude(script?, options = { apiKey: 'sk-ant-company' }) {
  const mock = await upstream(script);
  const client = await mounted(
    gateway({ routes: [], log: quiet }),
    passthrough({ baseUrl: mock.url, ...options }),
  );
  async function sent(fields, headers?) {
    const reply = await client.responses({ model: 'claude-sonnet-4-6', ...fields }, headers);
    if (reply.status !== 200) throw new Error(reply.text);
    return mock.requests.at(-1).body;
  }
  return { ...client, mock, sent };
}
