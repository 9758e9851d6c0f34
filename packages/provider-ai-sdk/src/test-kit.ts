import { createGoogle } from '@ai-sdk/google';
import { jest } from '@jest/globals';
import { gateway } from '@turnout/core';
import { mockUpstream } from '@turnout/testing';
import { afterTest, quiet, serve } from '../../tests/kit.ts';
import { aiSdk } from './index.ts';

export const GEMINI = 'gemini-3-pro-preview';
export const KEY = 'made-up-0123456789-key';

export const user = (content) => ({ role: 'user', content });
export const assistant = (content) => ({ role: 'assistant', content });
export const text = (said) => ({ type: 'text', text: said });
export const use = (id, name = 'read') => ({ type: 'tool_use', id, name, input: {} });
export const result = (id, content = 'done') => ({ type: 'tool_result', tool_use_id: id, content });
export const tools = [{ name: 'read', input_schema: { type: 'object' } }];
export const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'UE5H' } };
export const pdf = {
  type: 'document',
  source: { type: 'base64', media_type: 'application/pdf', data: 'UERG' },
};

/** The history after a reply, with a result for each of its calls. */
export function answered(messages, content) {
  const results = content.filter(({ type }) => type === 'tool_use').map(({ id }) => result(id));
  return [...messages, assistant(content), user(results.length > 0 ? results : 'Go on.')];
}

export async function start(source, { options, route } = {}) {
  const log = { ...quiet, debug: jest.fn() };
  const provider = aiSdk(source, options);
  return { ...(await serve(gateway({ routes: [{ model: '*', provider, ...route }], log }))), log, provider };
}

/** The real `@ai-sdk/google` between a gateway and a mock. The id `test` stands for Gemini 3. */
export async function startGemini(script, settings = {}) {
  const mock = await mockUpstream(script, settings.mock);
  afterTest(mock.close);
  const google = createGoogle({ baseURL: mock.url, apiKey: KEY });
  const client = await start((id) => google(id === 'test' ? GEMINI : id), settings);
  return { ...client, mock, last: () => mock.requests.at(-1).body };
}

export const finish = (unified = 'stop', raw?, usage = {}) => ({
  type: 'finish',
  finishReason: { unified, raw },
  usage: { inputTokens: {}, outputTokens: {}, ...usage },
});

/** A model that streams its `events`, and records its `calls`. */
export function fakeModel(events = [finish()], fields = {}) {
  return {
    specificationVersion: 'v4',
    provider: 'fake',
    modelId: 'fake-1',
    supportedUrls: {},
    events,
    calls: [],
    async doStream(call) {
      this.calls.push(call);
      return { stream: ReadableStream.from(this.events) };
    },
    ...fields,
  };
}
