import { describe, expect, test } from '@jest/globals';
import { turnout } from 'turnout';
import { afterTest, ask, serve } from '../kit.ts';
import { NO_CUE, TRAINED_WINDOW } from './local-servers/model.ts';
import { askOllama, llamaServer, MODEL, ollama, SERVERS } from './local-servers/servers.ts';
import { callText, STRICT_JINJA, THINKING_GO } from './local-servers/templates.ts';

const WINDOW = 4096;
const rules = [
  { cue: '@task@', reply: 'I saw the task, 雪.' },
  { cue: '@read@', reply: callText('Read', { path: 'a.txt' }) },
  { cue: '@apple@', reply: 'It holds an apple.' },
  { cue: '[Image omitted', reply: 'I was told of an image.' },
  { cue: '[img-0]', reply: 'An image came.' },
  { cue: '@forever@', reply: 'On and on. ', endless: true },
  { cue: '@think@', reply: '<think>@thought@</think>Done thinking.' },
  { cue: '@thought@', reply: 'I recall my thought.' },
  { cue: '@json@', reply: '{"fruit":"apple"}' },
];
const RESPONSES = { plugin: 'openai-responses', apiKey: 'unused' };
const MESSAGES = { plugin: 'anthropic', apiKey: 'unused' };
const usual = { rules, window: WINDOW };

const objectOf = (properties) => ({ type: 'object', properties });
const READ = { name: 'Read', input_schema: objectOf({ path: { type: 'string' } }) };
const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==';
const IMAGE = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PIXEL } };

const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const text = (value) => ({ type: 'text', text: value });
const resultOf = (call, content) => ({ type: 'tool_result', tool_use_id: call.id, content });
const promptTokens = (usage) => usage.input_tokens + usage.cache_read_input_tokens;
/** The gateway counts three digits as one token and the model as three, so this is 2,000 tokens or 6,000. */
const UNDERCOUNTED = [user('@task@'), assistant('7'.repeat(3000)), user('7'.repeat(3000))];

/** A gateway whose config names only a plugin, a preset, a URL and a model, unless the test adds more. */
async function gatewayTo(url, provider, route = {}) {
  const gateway = await turnout({
    providers: { local: { plugin: 'openai-chat', baseUrl: `${url}/v1`, ...provider } },
    routes: [{ model: MODEL, provider: 'local', ...route }],
    passthrough: false,
    log: 'silent',
  });
  afterTest(() => gateway.close());
  const client = await serve(gateway);
  const request = (messages, fields) =>
    ask({ model: MODEL, messages: Array.isArray(messages) ? messages : [user(messages)], ...fields });
  return {
    reply: (messages, fields?) => client.sdk.messages.stream(request(messages, fields)).finalMessage(),
    post: (messages, fields?) => client.post(request(messages, fields)),
    described: () => client.sdk.models.retrieve(MODEL),
  };
}

function expectOverflow({ status, json }) {
  expect([status, json.error?.message]).toEqual([400, expect.stringMatching(/^prompt is too long/)]);
}

