import { expect, jest, test } from '@jest/globals';
import { until } from '../kit.ts';
import {
  configFor,
  gatewayTo,
  itemsOf,
  MODEL,
  RUN_LIMIT_MS,
  refusalsOf,
  toolResultsOf,
  upstream,
  workspace,
} from './claude-kit.ts';

jest.setTimeout(RUN_LIMIT_MS);

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';

test('a tool loop keeps its reasoning', async () => {
  const { claude, read } = await workspace({ 'a.txt': 'apple', 'b.txt': 'banana', 'c.txt': 'cherry' });
  const mock = await upstream([
    { thinking: 'Two files first.', toolCalls: [read('a.txt'), read('b.txt')] },
    { thinking: 'One more.', text: 'Reading on.', phase: 'commentary', toolCalls: [read('c.txt')] },
    { text: 'Three fruits.' },
  ]);
  const gateway = await gatewayTo(mock);
  const { result } = await claude(gateway.url, 'Read the files.');

  expect(result).toMatchObject({ is_error: false, result: 'Three fruits.' });
  expect(refusalsOf(mock)).toEqual([]);
  expect(mock.requests).toHaveLength(3);
  const [first, second, last] = mock.requests;
  expect(itemsOf(last, 'reasoning').map((item) => item.encrypted_content)).toEqual([
    first.signature,
    second.signature,
  ]);
  const outputs = JSON.stringify(itemsOf(last, 'function_call_output'));
  for (const fruit of ['apple', 'banana', 'cherry']) expect(outputs).toContain(fruit);
  expect(last.body.input.some((item) => item.phase === 'commentary')).toBe(true);
  expect(last.text.includes('x-anthropic-billing-header')).toBe(false);
  expect(last.headers.authorization).toBe('Bearer upstream-key');
  expect(new Set(mock.requests.map(({ body }) => body.prompt_cache_key)).size).toBe(1);
  expect(result.usage.input_tokens).toBe(first.tokens + second.tokens + last.tokens);
});

test('a tool that a search finds can be called', async () => {
  const notebook = { cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 };
  const { claude, read, path } = await workspace({ 'n.ipynb': JSON.stringify(notebook) });
  const input = {
    notebook_path: path('n.ipynb'),
    new_source: '1 + 1',
    cell_type: 'code',
    edit_mode: 'insert',
  };
  const mock = await upstream([
    {
      toolCalls: [
        read('n.ipynb'),
        { name: 'ToolSearch', input: { query: 'select:NotebookEdit', max_results: 1 } },
      ],
    },
    { toolCalls: [{ name: 'NotebookEdit', input }] },
    { text: 'Edited.' },
  ]);
  const gateway = await gatewayTo(mock);
  const { result, lines } = await claude(gateway.url, 'Add a cell.', { tools: 'Read,NotebookEdit' });

  expect(result).toMatchObject({ is_error: false, result: 'Edited.' });
  expect(refusalsOf(mock)).toEqual([]);
  expect(toolResultsOf(lines).map((block) => block.is_error === true)).toEqual([false, false, false]);
  const defines = ({ body }) =>
    [...body.tools, ...body.input.flatMap((item) => item.tools ?? [])].some(
      ({ name }) => name === 'NotebookEdit',
    );
  expect(mock.requests.map(defines)).toEqual([false, true, true]);
});

test('an image that is read reaches the model as an image', async () => {
  const { claude, read } = await workspace({ 'dot.png': Buffer.from(PIXEL, 'base64') });
  const mock = await upstream([{ toolCalls: [read('dot.png')] }, { text: 'A red dot.' }]);
  const { result } = await claude((await gatewayTo(mock)).url, 'Look at dot.png.');

  expect(result).toMatchObject({ is_error: false, result: 'A red dot.' });
  expect(itemsOf(mock.requests[1], 'function_call_output')[0].output).toContainEqual(
    expect.objectContaining({ type: 'input_image', image_url: `data:image/png;base64,${PIXEL}` }),
  );
});

