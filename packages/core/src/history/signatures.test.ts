import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { ask, quiet, scripted, serve } from '../../../tests/kit.ts';
import { readStream } from '../../../tests/wire.ts';
import { gateway, signatures } from '../index.ts';

const saved = JSON.parse(readFileSync(new URL('fixtures/format-2/thinking.json', import.meta.url), 'utf8'));
const memos = signatures('example', 'http://127.0.0.1:1/v1');
const said = { type: 'text', text: 'Done.' };

async function start(parts = []) {
  const provider = scripted([...parts, said, { type: 'finish', reason: 'end_turn' }]);
  const { post } = await serve(gateway({ routes: [{ model: 'test', provider }], log: quiet }));
  /** The messages between the user's two that the provider gets. */
  const replay = async (...content) => {
    const user = { role: 'user', content: 'Go' };
    await post(ask({ messages: [user, { role: 'assistant', content }, user] }));
    return provider.calls.at(-1).request.messages.slice(1, -1);
  };
  return { post, replay };
}

test('a signature of format 2 opens, and its provider gets it as it was sealed', async () => {
  expect(saved.map(({ signature }) => memos.open(signature))).toEqual(['any.pay load é', '']);
  expect(signatures('other', 'http://127.0.0.1:1/v1').open(saved[0].signature)).toBeUndefined();
  const [{ content }] = await (await start()).replay(...saved);
  expect(content).toEqual([
    { ...saved[0], signature: memos.seal('any.pay load é') },
    { ...saved[1], signature: memos.seal('') },
  ]);
});

test('format 2 is written as it was frozen, however the text is cut', async () => {
  const pieces = saved[0].thinking.split('').map((text) => ({ type: 'thinking', text }));
  const signed = ['any.pay load é', ''].map((memo) => ({ type: 'thinking', signature: memos.seal(memo) }));
  const { post } = await start([...pieces, ...signed]);
  expect((await post(ask())).json.content).toMatchObject([...saved, said]);
  expect(readStream((await post(ask({ stream: true }))).events).content).toMatchObject([...saved, said]);
});

test('thinking that a plugin yields as a whole block is bound too', async () => {
  const block = { ...saved[0], signature: memos.seal('any.pay load é') };
  const { post } = await start([{ type: 'block', block }]);
  expect((await post(ask())).json.content).toMatchObject([saved[0], said]);
});

test.each([
  ['other words', { ...saved[0], thinking: 'Edited.' }],
  ['trimmed', { ...saved[0], thinking: saved[0].thinking.trim() }],
  ['words where there were none', { ...saved[1], thinking: saved[0].thinking }],
  ['a damaged check', { ...saved[0], signature: 'turnout.2.' }],
])('edited thinking is dropped: %s', async (_name, block) => {
  const { replay } = await start();
  expect(await replay(block, said)).toEqual([{ role: 'assistant', content: [said] }]);
  expect(await replay(block)).toEqual([]);
});

test("a block with its text left out, one of format 1 and Claude's own are kept", async () => {
  const others = [memos.seal('old'), 'EqQBCg'].map((signature) => ({ ...saved[0], signature }));
  const [{ content }] = await (await start()).replay({ ...saved[0], thinking: '' }, ...others);
  expect(content).toEqual([
    { type: 'thinking', thinking: '', signature: memos.seal('any.pay load é') },
    ...others,
  ]);
});