describe.each(Object.entries(SERVERS))('%s', (preset, start) => {
  const setUp = async (route?) => gatewayTo(await start(usual), { preset }, route);

  test('answers with text and its own usage, streamed or not', async () => {
    const { reply, post } = await setUp();
    const short = await reply('@task@');
    const { json: long } = await post(`@task@${'7'.repeat(300)}`);
    for (const message of [short, long]) {
      expect(message).toMatchObject({ content: [text('I saw the task, 雪.')], stop_reason: 'end_turn' });
      expect(message.usage.output_tokens).toBe(2);
    }
    expect(promptTokens(long.usage) - promptTokens(short.usage)).toBe(300);
  });

  test.each([{ preset }, RESPONSES])('with %j, runs a tool loop', async (provider) => {
    const { reply } = await gatewayTo(await start(usual), provider);
    const first = await reply('@read@', { tools: [READ] });
    expect(first).toMatchObject({
      stop_reason: 'tool_use',
      content: [{ name: 'Read', input: { path: 'a.txt' } }],
    });
    const history = [user('@read@'), assistant(first.content), user([resultOf(first.content[0], '@apple@')])];
    expect((await reply(history, { tools: [READ] })).content).toMatchObject([text('It holds an apple.')]);
  });

  test('makes no call when the choice is none', async () => {
    const { reply } = await setUp();
    const { stop_reason } = await reply('@read@', { tools: [READ], tool_choice: { type: 'none' } });
    expect(stop_reason).toBe('end_turn');
  });

  test('gives structured output', async () => {
    const { reply } = await setUp();
    const format = { type: 'json_schema', schema: objectOf({ fruit: { type: 'string' } }) };
    const { content } = await reply('@json@', { output_config: { format } });
    expect(JSON.parse(content[0].text)).toEqual({ fruit: 'apple' });
  });

  test.each([{ preset }, {}, RESPONSES, MESSAGES])(
    'with %j, calls a tool and then answers in the format',
    async (provider) => {
      const fruit = { type: 'string', enum: ['apple'] };
      const schema = { ...objectOf({ fruit }), required: ['fruit'], additionalProperties: false };
      const fields = { tools: [READ], output_config: { format: { type: 'json_schema', schema } } };
      // After the result the model writes prose, until it is told of its fault.
      const told = { cue: 'was rejected', reply: '{"fruit": "apple"}' };
      const { reply } = await gatewayTo(await start({ ...usual, rules: [...rules, told] }), provider);
      const first = await reply('@read@', fields);
      expect(first.content).toMatchObject([{ name: 'Read', input: { path: 'a.txt' } }]);
      for (const result of ['@json@', '@apple@']) {
        const history = [
          user('@read@'),
          assistant(first.content),
          user([resultOf(first.content[0], result)]),
        ];
        expect(JSON.parse((await reply(history, fields)).content[0].text)).toEqual({ fruit: 'apple' });
      }
    },
  );

  test('reads the descriptions in an output schema', async () => {
    const schema = objectOf({ fruit: { type: 'string', description: '@json@' } });
    const { content } = await (await setUp()).reply('Hi', {
      output_config: { format: { type: 'json_schema', schema } },
    });
    expect(JSON.parse(content[0].text)).toEqual({ fruit: 'apple' });
  });

  test.each([{ preset }, {}])('with %j, tells its window and that it cannot see', async (provider) => {
    const { described } = await gatewayTo(await start(usual), provider);
    expect(await described()).toMatchObject({
      max_input_tokens: WINDOW,
      capabilities: { image_input: { supported: false } },
    });
  });

  test('is discovered, and answers, behind the Responses plugin', async () => {
    const { described, reply } = await gatewayTo(await start(usual), RESPONSES);
    expect((await described()).max_input_tokens).toBe(WINDOW);
    expect((await reply('@task@')).content).toMatchObject([text('I saw the task, 雪.')]);
  });

  test('a prompt over the discovered window is too long, with both figures', async () => {
    const { json } = await (await setUp()).post('word '.repeat(5000));
    expect(json.error.message).toMatch(/^prompt is too long: 50\d\d tokens > 4096 maximum$/);
  });

  test.each([{ preset }, {}, RESPONSES, MESSAGES])(
    'with %j, an overflow that the estimate misses is too long',
    async (provider) => {
      const { post } = await gatewayTo(await start(usual), provider);
      expectOverflow(await post(UNDERCOUNTED));
      expectOverflow(await post(UNDERCOUNTED, { stream: true }));
      expectOverflow(await post(`@task@${'7'.repeat(6000)}`));
      expect((await post(`@task@${'7'.repeat(3900)}`)).json.content).toMatchObject([
        text('I saw the task, 雪.'),
      ]);
    },
  );

  test('a reply stops at the cap, and at the window', async () => {
    const { reply } = await setUp();
    expect(await reply('@forever@', { max_tokens: 5 })).toMatchObject({
      stop_reason: 'max_tokens',
      usage: { output_tokens: 5 },
    });
    const { stop_reason, usage } = await reply(`@forever@${'7'.repeat(4040)}`, { max_tokens: 500 });
    expect(stop_reason).toBe('max_tokens');
    expect(promptTokens(usage) + usage.output_tokens).toBeLessThanOrEqual(WINDOW + 1);
  });

  test('a model that cannot see is told of an image', async () => {
    const { content } = await (await setUp()).reply([user([text('Look'), IMAGE])]);
    expect(content).toMatchObject([text('I was told of an image.')]);
  });

  test.each([{ preset }, {}])('with %j, takes odd schemas', async (provider) => {
    const { reply } = await gatewayTo(await start(usual), provider);
    const odd = [
      objectOf({
        id: { type: 'string', pattern: '[a-z]+' },
        deep: objectOf({ id: { type: 'string', pattern: 'x' } }),
      }),
      objectOf({ anything: true, nothing: false, either: { anyOf: [true, { type: 'string' }] } }),
      objectOf({
        list: { type: 'array', items: true },
        bare: { type: 'array' },
        maybe: { type: ['string', 'null'] },
      }),
      objectOf({ job: objectOf({ script: { type: 'string', maxLength: 524_288 } }) }),
      objectOf({
        name: { type: 'string', pattern: '^\\p{L}+(?!x)\\d$' },
        link: { type: 'string', format: 'uri' },
      }),
      {
        ...objectOf({ tree: { $ref: '#/$defs/tree' } }),
        $defs: { tree: objectOf({ left: { $ref: '#/$defs/tree' } }) },
      },
      { type: 'object', anyOf: [objectOf({ a: { const: 1 } }), objectOf({ b: { enum: [1, 'two', null] } })] },
      { type: 'object' },
    ];
    for (const input_schema of odd) {
      const { content } = await reply('@read@', { tools: [READ, { name: 'Odd', input_schema }] });
      expect(content).toMatchObject([{ name: 'Read' }]);
    }
  });
});

