import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { ask, scripted, serve } from '../../../tests/kit.ts';
import { clientTools, defineMiddleware, gateway, textOf } from '../index.ts';
import { forClaude, serverToolId } from '../kit.ts';
import { modelView } from './model-view.ts';
import { toolChangesOf } from './tool-changes.ts';

const tool = (name, fields = {}) => ({ name, input_schema: { type: 'object' }, ...fields });
const text = (words) => ({ type: 'text', text: words });
const user = (content) => ({ role: 'user', content });
const assistant = (...content) => ({ role: 'assistant', content });
const system = (...content) => ({ role: 'system', content });
const define = (definition) => ({ type: 'tool_addition', tool: { type: 'tool_definition', definition } });
const add = (name) => ({ type: 'tool_addition', tool: { type: 'tool_reference', name } });
const remove = (name) => ({ ...add(name), type: 'tool_removal' });
const namesOf = (tools) => tools.map(({ name }) => name);
const changing = (tools, ...changes) => ask({ tools, messages: [user('Hi'), system(...changes)] });

/** Sends a request through a gateway, and gives the reply with what a plugin of these facts got, as `sent`. */
async function send(request, facts = {}, headers = {}) {
  const provider = scripted(undefined, { defaults: facts });
  const { post } = await serve(gateway({ routes: [{ model: 'test', provider }] }));
  return { ...(await post(request, { headers })), sent: provider.calls[0]?.request };
}

test('an ordinary request stays the same object', () => {
  const call = { type: 'tool_use', id: 'a', name: 'read', input: {} };
  const result = { type: 'tool_result', tool_use_id: 'a', content: [text('Done')] };
  const request = ask({
    tools: [tool('read'), tool('ToolSearch'), tool('rare', { defer_loading: true })],
    output_config: { effort: 'low' },
    messages: [user('Hi'), assistant(call), user([result]), system(text('Note'))],
  });
  for (const facts of [{}, { toolChanges: true }, { anthropicApi: true }]) {
    expect(modelView(request, facts, 'inline-tools-2026-09-15')).toBe(request);
  }
});

