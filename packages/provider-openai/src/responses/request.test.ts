import { describe, expect, test } from '@jest/globals';
import { afterTest, listen } from '../../../tests/kit.ts';
import { openaiResponses } from './openai-responses.ts';
import { assistant, call, kinds, MODEL, result, setUp, THINKING, text, tool, user } from './test-kit.ts';

const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
const pdf = { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data: 'BBBB' } };
const imagePart = { type: 'input_image', image_url: 'data:image/png;base64,AAAA', detail: 'high' };
const pdfPart = {
  type: 'input_file',
  filename: 'document.pdf',
  file_data: 'data:application/pdf;base64,BBBB',
};

describe('the body', () => {
  test('holds only what Responses knows of a request like those of Claude Code', async () => {
    const { sent, mock, logged } = await setUp();
    const marked = { cache_control: { type: 'ephemeral', ttl: '1h' } };
    const body = await sent({
      system: [text('One.'), { ...text('Two.'), ...marked }],
      messages: [user({ ...text('Hi'), ...marked }), { role: 'system', content: 'Note' }, { role: 'system' }],
      tools: [tool('Read', { description: 'Reads.', eager_input_streaming: true, ...marked })],
      metadata: { user_id: JSON.stringify({ device_id: 'd'.repeat(64), session_id: 'session-1' }) },
      thinking: THINKING,
      output_config: { effort: 'max' },
      context_management: { edits: [] },
      stop_sequences: ['END'],
      temperature: 1,
      top_k: 5,
    });
    expect(body).toEqual({
      model: MODEL,
      instructions: 'One.\n\nTwo.',
      tools: [
        {
          type: 'function',
          name: 'Read',
          description: 'Reads.',
          parameters: tool('').input_schema,
          strict: false,
        },
      ],
      input: [
        { type: 'message', role: 'user', content: [{ type: 'input_text', text: 'Hi' }] },
        { type: 'message', role: 'developer', content: [{ type: 'input_text', text: 'Note' }] },
      ],
      reasoning: { effort: 'max', summary: 'auto' },
      max_output_tokens: 100,
      include: ['reasoning.encrypted_content'],
      prompt_cache_key: 'session-1',
      store: false,
      stream: true,
    });
    expect(mock.requests[0]).toMatchObject({
      path: '/v1/responses',
      headers: { authorization: 'Bearer test-key' },
    });
    expect(logged).toContain('openai-responses: not sent upstream: top_k, temperature');
  });

  test.each([
    [MODEL, 0, 16],
    [MODEL, 15, 16],
    [MODEL, 200_000, 128_000],
    ['gpt-4o-2024-08-06', 32_000, 16_384],
    ['unknown', 200_000, 200_000],
  ])('on %s max_tokens %d becomes %d', async (model, max_tokens, expected) => {
    const { sent } = await setUp();
    expect((await sent({ model, max_tokens })).max_output_tokens).toBe(expected);
  });

  test('a model that does not reason gets sampling and nothing about reasoning', async () => {
    const { sent } = await setUp();
    const body = await sent({
      model: 'gpt-4.1',
      thinking: THINKING,
      output_config: { effort: 'low' },
      temperature: 0,
    });
    expect([body.reasoning, body.include, body.temperature]).toEqual([undefined, undefined, 0]);
  });

  test.each([
    ['gpt-6.2-sol', undefined, ['developer', 'user']],
    ['gpt-6.2-sol', 'instructions', ['user']],
    [MODEL, 'developer', ['developer', 'user']],
  ])('on %s with systemAs %s the input is %j', async (model, systemAs, roles) => {
    const { sent } = await setUp({ options: { systemAs } });
    const body = await sent({ model, system: 'Be brief.' });
    expect(kinds(body.input)).toEqual(roles);
    expect(body.instructions).toBe(roles.length === 1 ? 'Be brief.' : undefined);
  });

  test.each([
    [['title'], true],
    [[], false],
  ])('a format that requires %j has strict %s', async (required, strict) => {
    const { sent } = await setUp();
    const schema = {
      type: 'object',
      properties: { title: { type: 'string' } },
      required,
      additionalProperties: false,
    };
    const body = await sent({
      tools: [tool('T', { input_schema: schema, strict: true })],
      output_config: { format: { type: 'json_schema', schema } },
    });
    expect(body.text).toEqual({ format: { type: 'json_schema', name: 'output', schema, strict } });
    expect(body.tools[0].strict).toBe(strict);
  });

  test.each([
    [{ output_config: { format: { type: 'regex' } } }, 'output_config.format'],
    [{ mcp_servers: [{ name: 'x' }] }, 'mcp_servers'],
    [{ tools: [{ type: 'code_execution_20250825', name: 'code_execution' }] }, 'code_execution_20250825'],
    [{ tools: [tool('Read')], tool_choice: { type: 'tool', name: 'Write' } }, 'tool_choice.name'],
  ])('%j is refused', async (fields, named) => {
    const { post, mock } = await setUp();
    const { status, json } = await post(fields);
    expect([status, json.error.message, mock.requests]).toEqual([400, expect.stringContaining(named), []]);
  });
});

