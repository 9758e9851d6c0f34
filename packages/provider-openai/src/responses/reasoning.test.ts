import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { signatures } from '@turnout/core';
import { translate } from './request.ts';
import {
  added,
  assistant,
  completed,
  done,
  expectExtends,
  functionCall,
  kinds,
  message,
  reasoning,
  result,
  setUp,
  streamed,
  streamOf,
  THINKING,
  text,
  tool,
  user,
} from './test-kit.ts';

const OPENING = user(text('Go'));

function answerTo(content) {
  const results = content.filter((block) => block.type === 'tool_use').map((block) => result(block.id));
  return user(...results, ...(results.length > 0 ? [] : [text('More')]));
}

/** Gets one reply, sends it back, and returns the reply's blocks and the items that they became. */
async function roundTrip(reply, fields = { thinking: THINKING }) {
  const { post, sent, mock } = await setUp({ script: [reply] });
  const { content } = (await post({ ...fields, messages: [OPENING] })).json;
  const { input } = await sent({ ...fields, messages: [OPENING, assistant(...content), answerTo(content)] });
  expect(mock.requests).toHaveLength(2);
  return { content, items: input.slice(1, -1), first: mock.requests[0].body };
}

describe('reasoning', () => {
  const reply = streamOf(reasoning('rs_1', 'blob', 'Plan A', 'Plan B'), functionCall('call_1'));
  const replayed = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'blob' };

  test.each([
    [{ type: 'enabled', budget_tokens: 1024 }, 'Plan A\n\nPlan B', { summary: 'auto' }],
    [{ type: 'adaptive', display: 'summarized' }, 'Plan A\n\nPlan B', { summary: 'auto' }],
    [{ type: 'adaptive', display: 'updates' }, 'Plan A\n\nPlan B', { summary: 'auto' }],
    [{ type: 'adaptive', display: 'omitted' }, '', undefined],
  ])('makes the round trip with %j', async (thinking, shown, asked) => {
    const { content, items, first } = await roundTrip(reply, { thinking });
    expect(content).toMatchObject([{ type: 'thinking', thinking: shown }, { type: 'tool_use' }]);
    expect(first.reasoning).toEqual(asked);
    expect(items).toEqual([replayed, { ...functionCall('call_1'), status: 'completed' }]);
  });

  test.each([undefined, { type: 'disabled' }])(
    'a client with thinking %j gets no thinking block',
    async (thinking) => {
      const { content } = await roundTrip(reply, { thinking });
      expect(content.map((block) => block.type)).toEqual(['tool_use']);
    },
  );

  test('is taken from the finished item, and never from the unfinished one', async () => {
    const events = [added(0, reasoning('rs_1', 'partial')), done(0, reasoning('rs_1', 'blob'))];
    const rest = [...streamed(message('Hello'), 1), completed()];
    expect((await roundTrip({ events: [...events, ...rest] })).items[0]).toEqual(replayed);
    expect(kinds((await roundTrip({ events: [events[0], ...rest] })).items)).toEqual(['assistant']);
  });

  test.each([functionCall('call_1'), message('Hello')])(
    'that comes only in the last event goes back before its $type',
    async (item) => {
      const events = [reasoning('rs_1', undefined, 'Plan'), item].flatMap(streamed);
      const { items } = await roundTrip({
        events: [...events, completed([reasoning('rs_1', 'blob'), item])],
      });
      expect(items).toEqual([replayed, expect.objectContaining({ type: item.type })]);
    },
  );

  test.each([
    ['no encrypted content', streamOf(reasoning('rs_1', undefined, 'Plan'), message('Hello'))],
    ['nothing after it', streamOf(message('Hello'), reasoning('rs_1', 'blob'))],
  ])('with %s is not sent back', async (_, odd) => {
    expect(kinds((await roundTrip(odd)).items)).toEqual(['assistant']);
  });

  test('of another origin is never sent', async () => {
    const [one, other] = [await setUp({ script: [reply] }), await setUp()];
    const { content } = (await one.post({ thinking: THINKING })).json;
    const claude = [
      { type: 'thinking', thinking: 'Hm', signature: 'EqQBCkYI' },
      { type: 'redacted_thinking', data: 'Zm9v' },
    ];
    const { input } = await other.sent({
      messages: [OPENING, assistant(...claude, ...content), answerTo(content)],
    });
    expect(kinds(input)).toEqual(['user', 'function_call', 'function_call_output']);
    expect([one, other].map(({ provider }) => provider.defaults.keepsThinking(content[0]))).toEqual([
      true,
      false,
    ]);
  });

  test('that the upstream refuses is left out, once and for all later turns', async () => {
    const { post, mock } = await setUp({
      script: () => ({ thinking: 'Hm', toolCalls: [{ name: 'Read', input: {} }] }),
    });
    const messages = [OPENING];
    for (let turn = 0; turn < 3; turn++) {
      const { content } = (await post({ thinking: THINKING, tools: [tool('Read')], messages })).json;
      if (turn === 0) content[0].signature += 'spoiled';
      messages.push(assistant(...content), answerTo(content));
    }
    const counts = mock.requests.map(
      ({ body }) => kinds(body.input).filter((kind) => kind === 'reasoning').length,
    );
    expect(counts).toEqual([0, 1, 0, 1]);
    expect(mock.requests.map(({ refused }) => Boolean(refused))).toEqual([false, true, false, false]);
    expectExtends(mock.requests[3].body, mock.requests[2].body);
  });

  test('a refusal that goes on reaches the client', async () => {
    const refusal = {
      events: [{ type: 'error', code: 'invalid_encrypted_content', message: 'Unverified.' }],
    };
    const { post, mock } = await setUp({ script: [reply, ...Array(5).fill(refusal)] });
    const { content } = (await post({ thinking: THINKING })).json;
    const { status, json } = await post({ messages: [OPENING, assistant(...content), answerTo(content)] });
    expect([status, json.error.message]).toEqual([400, 'Unverified.']);
    expect(kinds(mock.requests[2].body.input)).not.toContain('reasoning');
  });
});

