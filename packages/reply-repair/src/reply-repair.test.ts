import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { defineMiddleware, gateway } from '@turnout/core';
import * as fc from 'fast-check';
import { ask, scripted, serve } from '../../tests/kit.ts';
import { ArgumentStream } from './calls/argument-stream.ts';
import { replyRepair } from './index.ts';
import { assistant, call, finish, reply, start, text, tools, user } from './test-kit.ts';

const raw = String.raw;

describe('arguments', () => {
  test.each([
    [raw`{"path":"src\main.c"}`, { path: raw`src\main.c` }],
    ['{"path":"C:\\users"}', { path: 'C:\\users' }],
    [raw`{"path":"grep \"\d+\""}`, { path: raw`grep "\d+"` }],
    ['{"path":"a\n\tb\\n"}', { path: 'a\n\tb\n' }],
    ['{ "path": "a", "list": [1, 2,], }', { path: 'a', list: [1, 2] }],
    [raw`{'path': 'it\'s "a"', 'all': True, 'note': None}`, { path: 'it\'s "a"', all: true, note: null }],
    ['{path: "a", limit: 5}', { path: 'a', limit: 5 }],
    ['{“path”: “a”}', { path: 'a' }],
    ['{"path":"http://a" // where\n "limit":5}', { path: 'http://a', limit: 5 }],
    ['{"path":"a"}}', { path: 'a' }],
    ['{"path": "a"}{"path":"a"}', { path: 'a' }],
    ['{"path":"a"}<|call|>', { path: 'a' }],
    ['{"path":"a"}{"path":"a"}', { path: 'a' }],
    ['{}{"path":"a"}', { path: 'a' }],
    ['```json\n{"path":"a"}\n```', { path: 'a' }],
    [JSON.stringify('{"path":"a"}'), { path: 'a' }],
    ['["a"]', { INVALID_JSON: '["a"]' }],
  ])('%j is mended', async (json, input) => {
    expect(await reply([call(json)])).toMatchObject({ calls: [['Read', input]], repairs: ['arguments'] });
  });

  test.each([
    raw`{"path":"C:\new\main.c"}`,
    raw`{"path":"src\main.c","note":"src\test.c"}`,
    raw`{"path":"C:\dir\"}`,
    raw`{"path":"it\'s"}`,
    '{"path":"echo "a" b"}',
    '{"path":"say "a b: "c"}',
    '{"path":a.txt}',
    '{"path":"a"',
    '{"path":"a"}{"path":"b"}',
    '{"path":{"a":1}},"limit":2}',
    '{"list":[1 2]}',
    '{"limit":007}',
  ])('%j has more than one reading, and goes as written', async (json) => {
    expect(await reply([call(json)])).toMatchObject({ sent: json, stop: 'tool_use', repairs: [] });
  });

  test('a cut call is never finished', async () => {
    for (const json of ['{', '{"path":"lo', "{'path':", '{"path":"a","limit":null,']) {
      expect(await reply([call(json)])).toMatchObject({ calls: [], error: { type: 'api_error' } });
    }
    for (const json of ['{"path":"a",}', '{"limit":null ', '{"path":"a"']) {
      expect(await reply([call(json), finish('max_tokens')])).toMatchObject({
        calls: [],
        stop: 'max_tokens',
      });
    }
  });

  test('calls that interleave are mended apart, and a call with no arguments stays one', async () => {
    const parts = [
      call('{}', 'Edit', 'c'),
      call("{'path':"),
      call('{"path":"b",', 'Read', 'b'),
      call("'a'}"),
    ];
    expect((await reply([...parts, call('}', '', 'b'), call('', 'Edit', 'd')])).calls).toEqual([
      ['Edit', {}],
      ['Read', { path: 'a' }],
      ['Read', { path: 'b' }],
      ['Edit', {}],
    ]);
  });

  test('sound JSON passes unchanged however it is cut, and without its nulls is still JSON', async () => {
    const object = fc.dictionary(fc.string(), fc.oneof(fc.constant(null), fc.jsonValue()));
    const property = fc.property(object, fc.nat(2), fc.integer({ min: 1, max: 9 }), (value, indent, size) => {
      const json = JSON.stringify(value, null, indent);
      const through = (drops) => {
        const stream = new ArgumentStream(() => drops);
        for (let at = 0; at < json.length; at += size) stream.push(json.slice(at, at + size));
        expect(stream.whole).toBe(true);
        return stream.sent + stream.flush();
      };
      expect(through(false)).toBe(json);
      const kept = Object.entries(JSON.parse(json)).filter(([, item]) => item !== null);
      expect(Object.entries(JSON.parse(through(true)))).toEqual(kept);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('nulls', () => {
  test.each([
    ['{"path":"a","limit":null}', { path: 'a' }],
    ['{"limit": null, "mode": null, "path": "a"}', { path: 'a' }],
    ['{"limit":null}', {}],
  ])('%s loses them', async (json, input) => {
    const { calls, repairs } = await reply([call(json)]);
    expect([calls, repairs]).toEqual([[['Read', input]], ['nulls']]);
  });

  test('they go from mended arguments too', async () => {
    expect((await reply([call('{"path":"a","all":null,"limit":None}')])).sent).toBe('{"path":"a"}');
  });

  test('allowed, required, unknown and nested ones stay, as do zeros and empty strings', async () => {
    const input = {
      path: null,
      note: null,
      either: null,
      loop: null,
      other: null,
      deep: { limit: null },
      limit: 0,
      mode: '',
    };
    const json = JSON.stringify(input);
    expect(await reply([call(json)])).toMatchObject({ sent: json, repairs: [] });
  });
});

test.each([
  ['read', 'Read'],
  ['Read<|channel|>commentary', 'Read'],
  ['EDIT<|channel|>json', 'EDIT'],
  ['edit', 'edit'],
  ['Edit', 'Edit'],
  ['read_file', 'read_file'],
  ['Reads', 'Reads'],
])('the name %s becomes %s', async (written, name) => {
  const repairs = written === name ? [] : ['toolNames'];
  expect(await reply([call('{}', written)])).toMatchObject({ calls: [[name, {}]], repairs });
});

describe('think tags', () => {
  const saved = JSON.parse(readFileSync(new URL('fixtures/format-1/thinking.json', import.meta.url), 'utf8'));
  const WRITTEN = '\n<think>\n2 < 3 </b>\n</think>\n\nFour <think>.';

  test('become a thinking block, and go back as they came to that model alone', async () => {
    const host = await start();
    const first = await host.reply([text(WRITTEN)]);
    expect(first).toMatchObject({ thoughts: [saved], said: 'Four <think>.', repairs: ['thinkTags'] });
    const replay = async (content, model = 'test') => {
      await host.reply([text('ok')], { model, messages: [user('q'), assistant(content), user('on')] });
      return host.provider.calls.at(-1).request.messages[1].content;
    };
    expect(await replay([saved, text(first.said)])).toEqual([text(WRITTEN)]);
    expect(await replay([saved])).toEqual([text(WRITTEN.replace(first.said, ''))]);
    expect(await replay([{ ...saved, thinking: 'Edited' }, text('a')])).toEqual([text('a')]);
    expect(await replay([saved, text('a')], 'other')).toMatchObject([{ type: 'thinking' }, text('a')]);
  });

  test.each([
    ['<think>\n\n</think>\n\nFour.', [], 'Four.'],
    ['<think> Add them. </think>\nFour.', [' Add them. '], 'Four.'],
    ['<think> add them</think>Four.', [' add them'], 'Four.'],
    ['<think>\nAdd them.\n</think> four', ['\nAdd them.\n'], 'four'],
    ['<think></think>是的。', [], '是的。'],
    ['<think>用户在问。</think>是的。', ['用户在问。'], '是的。'],
    ['<think>是加法。</think>\n是的。', ['是加法。'], '是的。'],
    ['<think>add them</think> four', ['add them'], 'four'],
    ['<think>add them</think> it is four', ['add them'], 'it is four'],
    ['<think>Add them.</think> Four.', ['Add them.'], 'Four.'],
    ['<think>\nOnly this.\n</think>', ['\nOnly this.\n'], ''],
    ['Use <think>a</think>', [], 'Use <think>a</think>'],
    ['<thinking>a</thinking>', [], '<thinking>a</thinking>'],
    [' <thi', [], ' <thi'],
  ])('%j', async (written, thoughts, said) => {
    const got = await reply([text(written)]);
    expect([got.thoughts.map(({ thinking }) => thinking), got.said]).toEqual([thoughts, said]);
  });

  test.each([
    '<think>',
    '<think> is the tag that opens reasoning.',
    '<think>: a tag.\n\nIt is closed by </think>.',
    '<think> and </think> are tags.',
    '<think>是开始标签，</think>是结束标签。',
    '<think>と</think>の間に推論が入ります。',
    '<think> goes with </think>',
    '<think>...</think> wraps reasoning.',
    '<think></think> tags are empty here.',
    '[THINK] is what Mistral writes.',
  ])('the answer %j stays whole', async (said) => {
    expect(await reply([text(said)])).toMatchObject({ said, thoughts: [], repairs: [] });
  });

  test.each(['<think>\nnever closed </thi', '<think>Reasons</think> is the form.'])(
    'the answer %j stays whole though its start was streamed as thinking, and goes back once',
    async (said) => {
      const host = await start();
      const first = await host.reply([text(said)]);
      expect(first).toMatchObject({ said, repairs: [] });
      const messages = [user('q'), assistant([...first.thoughts, text(said)]), user('on')];
      await host.reply([text('ok')], { messages });
      const { content } = host.provider.calls.at(-1).request.messages[1];
      expect(content.filter(({ type }) => type === 'text')).toEqual([text(said)]);
    },
  );

  test.each([
    ['<think>\nStill open', finish('max_tokens')],
    ['<think>\nStill open', call('{}')],
    ['<think> read it</think>', call('{}')],
  ])('%j before %j is reasoning', async (written, next) => {
    expect(await reply([text(written), next])).toMatchObject({ said: '', repairs: ['thinkTags'] });
  });
});

test.each([
  ['[THINK]', '[/THINK]'],
  ['◁think▷', '◁/think▷'],
  ['<seed:think>', '</seed:think>'],
  ['<|channel>thought', '<channel|>'],
])('reasoning between %s and %s is thinking, and goes back as it came', async (open, close) => {
  const { reply: turn, provider } = await start();
  const written = `${open}a[0] </think>${close}\nFour.`;
  const { thoughts, said } = await turn([text(written)]);
  expect([thoughts[0].thinking, said]).toEqual(['a[0] </think>', 'Four.']);
  await turn([text('Ok')], { messages: [user('q'), assistant([...thoughts, text(said)]), user('r')] });
  expect(provider.calls.at(-1).request.messages[1].content).toEqual([text(written)]);
});

describe('markup of other families', () => {
  const json = '{"path":"a}]"}';
  const named = `{"name":"Read","arguments":${json}}`;
  const markups = [
    `[TOOL_CALLS]Read[ARGS]${json}`,
    `[TOOL_CALLS] [${named}]`,
    `<|python_tag|>${named}`,
    '<|tool_call>call:Read{path:<|"|>a}]<|"|>}<tool_call|>',
    `<|start|>assistant<|channel|>commentary to=functions.Read <|constrain|>json<|message|>${json}`,
    '<seed:tool_call><function=Read><parameter=path>a}]</parameter></function></seed:tool_call>',
    '<function_calls><invoke name="Read"><parameter name="path">a}]</parameter></invoke></function_calls>',
    `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>Read\n\`\`\`json\n${json}\n\`\`\`<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  ];

  test.each(markups)('%s is a call only when it is whole, unquoted and last', async (markup) => {
    const { reply: turn } = await start();
    const made = ['Read', { path: 'a}]' }];
    expect(await turn([text(`See [1].\n${markup}`)])).toMatchObject({ said: 'See [1].\n', calls: [made] });
    expect((await turn([text(markup + markup)])).calls).toEqual([made, made]);
    for (const said of [
      markup.slice(0, -1),
      `${markup} is the form.`,
      `~~~\n${markup}`,
      markup.replace('Read', 'Run'),
    ]) {
      expect(await turn([text(said)])).toMatchObject({ said, calls: [] });
    }
  });
});

describe('call markup', () => {
  const QWEN =
    '<function=Read>\n<parameter=path>\n 12\n</parameter>\n<parameter=limit>\n5\n</parameter>\n</function>';
  const HERMES = '<tool_call>\n{"name": "Read", "arguments": {"path": " 12", "limit": 5}}\n</tool_call>';
  const READ = ['Read', { path: ' 12', limit: 5 }];
  const dsml = (inner) => inner.replaceAll(/<(\/?)/g, '<$1｜DSML｜');

  test.each([
    `<tool_call>\n${QWEN}\n</tool_call>`,
    `${QWEN}\n</tool_call>\n`,
    HERMES,
    ...['｜｜DSML｜｜', '|DSML|'].map(
      (mark) =>
        `<${mark}tool_calls><${mark}invoke name="Read">{"path":" 12","limit":5}</${mark}invoke></${mark}tool_calls>`,
    ),
    '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>Read<｜tool▁sep｜>{"path":" 12","limit":5}<｜tool▁call▁end｜><｜tool▁calls▁end｜>',
    "<tool_call>{'name': 'read', 'parameters': '{\"path\":\" 12\",\"limit\":5}'}</tool_call>",
    '<function=Read>{"path":" 12","limit":5}</function>',
    '<tool_call>Read\n<arg_key>path</arg_key>\n<arg_value> 12</arg_value><arg_key>limit</arg_key><arg_value>5</arg_value></tool_call>',
    dsml(
      '<function_calls>\n<invoke name="Read">\n<parameter name="path" string="true"> 12</parameter>\n<parameter name="limit" string="false">5</parameter>\n</invoke>\n</function_calls>',
    ),
    '<minimax:tool_call><invoke name="Read"><parameter name="path"> 12</parameter><parameter name="limit">5</parameter></invoke></minimax:tool_call>',
    '<|tool_calls_section_begin|><|tool_call_begin|>functions.Read:0<|tool_call_argument_begin|>{"path":" 12","limit":5}<|tool_call_end|><|tool_calls_section_end|>',
  ])('%j is a call', async (markup) => {
    expect(await reply([text(markup)])).toMatchObject({
      calls: [READ],
      said: '',
      stop: 'tool_use',
      repairs: ['callMarkup'],
    });
  });

  test.each(['I will look.\n\n', 'I will look. ', 'Now:', '```\na < b\n```\n', 'A `<tool_call>` follows\n'])(
    'two calls may follow %j',
    async (said) => {
      const got = await reply([text(`<think>${HERMES}</think>${said}${HERMES}\n${QWEN}`)]);
      expect(got).toMatchObject({ calls: [READ, READ], said });
    },
  );

  test('values are typed by the schema, and a tag in a JSON string closes nothing', async () => {
    const typed =
      '<function=Read><parameter=all>True</parameter><parameter=either>{"a":[1]}</parameter><parameter=limit>few</parameter></function>';
    const nested = '<tool_call>{"name":"Read","arguments":{"path":"</tool_call>","limit":null}}</tool_call>';
    expect((await reply([text(typed + nested)])).calls).toEqual([
      ['Read', { all: true, either: { a: [1] }, limit: 'few' }],
      ['Read', { path: '</tool_call>' }],
    ]);
  });

  const shown = [
    assistant([{ type: 'tool_use', id: 'a', name: 'Read', input: {} }]),
    user([{ type: 'tool_result', tool_use_id: 'a', content: `A: ${HERMES}` }]),
  ];
  test.each([
    ['in a fence', `\`\`\`xml\n${HERMES}\n\`\`\``],
    ['in an open fence', `Like so\n~~~\n${HERMES}`],
    ['in a fence that opens late', `Like so: \`\`\`xml\n${HERMES}`],
    ['in a longer fence', `\`\`\`\`\n\`\`\`\n${HERMES}`],
    ['in code', `Write \`a. ${HERMES}`],
    ['in a quotation', `> ${HERMES}`],
    ['indented', `    ${HERMES}`],
    ['in a sentence', `It writes, e.g. ${HERMES}`],
    ['that opens in a sentence', `It writes, e.g. <tool_call>\n${QWEN}\n</tool_call>`],
    ['that opens in a quotation', `> <tool_call>\n${QWEN}\n</tool_call>`],
    ['that goes on from a quoted call', `It writes, e.g. ${HERMES}\n${HERMES}`],
    ['before more text', `${HERMES}\nThat is the form.`],
    ['not closed', `<tool_call>\n${QWEN}`],
    ['with an argument not closed', QWEN.replace('</parameter>', '')],
    ['with cut JSON', HERMES.replace('}}', '')],
    ['of another tool', `${HERMES}\n${HERMES.replace('Read', 'Bash')}`],
    ['with no tools', HERMES, { tools: [] }],
    ['with tools forbidden', HERMES, { tool_choice: { type: 'none' } }],
    ['with another tool forced', HERMES, { tool_choice: { type: 'tool', name: 'Edit' } }],
    ['copied from the user', HERMES, { messages: [user(`Repeat:\n${HERMES}`)] }],
    ['copied from a result', HERMES, { messages: [user('q'), ...shown] }],
  ])('markup %s stays text', async (_name, said, fields = {}) => {
    expect(await reply([text(said)], fields)).toMatchObject({
      calls: [],
      said,
      stop: 'end_turn',
      repairs: [],
    });
  });

  test.each(['I will use <tool_call> tags.\n', `\`\`\`\n${HERMES}\n\`\`\`\n`, 'See <b>this</b>\n'])(
    'markup after %j is a call',
    async (said) => {
      expect(await reply([text(said + HERMES)])).toMatchObject({ said, stop: 'tool_use' });
    },
  );

  test('markup stays text at the output cap, and beside a real call', async () => {
    expect(await reply([text(HERMES), finish('max_tokens')])).toMatchObject({ calls: [], said: HERMES });
    for (const parts of [
      [text(HERMES), call('{}')],
      [call('{}'), text(HERMES)],
    ]) {
      expect(await reply(parts)).toMatchObject({ calls: [['Read', {}]], said: HERMES });
    }
  });
});

const FORMAT = { output_config: { format: { type: 'json_schema', schema: { type: 'object' } } } };
const FENCED = '\n```json\n{"a":"```"}\n```\n';

test.each([
  [FENCED, FORMAT, '{"a":"```"}'],
  ['<think>a</think>\n```\n[1]\n```', FORMAT, '[1]'],
  [FENCED, {}, FENCED],
  [`${FENCED}Done.`, FORMAT, `${FENCED}Done.`],
  ['```json\n{"a":\n```', FORMAT, '```json\n{"a":\n```'],
])('the code fence in %j, with %j', async (written, fields, said) => {
  expect((await reply([text(written)], fields)).said).toBe(said);
});

test.each([
  ['The answer is', 'The answer is 4.', ' 4.'],
  ['{', '\n{"a":1}', '"a":1}'],
  ['[', '[1,2]', '1,2]'],
  ['[', '[1],[2]]', '[1],[2]]'],
  ['The answer is', ' 4.', ' 4.'],
  ['The answer is', 'The answer was 4.', 'The answer was 4.'],
  ['The answer is', 'The ans', 'The ans'],
  ['1', '12', '12'],
  ['ha ha', ' ha ha ha', ' ha ha ha'],
  ['{"kids": [', '{"kids": []}]}', '{"kids": []}]}'],
  ['{"kids": [', '{"kids": [{"kids": []}]}', '{"kids": []}]}'],
  ['{"a":', '{"a": "}"}}\nDone.', '{"a": "}"}}\nDone.'],
  ['{"a":', '{"a": "}"}\nDone.', ' "}"}\nDone.'],
  ['{"a": "', '{"a": "b"}', 'b"}'],
  ['[{"a": [', '[{"a": []}]]}]', '[{"a": []}]]}]'],
  ['{', '{name}}', '{name}}'],
  ['<div>', '<div>a<br></div></div>', '<div>a<br></div></div>'],
  ['<div>', '<div>a<br></div>', 'a<br></div>'],
  ['(not', ' (not a))', ' (not a))'],
  ['Bora', ' Bora', ' Bora'],
  ['1, 2, 3,', '1, 2, 3, 4', ' 4'],
])('after the prefill %j, %j becomes %j', async (prefill, written, said) => {
  const got = await reply([text(written)], { messages: [user('q'), assistant(prefill)] });
  expect(got).toMatchObject({ said, repairs: said === written ? [] : ['prefill'] });
});

test.each([
  ['{"kids": [', '{"kids": [{', 'max_tokens', '{"kids": [{'],
  ['{', '{"a": [', 'max_tokens', '"a": ['],
  ['<answer>', '<answer>4', 'stop_sequence', '4'],
])('after the prefill %j, %j that ends by %s becomes %j', async (prefill, written, reason, said) => {
  const messages = [user('q'), assistant(prefill)];
  expect((await reply([text(written), finish(reason)], { messages })).said).toBe(said);
});

test.each([
  ['arguments', call('{"path":"a",}')],
  ['nulls', call('{"limit":null}')],
  ['toolNames', call('{}', 'read')],
  ['thinkTags', text('<think>a</think>b')],
  ['callMarkup', text('<function=Read></function>')],
  ['codeFence', text(FENCED), FORMAT],
  ['prefill', text('Dear Ann'), { messages: [user('q'), assistant('Dear')] }],
])('%s is reported, and can be turned off', async (name, part, fields = {}) => {
  expect((await reply([part], fields)).repairs).toEqual([name]);
  const off = await (await start({ [name]: false })).reply([part], fields);
  expect(off).toMatchObject({ said: part.text ?? '', sent: part.arguments ?? '', repairs: [] });
});

test("Claude's own text is left alone", async () => {
  const host = await start({}, { anthropicApi: true });
  expect((await host.reply([text('<think>a</think>')])).said).toBe('<think>a</think>');
});

test('clean text and arguments are passed on before the next part is read', async () => {
  const pieces = [text('a < b'), text(', so'), call('{"path":"lo'), call('ng'), call('","limit":5}')];
  const log = [];
  const provider = scripted(function* () {
    for (const part of [...pieces, finish()]) {
      log.push('read');
      yield part;
    }
  });
  const watching = defineMiddleware({
    name: 'watching',
    handle: (_request, { exchange }) =>
      exchange.wrap(async function* (request, next) {
        for await (const part of next(request)) {
          log.push(part.text ?? part.arguments ?? []);
          yield part;
        }
      }),
  });
  const { post } = await serve(
    gateway({ routes: [{ model: 'test', provider }], use: [watching, replyRepair()] }),
  );
  await post(ask({ tools }));
  expect(log.flat()).toEqual([...pieces.flatMap((part) => ['read', part.text ?? part.arguments]), 'read']);
});

test('an unknown option is refused at once', () => {
  expect(() => replyRepair({ think: false })).toThrow(/replyRepair: think: unknown key/);
});

test('keeps a null argument of a dated tool whose input_schema is null', async () => {
  const { reply: replyOfClaude } = await start({}, { anthropicApi: true });
  const bash = { type: 'bash_20250124', name: 'bash', input_schema: null };
  const { calls } = await replyOfClaude([call('{"command":"ls","restart":null}', 'bash')], { tools: [bash] });
  expect(calls).toEqual([['bash', { command: 'ls', restart: null }]]);
});
