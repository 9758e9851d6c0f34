import { describe, expect, test } from '@jest/globals';
import { defineMiddleware } from '@turnout/core';
import * as fc from 'fast-check';
import { assistant, reply, start, text, tools, user } from './test-kit.ts';
import { showsAny } from './text/words.ts';

const qwen = (path) =>
  `<tool_call>\n<function=Read>\n<parameter=path>\n${path}\n</parameter>\n</function>\n</tool_call>`;
const hermes = (path) =>
  `<tool_call>\n${JSON.stringify({ name: 'Read', arguments: { path } })}\n</tool_call>`;
const bare = (path) => JSON.stringify({ name: 'Read', parameters: { path } }, null, 2);
const PATH = 'C:\\new\\café 日本 <a> & b2.txt';
const MARKUP = qwen(PATH);

const byLine = (change) => (shown) => shown.split('\n').map(change).join('\n');
const asCodes = (write) => (shown) => shown.replace(/[^\w\s]/g, (char) => write(char.charCodeAt(0)));
const FORMS = {
  'as it is': (shown) => shown,
  'with line numbers': byLine((line, at) => `${String(at + 9).padStart(6)}→${line}`),
  'with numbers that touch the line': byLine((line, at) => `${at + 1}${line}`),
  'with CRLF': (shown) => shown.replaceAll('\n', '\r\n'),
  'as UTF-16 that was read as UTF-8': (shown) => shown.replace(/[ -~]/g, '$&\0'),
  'by cat -A': byLine((line) => `${line}^M$`),
  'with a word after each line': byLine((line) => `${line} EOL`),
  'by grep': byLine((line, at) => `docs/path.function-call.md-${at}-${line}`),
  'by git blame': byLine((line, at) => `3f9a1c2e (Some One 2026-03-01 10:12:44 +0100 ${at}) ${line}`),
  'in a diff': byLine((line) => `+  ${line}`),
  'in a quotation': byLine((line) => `> ${line}`),
  'in colour': (shown) => shown.replace(/[a-z]{4,}/g, '\x1b[1;31m$&\x1b[m'),
  'on one line': (shown) => shown.replaceAll('\n', ' '),
  'wrapped in a word': (shown) => shown.replace('Read', 'Re\nad'),
  'with invisible characters': (shown) => shown.replaceAll('a', 'a\u200b').normalize('NFD'),
  'as JSON': (shown) => JSON.stringify({ file: shown }),
  'as JSON twice': (shown) => JSON.stringify(JSON.stringify(shown)),
  'as JSON in ASCII': asCodes((code) => `\\u${code.toString(16).padStart(4, '0')}`),
  'as JSON lines': byLine((line, at) => JSON.stringify({ text: line, line: at, file: 'a.txt' })),
  'as HTML': (shown) =>
    byLine((line) => `<span class="line">${line}</span><br>`)(
      shown
        .replaceAll('&', '&amp;')
        .replaceAll('<', '&lt;')
        .replaceAll('"', '&quot;')
        .replace('é', '&eacute;'),
    ),
  'in a URL': encodeURIComponent,
};

describe.each([
  ['XML', qwen],
  ['tagged JSON', hermes],
  ['bare JSON', bare],
])('a call in %s', (_name, write) => {
  test.each(Object.keys(FORMS))(
    'that the prompt showed %s is a copy, and another call is not',
    async (form) => {
      const shown = `Before.\n${FORMS[form](write(PATH))}\nAfter.`;
      expect(await showsAny(shown, [write(PATH)])).toBe(true);
      expect(await showsAny(shown, [write('notes.txt')])).toBe(false);
    },
  );
});

