import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { ask } from '../../tests/kit.ts';
import { hostOf } from './options.ts';
import { assistant, block, message, result, setUp, text, use, user } from './test-kit.ts';
import { opened, signaturesOf } from './thinking.ts';

const THOUGHTS = [
  { type: 'thinking', thinking: 'Plan.', signature: 'c2lnbmVk' },
  { type: 'redacted_thinking', data: 'aGlkZGVu' },
];
const MANUAL = { max_tokens: 4000, thinking: { type: 'enabled', budget_tokens: 2000 } };
const loop = (...blocks) => [user(text('Go')), assistant(...blocks), user(result('a'))];

async function firstTurn(options, thoughts = THOUGHTS) {
  const host = await setUp(options, {}, { strict: false });
  host.mock.reply({ events: message([...thoughts, use('a')].map((item, index) => block(index, item))) });
  return { ...host, content: (await host.post(ask())).json.content };
}

test("a host's thinking goes back to that host alone", async () => {
  const { send, content, provider } = await firstTurn({});
  expect((await send({ messages: loop(...content) })).body.messages).toEqual(loop(...THOUGHTS, use('a')));
  expect(content.slice(0, 2).map(provider.defaults.keepsThinking)).toEqual([true, true]);
  for (const options of [{}, { preset: 'anthropic' }]) {
    const other = await setUp(options);
    expect((await other.send({ messages: loop(...content) })).body.messages).toEqual(loop(use('a')));
    expect(other.mock.requests).toHaveLength(1);
    expect(content.slice(0, 2).map(other.provider.defaults.keepsThinking)).toEqual([false, false]);
  }
});

test("Claude's thinking stays bare, and goes to Anthropic alone", async () => {
  const { send, content } = await firstTurn({ preset: 'anthropic' });
  expect(content).toMatchObject([...THOUGHTS, use('a')]);
  expect((await send({ messages: loop(...content) })).body.messages).toEqual(loop(...THOUGHTS, use('a')));
  const other = await setUp({}, {}, { strict: false });
  expect((await other.send({ messages: loop(...content) })).body.messages).toEqual(loop(use('a')));
});

test('a host that signs nothing gets its thinking back', async () => {
  const unsigned = { type: 'thinking', thinking: 'Plan.', signature: '' };
  const { send, content } = await firstTurn({}, [unsigned]);
  expect((await send({ messages: loop(...content) })).body.messages).toEqual(loop(unsigned, use('a')));
});

test('manual thinking is off for a loop that lost its thinking, and on again after it', async () => {
  const { send } = await setUp({ preset: 'anthropic' });
  const messages = loop({ type: 'thinking', thinking: 'Unsigned.', signature: '' }, use('a'));
  const fields = { ...MANUAL, context_management: { edits: [{ type: 'clear_thinking_20251015' }] } };
  const { body } = await send({ ...fields, messages });
  expect([body.thinking, body.context_management]).toEqual([{ type: 'disabled' }, undefined]);
  const later = await send({
    ...fields,
    messages: [...messages, assistant(text('Done')), user(text('More'))],
  });
  expect(later.body).toMatchObject(fields);
  expect((await send({ thinking: { type: 'adaptive' }, messages })).body.thinking.type).toBe('adaptive');
});

test('a refused signature costs one more call, without thinking', async () => {
  const { send, mock } = await setUp({ preset: 'anthropic' });
  const { body } = await send({ ...MANUAL, messages: loop(THOUGHTS[0], use('a')) });
  expect(mock.requests.map(({ refused }) => refused)).toEqual([
    expect.stringContaining('signature'),
    undefined,
  ]);
  expect(body).toMatchObject({ thinking: { type: 'disabled' }, messages: loop(use('a')) });
});

test('a host that misses the thinking of a loop is asked again with thinking off', async () => {
  const { send, mock } = await setUp({ preset: 'deepseek' });
  mock.reply({ status: 400, error: 'Earlier thinking has to be passed back.' });
  const { body } = await send({ thinking: { type: 'adaptive' }, messages: loop(use('a')) });
  expect(body.thinking).toEqual({ type: 'disabled' });
});

test('there is no second call when it would be the same', async () => {
  const { post, mock } = await setUp();
  mock.reply({ status: 400, error: 'Bad signature on thinking.' });
  expect([(await post(ask())).status, mock.requests.length]).toEqual([400, 1]);
});

test('thinking saved in format 1 still opens', () => {
  const saved = JSON.parse(
    readFileSync(new URL('fixtures/format-1/deepseek-thinking.json', import.meta.url)),
  );
  const origin = signaturesOf(hostOf({ preset: 'deepseek' }));
  expect(saved.map(({ stored }) => opened(stored, origin))).toEqual(saved.map(({ sent }) => sent));
});