describe('only llama-server', () => {
  const preset = { preset: 'llama.cpp' };

  const unheardOf = STRICT_JINJA.replace(
    /raise_exception\('.*?'\)/g,
    "raise_exception('The moon is wrong.')",
  );

  test.each([
    ['known', preset, STRICT_JINJA],
    ['unknown', preset, unheardOf],
    ['unknown', {}, unheardOf],
    ['unknown', RESPONSES, unheardOf],
    ['unknown', MESSAGES, unheardOf],
  ])(
    'a strict template with %s words, behind %j, takes a result and later messages',
    async (_words, provider, template) => {
      const { reply } = await gatewayTo(await llamaServer({ ...usual, template }), provider);
      const { content } = await reply('@read@', { tools: [READ] });
      const history = [user('@read@'), assistant(content), user([resultOf(content[0], '@apple@')])];
      const late = { role: 'system', content: 'Be brief.' };
      for (const messages of [history, [...history, late, user('Go on.')]]) {
        expect((await reply(messages, { tools: [READ] })).content).toMatchObject([
          text('It holds an apple.'),
        ]);
      }
    },
  );

  test('the window is that of one slot, also behind a key', async () => {
    const url = await llamaServer(usual, { args: ['--parallel', '2', '--api-key', 'server-key'] });
    const { described } = await gatewayTo(url, { ...preset, apiKey: 'server-key' });
    expect(await described()).toMatchObject({
      max_input_tokens: WINDOW / 2,
      capabilities: { image_input: { supported: false } },
    });
  });

  test('discovery loads no model of a router, and reads the window once a turn has', async () => {
    const url = await llamaServer(usual, { router: true });
    const before = await gatewayTo(url, preset);
    expect((await before.described()).max_input_tokens).toBeNull();
    expect((await before.reply('Hi')).content).toMatchObject([text(NO_CUE)]);
    expect((await (await gatewayTo(url, preset)).described()).max_input_tokens).toBe(WINDOW);
  });

  test('requests that each fit, and together fill the cache, are never too long', async () => {
    const { post } = await gatewayTo(await llamaServer(usual), preset);
    const replies = await Promise.all(
      ['1', '2', '3'].map((digit) => post(`${digit.repeat(2500)}@forever@`, { max_tokens: 1200 })),
    );
    // They collide only if they overlap, which a test cannot force.
    for (const { status } of replies) expect([200, 500]).toContain(status);
  });
});