describe('phase', () => {
  const phases = (items) => items.filter((item) => item.type === 'message').map((item) => item.phase);
  const aside = message('Looking', { phase: 'commentary' });

  test('rides on the reasoning before it, with no block of its own', async () => {
    const { content, items } = await roundTrip(streamOf(reasoning('rs_1', 'blob'), aside));
    expect(content.map((block) => block.type)).toEqual(['thinking', 'text']);
    expect([kinds(items), phases(items)]).toEqual([['reasoning', 'assistant'], ['commentary']]);
  });

  test('survives a reply with no reasoning, on any model', async () => {
    const reply = streamOf(aside, message('Done', { phase: 'final_answer' }));
    const { items } = await roundTrip(reply, { model: 'unknown', thinking: THINKING });
    expect(phases(items)).toEqual(['commentary', 'final_answer']);
  });

  test('is derived when thinking is off, for the models that have phases', async () => {
    const calling = streamOf(aside, functionCall('call_1'));
    expect(phases((await roundTrip(calling, {})).items)).toEqual(['commentary']);
    expect(phases((await roundTrip(streamOf(message('Done')), {})).items)).toEqual(['final_answer']);
    expect(phases((await roundTrip(calling, { model: 'gpt-4.1' })).items)).toEqual([undefined]);
  });
});

test('signatures of format 1 still open', async () => {
  const saved = JSON.parse(
    readFileSync(new URL('fixtures/format-1/conversation.json', import.meta.url), 'utf8'),
  );
  const dialect = { options: {}, signatures: signatures(saved.kind, saved.url), refuses: [] };
  const context = { model: 'unknown', facts: {}, conversationId: 'c' };
  expect((await translate({ messages: saved.messages }, context, dialect, true)).body.input).toEqual(
    saved.input,
  );
});