describe('tool changes', () => {
  const [a, b, late] = [tool('a'), tool('b'), tool('late', { defer_loading: true })];

  test.each([
    ['a defined tool goes last', [a], [define(b)], [a, b]],
    ['a first tool can be defined', undefined, [define(b)], [b]],
    ['a deferred tool is offered by name', [late, a], [add('late')], [a, tool('late')]],
    ['another deferred tool goes on waiting', [late, a], [define(b)], [a, b]],
    ['a removed tool goes', [a, b], [remove('a')], [b]],
    ['a tool that comes back has its old place', [a, b], [remove('a'), add('a')], [a, b]],
    ['a defined tool can go and come back', [a], [define(b), remove('b'), add('b')], [a, b]],
    [
      'a new definition replaces the old',
      [a, b],
      [define(tool('a', { strict: true }))],
      [tool('a', { strict: true }), b],
    ],
    ['a deferred definition waits', [a], [define(late)], [a]],
    ['removing an unknown tool does no harm', [a], [remove('never')], [a]],
    ['a toolset goes by its family', [a, { type: 'browser_toolset_20260801' }], [remove('browser')], [a]],
  ])('%s', async (_name, tools, changes, expected) => {
    const { sent } = await send(changing(tools, ...changes));
    expect(sent.tools).toEqual(expected);
    expect(JSON.stringify(sent.messages)).not.toMatch(/tool_addition|tool_removal/);
  });

  test('with every tool removed, a free choice is dropped and a forced one is refused', async () => {
    const choosing = (type, tools) => send({ ...changing(tools, remove('a')), tool_choice: { type } });
    expect((await choosing('auto', [a])).sent).not.toHaveProperty('tool_choice');
    expect((await choosing('any', [a])).json.error.message).toContain('has removed them all');
    expect((await choosing('any', [a, b])).sent.tool_choice).toEqual({ type: 'any' });
  });

  test('a tool that a search has found stays when the search tool is removed', async () => {
    const content = { tool_references: [{ type: 'tool_reference', tool_name: 'late' }] };
    const found = assistant({ type: 'tool_search_tool_result', tool_use_id: 'srvtoolu_1', content });
    const tools = [{ type: 'tool_search_tool_bm25', name: 'find' }, late, { ...late, name: 'unfound' }];
    const messages = [user('Hi'), found, user('On'), system(remove('find'))];
    expect((await send(ask({ tools, messages }))).sent.tools).toEqual([late]);
  });

  test('the model is told where they happen', async () => {
    const { sent } = await send(changing([a], define(b), remove('a')));
    expect(textOf(sent.messages[1].content)).toBe(
      'The tool b is now available.\n\nThe tool a is no longer available.',
    );
  });

  test('a tool that the client runs can be added', async () => {
    const added = [
      define({ type: 'bash_20250124', name: 'bash' }),
      define({ type: 'computer_toolset_20260801' }),
    ];
    const { sent } = await send(changing([a], ...added));
    expect(namesOf(sent.tools).slice(0, 3)).toEqual(['a', 'bash', 'computer__screenshot']);
  });

  test('a provider that applies them itself gets marks, and its list only grows', async () => {
    const { sent } = await send(changing([a], define(b), remove('a')), { toolChanges: true });
    expect(clientTools(sent)).toEqual([tool('a', { removed: true }), tool('b', { defer_loading: true })]);
    expect(sent.messages[1]).toEqual(system(add('b'), remove('a')));
  });

  test.each([
    ['inline-tools-2026-09-15', [a, late], ['a']],
    ['x,mid-conversation-tool-changes-2026-07-01', [a, late], ['a']],
    ['inline-tools-2026-09-15', [tool('ToolSearch'), late], ['ToolSearch', 'late']],
    ['another-beta', [a, late], ['a', 'late']],
  ])(
    'before any change, the beta %s decides whether a deferred tool waits',
    async (beta, tools, expected) => {
      expect(namesOf((await send(ask({ tools }), {}, { 'anthropic-beta': beta })).sent.tools)).toEqual(
        expected,
      );
    },
  );

  test('an added tool can be forced', async () => {
    expect(
      (await send({ ...changing([a], define(b)), tool_choice: { type: 'tool', name: 'b' } })).status,
    ).toBe(200);
  });

  test.each([
    [changing([a], add('b')), 'messages.1.content.0.tool.name: expected the name of one of the tools'],
    [changing([a], define({ name: 'b' })), 'messages.1.content.0.tool.definition.input_schema:'],
    [changing([a], { type: 'tool_removal' }), 'messages.1.content.0.tool:'],
    [changing([a], ...Array(10_001).fill(remove('a'))), 'at most 10000 tool changes'],
    [ask({ messages: [user([define(b)])] }), 'tool_addition is allowed only in a system message'],
    [{ ...changing([a, b], remove('a')), tool_choice: { type: 'tool', name: 'a' } }, 'tool_choice.name'],
    [
      ask({ messages: [user([{ type: 'compaction', content: 'S', tool_changes: [text('x')] }])] }),
      'tool_changes.0.type',
    ],
    [ask({ messages: [user('Hi'), { ...system(text('x')), clear_at: 'soon' }] }), 'messages.1.clear_at'],
    [ask({ output_config: { task_budget: { total: '5' } } }), 'output_config.task_budget.total'],
  ])('a wrong request is refused: %#', async (request, words) => {
    const { status, json, sent } = await send(request);
    expect([status, json.error.message, sent]).toEqual([400, expect.stringContaining(words), undefined]);
  });

  test('a saved summary keeps them in force, on any model and on Claude', async () => {
    const path = new URL('fixtures/format-1-tool-changes/conversation.json', import.meta.url);
    const messages = JSON.parse(readFileSync(path, 'utf8'));
    const request = ask({ tools: [tool('read'), tool('write')], messages });
    expect(namesOf((await send(request)).sent.tools)).toEqual(['read', 'query']);
    expect(forClaude(request).messages.slice(1)).toEqual([
      messages[1],
      system(...messages[0].content[0].tool_changes),
    ]);
  });

  test('a summary that carries none keeps those of the history before it', async () => {
    const { messages } = changing([a], define(b));
    const summary = assistant({ type: 'compaction', content: 'S' }, text('Ok'));
    const { sent } = await send(ask({ tools: [a], messages: [...messages, summary, user('On')] }));
    expect(sent.tools).toEqual([a, b]);
  });

  test('any series gives the same tools when viewed twice, and when carried by a summary', async () => {
    const name = fc.constantFrom('a', 'late', 'c', 'd');
    const definition = fc
      .tuple(name, fc.nat(2))
      .map(([name, n]) => define(tool(name, { description: `v${n}` })));
    const change = fc.oneof(definition, fc.constantFrom('a', 'late').map(add), name.map(remove));
    const property = fc.property(fc.array(change, { minLength: 1 }), fc.boolean(), (changes, toolChanges) => {
      const request = changing([late, a], ...changes);
      const view = modelView(request, { toolChanges });
      expect(modelView(view, { toolChanges })).toBe(view);
      const block = { type: 'compaction', content: 'S', tool_changes: toolChangesOf(request.messages) };
      expect(modelView({ ...request, messages: [user([block])] }, { toolChanges }).tools).toEqual(view.tools);
    });
    await fc.assert(property, { seed: 11, numRuns: 300 });
  });
});

