import { expect, test } from '@jest/globals';
import { defineMiddleware, gateway } from '@turnout/core';
import { ask, quiet, say, scripted, serve } from '../../tests/kit.ts';
import { toolSearch } from './index.ts';

const REGEX = { type: 'tool_search_tool_regex_20251119', name: 'tool_search_tool_regex' };
const BM25 = { type: 'tool_search_tool_bm25', name: 'tool_search_tool_bm25' };
const deferred = (name, description, properties = {}) => ({
  name,
  description,
  input_schema: { type: 'object', properties },
  defer_loading: true,
});
const TOOLS = [
  { name: 'Read', description: 'Reads the weather from a file.', input_schema: { type: 'object' } },
  deferred('plan_trip', 'Plans a trip for the weather of the day.'),
  deferred('getWeather', 'The forecast for a town.'),
  deferred('list_issues', 'Lists the bugs.', {
    filter: { properties: { label: { description: 'A colour' } } },
  }),
  deferred('tianqi', '查询天气'),
  deferred('letters', `${'a'.repeat(1500)}!`),
];
const call = (name, input, id = 'a') => ({ type: 'tool_call', id, name, arguments: JSON.stringify(input) });
const FINISH = { type: 'finish', reason: 'tool_use' };
const names = ({ tools }) => tools.map(({ name }) => name);

async function start(rounds, options = {}, defaults = {}) {
  const provider = scripted((_request, _context, count) => rounds[count - 1] ?? say('ok'), { defaults });
  const counter = defineMiddleware({
    name: 'counter',
    count: async ({ tools }) => tools?.length ?? 0,
    handle() {},
  });
  const client = await serve(
    gateway({ routes: [{ model: 'test', provider }], use: [toolSearch(options), counter], log: quiet }),
  );
  const send = async (fields = {}) => (await client.post(ask({ tools: [REGEX, ...TOOLS], ...fields }))).json;
  return { ...client, send, sent: () => provider.calls.map(({ request }) => request) };
}

async function search(tool, input, options?) {
  const { send } = await start([[call(tool.name, input), FINISH]], options);
  const { content, stop_reason } = await send({ tools: [tool, ...TOOLS] });
  expect(stop_reason).toBe('end_turn');
  return (
    content[1].content.tool_references?.map(({ tool_name }) => tool_name) ?? content[1].content.error_code
  );
}

test('a deferred tool stays out of the prompt and the count until it is found, and then stays in', async () => {
  const { send, sent, count } = await start([
    [call(REGEX.name, { pattern: 'forecast' }), FINISH],
    [call('getWeather', {}, 'b'), FINISH],
  ]);
  const { content, stop_reason } = await send({ tool_choice: { type: 'any' } });
  const tool_references = [{ type: 'tool_reference', tool_name: 'getWeather' }];
  expect([content, stop_reason]).toMatchObject([
    [
      { type: 'server_tool_use', name: REGEX.name, input: { pattern: 'forecast' } },
      {
        type: 'tool_search_tool_result',
        tool_use_id: content[0].id,
        content: { type: 'tool_search_tool_search_result', tool_references },
      },
      { type: 'tool_use', name: 'getWeather' },
    ],
    'tool_use',
  ]);
  const answer = { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'b', content: 'Rain' }] };
  const messages = [...ask().messages, { role: 'assistant', content }, answer];
  await send({ messages });

  const [first, second, later] = sent();
  expect(names(first)).toEqual([REGEX.name, 'Read']);
  expect([names(second), second.tool_choice]).toEqual([[REGEX.name, 'Read', 'getWeather'], { type: 'any' }]);
  expect([later.tools, later.messages.slice(0, 3)]).toEqual([second.tools, second.messages]);
  const counted = async (fields) =>
    (await count(ask({ tools: [REGEX, ...TOOLS], ...fields }))).json.input_tokens;
  expect([await counted({}), await counted({ messages })]).toEqual([2, 3]);
});

test.each([
  [{ pattern: 'weather' }, ['getWeather', 'plan_trip']],
  [{ query: '(?i)^LIST_|^nothing' }, ['list_issues']],
  [{ pattern: 'colou?r' }, ['list_issues']],
  [{ pattern: 'nothing' }, []],
  [{ pattern: '^(a+)+$' }, []],
  [{ pattern: '(' }, 'invalid_tool_input'],
  [{ pattern: '(?=a)' }, 'invalid_tool_input'],
  [{ pattern: '.{999}'.repeat(30) }, 'invalid_tool_input'],
  [{ pattern: 'a'.repeat(201) }, 'invalid_tool_input'],
  [{}, 'invalid_tool_input'],
])('the regex search %j gives %j', async (input, found) => {
  expect(await search(REGEX, input)).toEqual(found);
});

