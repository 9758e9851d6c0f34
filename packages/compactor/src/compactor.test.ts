import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { GatewayError } from '@turnout/core';
import express from 'express';
import { ask, say, serve } from '../../tests/kit.ts';
import { compactor } from './index.ts';
import {
  assistant,
  atThreshold,
  call,
  callsTool,
  edit,
  ends,
  LONG,
  model,
  onDemand,
  result,
  sizeOf,
  start,
  user,
} from './test-kit.ts';

const saved = JSON.parse(readFileSync(new URL('fixtures/format-1/blocks.json', import.meta.url), 'utf8'));
const summaryOf = (text) => user([{ type: 'text', text: expect.stringContaining(text) }]);

describe('on demand', () => {
  test('the block comes alone and whole, and the summary is only in the iterations', async () => {
    const usage = { input_tokens: 40, output_tokens: 7 };
    const thought = { type: 'thinking', text: 'Let me see.' };
    const { post, sdk, sent } = await start([thought, ...ends(saved.onDemand.content, 'end_turn', usage)]);
    const { events } = await post(onDemand({ stream: true }));
    expect(events).toMatchObject([
      { type: 'message_start', message: { usage: { input_tokens: 0 } } },
      { type: 'content_block_start', content_block: saved.onDemand },
      { type: 'content_block_stop' },
      {
        delta: { stop_reason: 'compaction' },
        usage: { input_tokens: 0, output_tokens: 0, iterations: [{ type: 'compaction', ...usage }] },
      },
      { type: 'message_stop' },
    ]);
    const reply = await sdk.beta.messages.create(
      onDemand({ compaction: { type: 'summarize', instructions: 'Short.' } }),
    );
    expect(reply.content).toEqual([saved.onDemand]);
    expect(sent()[1]).toEqual(ask({ messages: [user('Hi'), user('Short.')] }));
  });

  test.each([
    ['max_tokens', ends('GI', 'max_tokens')],
    ['tool_use', callsTool()],
    ['refusal', ends('No.', 'refusal')],
    ['end_turn', say('')],
  ])("a failure is an empty reply with the summariser's reason: %s", async (reason, summary) => {
    const { status, json } = await (await start(summary)).post(onDemand());
    expect([status, json.content, json.stop_reason]).toEqual([200, [], reason]);
  });

  test('an error of the summary call is the error of the request', async () => {
    const { post } = await start([new GatewayError(429, 'Slow down.')]);
    expect((await post(onDemand({ stream: true }))).status).toBe(429);
  });
});

describe('blocks that come back', () => {
  test('saved blocks of format 1 still open', async () => {
    const { post, sent } = await start();
    await post(ask({ messages: [...LONG, assistant([saved.threshold]), user('Go')] }));
    await post(ask({ messages: [assistant([saved.onDemand]), user('Go')] }));
    await post(ask({ messages: [user('Hi'), assistant([saved.failed]), user('Go')] }));
    expect(sent().map(({ messages }) => messages)).toEqual([
      [summaryOf('sheep'), user('Go')],
      [summaryOf('sheep'), user('Go')],
      [user('Hi'), user('Go')],
    ]);
  });

  test('the last one cuts, tagged or not, before later middlewares and the trigger', async () => {
    const seen = [];
    const spy = (req, _res, next) => next(void seen.push(req.body.messages));
    const { post } = await start(model(), { use: [spy] });
    const kept = { type: 'text', text: 'Kept' };
    const messages = [
      assistant([saved.threshold]),
      ...LONG,
      assistant([{ type: 'compaction', content: 'NEWER' }, kept]),
      user('Go'),
    ];
    expect((await post(atThreshold({ messages }))).json.content).toHaveLength(1);
    expect(seen).toEqual([[summaryOf('NEWER'), assistant([kept]), user('Go')]]);
  });

  test('count_tokens applies them, and never compacts', async () => {
    const { count, sent } = await start();
    const messages = [...LONG, assistant([saved.threshold]), user('Go')];
    const { json } = await count(atThreshold({ messages }));
    expect(json.input_tokens).toBeLessThan(500);
    expect(json.context_management).toEqual({ original_input_tokens: sizeOf({ messages }) });
    for (const request of [atThreshold(), onDemand({ messages: LONG })]) {
      expect((await count(request)).json.input_tokens).toBe(sizeOf({ messages: LONG }));
    }
    expect(sent()).toEqual([]);
  });
});

const first = assistant([saved.onDemand]);
const budget = { task_budget: { type: 'tokens', total: 30_000, remaining: 5 } };
const thinkingEdit = { type: 'clear_thinking_20251015' };

