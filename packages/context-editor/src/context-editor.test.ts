import { describe, expect, test } from '@jest/globals';
import { defineMiddleware, gateway, observe } from '@turnout/core';
import express from 'express';
import { ask, say, scripted, serve } from '../../tests/kit.ts';
import { contextEditor } from './index.ts';
import {
  assistant,
  clearedIn,
  clearThinking,
  clearTools,
  countLetters,
  editing,
  loop,
  PLACEHOLDER,
  text,
  thought,
  thoughtsIn,
  tokens,
  turns,
  user,
  uses,
} from './test-kit.ts';

const eager = clearTools({ trigger: uses(1), keep: uses(1) });
const COMPACT = { type: 'compact_20260112' };
const native = (...features) => scripted(undefined, { defaults: { native: features } });
const dropsCompact = defineMiddleware({
  name: 'dropsCompact',
  handle: (request) => ({
    ...request,
    context_management: {
      edits: request.context_management.edits.filter(({ type }) => type !== COMPACT.type),
    },
  }),
});

describe('the policy', () => {
  test('applies for each type that the request does not name', async () => {
    const { send } = await editing({ options: { edits: [eager], placeholder: '[gone]' } });
    const { sent, json } = await send(loop(2), [clearThinking('all')]);
    expect(sent.messages[2].content[0].content).toBe('[gone]');
    expect(json.context_management.applied_edits).toMatchObject([{ cleared_tool_uses: 1 }]);
    expect((await send(loop(2), [clearTools()])).sent.messages).toEqual(loop(2));
  });

  test('shows in the reply of a client that did not ask only when it has cleared something', async () => {
    const { send } = await editing({ options: { edits: [eager] } });
    expect((await send(loop(1))).json.context_management).toBeNull();
    expect((await send(loop(2))).json.context_management.applied_edits).toHaveLength(1);
  });

  test.each([
    [{ edits: [clearTools({ keep: uses(-1) })] }, 'contextEditor: edits.0.keep.value: '],
    [{ edits: [COMPACT] }, 'contextEditor: edits.0.type: '],
    [{ edits: [eager, eager] }, 'contextEditor: edits: a type is listed twice'],
    [{ placeholder: ' ' }, 'contextEditor: placeholder: '],
    [{ edit: [] }, 'the keys are edits, placeholder, models'],
  ])('is checked at mount: %j', (options, message) => {
    expect(() => contextEditor(options)).toThrow(message);
  });
});

describe('a wrong edit gets a 400 that names the field', () => {
  test.each([
    [[{ type: 'clear_everything' }], '0.type'],
    [[COMPACT], '0.type'],
    [[eager, eager], '1.type'],
    [[eager, clearThinking('all')], '1.type'],
    [[clearThinking(turns(0))], '0.keep.value'],
    [[clearThinking('none')], '0.keep'],
    [[clearThinking(uses(1))], '0.keep.type'],
    [[clearThinking('all'), clearTools({ trigger: turns(1) })], '1.trigger.type'],
    [[clearTools({ trigger: 5 })], '0.trigger'],
    [[clearTools({ keep: uses(1.5) })], '0.keep.value'],
    [[clearTools({ clear_at_least: tokens('9') })], '0.clear_at_least.value'],
    [[clearTools({ exclude_tools: ['a', 1] })], '0.exclude_tools.1'],
    [[clearTools({ clear_tool_inputs: 'read' })], '0.clear_tool_inputs'],
    [[clearTools({ exclude_tool: ['a'] })], '0.exclude_tool'],
  ])('%j', async (edits, path) => {
    const { status, json, sent } = await (await editing()).send(loop(1), edits, { stream: true });
    expect([status, json.error.type, sent]).toEqual([400, 'invalid_request_error', undefined]);
    expect(json.error.message.split(': ')[0]).toBe(`context_management.edits.${path}`);
  });

  test("by the client's index, when an earlier piece has taken its own edit", async () => {
    const { json } = await (await editing({ before: [dropsCompact] })).send(loop(1), [
      COMPACT,
      clearTools({ keep: 1 }),
    ]);
    expect(json.error.message).toMatch(/^context_management\.edits\.1\.keep: /);
  });
});

