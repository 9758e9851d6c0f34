import { describe, expect, test } from '@jest/globals';
import { gateway, textOf } from '@turnout/core';
import { ask, forever, quiet, say, scripted, serve, until } from '../../tests/kit.ts';
import { guarantees } from './index.ts';

const objectOf = (properties, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  required,
});
const TOTAL = objectOf({ total: { type: 'integer', description: 'In cents.' }, note: { type: 'string' } }, [
  'total',
]);
const formatOf = (schema) => ({ output_config: { format: { type: 'json_schema', schema } } });
const READ = { name: 'Read', input_schema: objectOf({ path: { type: 'string' } }) };
const WRITE = { ...READ, name: 'Write' };
const call = (name, json = '{"path":"a"}', id = name) => ({ type: 'tool_call', id, name, arguments: json });
const calls = (...parts) => [...parts, { type: 'finish', reason: 'tool_use' }];

/** The provider gives the replies in turn, and repeats the last. */
async function setUp(replies, defaults = {}) {
  const provider = scripted((_request, _context, count) => replies[count - 1] ?? replies.at(-1), {
    defaults,
  });
  const client = await serve(
    gateway({ routes: [{ model: '*', provider }], use: [guarantees()], log: quiet }),
  );
  return { ...client, provider, sent: () => provider.calls.map(({ request }) => request) };
}