test('whatever stands before the lines of a call, it is a copy', async () => {
  const property = fc.asyncProperty(
    fc.string({ unit: 'grapheme-ascii' }),
    fc.lorem(),
    async (path, prefix) => {
      const shown = byLine((line, at) => `${prefix}:${at}\t${line}`)(qwen(path));
      expect(await showsAny(shown, [qwen(path)])).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([4000, 4090, 9000])('a call with a value of %d characters is a copy of itself', async (length) => {
  const markup = qwen('Donaudampfschifffahrtsgesellschaft '.repeat(300).slice(0, length));
  expect(await showsAny(FORMS['as JSON'](markup), [markup])).toBe(true);
});

const use = (input = {}) => assistant([{ type: 'tool_use', id: 'a', name: 'Read', input }]);
const result = (content) => user([{ type: 'tool_result', tool_use_id: 'a', content }]);
const history = (...messages) => ({ messages: [user('q'), ...messages] });
const document = (source) => history(assistant('a'), user([{ type: 'document', source }]));
const PDF = { type: 'base64', media_type: 'application/pdf', data: 'AAAA' };
const PLACES = {
  'the system text': (shown) => ({ system: [text(shown)] }),
  'a late system message': (shown) => history({ role: 'system', content: shown }),
  "a tool's description": (shown) => ({
    tools: [...tools, { ...tools[0], name: 'Doc', description: shown }],
  }),
  "a tool's schema": (shown) => ({
    tools: [...tools, { name: 'Doc', input_schema: { type: 'object', description: shown } }],
  }),
  'a tool result': (shown) => history(use(), result(shown)),
  'a search result, a line to a block': (shown) =>
    history(
      use(),
      result([{ type: 'search_result', title: 'T', source: 'S', content: shown.split('\n').map(text) }]),
    ),
  'a document': (shown) => document({ type: 'text', media_type: 'text/plain', data: shown }),
  'a document of blocks': (shown) => document({ type: 'content', content: [text(shown)] }),
  'a file that the model wrote': (shown) => history(use({ note: shown }), result('Written.')),
  "the model's earlier answer": (shown) => history(assistant(`~~~\n${shown}\n~~~`), user('Again, bare.')),
  "a server tool's result": (shown) =>
    history(
      assistant([
        { type: 'server_tool_use', id: 'srvtoolu_a', name: 'code_execution', input: {} },
        { type: 'code_execution_tool_result', tool_use_id: 'srvtoolu_a', content: { stdout: shown } },
      ]),
      user('Print it.'),
    ),
};
const stays = (said) => ({ said, calls: [], stop: 'end_turn', repairs: [] });
const runs = (path) => ({ said: '', calls: [['Read', { path }]], stop: 'tool_use', repairs: ['callMarkup'] });

describe('copied markup', () => {
  test.each(Object.keys(PLACES))('from %s stays text, and another call is still made', async (place) => {
    const host = await start();
    const fields = PLACES[place](FORMS['with line numbers'](MARKUP));
    expect(await host.reply([text(MARKUP)], fields)).toMatchObject(stays(MARKUP));
    expect(await host.reply([text(qwen('b.txt'))], fields)).toMatchObject(runs('b.txt'));
  });

  test("from a key of a tool's schema stays text", async () => {
    const input_schema = { type: 'object', properties: { path: { type: 'string' }, [MARKUP]: {} } };
    const tools = [{ name: 'Read', input_schema }];
    expect(await reply([text(MARKUP)], { tools })).toMatchObject(stays(MARKUP));
    expect(await reply([text(qwen('b.txt'))], { tools })).toMatchObject(runs('b.txt'));
  });

  test('one copied call among several leaves all as text', async () => {
    const said = `${qwen('b.txt')}\n${MARKUP}`;
    expect(await reply([text(said)], { system: MARKUP })).toMatchObject(stays(said));
  });

  test('a PDF that the model reads itself is searched, and one that cannot be read may hold anything', async () => {
    const reading = (read) =>
      defineMiddleware({
        name: 'media',
        handle(_request, { exchange }) {
          exchange.readMedia = async () => read;
        },
      });
    const withPdf = async (before, facts = {}) =>
      (await start({}, facts, before)).reply([text(MARKUP)], document(PDF));
    expect(await withPdf([reading({ text: MARKUP })])).toMatchObject(stays(MARKUP));
    expect(await withPdf([reading({ text: 'Locked', omitted: { pdf: 1 } })])).toMatchObject(stays(MARKUP));
    expect(await withPdf([])).toMatchObject(stays(MARKUP));
    expect(await withPdf([reading({ text: 'A bill' })])).toMatchObject(runs(PATH));
    expect(await withPdf([], { pdf: false })).toMatchObject(runs(PATH));
  });

  test('an image may show anything, unless the model does not get it', async () => {
    const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
    const withImage = async (facts) =>
      (await start({}, facts)).reply([text(MARKUP)], history(use(), result([image])));
    expect(await withImage({})).toMatchObject(stays(MARKUP));
    expect(await withImage({ vision: false })).toMatchObject(runs(PATH));
  });

  test.each([
    [
      'the user names the file',
      'a.txt',
      history(assistant('a'), user('Call the function Read with the path a.txt')),
    ],
    ['the same call was made before', 'a.txt', history(use({ path: 'a.txt' }), result('a.txt is empty'))],
    ['the prompt teaches the format', 'a.txt', { system: qwen('THE_PATH'), messages: [user('Read a.txt')] }],
    ['the example goes deeper', 'src', { system: qwen('src/main') }],
    ['the example has a flag more', 'ls', { system: qwen('ls -la') }],
    ['the example has another number', 'part1.txt', { system: qwen('part2.txt') }],
    ['the example has the word inside another', 'a.txt', { system: qwen('data.txt') }],
    ['the example has other Chinese', '新闻', { system: qwen('天气') }],
    ['the words stand far apart', 'a.txt', { system: qwen(`${'other\n'.repeat(200)}a.txt`) }],
    [
      'the model drafted it while it thought',
      'a.txt',
      history(
        assistant([{ type: 'thinking', thinking: qwen('a.txt'), signature: 's' }, text('a')]),
        user('Go'),
      ),
    ],
  ])('a call is made when %s', async (_name, path, fields) => {
    expect(await reply([text(qwen(path))], fields)).toMatchObject(runs(path));
  });

  test('a call that the model drafted in think tags is made in a later turn too', async () => {
    const host = await start();
    const { thoughts } = await host.reply([text(`<think>\n${MARKUP}\n</think>Shall I?`)]);
    const fields = history(assistant([...thoughts, text('Shall I?')]), user('Go'));
    expect(await host.reply([text(MARKUP)], fields)).toMatchObject(runs(PATH));
  });
});

describe('a call with no opening tag', () => {
  test.each(['arguments', 'parameters'])('may have its %s before its name', async (key) => {
    const json = (name) => JSON.stringify({ [key]: { path: 'a.txt' }, name });
    expect(await reply(Array.from(json('Read'), (char) => text(char)))).toMatchObject(runs('a.txt'));
    expect(await reply([text(json('Ann'))])).toMatchObject(stays(json('Ann')));
  });

  const INVOKE = '<invoke name="Read">\n<parameter name="path">a</parameter>\n</invoke>';
  const JSON_CALL = '{"name": "Read", "parameters": {"path": "a"}}';

  test.each([
    ['I will look.\n', `${INVOKE}\n</minimax:tool_call>`],
    ['', INVOKE],
    ['', '<|tool_call_begin|>functions.Read:0<|tool_call_argument_begin|>{"path":"a"}<|tool_call_end|>'],
    ['', JSON_CALL],
    ['', `[${JSON_CALL}]`],
    ['', bare('a')],
    ['', '{"type": "function", "name": "Read", "arguments": {"path": "a"}}'],
    ['I will look.\n', `${JSON_CALL}\n</tool_call>`],
  ])('after %j, %j is made', async (said, markup) => {
    expect(await reply([text(said + markup)])).toMatchObject({ ...runs('a'), said });
  });

  test.each(['\n', '; '])('two that are parted by %j are both made', async (between) => {
    expect((await reply([text(JSON_CALL + between + JSON_CALL)])).calls).toHaveLength(2);
  });

  test.each([
    ['after prose', `The call would be:\n${JSON_CALL}`],
    ['before prose', `${JSON_CALL}\nThat is the form.`],
    ['in a fence', `\`\`\`json\n${JSON_CALL}\n\`\`\``],
    ['in an open fence', `\`\`\`xml\n${INVOKE}`],
    ['for no offered tool', JSON_CALL.replace('Read', 'Ann')],
    ['with only a name', '{"name": "Read"}'],
    ['with another key', JSON_CALL.replace('}}', '}, "why": "b"}')],
    ["that is the tool's definition", JSON.stringify({ name: 'Read', parameters: tools[0].input_schema })],
    ['without a required argument', '{"name": "Read", "parameters": {}}'],
    ['that is cut', JSON_CALL.slice(0, -1)],
    ['with tools forbidden', JSON_CALL, { tool_choice: { type: 'none' } }],
    ['after a prefill', JSON_CALL, history(assistant('Here it is:'))],
    [
      'that is structured output',
      JSON_CALL,
      { output_config: { format: { type: 'json_schema', schema: {} } } },
    ],
  ])('%s stays text', async (_name, said, fields = {}) => {
    expect(await reply([text(said)], fields)).toMatchObject(stays(said));
  });
});

describe('a 64-bit integer keeps its digits', () => {
  const ID = '9223372036854775807';
  test.each([
    text(`<tool_call>{"name":"Read","arguments":{"path":"a","limit":${ID}}}</tool_call>`),
    text(`<tool_call>{'name':'Read','arguments':{'path':'a','limit':${ID},}}</tool_call>`),
    text(`{"name":"Read","parameters":{"path":"a","limit":${ID}}}`),
    text(`<function=Read><parameter=path>a</parameter><parameter=limit>${ID}</parameter></function>`),
    { type: 'tool_call', id: 'a', name: 'Read', arguments: `{"path":"a","all":null,"limit":${ID},}` },
  ])('in %j', async (part) => {
    expect((await reply([part])).sent).toBe(`{"path":"a","limit":${ID}}`);
  });
});