describe('only Ollama', () => {
  const preset = { preset: 'ollama' };

  test('its /v1 drops the task and answers, where the gateway refuses even with too large a window stated', async () => {
    const url = await ollama(usual);
    const direct = await askOllama(url, '/v1/chat/completions', { model: MODEL, messages: UNDERCOUNTED });
    expect(JSON.parse(direct).choices[0].message.content).toBe(NO_CUE);
    const { post } = await gatewayTo(url, preset, { contextWindow: TRAINED_WINDOW });
    expectOverflow(await post(UNDERCOUNTED));
  });

  test("the window that another client loaded the model with is not taken for the gateway's", async () => {
    const url = await ollama(usual);
    await askOllama(url, '/api/chat', { model: MODEL, messages: [], options: { num_ctx: 2048 } });
    expect((await (await gatewayTo(url, preset)).described()).max_input_tokens).toBe(WINDOW);
  });

  test("num_ctx in the provider's body, or in the model, sets the window", async () => {
    const url = await ollama(usual);
    await askOllama(url, '/api/create', { model: 'wide', from: MODEL, parameters: { num_ctx: 8192 } });
    for (const { described, reply } of [
      await gatewayTo(url, { ...preset, body: { options: { num_ctx: 8192 } } }),
      await gatewayTo(url, preset, { upstreamModel: 'wide' }),
    ]) {
      expect((await described()).max_input_tokens).toBe(8192);
      expect((await reply(UNDERCOUNTED)).content).toMatchObject([text('I saw the task, 雪.')]);
    }
  });

  test('an image reaches a model that is stated to see', async () => {
    const { reply } = await gatewayTo(await ollama(usual), preset, { vision: true });
    expect((await reply([user([text('Look'), IMAGE])])).content).toMatchObject([text('An image came.')]);
  });

  test('a model that thinks gets its thinking back, and one that cannot is not asked to', async () => {
    const fields = { thinking: { type: 'adaptive' }, output_config: { effort: 'high' }, max_tokens: 2000 };
    const thinker = await gatewayTo(await ollama({ ...usual, template: THINKING_GO }), preset);
    const { content } = await thinker.reply('@think@', fields);
    expect(content).toMatchObject([{ thinking: '@thought@' }, text('Done thinking.')]);
    const next = await thinker.reply([user('@think@'), assistant(content), user('And?')], fields);
    expect(next.content).toMatchObject([text('I recall my thought.')]);

    const plain = await gatewayTo(await ollama(usual), preset);
    expect((await plain.reply('Hi', fields)).content).toMatchObject([text(NO_CUE)]);
  });

  test('calls a forced tool, although the model would write prose', async () => {
    const told = { cue: 'was rejected', reply: '{"path": "a.txt"}' };
    const { reply } = await gatewayTo(await ollama({ ...usual, rules: [...rules, told] }), preset);
    const input_schema = {
      ...objectOf({ path: { enum: ['a.txt'] } }),
      required: ['path'],
      additionalProperties: false,
    };
    const fields = {
      tools: [{ ...READ, input_schema }],
      tool_choice: { type: 'tool', name: 'Read' },
      max_tokens: 300,
    };
    expect((await reply('@task@', fields)).content.at(-1)).toMatchObject({
      name: 'Read',
      input: { path: 'a.txt' },
    });
  });

  test('an unknown model is named', async () => {
    const { status, json } = await (
      await gatewayTo(await ollama(usual), preset, { upstreamModel: 'nope' })
    ).post('Hi');
    expect([status, json.error.message]).toEqual([404, expect.stringContaining('nope')]);
  });
});