describe('content', () => {
  test('images and PDFs stay media, also inside a result', async () => {
    const { sent } = await setUp();
    const linked = { type: 'document', source: { type: 'url', url: 'https://example.com/a.pdf' } };
    const { input } = await sent({
      messages: [
        user(image, pdf, linked),
        assistant(call('a')),
        user(result('a', [text('See'), image, pdf])),
      ],
    });
    expect(input[0].content).toEqual([
      imagePart,
      pdfPart,
      { type: 'input_file', file_url: linked.source.url },
    ]);
    expect(input[2].output).toEqual([{ type: 'input_text', text: 'See' }, imagePart, pdfPart]);
  });

  test('a model with no vision gets placeholders', async () => {
    const { sent } = await setUp({ route: { vision: false } });
    const { input } = await sent({ messages: [user(image), assistant(call('a')), user(result('a', [pdf]))] });
    expect(input[0].content[0].text).toMatch(/^\[Image omitted/);
    expect(input[2].output).toMatch(/^\[Document omitted/);
  });

  test('results follow their calls directly, and a failure says so', async () => {
    const { sent } = await setUp();
    const { input } = await sent({
      messages: [
        user(text('Go')),
        assistant(text('First'), call('a'), call('b'), text('Then')),
        { role: 'system', content: 'Note' },
        user(text('Also'), result('b', 'No such file', { is_error: true }), result('a', [text('ok')])),
      ],
    });
    expect(kinds(input).join()).toBe(
      'user,assistant,function_call,function_call,assistant,function_call_output,function_call_output,developer,user',
    );
    expect(input.slice(5, 7).map((item) => item.output)).toEqual([
      'The tool call failed.\n\nNo such file',
      'ok',
    ]);
  });
});

describe('tools', () => {
  test.each([
    [{ type: 'auto' }, 'auto', undefined],
    [{ type: 'none' }, 'none', undefined],
    [{ type: 'any', disable_parallel_tool_use: true }, 'required', false],
    [{ type: 'tool', name: 'Read' }, { type: 'function', name: 'Read' }, undefined],
  ])('the choice %j', async (tool_choice, expected, parallel) => {
    const { sent } = await setUp();
    const body = await sent({ tools: [tool('Read')], tool_choice });
    expect([body.tool_choice, body.parallel_tool_calls]).toEqual([expected, parallel]);
  });

  test('with no tool there is no choice', async () => {
    const { sent } = await setUp();
    const body = await sent({ tools: [], tool_choice: { type: 'auto', disable_parallel_tool_use: true } });
    expect(Object.keys(body).filter((key) => key.includes('tool'))).toEqual([]);
  });

  test('long names and ids are shortened everywhere, and names come back', async () => {
    const name = `mcp__${'x'.repeat(80)}`;
    const id = `call.${'é'.repeat(300)}`;
    const { post, mock } = await setUp({
      script: ({ body }) => ({ toolCalls: [{ name: body.tools[0].name, input: { n: 1 } }] }),
    });
    const { json } = await post({
      tools: [tool(name, { input_schema: { type: 'object' }, input_examples: [{ n: 1 }] })],
      tool_choice: { type: 'tool', name },
      messages: [user(text('Go')), assistant(call(id, name)), user(result(id))],
    });
    expect(json).toMatchObject({ stop_reason: 'tool_use', content: [{ name, input: { n: 1 } }] });
    const { tools, input } = mock.requests[0].body;
    expect(input[1].name).toBe(tools[0].name);
    expect(tools[0].description).toBe('Examples of input: [{"n":1}]');
  });
});

describe('options', () => {
  test("OPENAI_API_KEY is for OpenAI's addresses alone, also in discovery", async () => {
    const before = process.env;
    process.env = { ...before, OPENAI_API_KEY: 'for-openai' };
    afterTest(() => (process.env = before));
    const keys = [];
    const baseUrl = await listen((req, res) =>
      res.writeHead(404).end(void keys.push(req.headers.authorization)),
    );
    await (await setUp({ options: { apiKey: undefined, baseUrl } })).post();
    expect(keys).toEqual([undefined, undefined]);
    const sourceAt = (url) => openaiResponses({ baseUrl: url }).describe().credential?.source;
    const urls = [
      undefined,
      'https://eu.api.openai.com',
      'http://api.openai.com',
      'https://api.openai.com.example',
    ];
    expect(urls.map(sourceAt)).toEqual(['OPENAI_API_KEY', 'OPENAI_API_KEY', undefined, undefined]);
  });

  test('a missing key is named, and nothing is sent', async () => {
    const { post, mock, provider } = await setUp({ options: { apiKey: undefined, apiKeyEnv: 'UNSET_KEY' } });
    const { status, json } = await post();
    expect([status, json.error.message, mock.requests]).toEqual([
      401,
      expect.stringContaining('UNSET_KEY'),
      [],
    ]);
    expect(provider.describe()).toEqual({
      url: `${mock.url}/v1/responses`,
      credential: { source: 'UNSET_KEY', set: false },
    });
  });

  test('extra headers, fields and facts apply', async () => {
    const { sent, mock } = await setUp({
      options: {
        headers: { 'OpenAI-Project': 'p' },
        body: { service_tier: 'flex' },
        models: { [MODEL]: { maxOutputTokens: 50 } },
        reasoningSummary: false,
      },
    });
    const body = await sent({ thinking: THINKING });
    expect([body.service_tier, body.max_output_tokens, body.reasoning]).toEqual(['flex', 50, undefined]);
    expect(mock.requests[0].headers['openai-project']).toBe('p');
  });

  test('a wrong option stops the mount', () => {
    expect(() => openaiResponses({ baseURL: 'x' })).toThrow('openaiResponses: baseURL: unknown key');
    expect(() => openaiResponses({ reasoningSummary: true })).toThrow(
      'expected auto, concise, detailed or false',
    );
  });
});