describe('clear_at', () => {
  const brief = (clear_at, ...more) => ({ ...system(text('Be brief.'), ...more), clear_at });
  const result = user([{ type: 'tool_result', tool_use_id: 'a', content: 'Done' }]);

  test.each([
    ['next_user_message', [], true],
    ['next_user_message', [assistant(text('A prefill'))], true],
    ['next_user_message', [assistant(text('Ok')), user('On')], false],
    ['next_user_message', [assistant({ type: 'tool_use', id: 'a', name: 'f', input: {} }), result], false],
    ['never', [assistant(text('Ok')), user('On')], true],
    [null, [assistant(text('Ok')), user('On')], true],
  ])('%s before %j', async (clearAt, later, shown) => {
    const { sent } = await send(ask({ messages: [user('Hi'), brief(clearAt), ...later] }));
    expect(sent.messages).toEqual([user('Hi'), ...(shown ? [system(text('Be brief.'))] : []), ...later]);
  });

  test('only the text expires', async () => {
    const expired = { ...brief('next_user_message', define(tool('b'))), output_config: { effort: 'low' } };
    const { sent } = await send(ask({ messages: [user('Hi'), expired, assistant(text('Ok')), user('On')] }));
    expect(sent.messages[1]).toEqual({
      ...system(text('The tool b is now available.')),
      output_config: { effort: 'low' },
    });
  });
});

describe('task_budget', () => {
  const rounds = (count) =>
    Array.from({ length: count }, (_, n) => [
      assistant({ type: 'tool_use', id: `t${n}`, name: 'read', input: {} }),
      user([{ type: 'tool_result', tool_use_id: `t${n}`, content: 'x'.repeat(3998) }]),
    ]).flat();
  const budgeted = (messages, remaining?) =>
    ask({
      system: 'Work.',
      messages,
      output_config: { task_budget: { type: 'tokens', total: 20_000, remaining } },
    });
  const reminders = ({ messages }) =>
    messages.flatMap(({ content }) => /<task_budget>(.*)</.exec(textOf(content))?.[1] ?? []);

  test('the model hears the budget, and what is left after each tenth', async () => {
    const { sent } = await send(budgeted([user('Go'), ...rounds(5)]));
    expect([textOf(sent.system), sent.output_config]).toEqual([
      expect.stringMatching(/^Work\.[^]*20000 tokens/),
      undefined,
    ]);
    expect(reminders(sent)).toEqual([
      'About 18000 of 20000 tokens are left.',
      'About 16000 of 20000 tokens are left.',
    ]);
  });

  test('it counts from what remains, and says once that it is spent', async () => {
    const { sent } = await send(budgeted([user('Go'), ...rounds(9)], 2500));
    expect(reminders(sent)).toEqual([
      'About 500 of 20000 tokens are left.',
      'The budget is spent. Finish now.',
    ]);
  });

  test('a longer history keeps the prefix, and a summary does not refill the budget', async () => {
    const [short, long] = [4, 9].map((count) => modelView(budgeted([user('Go'), ...rounds(count)]), {}));
    expect({ ...long, messages: long.messages.slice(0, 9) }).toEqual(short);
    const summary = assistant({ type: 'compaction', content: 'S' });
    const { sent } = await send(budgeted([user('Go'), ...rounds(8), summary, ...rounds(2)]));
    expect(reminders(sent)).toEqual(['About 10000 of 20000 tokens are left.']);
  });
});

