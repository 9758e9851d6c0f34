import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { ask, scripted, serve } from '../../../tests/kit.ts';
import { gateway, signatures } from '../index.ts';
import { forClaude } from '../kit.ts';
import { fingerprint } from './fingerprint.ts';

const saved = JSON.parse(
  readFileSync(new URL('fixtures/format-1/conversation.json', import.meta.url), 'utf8'),
);
const summary = {
  role: 'user',
  content: [{ type: 'text', text: expect.stringContaining('The user wants a plan.') }],
};

test('a signature of format 1 opens for its origin and no other', () => {
  const { signature } = saved[1].content[2];
  expect(signatures('example', 'http://127.0.0.1:1/v1/').open(signature)).toBe('any.pay load é');
  expect(signatures('example', 'http://127.0.0.1:2/v1').open(signature)).toBeUndefined();
  expect(signatures('other', 'http://127.0.0.1:1/v1').open(signature)).toBeUndefined();
});

test('a conversation of format 1 can go on with Claude', () => {
  const texts = [
    '[Web search: {"query":"plans"}]',
    '[Web search results: 1]\n- Plans: https://example.com/',
    'Here it is.',
  ];
  expect(forClaude(ask({ messages: saved })).messages).toEqual([
    summary,
    { role: 'assistant', content: texts.map((text) => ({ type: 'text', text })) },
    saved[2],
  ]);
});

test.each([
  ['ours', saved[1].content[0], [], true],
  ["Claude's", { type: 'compaction', content: 'The user wants a plan.' }, [], true],
  ['ours, where the upstream compacts', saved[1].content[0], ['compact_20260112'], true],
  [
    "Claude's, where the upstream compacts",
    { type: 'compaction', content: 'x' },
    ['compact_20260112'],
    false,
  ],
])('a summary is honoured on any route: %s', async (_name, block, native, cuts) => {
  const provider = scripted(undefined, { defaults: { native } });
  const messages = [saved[0], { role: 'assistant', content: [block] }, saved[2]];
  await (await serve(gateway({ routes: [{ model: 'test', provider }] }))).post(ask({ messages }));
  expect(provider.calls[0].request.messages).toEqual(cuts ? [summary, saved[2]] : messages);
});

test('a compaction block with no content cuts nothing', () => {
  const failed = { role: 'assistant', content: [{ ...saved[1].content[0], content: null }] };
  expect(forClaude(ask({ messages: [saved[0], failed, saved[2]] })).messages).toEqual([saved[0], saved[2]]);
});

test('a fingerprint follows the meaning of a block, not its form', () => {
  const result = (content, fields) =>
    fingerprint({ type: 'tool_result', tool_use_id: 'a', content, ...fields });
  expect(result('x', { cache_control: { type: 'ephemeral' } })).toBe(result([{ type: 'text', text: 'x' }]));
  expect(new Set([result('x'), result('y'), result('x', { is_error: true }), fingerprint('x')]).size).toBe(4);
});

test('the fingerprint of thinking follows its text and its signature', () => {
  const of = (thinking, signature) => fingerprint({ type: 'thinking', thinking, signature });
  expect(new Set([of('a', 's'), of('a', 's'), of('b', 's'), of('a', 't')]).size).toBe(3);
});