test('a compaction edit is left for a piece that is mounted later', async () => {
  const routes = [{ model: 'test', provider: scripted() }];
  const { post } = await serve(gateway({ routes, use: [contextEditor(), dropsCompact] }));
  const { json } = await post(ask({ context_management: { edits: [COMPACT] } }));
  expect(json).toMatchObject({ stop_reason: 'end_turn', context_management: { applied_edits: [] } });
});

describe('a provider with the feature', () => {
  test('gets the request as it came, whatever the policy', async () => {
    const provider = native('clear_tool_uses_20250919', 'clear_thinking_20251015');
    const { send } = await editing({ provider, options: { edits: [eager] } });
    const edits = [clearThinking({ type: 'new_form' }), { type: 'new_edit' }];
    const { sent, json } = await send(loop(3), edits);
    expect(sent).toEqual(ask({ messages: loop(3), context_management: { edits } }));
    expect(json.context_management).toBeNull();
  });

  test('keeps its own edit, and the reply lists both', async () => {
    const theirs = { type: 'clear_thinking_20251015', cleared_thinking_turns: 1, cleared_input_tokens: 9 };
    const finish = {
      type: 'finish',
      reason: 'end_turn',
      fields: { context_management: { applied_edits: [theirs] } },
    };
    const provider = scripted([finish], { defaults: { native: [theirs.type] } });
    const { sent, json } = await (await editing({ provider })).send(loop(2), [
      clearThinking(turns(1)),
      eager,
    ]);
    expect(sent.context_management).toEqual({ edits: [clearThinking(turns(1))] });
    expect(json.context_management.applied_edits).toMatchObject([{ cleared_tool_uses: 1 }, theirs]);
  });
});

test('keeping all thinking counts nothing', async () => {
  let counts = 0;
  const { send } = await editing({ count: async () => ++counts });
  await send(loop(5));
  const plain = counts;
  const { json, sent } = await send(loop(5), [clearThinking('all')]);
  expect(counts).toBe(2 * plain);
  expect(sent).toEqual(ask({ messages: loop(5) }));
  expect(json.context_management).toEqual({ applied_edits: [] });
});

test('count_tokens gives the size before and after', async () => {
  const { count, provider } = await editing();
  const { json } = await count({ model: 'test', messages: loop(2), context_management: { edits: [eager] } });
  expect(json).toEqual({
    input_tokens: 1002 + PLACEHOLDER.length,
    context_management: { original_input_tokens: 2002 },
  });
  expect(provider.calls).toEqual([]);
});

test('the question of a side call causes no step and closes no turn', async () => {
  const asksFirst = defineMiddleware({
    name: 'asksFirst',
    async handle(request, { exchange }) {
      if (!exchange.side) {
        await exchange.call({ ...request, messages: [...request.messages, user('Summarise')] });
      }
    },
  });
  const history = [...loop(3), assistant(thought('Hm'), text('So'))];
  const trigger = tokens(await countLetters({ messages: history }));
  const options = { edits: [clearThinking(turns(0)), clearTools({ trigger, keep: uses(1) })] };
  const { send, provider } = await editing({ before: [asksFirst], options });
  await send(history);
  expect(provider.calls.map(({ request }) => request.messages)).toEqual([
    [...history, user('Summarise')],
    history,
  ]);

  const { sent } = await send([...history, user('Summarise')]);
  expect([clearedIn(sent.messages), thoughtsIn(sent.messages)]).toEqual([['t0', 't1'], []]);
});

test('observers hear of the edits, and the models filter holds', async () => {
  const events = [];
  const watch = (req, _res, next) => {
    observe(req, (event) => event.type === 'edit' && events.push(event));
    next();
  };
  const use = [contextEditor({ edits: [eager], models: 'small-*' })];
  const { post } = await serve(
    watch,
    gateway({ routes: [{ model: '*', provider: scripted(say('Hi')) }], use }),
  );
  await post(ask({ model: 'large-1', messages: loop(2) }));
  const { json } = await post(ask({ model: 'small-1', messages: loop(2) }));
  expect(events).toEqual([{ type: 'edit', edits: json.context_management.applied_edits }]);
});

test('outside a gateway it leaves the body unread', async () => {
  const body = JSON.stringify(ask({ messages: loop(3), context_management: { edits: [eager] } }), null, 1);
  const { post } = await serve(contextEditor(), express.text({ type: '*/*' }), (req, res) =>
    res.send(req.body),
  );
  expect((await post(body)).text).toBe(body);
});
