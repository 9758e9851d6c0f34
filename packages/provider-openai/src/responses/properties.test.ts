import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { readStream } from '../../../tests/wire.ts';
import {
  assistant,
  call,
  completed,
  expectExtends,
  functionCall,
  message,
  reasoning,
  result,
  setUp,
  streamOf,
  THINKING,
  text,
  tool,
  user,
} from './test-kit.ts';

const words = fc.string({ unit: 'grapheme', maxLength: 8 });
const ids = fc.constantFrom('a', 'b', 'functions.Read:0', 'x'.repeat(90));
const NAMES = ['Read', `mcp__${'y'.repeat(80)}`, 'odd.name'];
const media = fc.oneof(
  words.map(text),
  fc.constantFrom(
    { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } },
    { type: 'image', source: { type: 'file', file_id: 'file_1' } },
    { type: 'document', title: 'T', source: { type: 'text', media_type: 'text/plain', data: 'Body' } },
    { type: 'search_result', source: 'https://example.com', title: 'T', content: [text('Found')] },
    { type: 'block_of_the_future', size: 1 },
  ),
);
const foreign = fc.oneof(
  words.map(text),
  fc.tuple(ids, fc.constantFrom(...NAMES)).map(([id, name]) => call(id, name)),
  fc.constantFrom(
    { type: 'thinking', thinking: 'Hm', signature: 'EqQB' },
    { type: 'redacted_thinking', data: 'Zm9v' },
    { type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: { query: 'q' } },
    { type: 'web_search_tool_result', tool_use_id: 'srvtoolu_1', content: [null, { url: 'u' }] },
  ),
);
const step = fc.record({
  reply: fc.record(
    {
      thinking: words,
      text: words,
      phase: fc.constantFrom('commentary', 'final_answer'),
      toolCalls: fc.array(fc.constant({ name: 'Read', input: { path: 'a' } }), { maxLength: 3 }),
    },
    { requiredKeys: [] },
  ),
  // What another model wrote in place of the reply.
  instead: fc.option(fc.array(foreign, { minLength: 1, maxLength: 4 }), { freq: 2 }),
  output: fc.oneof(words, fc.array(media, { maxLength: 3 })),
  answered: fc.nat(3),
  finds: fc.boolean(),
  extra: fc.array(
    fc.oneof(
      media,
      ids.map((id) => result(id)),
    ),
    { maxLength: 2 },
  ),
  note: fc.option(words),
});

/** Claude Code writes a message of one text block as a string once it is no longer the last. */
const asString = (turn) =>
  turn.content.length === 1 && turn.content[0].type === 'text'
    ? { ...turn, content: turn.content[0].text }
    : turn;

test('any history is accepted, and each request begins with the whole of the one before', async () => {
  let next = {};
  const { post, mock } = await setUp({ script: () => next });
  const models = fc.constantFrom('gpt-5.6-sol', 'gpt-6.2-sol');
  const conversation = fc.asyncProperty(
    fc.array(step, { minLength: 2, maxLength: 6 }),
    models,
    async (steps, model) => {
      const tools = NAMES.map((name) => tool(name));
      let messages = [user(text('Go'))];
      mock.requests.length = 0;
      for (const [at, { reply, instead, output, answered, finds, extra, note }] of steps.entries()) {
        next = reply;
        const { json } = await post({ model, system: 'Be brief.', thinking: THINKING, tools, messages });
        expect([json.error, mock.requests.length]).toEqual([undefined, at + 1]);
        if (at > 0) expectExtends(mock.requests[at].body, mock.requests[at - 1].body);

        const content = instead ?? json.content;
        const found = finds ? [{ type: 'tool_reference', tool_name: `Found${at}` }] : undefined;
        const calls = content.filter((block) => block.type === 'tool_use');
        const results = calls.slice(0, answered).map(({ id }) => result(id, found ?? output));
        if (found && results.length > 0) tools.splice(1, 0, tool(`Found${at}`, { defer_loading: true }));
        messages = [...messages.map(asString), assistant(...content), user(...extra, ...results.reverse())];
        if (note) messages.push({ role: 'system', content: [text(note)] });
      }
    },
  );
  await fc.assert(conversation, { seed: 7, numRuns: 40 });
});

const INPUT = { path: 'a.txt', lines: 12 };
const ANSWER = [reasoning('rs_1', 'blob', 'Thinking'), message('Hello there', { phase: 'commentary' })];
const CALL = functionCall('call_1', JSON.stringify(INPUT));
const junk = fc.constantFrom(null, 7, 'x', [], [null], {}, { type: 7 });
const fault = fc.record({
  kind: fc.constantFrom('drop', 'repeat', 'swap', 'spoil', 'insert', 'cut'),
  at: fc.nat(),
  to: fc.nat(),
  field: fc.constantFrom('output_index', 'delta', 'item', 'type'),
  junk,
});

function damage(events, { kind, at: anywhere, to, field, junk: value }) {
  if (events.length === 0) return events;
  const [at, other] = [anywhere % events.length, to % events.length];
  if (kind === 'drop') return events.toSpliced(at, 1);
  if (kind === 'repeat') return events.toSpliced(other, 0, events[at]);
  if (kind === 'swap') return events.with(at, events[other]).with(other, events[at]);
  if (kind === 'spoil') return events.with(at, { ...events[at], [field]: value });
  return kind === 'cut' ? events.slice(0, at) : events.toSpliced(at, 0, { type: 'response.odd', value });
}

test('a damaged stream ends in a valid message or a valid error, and never in a false end', async () => {
  let events = [];
  const { post } = await setUp({ script: () => ({ events: events.map((one) => JSON.stringify(one)) }) });
  const endings = new Set();
  const stream = fc.asyncProperty(
    fc.boolean(),
    fc.array(fault, { minLength: 1, maxLength: 4 }),
    async (calls, faults) => {
      events = faults.reduce(damage, streamOf(...ANSWER, ...(calls ? [CALL] : [])).events);
      const reply = await post({ thinking: THINKING, stream: true });
      const { content, stop, error } = reply.events ? readStream(reply.events) : reply.json;
      endings.add(stop ?? 'error');
      // A crash of the translator would be reported as a failure of the provider.
      if (error) return expect(error.message).toMatch(/^The (upstream|model)/);
      expect(events.map((one) => one.type)).toContain(completed().type);
      expect(content.flatMap((block) => block.input ?? [])).toEqual(calls ? [INPUT] : []);
      expect(content.map((block) => block.text ?? '').join('')).toBe('Hello there');
    },
  );
  await fc.assert(stream, { seed: 11, numRuns: 250 });
  expect(endings).toEqual(new Set(['error', 'end_turn', 'tool_use']));
});