describe.each([false, true])('with stream: %s', (stream) => {
  async function turn(fields, replies, defaults?) {
    const { sdk, sent } = await setUp(replies, defaults);
    const asked = stream ? sdk.messages.stream(ask(fields)).finalMessage() : sdk.messages.create(ask(fields));
    return { ...(await asked.catch((error) => ({ error: error.message }))), sent: sent() };
  }

  test('an answer that fits goes as written, and the model is shown the schema', async () => {
    const written = ' {"total": 1234567890123456789}';
    const { content, sent } = await turn({ ...formatOf(TOTAL), system: 'Be brief.' }, [say(written)]);
    expect([textOf(content), sent.length]).toEqual([written, 1]);
    expect(textOf(sent[0].system)).toMatch(/^Be brief\.\n\n.*In cents/s);
  });

  test('prose is asked for again, with the fault and with no tools to call', async () => {
    const { content, sent } = await turn({ ...formatOf(TOTAL), tools: [READ] }, [
      say('Seven.'),
      say('{"total":7}'),
    ]);
    expect(textOf(content)).toBe('{"total":7}');
    expect(sent.map(({ tool_choice }) => tool_choice)).toEqual([undefined, { type: 'none' }]);
    expect(textOf(sent[1].messages[0].content)).toMatch(/^Hi.*It is not JSON/s);
  });

  test.each([
    ['{"sum":7}', 'required property "total"'],
    ['{"total":"7"}', 'At #/total'],
    ['{"total":7} Done!', 'not JSON'],
    [' ', 'not JSON'],
  ])('the answer %j fails with the reason', async (written, reason) => {
    expect((await turn(formatOf(TOTAL), [say(written)])).error).toContain(reason);
  });

  test.each([
    ['a call', calls({ type: 'text', text: 'I will look.' }, call('Read')), 'tool_use'],
    [
      'the cap',
      [
        { type: 'text', text: '{"tot' },
        { type: 'finish', reason: 'max_tokens' },
      ],
      'max_tokens',
    ],
    [
      'a refusal',
      [
        { type: 'text', text: 'No.' },
        { type: 'finish', reason: 'refusal' },
      ],
      'refusal',
    ],
  ])('%s is no breach of the format', async (_, reply, reason) => {
    const { stop_reason, content, sent } = await turn({ ...formatOf(TOTAL), tools: [READ] }, [reply]);
    expect([stop_reason, textOf(content), sent.length]).toEqual([reason, reply[0].text, 1]);
  });

  test('a prefill is part of the answer', async () => {
    const messages = [...ask().messages, { role: 'assistant', content: '{"total":' }];
    expect(textOf((await turn({ ...formatOf(TOTAL), messages }, [say('7}')])).content)).toBe('7}');
  });

  test.each([{ type: 'tool', name: 'Read' }, { type: 'any' }])(
    'prose for %j is forced by a format',
    async (tool_choice) => {
      const { content, stop_reason, sent } = await turn({ tools: [READ], tool_choice }, [
        say('Which?'),
        say('{"path":"a"}'),
      ]);
      expect([stop_reason, content]).toMatchObject(['tool_use', [{ name: 'Read', input: { path: 'a' } }]]);
      expect(sent[1].output_config.format.schema).toEqual(READ.input_schema);
    },
  );

  test('with several tools to choose from, the call is asked for again', async () => {
    const fields = { tools: [READ, WRITE], tool_choice: { type: 'any' } };
    expect((await turn(fields, [say('Which?'), calls(call('Write'))])).content).toMatchObject([
      { name: 'Write' },
    ]);
    expect((await turn(fields, [say('{"path":"a"}')])).error).toContain('must call one of the tools');
  });

  test.each([
    [{ type: 'tool', name: 'Read' }, calls(call('Write')), 'must call Read'],
    [{ type: 'tool', name: 'Read' }, say('Which?'), 'must call Read'],
    [{ type: 'none' }, calls(call('Write')), 'tool_choice is none'],
  ])('a model that twice ignores %j fails the turn', async (tool_choice, reply, reason) => {
    const { error, sent } = await turn({ tools: [READ, WRITE], tool_choice }, [reply]);
    expect([error, sent.length]).toEqual([expect.stringContaining(reason), 2]);
  });

  test('a call of a tool that was not offered is no forced call', async () => {
    const fields = { tools: [READ, WRITE], tool_choice: { type: 'any' } };
    const { content } = await turn(fields, [calls(call('Erase')), calls(call('Write'))]);
    expect(content).toMatchObject([{ name: 'Write' }]);
  });

  test("a tool that the host runs is a forced tool's call too", async () => {
    const block = { type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: {} };
    const tools = [{ type: 'web_search_20250305', name: 'web_search' }];
    const fields = { tools, tool_choice: { type: 'tool', name: 'web_search' } };
    const { stop_reason, sent } = await turn(fields, [[{ type: 'block', block }, ...say('Found.')]], {
      webSearch: true,
    });
    expect([stop_reason, sent.length]).toEqual(['end_turn', 1]);
  });

  test('what the host enforces is not checked, unless its schema was widened or a later call lost it', async () => {
    const statusAfter = async (fields, ...said) => {
      const starts = said.map((enforces) => ({ type: 'start', enforces }));
      return (await turn(fields, [[...starts, ...say('Prose.')]])).stop_reason ?? 'failed';
    };
    const forced = { tools: [READ], tool_choice: { type: 'any' } };
    expect(await statusAfter(forced, { toolChoice: true })).toBe('end_turn');
    expect(await statusAfter(forced, { schema: TOTAL })).toBe('failed');
    expect(await statusAfter(formatOf(TOTAL), { schema: TOTAL })).toBe('end_turn');
    expect(await statusAfter(formatOf(TOTAL), { schema: { type: 'object' } })).toBe('failed');
    expect(await statusAfter(formatOf(TOTAL), { schema: TOTAL }, {})).toBe('failed');
  });

  test('only a strict tool has its input checked', async () => {
    const replies = [calls(call('Read', '{"path":1}')), calls(call('Read'))];
    const inputFor = async (strict) =>
      (await turn({ tools: [{ ...READ, strict }] }, replies)).content[0].input;
    expect([await inputFor(true), await inputFor(false)]).toEqual([{ path: 'a' }, { path: 1 }]);
  });

  test('a client that takes one call at a time gets one', async () => {
    const namesFor = async (disable_parallel_tool_use) => {
      const fields = { tools: [READ, WRITE], tool_choice: { type: 'auto', disable_parallel_tool_use } };
      return (await turn(fields, [calls(call('Read'), call('Write'))])).content.map(({ name }) => name);
    };
    expect([await namesFor(true), await namesFor(false)]).toEqual([['Read'], ['Read', 'Write']]);
  });

  test('the cap is kept only where the host was sent none', async () => {
    const words = Array.from({ length: 50 }, () => ({ type: 'text', text: 'one 😀 two ' }));
    const reply = (uncapped) => [{ type: 'start', uncapped }, ...words, ...say('End.')];
    const cut = await turn({ max_tokens: 20 }, [reply(true)]);
    expect([cut.stop_reason, cut.usage.output_tokens, textOf(cut.content).isWellFormed()]).toEqual([
      'max_tokens',
      20,
      true,
    ]);
    expect(Buffer.byteLength(textOf(cut.content))).toBeCloseTo(80, -1);
    for (const [max_tokens, uncapped] of [
      [20, false],
      [200, true],
    ]) {
      expect(textOf((await turn({ max_tokens }, [reply(uncapped)])).content)).toMatch(/End\.$/);
    }
  });
});