test.each([
  [MODEL, 'max'],
  ['gpt-5.5', 'xhigh'],
])('--effort max reaches %s as %s', async (model, effort) => {
  const { claude } = await workspace();
  const mock = await upstream([{ text: 'Done.' }]);
  const gateway = await gatewayTo(mock);
  const { result } = await claude(gateway.url, 'Think hard.', { model, args: ['--effort', 'max'] });

  expect(result.result).toBe('Done.');
  expect(mock.requests.map(({ body }) => body.reasoning.effort)).toEqual([effort]);
  await until(() => gateway.output().includes(`effort=${effort} `));
});

test('/context is counted in the gateway, with no call upstream', async () => {
  const { claude } = await workspace();
  const mock = await upstream([]);
  const gateway = await gatewayTo(mock);
  const { result } = await claude(gateway.url, '/context');
  await gateway.stop();

  expect(result.is_error).toBe(false);
  expect(result.result).toMatch(/System tools\D+[1-9]/);
  const statuses = [...gateway.output().matchAll(/Z (\d+) .*count_tokens/g)].map(([, status]) => status);
  expect(statuses.length).toBeGreaterThan(5);
  expect(new Set(statuses)).toEqual(new Set(['200']));
  expect(mock.requests).toHaveLength(0);
});

test('an overflow in words that Claude Code does not know ends in a compaction and an answer', async () => {
  const { claude, read } = await workspace({ 'a.txt': 'apple', 'b.txt': 'banana' });
  const mock = await upstream([
    { toolCalls: [read('a.txt')] },
    { toolCalls: [read('b.txt')] },
    { status: 400, body: { error: { message: 'prompt token count of 128010 exceeds the limit of 128000' } } },
    { text: '<summary>The basket holds two fruits.</summary>' },
    { text: 'Two fruits.' },
  ]);
  const { result, lines } = await claude((await gatewayTo(mock)).url, 'Read the files.');

  expect(result).toMatchObject({ is_error: false, result: 'Two fruits.' });
  expect(lines.filter((line) => line.subtype === 'compact_boundary')).toHaveLength(1);
  expect(refusalsOf(mock)).toEqual([]);
  expect(mock.requests).toHaveLength(5);
  expect(mock.requests[4].text.includes('The basket holds two fruits.')).toBe(true);
});

test('a web search is run by the upstream, and its sources reach Claude Code', async () => {
  const { claude } = await workspace();
  const source = { url: 'https://example.com/points', title: 'Points and frogs' };
  const mock = await upstream([
    { toolCalls: [{ name: 'ToolSearch', input: { query: 'select:WebSearch', max_results: 1 } }] },
    { toolCalls: [{ name: 'WebSearch', input: { query: 'railway turnout' } }] },
    { search: { query: 'railway turnout', sources: [source] }, text: 'It moves trains between tracks.' },
    { text: 'Found it.' },
  ]);
  const { result, lines } = await claude((await gatewayTo(mock)).url, 'Search.', { tools: 'WebSearch' });

  expect(result).toMatchObject({ is_error: false, result: 'Found it.' });
  expect(refusalsOf(mock)).toEqual([]);
  expect(mock.requests[2].body.tools.map(({ type }) => type)).toEqual(['web_search']);
  const found = JSON.stringify(toolResultsOf(lines).at(-1));
  for (const part of [source.url, 'It moves trains between tracks.']) expect(found).toContain(part);
});

test('turnout claude gives a user with no login the real window, behind a token', async () => {
  const mock = await upstream([{ text: 'Connected.' }]);
  const routes = [{ model: 'gpt-*', provider: 'mock', contextWindow: 372_000 }];
  const { turnoutClaude } = await workspace({
    'turnout.config.json': JSON.stringify(configFor(mock, { routes })),
  });
  const { result } = await turnoutClaude('Hello.', {
    PORT: '0',
    TURNOUT_CONFIG: 'turnout.config.json',
    TURNOUT_TOKEN: 'gateway-token',
  });

  expect(result).toMatchObject({ is_error: false, result: 'Connected.' });
  expect(result.modelUsage[MODEL].contextWindow).toBe(372_000);
  expect(JSON.stringify(mock.requests.map(({ headers }) => headers))).not.toContain('gateway-token');
});
