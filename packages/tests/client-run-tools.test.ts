import { describe, expect, test } from '@jest/globals';
import { clientTools, defineMiddleware, gateway } from '@turnout/core';
import { onProvider, TARGETS, TRANSLATING } from './every-provider.ts';
import { ask, scripted, serve } from './kit.ts';
import { fieldsOf } from './sdk-inventory.ts';

const memory = { type: 'memory_20250818', name: 'memory' };
const screen = { name: 'computer', display_width_px: 1280, display_height_px: 720 };
const computerSet = { type: 'computer_toolset_20260801' };
const browserSet = { type: 'browser_toolset_20260801' };
const functions = (...tools) => clientTools({ tools, messages: [] });
const schemaOf = (tool) => functions(tool)[0].input_schema;
const pascal = (name) => name.replace(/(?:^|_)(\w)/g, (_, letter) => letter.toUpperCase());

describe.each(TRANSLATING)('on %s', (name) => {
  test.each([false, true])('calls come back as the client expects them (stream: %s)', async (stream) => {
    const { sdk, mock, last } = await onProvider(name);
    const view = { command: 'view', path: '/memories' };
    mock.reply({
      toolCalls: [
        { name: 'memory', input: view },
        { name: 'computer__left_click', input: { coordinate: [3, 4] } },
        { name: 'browser__screenshot', input: {} },
      ],
    });
    const request = ask({ tools: [memory, computerSet, browserSet] });
    const { content } = await (stream
      ? sdk.beta.messages.stream(request).finalMessage()
      : sdk.beta.messages.create(request));
    const calls = content.filter(({ type }) => type === 'tool_use');
    expect(calls.map(({ name, toolset_name, input }) => [name, toolset_name, input])).toEqual([
      ['memory', undefined, view],
      ['left_click', 'computer', { coordinate: [3, 4] }],
      ['screenshot', 'browser', {}],
    ]);
    expect(last().text).toContain('/memories');

    const state = {
      type: 'browser_state',
      tabs: [{ tab_id: 't1', title: 'Home page', url: '', active: true }],
    };
    const results = calls.map(({ id, toolset_name }) => ({
      type: 'tool_result',
      tool_use_id: id,
      toolset_name,
      content: toolset_name === 'browser' ? [state] : 'Done',
    }));
    const history = [...request.messages, { role: 'assistant', content }, { role: 'user', content: results }];
    await sdk.beta.messages.create({ ...request, messages: history });
    const { tools, ...rest } = last().body;
    expect(JSON.stringify(rest)).toMatch(/"computer__left_click".*"browser__screenshot".*Home page/);
    expect(last().text).not.toMatch(/toolset|browser_state/);
  });
});

test('Anthropic gets the tools as the client wrote them', async () => {
  const { post, last } = await onProvider('Anthropic', { strict: false });
  const tools = [memory, computerSet, { name: 'f', input_schema: { type: 'object' }, input_examples: [{}] }];
  await post(ask({ tools }));
  expect(last().body.tools).toEqual(tools);
});

test.each(Object.keys(TARGETS))('max_tokens 0 on %s calls the host, and gives no content', async (name) => {
  const script = ({ body }) =>
    body.max_tokens === 0 ? { stop: 'max_tokens' } : { thinking: 'Hm.', text: 'Hello' };
  const { sdk, mock } = await onProvider(name, { script });
  const request = ask({ max_tokens: 0 });
  for (const reply of [
    await sdk.messages.create(request),
    await sdk.messages.stream(request).finalMessage(),
  ]) {
    expect([reply.content, reply.stop_reason]).toEqual([[], 'max_tokens']);
    expect(reply.usage.input_tokens).toBeGreaterThan(0);
  }
  expect(mock.requests.filter(({ method }) => method === 'POST')).toHaveLength(2);
});

