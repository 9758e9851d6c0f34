import { betaTool } from '@anthropic-ai/sdk/helpers/beta/json-schema';
import { expect, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { countTokens } from '@turnout/count-tokens';
import { ask, say, scripted, serve } from '../../tests/kit.ts';
import { sharedFiles, sharedTest } from '../../tests/shared.ts';
import { contextEditor } from './index.ts';
import {
  assistant,
  clearedIn,
  clearThinking,
  clearTools,
  loop,
  text,
  thought,
  thoughtsIn,
  tokens,
  turns,
  user,
  uses,
} from './test-kit.ts';

const betas = ['context-management-2025-06-27'];
const start = (provider = scripted()) =>
  serve(gateway({ routes: [{ model: 'test', provider }], use: [contextEditor(), countTokens()] }));

test.each([false, true])('the tool runner gets both edits, with stream: %s', async (stream) => {
  const provider = scripted((_request, _context, n) =>
    n > 8
      ? say('Done')
      : [
          { type: 'thinking', text: `Step ${n}`, signature: 'signed' },
          { type: 'tool_call', id: `t${n}`, name: 'read', arguments: '{}' },
          { type: 'finish', reason: 'tool_use' },
        ],
  );
  const { sdk } = await start(provider);
  const read = betaTool({
    name: 'read',
    description: 'Reads',
    inputSchema: { type: 'object' },
    run: () => 'word '.repeat(500),
  });
  const runner = sdk.beta.messages.toolRunner({
    ...ask({ messages: [user('Hi'), assistant(thought('Old'), text('Hello')), user('Go')] }),
    betas,
    stream,
    tools: [read],
    context_management: {
      edits: [clearThinking(turns(1)), clearTools({ trigger: tokens(2000), keep: uses(1) })],
    },
  });
  const cleared = [];
  for await (const turn of runner) {
    const message = stream ? await turn.finalMessage() : turn;
    cleared.push(
      message.context_management.applied_edits.map((edit) => edit.cleared_tool_uses ?? 'thinking'),
    );
  }
  expect(cleared.map((edits) => edits[1] ?? 0)).toEqual([0, 0, 0, 0, 3, 3, 3, 6, 6]);
  expect(cleared.map((edits) => edits[0])).toEqual([undefined, ...Array(8).fill('thinking')]);
  const sent = provider.calls.at(-1).request.messages;
  expect([clearedIn(sent).length, thoughtsIn(sent).length]).toEqual([6, 8]);
  expect(clearedIn(runner.params.messages)).toEqual([]);
});

test('countTokens, the usage and cleared_input_tokens agree', async () => {
  const { sdk } = await start();
  const prompt = {
    model: 'test',
    betas,
    messages: [
      user('Hi'),
      assistant(thought('Old'), text('Hello')),
      ...loop(6),
      assistant(thought('New'), text('Done')),
      user('More'),
    ],
  };
  const edits = [
    clearThinking(turns(1)),
    clearTools({ trigger: uses(2), keep: uses(2), clear_tool_inputs: true }),
  ];
  const plain = await sdk.beta.messages.countTokens(prompt);
  const counted = await sdk.beta.messages.countTokens({ ...prompt, context_management: { edits } });
  const reply = await sdk.beta.messages.create({ ...prompt, max_tokens: 9, context_management: { edits } });
  const [thinking, tools] = reply.context_management.applied_edits;
  expect(counted.context_management).toEqual({ original_input_tokens: plain.input_tokens });
  expect(reply.usage.input_tokens).toBe(counted.input_tokens);
  expect(thinking.cleared_input_tokens + tools.cleared_input_tokens).toBe(
    plain.input_tokens - counted.input_tokens,
  );
});

test('the Models API lists both edits', async () => {
  const { data } = await (await start()).sdk.beta.models.list();
  expect(data[0].capabilities.context_management).toEqual({
    supported: true,
    clear_tool_uses_20250919: { supported: true },
    clear_thinking_20251015: { supported: true },
    compact_20260112: { supported: false },
  });
});

sharedTest("the stream reports edits where Anthropic's does", async () => {
  const [file] = sharedFiles('recorded/anthropic/anthropic-combined-context-editing.1.jsonl');
  const recorded = file.text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const edits = [clearThinking(turns(1)), clearTools()];
  const { events } = await (await start()).post(ask({ stream: true, context_management: { edits } }));
  const reports = (list) =>
    list
      .filter((event) => event.context_management ?? event.message?.context_management)
      .map((event) => [Object.keys(event).sort(), event.type, event.context_management]);
  expect(reports(recorded)).toHaveLength(1);
  expect(reports(events)).toEqual(reports(recorded));
});
