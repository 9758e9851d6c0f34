// Prints how long a turn with a PDF takes, and the longest stall of the event loop, for a model that takes only text.
import { randomBytes } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { defineProvider, fetchOf, textOf, turnout } from 'turnout';
import { lines, pdfOf } from '../../packages/media/src/test-kit.ts';
import { watchStalls } from './watch.ts';

const MB = 2 ** 20;
const MOST_STALL_MS = 50;

let charsRead = 0;
const provider = defineProvider({
  name: 'text-only',
  defaults: { vision: false, contextWindow: 1e9 },
  async *stream({ messages }) {
    charsRead = textOf(messages[0]?.content).length;
    yield { type: 'text', text: 'OK' };
    yield { type: 'finish', reason: 'end_turn' };
  },
});
const call = fetchOf(turnout({ routes: [{ model: 'm', provider }], passthrough: false, log: 'error' }));

/** Sixty lines of text, and `padding` bytes that stand for a picture. No two pages are alike, so none is remembered. */
function page(padding: number): string {
  const line = (): string =>
    `The parcel ${randomBytes(3).toString('hex')} left the depot at noon, and came two days later.`;
  return `${lines(...Array.from({ length: 60 }, line))}\n%${'x'.repeat(padding)}\n`;
}

const pages = (length: number, padding = 0): object => pdfOf(Array.from({ length }, () => page(padding)));
const bomb = (): object =>
  pdfOf([deflateSync(deflateSync(Buffer.alloc(1000 * MB, ' '))).toString('latin1')], {
    stream: '/Filter[/FlateDecode/FlateDecode]',
  });

/** Prints one row, and gives its longest stall. */
async function measure(name: string, content: object | string): Promise<number> {
  const messages = [{ role: 'user', content: typeof content === 'string' ? content : [content] }];
  const body = JSON.stringify({ model: 'm', max_tokens: 99, stream: true, messages });
  const started = performance.now();
  const stop = watchStalls();
  const reply = await call('http://127.0.0.1/v1/messages', { method: 'POST', body });
  const answer = await reply.text();
  const longest = await stop();
  if (!answer.includes('message_stop')) throw new Error(answer);
  const omitted = reply.headers.get('x-turnout-omitted') ?? '';
  const figures = [
    (body.length / MB).toFixed(1),
    charsRead,
    omitted,
    (performance.now() - started).toFixed(0),
  ];
  console.log(`| ${name} | ${figures.join(' | ')} | ${longest.toFixed(0)} |`);
  return longest;
}

console.log(
  '\n| Turn | MB | Characters read | Omitted | Turn, ms | Longest stall, ms |\n|---|--:|--:|---|--:|--:|',
);
await measure('No PDF, the first turn of the process', 'Hello');
const again = pages(100);
const stalls = [
  await measure('100 pages, the first PDF', again),
  await measure('100 pages, seen before', again),
  await measure('100 pages with pictures', pages(100, 30_000)),
];
await measure('600 pages', pages(600));
await measure('A page that inflates to 1 GB', bomb());
if (Math.max(...stalls) > MOST_STALL_MS) {
  console.error(`A PDF of 100 pages stalled the event loop for more than ${MOST_STALL_MS} ms.`);
  process.exitCode = 1;
}