test('records for Anthropic are dropped, and a status is put in other terms', async () => {
  const result = (status) => ({ type: 'tool_result', tool_use_id: 'a', content: 'Half', status });
  const fallback = { type: 'fallback', from: { model: 'a' }, to: { model: 'b' } };
  const messages = [
    assistant(fallback),
    assistant(fallback, text('Ok')),
    user(['running', 'failed'].map(result)),
  ];
  expect((await send(ask({ messages }))).sent.messages).toEqual([
    assistant(text('Ok')),
    user([
      { ...result(undefined), content: [text(expect.stringContaining('still running')), text('Half')] },
      { ...result(undefined), is_error: true },
    ]),
  ]);
  expect((await send(ask({ messages }), { anthropicApi: true })).sent.messages).toEqual(messages);
});

describe('server tools in a history that goes to Claude', () => {
  const ran = (id, type, content) =>
    ask({
      messages: [
        assistant(
          { type: 'server_tool_use', id, name: 'look', input: { at: 1 } },
          { type, tool_use_id: id, content },
        ),
      ],
    });

  test.each([
    ['call_7', 'tool_result', [text('A cat')]],
    [serverToolId(), 'tool_search_tool_result', { tool_references: [{ tool_name: 'A cat' }] }],
  ])('become text when another host or the gateway ran them: %#', (id, type, content) => {
    expect(forClaude(ran(id, type, content)).messages).toEqual([
      assistant(text('[Used the tool look: {"at":1}]'), text(`[${type}]\nA cat`)),
    ]);
  });

  test("stay when they are Claude's, or go back to a host that is not Anthropic", () => {
    const [claudes, theirs] = [
      ran('srvtoolu_01A', 'web_search_tool_result', []),
      ran('call_7', 'tool_result', 'A cat'),
    ];
    expect(forClaude(claudes)).toBe(claudes);
    expect(forClaude(theirs, { anthropicApi: false })).toBe(theirs);
  });
});

describe('a middleware sees the type of a tool that the client runs', () => {
  const tools = [
    { type: 'bash_20250124', name: 'bash' },
    { type: 'computer_toolset_20260801' },
    { type: 'memory_20250818', name: 'memory' },
  ];
  async function toolsAfter(handle) {
    const provider = scripted();
    const claude = scripted(undefined, { defaults: { anthropicApi: true } });
    const routes = [
      { model: 'test', provider, use: [defineMiddleware({ name: 'policy', handle })] },
      { model: 'claude', provider: claude },
    ];
    await (await serve(gateway({ routes }))).post(ask({ tools }));
    return [provider, claude].map(({ calls }) => calls[0]?.request.tools);
  }

  test('and can forbid it by that type', async () => {
    const [sent] = await toolsAfter((request) => ({
      ...request,
      tools: request.tools.filter(({ type }) => !/^(bash|computer)_/.test(type)),
    }));
    expect(sent).toEqual([
      { name: 'memory', description: expect.any(String), input_schema: expect.any(Object) },
    ]);
  });

  test('and can copy it, list it with the kit, or send it to another model', async () => {
    let listed;
    const [sent, sentAside] = await toolsAfter(async (request, { exchange }) => {
      listed = clientTools(request);
      await exchange.call({ ...request, model: 'claude' });
      return structuredClone(request);
    });
    expect(namesOf(sent)).toEqual(expect.arrayContaining(['bash', 'computer__zoom', 'memory']));
    expect(sent.filter(({ type }) => type)).toEqual([]);
    expect([listed, sentAside]).toEqual([sent, sent]);
  });
});

test.each([
  [[], 'computer__screenshot'],
  [[tool('screenshot')], 'screenshot'],
])("tool_choice can force a toolset's member, unless a tool of %j has its name", async (others, name) => {
  const tools = [{ type: 'computer_toolset_20260801' }, ...others];
  const { sent } = await send(ask({ tools, tool_choice: { type: 'tool', name: 'screenshot' } }));
  expect(sent.tool_choice).toEqual({ type: 'tool', name });
});