test.each(
  [
    [
      'context_management.edits.0.trigger.value',
      atThreshold({}, { trigger: { type: 'input_tokens', value: 49_999 } }),
    ],
    [
      'context_management.edits.0.trigger.type',
      atThreshold({}, { trigger: { type: 'tool_uses', value: 60_000 } }),
    ],
    ['context_management.edits.0.instructions', atThreshold({}, { instructions: 1 })],
    [
      'context_management.edits.1.pause_after_compaction',
      ask({ context_management: { edits: [thinkingEdit, edit({ pause_after_compaction: 'yes' })] } }),
    ],
    ['context_management.edits.1', ask({ context_management: { edits: [edit(), edit()] } })],
    ['context_management.edits', atThreshold({ messages: [first, user('Go')] })],
    ['compaction', onDemand({ compaction: true })],
    ['compaction.type', onDemand({ compaction: { type: 'shrink' } })],
    [
      'compaction.instructions',
      onDemand({ compaction: { type: 'summarize', instructions: 'x'.repeat(16_385) } }),
    ],
    ['context_management', onDemand({ context_management: { edits: [edit()] } })],
    ['stop_sequences', onDemand({ stop_sequences: ['x'] })],
    ['output_config.format', onDemand({ output_config: { format: { type: 'json_schema', schema: {} } } })],
    [
      'tool_choice',
      onDemand({ tools: [{ name: 'read', input_schema: {} }], tool_choice: { type: 'tool', name: 'read' } }),
    ],
    ['output_config.task_budget.remaining', onDemand({ output_config: budget })],
    ['output_config.task_budget.remaining', ask({ messages: [first], output_config: budget })],
    ['messages.0.content.0.content', ask({ messages: [assistant([{ type: 'compaction', content: '' }])] })],
    ['messages', onDemand({ messages: [user('Hi'), call('a')] }), 'compaction_incomplete_turn'],
    ['messages', onDemand({ messages: [user('Hi'), call('a'), result('b')] }), 'compaction_incomplete_turn'],
    ['messages', onDemand({ messages: [first] }), 'compaction_nothing_to_summarize'],
    ['messages.1.content.0', ask({ messages: [user('Hi'), first] }), 'compaction_block_misplaced'],
    ['messages.2.content.0', ask({ messages: [first, user('Hi'), first] }), 'compaction_block_ambiguous'],
    [
      'messages.0.content.0.content',
      ask({ messages: [user([{ ...saved.onDemand, content: null }])] }),
      'compaction_content_mismatch',
    ],
  ].map(([field, request, code]) => ({ field, request, code })),
)('a 400 names $field', async ({ field, request, code }) => {
  const { post, sent } = await start();
  const { status, json } = await post(request);
  expect([status, json.error.message.split(': ')[0], json.error.details?.error_code]).toEqual([
    400,
    field,
    code,
  ]);
  expect(sent()).toEqual([]);
});

describe('staying out of the way', () => {
  test('a request with no compaction in it is neither counted nor wrapped', async () => {
    const { post, sent, counter } = await start(ends('Hello', 'end_turn', { output_tokens: 1 }));
    const request = ask({ messages: LONG, context_management: { edits: [thinkingEdit] } });
    expect((await post(request)).json.usage.iterations).toBeNull();
    expect(sent()).toEqual([request]);
    // The one count is the gateway's own estimate.
    expect(counter).toHaveBeenCalledTimes(1);
  });

  test('a provider gets the features that it has as they came, and the other is emulated', async () => {
    const theirs = assistant([{ type: 'compaction', content: 'THEIRS', encrypted_content: 'opaque' }]);
    const threshold = await start(model(), { facts: { native: ['compact_20260112'] } });
    const request = atThreshold({ messages: [...LONG, theirs, ...LONG] });
    await threshold.post(request);
    expect(threshold.sent()).toEqual([request]);
    expect((await threshold.post(onDemand())).json.stop_reason).toBe('compaction');

    const summarize = await start(model(), { facts: { native: ['summarize'] } });
    await summarize.post(onDemand());
    expect(summarize.sent()).toEqual([onDemand()]);
    expect((await summarize.post(atThreshold())).json.content[0].content).toBe('GIST');
  });

  test('outside a gateway it leaves the body unread', async () => {
    const { post } = await serve(compactor(), express.text({ type: '*/*' }), (req, res) =>
      res.send(req.body),
    );
    expect((await post('not JSON')).text).toBe('not JSON');
  });

  test('/v1/models reports both forms, for the models that it serves', async () => {
    for (const [models, supported] of [
      ['test', true],
      ['other', false],
    ]) {
      const { sdk } = await start(model(), { options: { models } });
      const [{ capabilities }] = (await sdk.beta.models.list()).data;
      expect(capabilities.context_management.compact_20260112).toEqual({ supported });
      expect(capabilities.compaction.summarize).toEqual({ supported });
    }
  });

  test('wrong options stop the mount', () => {
    expect(() => compactor({ promt: 'x' })).toThrow('compactor: promt: unknown key');
    expect(() => compactor({ prompt: ' ' })).toThrow('prompt: expected some text');
  });
});
