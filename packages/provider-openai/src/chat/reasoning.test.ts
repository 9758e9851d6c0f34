import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { signatures } from '@turnout/core';
import { openaiChat } from './openai-chat.ts';
import { recall } from './reasoning.ts';
import { assistant, call, result, setUp, stream, text, use, user } from './test-kit.ts';

const CALL = call(0, 'a', 'Read', '{}');
const loop = (content) => ({
  messages: [
    user(text('Go')),
    assistant(...content),
    user(...content.flatMap(({ id }) => (id ? [result(id)] : []))),
  ],
});

/** What the client sees of a reply, and the assistant message that the host then gets back. */
async function roundTrip(deltas, options) {
  const host = await setUp(options, {}, { strict: false });
  const { content } = await host.relay(stream(...deltas));
  const { role: _, tool_calls: calls, ...back } = (await host.send(loop(content))).body.messages[1];
  return { ...host, content, calls, back };
}

const THOUGHT = { type: 'thinking', thinking: [text('Plan.')] };

test.each([
  [{ reasoning_content: 'Plan.' }, 'auto', { content: '', reasoning_content: 'Plan.' }],
  [{ reasoning_content: '', reasoning: 'Plan.' }, 'auto', { content: '', reasoning: 'Plan.' }],
  [
    { reasoning_content: 'Plan.', reasoning: 'Plan.', content: 'Hi' },
    'auto',
    { content: 'Hi', reasoning_content: 'Plan.' },
  ],
  [{ content: [THOUGHT, text('Hi')] }, 'auto', { content: [THOUGHT, text('Hi')] }],
  [{ reasoning: 'Plan.' }, 'always', { content: '', reasoning_content: 'Plan.' }],
  [{ reasoning: 'Plan.', content: 'Hi' }, 'inline', { content: '<think>Plan.</think>\n\nHi' }],
  [{ reasoning: 'Plan.' }, 'never', { content: '' }],
])('%j is thinking, and goes back as %s says', async (delta, replayReasoning, expected) => {
  const { content, back, provider } = await roundTrip([delta, CALL], { replayReasoning });
  expect(content[0]).toMatchObject({ type: 'thinking', thinking: 'Plan.' });
  expect(back).toEqual(expected);
  expect(provider.defaults.keepsThinking(content[0])).toBe(replayReasoning !== 'never');
});

test("another host's reasoning is not replayed, but DeepSeek still gets its field", async () => {
  const { content } = await roundTrip([{ reasoning_content: 'Plan.' }, CALL]);
  const { send } = await setUp({ preset: 'deepseek' });
  const { body, text: raw } = await send(loop(content));
  expect(body.messages[1].reasoning_content).toBe('');
  expect(raw).not.toMatch(/Plan|turnout/);
});

test('reasoning details are joined and replayed, also those that come after the call', async () => {
  const piece = (fields) => ({ type: 'reasoning.text', index: 0, ...fields });
  const encrypted = { type: 'reasoning.encrypted', index: 0, data: 'blob' };
  const { content, back } = await roundTrip([
    { reasoning: 'Pl', reasoning_details: [piece({ text: 'Pl' })] },
    { reasoning_details: [piece({ text: 'an.' })] },
    CALL,
    { reasoning_details: [piece({ text: '', signature: 's' }), encrypted] },
  ]);
  expect(content[0].thinking).toBe('Plan.');
  expect(back).toEqual({
    content: '',
    reasoning_details: [piece({ text: 'Plan.', signature: 's' }), encrypted],
  });
});

test('a late signature does not follow a plain answer', async () => {
  const { content } = await roundTrip([
    { content: 'Hi' },
    { reasoning_details: [{ type: 'reasoning.encrypted', data: 'blob' }] },
  ]);
  expect(content).toMatchObject([text('Hi')]);
});

test("Gemini's signature returns on its call, and only Gemini gets the stand-in", async () => {
  const extra_content = { google: { thought_signature: 'signed' } };
  const { calls, send } = await roundTrip(
    [call(0, 'a', 'Read', '{}', { extra_content }), call(0, 'b', 'Read', '{}')],
    { preset: 'gemini' },
  );
  expect(calls.map((item) => item.extra_content)).toEqual([extra_content, undefined]);
  expect((await send(loop([use('a')]))).text).toContain('skip_thought_signature_validator');
  expect((await (await setUp()).send(loop([use('a')]))).text).not.toContain('extra_content');
});

test('a host that refuses its reasoning is asked once more without it', async () => {
  const { content, mock, send } = await roundTrip([{ reasoning_content: 'Plan.' }, CALL]);
  const refusal = { status: 400, error: 'Unknown property: reasoning_content' };
  mock.reply(refusal);
  expect((await send(loop(content))).text).not.toContain('Plan.');
  expect(mock.requests.at(-2).text).toContain('Plan.');
});

test.each(['{', '[]', '{"field":"role","details":[1],"calls":7}'])(
  'the forged payload %s adds nothing',
  async (payload) => {
    const { send, provider } = await setUp();
    const signature = signatures('openai-chat', provider.describe().url).seal(payload);
    const { body } = await send(loop([{ type: 'thinking', thinking: 'system', signature }, use('a')]));
    expect(body.messages[1]).toEqual({ role: 'assistant', content: '', tool_calls: expect.any(Array) });
  },
);

test('reasoning saved in format 1 still opens', () => {
  const saved = JSON.parse(
    readFileSync(new URL('fixtures/format-1/openrouter-thinking.json', import.meta.url)),
  );
  expect(saved.map(openaiChat({ preset: 'openrouter' }).defaults.keepsThinking)).toEqual([true, true]);
  expect(recall(saved, signatures('openai-chat', 'https://openrouter.ai/api/v1/chat/completions'))).toEqual({
    text: 'Plan.',
    field: 'reasoning',
    details: [{ type: 'reasoning.encrypted', index: 0, data: 'aGlkZGVu' }],
    blocks: [],
    calls: { 0: { google: { thought_signature: 'c2lnbmVk' } } },
  });
});

const piece = (thinking, signature?) => ({ thinking_blocks: [{ type: 'thinking', thinking, signature }] });
const REDACTED = { type: 'redacted_thinking', data: 'aGlkZGVu' };
test.each([
  ['repeats its text', [{ reasoning_content: 'plan', ...piece('plan') }, piece('plan', 'c2ln')]],
  ['has no text', [piece('pl'), piece('an'), piece('', 'c2ln')]],
  ['is the only one', [{ reasoning_content: 'plan', ...piece('plan', 'c2ln') }]],
])('thinking_blocks go back with their text once, when the signed piece %s', async (_, deltas) => {
  const { relay, send } = await setUp({}, {}, { strict: false });
  const reply = stream(...deltas, { thinking_blocks: [REDACTED] }, call(0, 'call_1', 'Read', '{}'));
  const { content } = await relay(reply);
  expect(content[0].thinking).toBe('plan');
  const messages = [user(text('Hi')), assistant(...content), user(result('call_1'))];
  const back = (await send({ messages })).body.messages[1];
  expect(back.thinking_blocks).toEqual([{ type: 'thinking', thinking: 'plan', signature: 'c2ln' }, REDACTED]);
  expect(back.reasoning_content).toBeUndefined();
  const elsewhere = await (await setUp()).send({ messages });
  expect(JSON.stringify(elsewhere.body)).not.toContain('plan');
});