test.each([
  ['get the weather', ['getWeather', 'plan_trip']],
  ['issue with a bug', ['list_issues']],
  ['天气', ['tianqi']],
  ['the', []],
])('the BM25 search %j gives %j', async (query, found) => {
  expect(await search(BM25, { query })).toEqual(found);
});

async function finds(tool, input, candidate) {
  const { send } = await start([[call(tool.name, input), FINISH]]);
  const { content } = await send({ tools: [tool, { ...deferred('a', ''), ...candidate }] });
  return content[1].content.tool_references.length === 1;
}

test.each([
  ['github', 'Opens a GitHub issue.', true],
  ['GitHub', 'mcp__github__open', true],
  ['http', 'listHTTPServers', true],
  ['get', 's3GetObject', true],
  ['url', 'listURLs', true],
  ['oauth', 'Renews an OAuth token.', true],
  ['company', 'Lists companies.', true],
  ['movie', 'Lists movies.', true],
  ['address', 'Lists addresses.', true],
  ['branches', 'Makes a branch.', true],
  ['날씨', '날씨를 알려 줍니다.', true],
  ['note', 'Does not write.', false],
])('the BM25 search %j finds %j: %s', async (query, description, found) => {
  expect(await finds(BM25, { query }, { description })).toBe(found);
});

const account = { type: 'object', properties: { iban: { type: 'string' } } };
test.each([
  { properties: { to: { $ref: '#/$defs/Account' } }, $defs: { Account: account } },
  { properties: { to: { anyOf: [account, { type: 'null' }] } } },
  { properties: { to: { type: 'array', items: { oneOf: [account] } } } },
  { allOf: [{ $ref: '#/definitions/Account' }], definitions: { Account: account } },
])('a search reads the arguments in %j', async (input_schema) => {
  expect(await finds(REGEX, { pattern: 'iban' }, { input_schema })).toBe(true);
});

test.each(['tool_addition', 'tool_removal'])(
  'a later %s does not change what a search found',
  async (type) => {
    const { send, sent } = await start([[call(REGEX.name, { pattern: 'forecast' }), FINISH]]);
    const { content } = await send();
    const change = {
      role: 'system',
      content: [{ type, tool: { type: 'tool_reference', name: 'getWeather' } }],
    };
    const { messages } = ask();
    await send({ messages: [...messages, { role: 'assistant', content }, ...messages, change] });
    const [, second, later] = sent();
    expect(later.messages.slice(0, 3)).toEqual(second.messages);
    expect(names(later).includes('getWeather')).toBe(type === 'tool_addition');
  },
);

test('maxResults bounds what one search loads', async () => {
  expect(await search(REGEX, { pattern: '.' }, { maxResults: 2 })).toEqual(['plan_trip', 'getWeather']);
});

test('one turn has a bounded number of searches', async () => {
  const calls = Array.from({ length: 33 }, (_, at) => call(REGEX.name, { pattern: 'trip' }, `c${at}`));
  const { content } = await (await start([[...calls, FINISH]])).send();
  expect(content.flatMap((block) => block.content?.error_code ?? [])).toEqual(['too_many_requests']);
});

test('a forced tool is loaded with no search', async () => {
  const { send, sent } = await start([]);
  await send({ tool_choice: { type: 'tool', name: 'plan_trip' } });
  expect(names(sent()[0])).toEqual([REGEX.name, 'Read', 'plan_trip']);
});

test.each([
  ['a host with tool search', { toolSearch: true }, [REGEX, ...TOOLS]],
  ["Anthropic's API", { anthropicApi: true }, [REGEX, ...TOOLS]],
  ['a client that searches by itself', {}, [{ ...TOOLS[0], name: 'ToolSearch' }, ...TOOLS]],
])('%s gets the tools as they came', async (_name, facts, tools) => {
  const { send, sent } = await start([], {}, facts);
  await send({ tools });
  expect(sent()[0].tools).toEqual(tools);
});

test.each([
  [undefined, {}, 5],
  [null, {}, 5],
  [9, {}, 9],
  [2, {}, 2],
  [undefined, { maxResults: 7 }, 7],
  [9, { maxResults: 3 }, 3],
  [0, {}, 'invalid_tool_input'],
  [10_001, {}, 'invalid_tool_input'],
  ['many', {}, 'invalid_tool_input'],
])('the limit %j with the options %j gives %j', async (limit, options, expected) => {
  const many = Array.from({ length: 12 }, (_, at) => deferred(`ticket_${at}`, 'A ticket.'));
  const { send, sent } = await start([[call(REGEX.name, { pattern: 'ticket', limit }), FINISH]], options);
  const { content } = (await send({ tools: [REGEX, ...many] })).content[1];
  expect(content.tool_references?.length ?? content.error_code).toBe(expected);
  expect(sent()[0].tools[0].input_schema.properties.limit.type).toBe('integer');
});