test('a call that reaches the cap is cancelled', async () => {
  async function* endless() {
    yield { type: 'start', uncapped: true };
    yield call('Read', `{"path":"${'a'.repeat(999)}`);
    await forever();
  }
  const { post, provider } = await setUp([endless()]);
  expect((await post(ask({ max_tokens: 9, tools: [READ] }))).json).toMatchObject({
    stop_reason: 'max_tokens',
    content: [],
  });
  await until(() => provider.calls[0].context.signal.aborted);
});

test('JSON streams before its end has come', async () => {
  const seen = Promise.withResolvers();
  async function* slow() {
    yield { type: 'text', text: '{"total"' };
    await seen.promise;
    yield* say(':7}');
  }
  const { sdk } = await setUp([slow()]);
  const { content } = await sdk.messages
    .stream(ask(formatOf(TOTAL)))
    .on('text', seen.resolve)
    .finalMessage();
  expect(textOf(content)).toBe('{"total":7}');
});

test.each([{ anthropicApi: true }, { showsSchema: true }])(
  'with %j the schema is not shown twice',
  async (facts) => {
    const { post, sent } = await setUp([say('{"total":7}')], facts);
    await post(ask(formatOf(TOTAL)));
    expect(sent()[0].system).toBeUndefined();
  },
);

describe("a client's schema", () => {
  const statusOf = async (schema, value) => {
    const { json, status } = await (await setUp([say(JSON.stringify(value))])).post(ask(formatOf(schema)));
    return [status, json.error?.message];
  };

  test.each([
    [{ type: 'string', pattern: '^(?!0)\\d{5}$' }, '12345', '01234'],
    [{ type: 'string', format: 'date' }, '2026-02-28', '2026-02-30'],
    [{ type: 'string', pattern: '^.+\\z', minLength: 2 }, 'ab', 'a'],
    [{ type: 'array', items: { $ref: '#' } }, [[], [[]]], [[], [1]]],
  ])('%j is checked', async (schema, good, bad) => {
    expect([(await statusOf(schema, good))[0], (await statusOf(schema, bad))[0]]).toEqual([200, 502]);
  });

  test('is checked against a long answer', async () => {
    const rows = Array.from({ length: 20_000 }, (_, total) => ({ total }));
    expect(await statusOf({ type: 'array', items: TOTAL }, [...rows, {}])).toEqual([
      502,
      expect.stringContaining('#/20000'),
    ]);
  });

  test('that points nowhere is a 400', async () => {
    expect(await statusOf({ $ref: '#/$defs/gone' }, {})).toEqual([
      400,
      expect.stringContaining('Unresolved $ref'),
    ]);
  });

  test('whose check never ends is stopped, while other turns are served', async () => {
    let isOver = false;
    const { post, provider } = await setUp([say(`"${'a'.repeat(60)}!"`)]);
    const endless = post(ask(formatOf({ type: 'string', pattern: '^(a+)+$' }))).finally(() => {
      isOver = true;
    });
    await until(() => provider.calls.length > 0);
    expect([(await post(ask())).status, isOver]).toEqual([200, false]);
    expect((await endless).json.error.message).toContain('takes more than');
  });
});
