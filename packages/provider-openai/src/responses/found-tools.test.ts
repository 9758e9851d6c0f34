import { expect, test } from '@jest/globals';
import { assistant, call, expectExtends, result, setUp, text, tool, user } from './test-kit.ts';

const OPENING = user(text('Go'));
const deferred = (name) => tool(name, { defer_loading: true });
/** Claude Code puts the tools that it has found in the middle of the list. */
const toolsWith = (...found) => [tool('Read'), ...found.map(deferred), tool('ToolSearch'), deferred('Dummy')];
const search = (name, content = [{ type: 'tool_reference', tool_name: name }], query = `select:${name}`) => [
  assistant(call(`find_${name}`, 'ToolSearch', { query })),
  user(result(`find_${name}`, content)),
];
const use = (name) => [assistant(call(`use_${name}`, name)), user(result(`use_${name}`))];
const names = (tools) => tools.map(({ name }) => name);
const places = ({ input }) =>
  input.flatMap((item, at) =>
    item.type === 'additional_tools' ? [[input[at - 1].call_id, ...names(item.tools)]] : [],
  );

/** Sends each step after all those before it, and checks that every request extends the last. */
async function converse(...steps) {
  const { sent } = await setUp();
  const messages = [OPENING];
  let last = await sent({ tools: toolsWith(), messages });
  for (const [added, ...found] of steps) {
    messages.push(...added);
    const body = await sent({ tools: toolsWith(...found), messages });
    expectExtends(body, last);
    last = body;
  }
  expect(names(last.tools)).toEqual(['Read', 'ToolSearch']);
  return last;
}

test('a found tool goes where it was found', async () => {
  const body = await converse([search('Web'), 'Web'], [use('Web'), 'Web'], [search('Cron'), 'Cron', 'Web']);
  expect(places(body)).toEqual([
    ['find_Web', 'Web'],
    ['find_Cron', 'Cron'],
  ]);
  expect(body.input[2].output).toBe('The tool Web is now available.');
  expect(body.input[3]).toEqual({
    type: 'additional_tools',
    role: 'developer',
    tools: [{ type: 'function', name: 'Web', parameters: tool('').input_schema, strict: false }],
  });
});

test('a tool that is called with no search follows its first call', async () => {
  expect(places(await converse([use('Web'), 'Web'], [use('Read'), 'Web']))).toEqual([['use_Web', 'Web']]);
});

// Claude Code does this.
test('a tool that the client sends only after a later search follows that search', async () => {
  expect(places(await converse([use('Web')], [search('Web'), 'Web']))).toEqual([['find_Web', 'Web']]);
});

test('a tool that a system message adds follows that message', async () => {
  const addition = { role: 'system', content: [{ type: 'tool_addition', tool: { name: 'Web' } }] };
  const { input } = await converse([[addition], 'Web']);
  expect(names(input[2].tools)).toEqual(['Web']);
});

test('a tool keeps its place when the result that found it is cleared', async () => {
  const body = await converse(
    [search('Web', '[cleared]', 'browse pages'), 'Web'],
    [search('Cron', '[cleared]'), 'Cron', 'Web'],
    [use('Web'), 'Cron', 'Web'],
  );
  expect(places(body)).toEqual([
    ['find_Web', 'Web', 'Dummy'],
    ['find_Cron', 'Cron'],
  ]);
});

test.each([
  [{ model: 'gpt-5.2' }, {}],
  [{}, { toolSearch: false }],
])('with %j and %j found tools end the list, in the order found', async (fields, options) => {
  const { sent } = await setUp({ options });
  const messages = [OPENING, ...search('Web'), ...search('Cron')];
  const body = await sent({ ...fields, tools: toolsWith('Cron', 'Web'), messages });
  expect([names(body.tools), places(body)]).toEqual([['Read', 'ToolSearch', 'Dummy', 'Web', 'Cron'], []]);
});

test('a deferred tool is listed when it is forced, or when nothing could find it', async () => {
  const { sent } = await setUp();
  const forced = await sent({ tools: toolsWith('Web'), tool_choice: { type: 'tool', name: 'Web' } });
  expect(names(forced.tools)).toContain('Web');
  expect(names((await sent({ tools: [deferred('Web')] })).tools)).toEqual(['Web']);
});
