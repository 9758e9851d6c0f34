import { expect, test } from '@jest/globals';
import { ask, clientOf } from '../../tests/kit.ts';
import { sharedFiles, sharedTest } from '../../tests/shared.ts';
import { block, message, setUp, text, use } from './test-kit.ts';

const words = (value) => ({ type: 'text_delta', text: value });
const json = (partial_json) => ({ type: 'input_json_delta', partial_json });

async function relay(reply, stream = false) {
  const { post, mock } = await setUp({ preset: 'anthropic' });
  mock.reply(Array.isArray(reply) ? { events: reply } : reply);
  return post(ask({ stream }));
}

test('unknown blocks and fields reach the client', async () => {
  const novel = block(
    0,
    { type: 'hologram', depth: 3 },
    { type: 'hologram_delta', frame: 1 },
    { type: 'hologram_delta', frame: 2 },
  );
  const call = block(1, { ...use('toolu_1'), caller: { type: 'direct' } }, json('{"a":1}'));
  const extras = {
    start: { container: { id: 'c' } },
    delta: { verdicts: [1] },
    end: { novel: true, usage: { output_tokens: 7, novel_tokens: 2 } },
  };
  const { events } = await relay(message([novel, call], extras), true);
  expect(events[0].message).toMatchObject({ model: 'test', container: { id: 'c' } });
  expect(events.slice(1, -2)).toEqual([...novel, ...call]);
  expect(events.at(-2)).toMatchObject({
    novel: true,
    delta: { verdicts: [1] },
    usage: { input_tokens: 11, novel_tokens: 2 },
  });
});

test('unknown deltas and fields of known blocks reach the client', async () => {
  const novel = { type: 'novel_delta', n: 1 };
  const blocks = [
    block(
      0,
      { type: 'thinking', thinking: '', signature: '', title: 'T' },
      { type: 'thinking_delta', thinking: '', estimated_tokens: 9 },
      novel,
      { type: 'signature_delta', signature: 's' },
    ),
    block(1, { ...text(''), tone: 'dry' }, words('Hi'), novel),
    block(2, use('toolu_1'), json('{"a":'), novel, json('1}')),
  ];
  expect((await relay(message(blocks), true)).events.slice(1, -2)).toMatchObject(blocks.flat());
});

test('a long unknown block loses nothing', async () => {
  const pieces = Array.from({ length: 3000 }, (_, n) => `${n} é `);
  const long = block(0, { type: 'log', lines: '' }, ...pieces.map((lines) => ({ type: 'log_delta', lines })));
  expect((await relay(message([long]), true)).events.slice(1, -2)).toEqual(long);
  expect((await relay(message([long]))).json.content).toEqual([{ type: 'log', lines: pieces.join('') }]);
});

test.each([
  [
    'at a threshold',
    block(
      0,
      { type: 'compaction', content: null },
      { type: 'compaction_delta', content: 'Sum', encrypted_content: 'e' },
    ),
  ],
  ['on demand', block(0, { type: 'compaction', content: 'Sum', signature: 's' })],
])('a compaction %s keeps its shape and its cost', async (_, compaction) => {
  const usage = {
    input_tokens: 0,
    output_tokens: 0,
    iterations: [{ type: 'compaction', input_tokens: 900, output_tokens: 40 }],
  };
  const { events } = await relay(
    message([compaction], { delta: { stop_reason: 'compaction' }, end: { usage } }),
    true,
  );
  expect(events.slice(1, -2)).toEqual(compaction);
  expect(events.at(-2)).toMatchObject({ delta: { stop_reason: 'compaction' }, usage });
});

test('calls keep their input however it comes, and a repeated id merges none', async () => {
  const { json: reply } = await relay(
    message([
      block(0, use('a')),
      block(1, use('a', { n: 1 })),
      block(2, use('b'), json(''), json('{"n":2}')),
    ]),
  );
  expect(reply.content.map(({ input }) => input)).toEqual([{}, { n: 1 }, { n: 2 }]);
  expect(new Set(reply.content.map(({ id }) => id)).size).toBe(3);
});

test('a call cut off before its arguments is not given as whole', async () => {
  const { json: reply } = await relay(
    message([block(0, use('a'))], { delta: { stop_reason: 'max_tokens' } }),
  );
  expect(reply).toMatchObject({ content: [], stop_reason: 'max_tokens' });
});

test('closing zeros do not erase the input figures', async () => {
  const { json: reply } = await relay(
    message([block(0, text('Hi'))], { end: { usage: { input_tokens: 0, output_tokens: 7 } } }),
  );
  expect(reply.usage).toMatchObject({ input_tokens: 11, output_tokens: 7 });
});

test('a host that does not stream is understood', async () => {
  const body = {
    content: [text('Hi'), use('a', { n: 1 })],
    stop_reason: 'tool_use',
    usage: { input_tokens: 3, output_tokens: 4 },
    novel: 1,
  };
  expect((await relay({ body })).json).toMatchObject(body);
});

test.each([
  ['an error event', [{ type: 'error', error: { type: 'overloaded_error', message: 'Busy' } }], 529],
  ['no stop reason', message([block(0, text('Hi'))]).toSpliced(-2, 1), 502],
  ['a block left open', message([block(0, text('Hi')).slice(0, -1)]), 502],
  ['a delta for no block', message([block(0, text(''), words('Hi')).slice(1)]), 502],
  ['a second message', [...message([]).slice(0, 1), ...message([])], 502],
])('%s is an error', async (_, events, status) => {
  expect((await relay(events)).status).toBe(status);
});

sharedTest('recorded streams give what the SDK reads from them directly', async () => {
  const { sdk, mock } = await setUp({ preset: 'anthropic' });
  const read = (client) => client.beta.messages.stream(ask()).finalMessage();
  const gist = ({ content, usage, stop_reason, stop_details, context_management }) => ({
    text: content.map((item) => item.text ?? '').join(''),
    citations: content.flatMap((item) => item.citations ?? []),
    others: content.filter(({ type }) => type !== 'text'),
    usage,
    stop_reason,
    stop_details,
    context_management,
  });
  let seed = 7;
  for (const file of sharedFiles('recorded/anthropic')) {
    const events = file.text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    mock.reply({ events });
    const expected = gist(await read(clientOf(mock.url).sdk));
    for (const way of [read, (client) => client.messages.create(ask())]) {
      seed = (seed * 48_271) % 2_147_483_647;
      mock.reply({ events, chunkSize: 5 + (seed % 200) });
      expect(gist(await way(sdk))).toMatchObject(JSON.parse(JSON.stringify(expected)));
    }
  }
});
