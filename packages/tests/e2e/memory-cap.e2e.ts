import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { afterTest, ask, clientOf, listen } from '../kit.ts';
import { serveProcess } from '../serve-process.ts';

const MB = 2 ** 20;

function* flood(opening, chunk) {
  yield opening;
  for (let sent = 0; sent < 1024 * MB; sent += chunk.length) yield chunk;
}

const delta = `data: ${JSON.stringify({ type: 'response.output_text.delta', output_index: 0, delta: 'x'.repeat(8000) })}\n\n`;
const FLOODS = {
  event: [200, 'text/event-stream', 'data: "', 'x'.repeat(MB)],
  error: [500, 'application/json', '{"error":"', 'x'.repeat(MB)],
  json: [200, 'application/json', '{"id":"', 'x'.repeat(MB)],
  reply: [200, 'text/event-stream', '', delta],
};

test('past each limit comes a clear refusal, on a heap of 160 MB', async () => {
  const upstream = await listen((req, res) => {
    const [status, type, opening, chunk] = FLOODS[req.url.split('/')[1]];
    req.resume();
    Readable.from(flood(opening, chunk)).pipe(res.writeHead(status, { 'content-type': type }));
  });
  const names = Object.keys(FLOODS);
  const provider = (name) => [
    name,
    { plugin: 'openai-responses', baseUrl: `${upstream}/${name}`, apiKey: 'sk-mock' },
  ];
  const gateway = await serveProcess(
    {
      providers: Object.fromEntries(names.map(provider)),
      routes: names.map((model) => ({ model, provider: model })),
      passthrough: false,
    },
    { nodeArgs: ['--max-old-space-size=160'] },
  );
  afterTest(() => gateway.stop('SIGKILL'));
  const { post } = clientOf(gateway.url);
  const refusal = async (body, headers) => {
    const { status, json } = await post(body, { headers });
    return `${status} ${json.error.message.slice(0, 70)}`;
  };

  const bomb = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MB, ' '))));
  expect(await refusal(Buffer.alloc(40 * MB, ' '))).toBe('413 The request body is larger than 32 MB.');
  expect(await refusal(bomb, { 'content-encoding': 'gzip' })).toBe(
    '413 The request body is larger than 32 MB.',
  );
  expect(await refusal('['.repeat(15 * MB) + ']'.repeat(15 * MB))).toMatch(
    /^400 .* nested more than 256 levels/,
  );
  expect(await refusal(`[${'{},'.repeat(10 * MB)}{}]`)).toMatch(/^413 .* more than 250000 JSON values/);
  expect(await refusal(`[${`${'['.repeat(60)}${']'.repeat(60)},`.repeat(240_000)}0]`)).toMatch(
    /^413 .* JSON values/,
  );
  expect(await refusal(ask({ model: 'event' }))).toBe('502 An event of the upstream is larger than 16 MB.');
  expect(await refusal(ask({ model: 'json' }))).toBe("502 The upstream's reply is larger than 16 MB.");
  expect(await refusal(ask({ model: 'error' }))).toMatch(/^500 {"error":"xxx/);
  expect(await refusal(ask({ model: 'reply' }))).toBe('502 The answer is larger than 32 MB.');
  expect((await fetch(`${gateway.url}/health`)).status).toBe(200);
});
