// Prints the longest stall of the event loop while the whole preset serves requests that are just within the limits.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { anthropic, openaiChat, openaiResponses, turnout } from 'turnout';
import { framesOf, type Protocol } from '../wire-events.ts';
import { watchStalls } from './watch.ts';

const MB = 2 ** 20;

async function listen(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const baseUrl = await listen((req, res) => {
  const protocol = (/responses|chat/.exec(req.url ?? '')?.[0] ?? 'anthropic') as Protocol;
  req
    .resume()
    .on('end', () =>
      res.writeHead(200, { 'content-type': 'text/event-stream' }).end(framesOf(protocol, ['OK']).join('')),
    );
});
const options = { baseUrl, apiKey: 'sk-mock' };
const providers = {
  responses: openaiResponses(options),
  chat: openaiChat(options),
  anthropic: anthropic(options),
};
let onRecorded = (): void => {};
const router = turnout({
  routes: Object.entries(providers).map(([model, provider]) => ({ model, provider, contextWindow: 1e9 })),
  middlewares: { contextAwareness: true, contextEditor: { edits: [{ type: 'clear_tool_uses_20250919' }] } },
  inspector: { onTurn: () => onRecorded() },
  passthrough: { baseUrl, models: ['passthrough'] },
  // The mock's usage is fixed, so every large prompt would be warned of as cut.
  log: 'error',
});
const url = await listen(express().use(router));

const times = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));
const user = (content: unknown): object => ({ messages: [{ role: 'user', content }] });
const rounds = (length: number, result: string): object => ({
  messages: [
    { role: 'user', content: 'Go.' },
    ...times(length, (id) => [
      { role: 'assistant', content: [{ type: 'tool_use', id: `t${id}`, name: 'read', input: {} }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: `t${id}`, content: `${id} ${result}` }] },
    ]).flat(),
  ],
});
const tool = (name: string, size: number): object => ({
  name,
  input_schema: {
    type: 'object',
    properties: Object.fromEntries(times(size, (at) => [`p${at}`, { type: 'array' }])),
  },
});

const BODIES: Record<string, () => object> = {
  'A first request': () => rounds(100, 'let a = "b";\n'.repeat(300)),
  '1 MB of one letter': () => user('a'.repeat(MB)),
  '1 MB of unbroken Chinese': () => user('龘'.repeat(MB / 3)),
  '30 MB in 1,000 results': () => rounds(1000, 'let a = "b";\n'.repeat(1900)),
  '30 MB in one text': () => user('let a = "b";\n'.repeat(1.9 * MB)),
  '30 MB in one image': () =>
    user([{ type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'A'.repeat(30 * MB) } }]),
  '15,000 tool calls': () => rounds(15_000, 'ok'),
  '80,000 messages': () => ({
    messages: times(80_000, (at) => ({ role: at % 2 ? 'user' : 'assistant', content: `${at}` })),
  }),
  '80,000 blocks in one message': () => user(times(80_000, (at) => ({ type: 'text', text: `${at}` }))),
  '5,000 tools': () => ({ ...user('Go.'), tools: times(5000, (at) => tool(`tool_${at}`, 20)) }),
  '12 schemas of 9,900 properties': () => ({
    ...user('Go.'),
    tools: times(12, (at) => tool(`wide_${at}`, 9900)),
  }),
};

/** The longest stall, and the part of it that reading the body as JSON may have taken. */
async function stallOf(model: string, fields: object): Promise<[number, number]> {
  const body = Buffer.from(JSON.stringify({ model, max_tokens: 99, stream: true, ...fields }));
  const started = performance.now();
  JSON.parse(body.toString());
  const parse = performance.now() - started;
  await sleep(200);
  const recorded = new Promise<void>((resolve) => (onRecorded = resolve));
  const stop = watchStalls();
  const [reply] = (await once(
    request(`${url}/v1/messages`, { method: 'POST', agent: false }).end(body),
    'response',
  )) as [IncomingMessage];
  const answer = await text(reply);
  if (!answer.includes('message_stop')) throw new Error(answer);
  await recorded;
  return [await stop(), parse];
}

/** The median of three runs: a collection of this process's own garbage may fall into one. */
async function cellOf(model: string, make: () => object): Promise<string> {
  const runs: [number, number][] = [];
  for (let run = 0; run < 3; run++) runs.push(await stallOf(model, make()));
  const median = (at: 0 | 1): string | undefined =>
    runs
      .map((run) => run[at])
      .sort((a, b) => a - b)[1]
      ?.toFixed(0);
  return `${median(0)} (${median(1)})`;
}

const models = [...Object.keys(providers), 'passthrough'];
console.log(
  `\n| Longest stall in ms (its JSON parse) | ${models.join(' | ')} |\n|---|${'--:|'.repeat(models.length)}`,
);
for (const [name, make] of Object.entries(BODIES)) {
  if (process.argv[2] && !name.includes(process.argv[2])) continue;
  const cells: string[] = [];
  for (const model of models) cells.push(await cellOf(model, make));
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}
