import { isDeepStrictEqual } from 'node:util';
import { expect, test } from '@jest/globals';
import { historyMeter } from '@turnout/core/kit';
import * as fc from 'fast-check';
import { editHistory } from './edit-history.ts';
import {
  assistant,
  blocksIn,
  call,
  clearedIn,
  clearThinking,
  clearTools,
  countLetters,
  PLACEHOLDER,
  result,
  text,
  thought,
  thoughtsIn,
  tokens,
  turns,
  user,
  uses,
} from './test-kit.ts';

const size = fc.integer({ min: 1, max: 600 });
const round = fc.record({
  thinking: fc.option(size),
  calls: fc.array(fc.record({ name: fc.constantFrom('read', 'write', 'memory'), size }), { maxLength: 4 }),
  layout: fc.constantFrom('plain', 'reversed', 'split', 'with text'),
  note: fc.option(size, { freq: 2 }),
});
const settings = fc.record({
  trigger: fc.oneof(fc.nat(6000).map(tokens), fc.nat(10).map(uses)),
  keep: fc.nat(5).map(uses),
  clear_at_least: fc.option(fc.nat(2000).map(tokens), { freq: 2 }),
  exclude_tools: fc.constantFrom(null, ['memory']),
  clear_tool_inputs: fc.constantFrom(false, true, ['write']),
});
const thinkingKept = fc.oneof(fc.constant('all'), fc.nat(3).map(turns));

/** The history as each request of the conversation holds it. */
function requestsOf(rounds) {
  const messages = [user('Go')];
  return rounds.map(({ thinking, calls, layout, note }, n) => {
    const thoughts = thinking ? [thought(`${n} `.padEnd(thinking, 't'))] : [];
    messages.push(
      assistant(...thoughts, text('So'), ...calls.map(({ name }, k) => call(`t${n}_${k}`, name))),
    );
    const results = calls.map((made, k) => result(`t${n}_${k}`, 'x'.repeat(made.size)));
    if (results.length === 0) messages.push(user('And then?'));
    else if (layout === 'split') messages.push(...results.map((block) => user([block])));
    else if (layout === 'reversed') messages.push(user(results.toReversed()));
    else messages.push(user(layout === 'plain' ? results : [...results, text('Mind this')]));
    if (note) messages.push({ role: 'system', content: 'n'.repeat(note) });
    return [...messages];
  });
}

/** Checks each request of random conversations, beside the one before it. Returns how many steps it saw. */
async function forEachTurn(check) {
  let steps = 0;
  const rounds = fc.array(round, { maxLength: 25, size: 'max' });
  const property = fc.asyncProperty(rounds, settings, thinkingKept, async (script, edit, keep) => {
    const edits = {
      clear_tool_uses_20250919: clearTools(edit),
      clear_thinking_20251015: clearThinking(keep),
    };
    let last = { history: [], messages: [], applied: [], cleared: [] };
    for (const history of requestsOf(script)) {
      const meter = historyMeter({ messages: history }, countLetters, {});
      const edited = await editHistory(history, edits, meter, PLACEHOLDER);
      const now = { history, ...edited, cleared: clearedIn(edited.messages) };
      const stepped = now.cleared.length > last.cleared.length;
      if (stepped) steps++;
      await check({ now, last, edit, stepped });
      last = now;
    }
  });
  await fc.assert(property, { seed: 20_250_919, numRuns: 120 });
  return steps;
}

const callsIn = (messages) => blocksIn(messages).filter((block) => block.type === 'tool_use');

test('pairs stay whole and in place, and kept or excluded uses are never touched', async () => {
  const outline = (messages) => blocksIn(messages).flatMap((block) => block.id ?? block.tool_use_id ?? []);
  const steps = await forEachTurn(({ now, edit }) => {
    expect(outline(now.messages)).toEqual(outline(now.history));
    const calls = callsIn(now.history);
    const spared = [
      ...calls.slice(-Math.max(1, edit.keep.value)),
      ...calls.filter(({ name }) => edit.exclude_tools?.includes(name)),
    ];
    expect(spared.filter(({ id }) => now.cleared.includes(id))).toEqual([]);
    const sent = new Set(callsIn(now.messages));
    expect(spared.filter((block) => !sent.has(block))).toEqual([]);
  });
  expect(steps).toBeGreaterThan(200);
});

test('what was cleared never returns, and between steps the prompt only grows', async () => {
  let grew = 0;
  await forEachTurn(({ now, last }) => {
    expect(last.cleared.filter((id) => !now.cleared.includes(id))).toEqual([]);
    const gone = thoughtsIn(last.history).filter((words) => !thoughtsIn(last.messages).includes(words));
    expect(thoughtsIn(now.messages).filter((words) => gone.includes(words))).toEqual([]);
    if (!isDeepStrictEqual(now.applied, last.applied)) return;
    expect(JSON.stringify(now.messages.slice(0, last.messages.length))).toBe(JSON.stringify(last.messages));
    if (now.cleared.length > 0) grew++;
  });
  expect(grew).toBeGreaterThan(200);
});

test('a step comes when the trigger is exceeded and only then, and frees clear_at_least', async () => {
  const freed = ({ applied }) => applied.find((edit) => edit.cleared_tool_uses)?.cleared_input_tokens ?? 0;
  let due = 0;
  await forEachTurn(async ({ now, last, edit, stepped }) => {
    if (stepped && edit.clear_at_least) {
      expect(freed(now) - freed(last)).toBeGreaterThanOrEqual(edit.clear_at_least.value);
    }
    if (edit.trigger.type !== 'input_tokens') return;
    const withoutStep = now.messages.map((message) => {
      if (!Array.isArray(message.content)) return message;
      const restored = (block) =>
        block.type === 'tool_result' && !last.cleared.includes(block.tool_use_id)
          ? blocksIn(now.history).find((other) => other.tool_use_id === block.tool_use_id)
          : block;
      return { ...message, content: message.content.map(restored) };
    });
    const over = (await countLetters({ messages: withoutStep })) > edit.trigger.value;
    if (!over) expect(stepped).toBe(false);
    else if (!edit.clear_at_least && !edit.exclude_tools) {
      expect(now.cleared).toHaveLength(
        Math.max(0, callsIn(now.history).length - Math.max(1, edit.keep.value)),
      );
      due++;
    }
  });
  expect(due).toBeGreaterThan(20);
});
