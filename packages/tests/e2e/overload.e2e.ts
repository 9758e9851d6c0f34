import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, jest, test } from '@jest/globals';
import { framesOf } from '../../../bench/wire-events.ts';
import { afterTest, ask, listen, parseEvents, until } from '../kit.ts';
import { serveProcess } from '../serve-process.ts';
import { readStream } from '../wire.ts';

jest.setTimeout(180_000);

// The arrow makes V8 hold the text in two bytes a character, which is the costlier case.
const result = (index) => [
  { role: 'assistant', content: [{ type: 'tool_use', id: `t${index}`, name: 'Read', input: {} }] },
  {
    role: 'user',
    content: [{ type: 'tool_result', tool_use_id: `t${index}`, content: 'a line → '.repeat(400) }],
  },
];
const user = (content) => ({ role: 'user', content });
const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'A'.repeat(12e6) } };
const LOADS = {
  'agent turns': [1300, [user('Go'), ...Array.from({ length: 100 }, (_, index) => result(index)).flat()]],
  'large images': [40, [user([image])]],
  'tiny blocks': [200, [user(Array(60_000).fill({ type: 'text', text: 'a' }))]],
};

test.each(
  Object.keys(LOADS).flatMap((load) => [
    [load, 'gpt-x'],
    [load, 'claude-x'],
  ]),
)(
  'on a heap of 256 MB, ten times the %s that fit end with whole replies and 529s (%s)',
  async (load, model) => {
    const [count, messages] = LOADS[load];
    // The upstream holds every stream open until the gateway has taken or refused all of the load.
    const release = Promise.withResolvers();
    let taken = 0;
    const baseUrl = await listen((req, res) =>
      req.resume().on('end', async () => {
        // The provider asks its host for a list of models first.
        if (req.method === 'GET') return void res.writeHead(404).end();
        const [first, ...rest] = framesOf(model === 'gpt-x' ? 'responses' : 'anthropic', ['Done']);
        res.writeHead(200, { 'content-type': 'text/event-stream' }).write(first);
        taken++;
        await release.promise;
        res.end(rest.join(''));
      }),
    );
    const gateway = await serveProcess(
      {
        providers: { mock: { plugin: 'openai-responses', baseUrl, apiKey: 'sk-mock' } },
        routes: [{ model: 'gpt-*', provider: 'mock' }],
        passthrough: { baseUrl },
      },
      { nodeArgs: ['--max-old-space-size=256'] },
    );
    afterTest(() => gateway.stop('SIGKILL'));

    const body = Buffer.from(JSON.stringify(ask({ model, stream: true, messages })));
    let refused = 0;
    async function turn() {
      const reply = await new Promise((resolve, reject) => {
        request(`${gateway.url}/v1/messages`, { method: 'POST' }, resolve).on('error', reject).end(body);
      });
      const answer = await text(reply);
      if (reply.statusCode === 200) return readStream(parseEvents(answer)).stop;
      refused++;
      return `${reply.statusCode} after ${reply.headers['retry-after']}`;
    }
    const endings = Promise.all(Array.from({ length: count }, turn));
    await Promise.race([endings, until(() => taken + refused === count, 12_000)]);
    release.resolve();

    expect(new Set(await endings)).toEqual(new Set(['end_turn', '529 after 2']));
    expect(count / taken).toBeGreaterThanOrEqual(10);
    // The room comes back when the inspector has measured those turns, a moment after their replies.
    await until(async () => (await turn()) === 'end_turn', 500);
  },
);
