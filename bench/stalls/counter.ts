// Prints the speed of the token counter, and the longest stall of the event loop, on usual and hostile input.
import { readFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { deflateSync } from 'node:zlib';
import { type ContentBlock, type Prompt, tokenCounter } from 'turnout';
import { watchStalls } from './watch.ts';

const MB = 1024 * 1024;
const count = tokenCounter();

let seed = 1;
function random(below: number): number {
  seed = (seed * 48_271) % 0x7fffffff;
  return seed % below;
}

/** A megabyte of UTF-8, drawn from `size` code points that begin at `first`. */
function drawn(first: number, size: number): string {
  const length = MB / Buffer.byteLength(String.fromCodePoint(first));
  return Array.from({ length }, () => String.fromCodePoint(first + random(size))).join('');
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function user(content: string | ContentBlock[]): Prompt {
  return { messages: [{ role: 'user', content }] };
}

function file(type: 'image' | 'document', latin1: string): Prompt {
  return user([{ type, source: { type: 'base64', data: Buffer.from(latin1, 'latin1').toString('base64') } }]);
}

function objectStream(objects: string): string {
  return `<</Type/ObjStm>>stream\n${deflateSync(objects).toString('latin1')}\nendstream\n`;
}

async function measure(name: string, make: () => Prompt): Promise<void> {
  const json = JSON.stringify(make());
  const prompt = JSON.parse(json) as Prompt;
  await nextTurn();
  const stop = watchStalls();
  const before = cpuMs();
  const tokens = await count(prompt);
  const cpu = cpuMs() - before;
  const longest = await stop();
  const size = Buffer.byteLength(json) / MB;
  const figures = [
    size.toFixed(1),
    tokens,
    cpu.toFixed(0),
    ((size * 1000) / cpu).toFixed(1),
    longest.toFixed(0),
  ];
  console.log(`| ${name} | ${figures.join(' | ')} |`);
}

function sources(...names: string[]): string {
  return names
    .map((name) => readFileSync(new URL(`../../node_modules/${name}`, import.meta.url), 'utf8'))
    .join('');
}

const code = sources(
  ...['fetch/index', 'fetch/util', 'fetch/request', 'fetch/response', 'fetch/headers', 'cache/cache'].map(
    (name) => `undici/lib/web/${name}.js`,
  ),
  'commander/lib/command.js',
  'valibot/dist/index.mjs',
);
/** Each copy is shifted against the slices by which the counter caches, so that all of it is new. */
const newCode = (tag: string, copies: number): string =>
  Array.from({ length: copies }, (_, copy) => code.replaceAll('\n\n', `\n// ${tag}${copy}\n`)).join('');

console.log('| Input | MB | Tokens | CPU ms | MB/s | Longest stall, ms |\n|---|--:|--:|--:|--:|--:|');
const rssBefore = process.memoryUsage.rss();
await measure('Loading the vocabulary', () => user('Hello'));
const rssAdded = process.memoryUsage.rss() - rssBefore;
await measure('Code, first use', () => user(newCode('a', 2)));
await measure('Code', () => user(newCode('b', 2)));
await measure('Code, seen before', () => user(newCode('b', 2)));
await measure('Code at the body limit', () => user(newCode('c', Math.floor((28 * MB) / code.length))));
await measure('One letter', () => user('a'.repeat(MB)));
await measure('Spaces', () => user(' '.repeat(MB)));
await measure('One emoji', () => user('😀'.repeat(MB / 4)));
await measure('Random emoji', () => user(drawn(0x1f300, 700)));
await measure('Random Chinese, unbroken', () => user(drawn(0x4e00, 20_000)));
await measure('Random letters, unbroken', () => user(drawn(0x61, 26)));
await measure('Random code points', () => user(drawn(0x10000, 0x100000)));
await measure('80,000 blocks', () =>
  user(Array.from({ length: 80_000 }, (_, at) => ({ type: 'text', text: `${at}` }))),
);
await measure('JPEG with no size', () => file('image', `\xff\xd8\xff\xe0${'\0'.repeat(20 * MB)}`));
await measure('PDF of page objects', () => file('document', '<</Type/Page>>'.repeat(1.5 * MB)));
await measure('PDF of open dictionaries', () => file('document', '<'.repeat(20 * MB)));
await measure('PDF of inflation bombs', () =>
  file('document', objectStream(' '.repeat(64 * MB)).repeat(100)),
);
await measure('PDF of tiny object streams', () => file('document', objectStream('<<>>').repeat(50_000)));
console.log(`Loading the vocabulary added ${(rssAdded / MB).toFixed(0)} MB of resident memory.`);