describe('the schemas', () => {
  test.each([
    ['Computer', computerSet],
    ['Browser', browserSet],
  ])("of the %s toolset have the members and fields of the SDK's types", (family, toolset) => {
    const members = Object.keys(fieldsOf(`Beta${family}ToolsetConfigs`));
    const configs = Object.fromEntries(members.map((member) => [member, { enabled: true }]));
    const ours = functions({ ...toolset, configs }).map(
      ({ name, input_schema: { properties, required = [] } }) => [
        name.split('__')[1],
        Object.fromEntries(Object.keys(properties).map((field) => [field, required.includes(field)])),
      ],
    );
    const theirs = members.map((member) => [
      member,
      Object.fromEntries(
        Object.entries(fieldsOf(`Beta${family}${pascal(member)}Input`)).map(([field, { required }]) => [
          field,
          required,
        ]),
      ),
    ]);
    expect(Object.fromEntries(ours)).toEqual(Object.fromEntries(theirs));
  });

  test("of memory has every field of the SDK's commands", () => {
    const { properties } = schemaOf(memory);
    const fields = properties.command.enum.flatMap((command) =>
      Object.keys(fieldsOf(`BetaMemoryTool20250818${pascal(command)}Command`)),
    );
    expect(properties.command.enum).toHaveLength(6);
    expect(new Set(Object.keys(properties))).toEqual(new Set(fields));
  });

  test.each([
    ['20241022', true, false],
    ['20250124', true, false],
    ['20250429', false, false],
    ['20250728', false, true],
  ])('of the editor %s follow its version', (date, undo, insertText) => {
    const { properties } = schemaOf({ type: `text_editor_${date}` });
    expect([properties.command.enum.includes('undo_edit'), 'insert_text' in properties]).toEqual([
      undo,
      insertText,
    ]);
  });

  test.each([
    [{ type: 'computer_20241022' }, 10, false],
    [{ type: 'computer_20250124', enable_zoom: true }, 16, false],
    [{ type: 'computer_20251124' }, 16, false],
    [{ type: 'computer_20251124', enable_zoom: true }, 17, true],
  ])('of %j follow its version and its screen', (fields, actions, zoom) => {
    const [{ description, input_schema, ...rest }] = functions({ ...screen, ...fields });
    expect([input_schema.properties.action.enum.length, 'region' in input_schema.properties]).toEqual([
      actions,
      zoom,
    ]);
    expect([description, rest]).toEqual([expect.stringContaining('1280 by 720'), { name: 'computer' }]);
  });

  test("follow a toolset's configs, and leave out the members that are off by default", () => {
    const configs = { navigate: { enabled: false }, read_console: { enabled: true }, find: null };
    const names = functions({ ...browserSet, configs }).map(({ name }) => name);
    expect(names.filter((name) => /navigate|read_console|find|javascript|upload|network/.test(name))).toEqual(
      ['browser__find', 'browser__read_console'],
    );
  });

  test('keep the options that every tool has', () => {
    const options = { defer_loading: true, cache_control: { type: 'ephemeral' } };
    const [tool] = functions({
      type: 'bash_20250124',
      name: 'bash',
      input_examples: [{ command: 'ls' }],
      ...options,
    });
    expect(tool).toMatchObject({ ...options, description: expect.stringContaining('[{"command":"ls"}]') });
  });
});

test('clientTools leaves a tool to a provider that claims it', () => {
  expect(clientTools({ tools: [memory], messages: [] }, ({ type }) => type === memory.type)).toEqual([]);
});

test('middlewares, counts and plugins all see functions', async () => {
  const provider = scripted();
  const seen = [];
  const count = async ({ tools = [] }) => JSON.stringify(tools).length;
  const spy = defineMiddleware({ name: 'spy', count, handle: ({ tools }) => void seen.push(tools) });
  const client = await serve(gateway({ routes: [{ model: 'test', provider }], use: [spy] }));
  await client.post(ask({ tools: [memory] }));
  expect(seen[0]).toEqual([{ ...functions(memory)[0], type: memory.type }]);
  expect(provider.calls[0].request.tools).toEqual(functions(memory));
  expect((await client.count(ask({ tools: [memory] }))).json.input_tokens).toBeGreaterThan(1000);
});

test("a client's own tool is left alone, whatever its name", async () => {
  const provider = scripted([
    { type: 'tool_call', id: 'a', name: 'computer__type' },
    { type: 'finish', reason: 'tool_use' },
  ]);
  const tools = ['memory', 'bash', 'computer__type'].map((name) => ({
    name,
    input_schema: { type: 'object' },
  }));
  const { json } = await (await serve(gateway({ routes: [{ model: 'test', provider }] }))).post(
    ask({ tools }),
  );
  expect(provider.calls[0].request.tools).toEqual(tools);
  expect(json.content).toEqual([
    {
      type: 'tool_use',
      id: expect.any(String),
      name: 'computer__type',
      input: {},
      caller: { type: 'direct' },
    },
  ]);
});

test.each([
  [[memory, memory], 'tools.1: memory_20250818 is listed twice'],
  [[memory, { name: 'memory', input_schema: {} }], 'needs the name memory'],
  [[{ name: 'browser__find', input_schema: {} }, browserSet], 'needs the name browser__find'],
  [[{ type: 'bash_20990101', name: 'bash' }], 'cannot run this tool (bash_20990101)'],
])('%j is refused', async (tools, words) => {
  const { status, json } = await (await onProvider('Chat')).post(ask({ tools }));
  expect([status, json.error.message]).toEqual([400, expect.stringContaining(words)]);
});
