import { json } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, listen, quiet, recorder, serve } from '../../tests/kit.ts';
import { anthropic } from './index.ts';

test.each([
  ['claude-opus-5', 'minimal', 'low'],
  ['claude-opus-5', 'max', 'max'],
  ['claude-haiku-4-5', 'high', undefined],
])('on %s the effort %s is sent as %s, and the event says so', async (model, effort, expected) => {
  const mock = await mockUpstream();
  afterTest(() => mock.close());
  const provider = anthropic({ preset: 'anthropic', baseUrl: mock.url, apiKey: 'k' });
  const events = recorder();
  const { post } = await serve(events, gateway({ routes: [{ model, provider }], log: quiet }));
  await post(ask({ model, output_config: { effort } }));
  const requests = [mock.requests[0].body, ...(await events.of('call')).map(({ request }) => request)];
  expect(requests.map(({ output_config }) => output_config?.effort)).toEqual([expected, expected]);
});

test('Ollama, on any port, gets the turn at its own API, where it may not cut the prompt', async () => {
  const turns = [];
  const lookups = {
    '/v1/models': { object: 'list', data: [{ id: 'test', object: 'model', owned_by: 'library' }] },
    '/api/version': { version: '0.24.0' },
    '/api/ps': { models: [] },
    '/api/show': { capabilities: ['completion'] },
  };
  const baseUrl = await listen(async (req, res) => {
    if (lookups[req.url]) return res.end(JSON.stringify(lookups[req.url]));
    if (req.method === 'GET') return res.writeHead(404).end('404 page not found');
    const { messages, truncate } = await json(req);
    // A call with no message only loads the model.
    if (messages?.length) turns.push([req.url, truncate]);
    const answer = { message: { role: 'assistant', content: 'Hi.' }, done: true, done_reason: 'stop' };
    return res.writeHead(200, { 'content-type': 'application/x-ndjson' }).end(JSON.stringify(answer));
  });
  const { post } = await serve(
    gateway({ routes: [{ model: 'test', provider: anthropic({ baseUrl }) }], log: quiet }),
  );
  expect([(await post(ask())).status, turns]).toEqual([200, [['/api/chat', false]]]);
});
