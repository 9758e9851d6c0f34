import { expect, test } from '@jest/globals';
import { clearedIn, clearTools, editing, loop, tokens, uses } from './test-kit.ts';

const memory = { type: 'memory_20250818', name: 'memory' };
const warnedAt = ({ messages }) =>
  messages.flatMap((message, at) => (JSON.stringify(message).includes('will soon be cleared') ? [at] : []));

test.each([
  ['tokens', tokens(12_000)],
  ['tokens, with rounds that are large beside the trigger', tokens(6500)],
  ['uses', uses(6)],
])('each step follows a warning, and between steps the prompt only grows: %s', async (_name, trigger) => {
  const { send } = await editing();
  let steps = 0;
  let earlier = { messages: [] };
  for (let calls = 1; calls <= 30; calls++) {
    const { sent } = await send(loop(calls), [clearTools({ trigger, keep: uses(1) })], { tools: [memory] });
    if (clearedIn(sent.messages).length > clearedIn(earlier.messages).length) {
      steps++;
      expect([warnedAt(earlier).length, warnedAt(sent)]).toEqual([1, []]);
    } else expect(sent.messages.slice(0, earlier.messages.length)).toEqual(earlier.messages);
    earlier = sent;
  }
  expect(steps).toBeGreaterThan(1);
});

const near = clearTools({ trigger: uses(4) });

test.each([
  ['with no memory tool', 4, near, []],
  ["with a client's own tool of that name", 4, near, [{ name: 'memory', input_schema: {} }]],
  ['far from the trigger', 2, near, [memory]],
  ['when no result can be cleared', 4, { ...near, exclude_tools: ['read'] }, [memory]],
  ['when only thinking is cleared', 4, { type: 'clear_thinking_20251015' }, [memory]],
])('there is no warning %s', async (_name, calls, edit, tools) => {
  const { sent } = await (await editing()).send(loop(calls), [edit], { tools });
  expect(sent.messages).toEqual(loop(calls));
});

test("the operator's policy warns too, and a warning is no edit", async () => {
  const { sent, json } = await (await editing({ options: { edits: [near] } })).send(loop(4), undefined, {
    tools: [memory],
  });
  expect([warnedAt(sent), json.context_management]).toEqual([[6], null]);
});

test('the warning follows a memory tool that is added or removed', async () => {
  const { send } = await editing();
  const change = (type, tool) => [...loop(4), { role: 'system', content: [{ type, tool }] }];
  const added = await send(change('tool_addition', { type: 'tool_definition', definition: memory }), [near]);
  const removed = await send(change('tool_removal', { type: 'tool_reference', name: 'memory' }), [near], {
    tools: [memory],
  });
  expect([warnedAt(added.sent), warnedAt(removed.sent)]).toEqual([[6], []]);
});
