import { readFileSync } from 'node:fs';
import { createGoogle } from '@ai-sdk/google';
import { describe, expect, test } from '@jest/globals';
import { providerConformance } from '@turnout/testing';
import * as fc from 'fast-check';
import { ask, listen } from '../../tests/kit.ts';
import { sharedFiles, sharedTest } from '../../tests/shared.ts';
import { aiSdk } from './index.ts';
import {
  answered,
  assistant,
  GEMINI,
  image,
  KEY,
  pdf,
  result,
  start,
  startGemini,
  text,
  tools,
  use,
  user,
} from './test-kit.ts';

const HI = [user('Hi')];
const send = (sdk, stream, request) =>
  stream ? sdk.messages.stream(request).finalMessage() : sdk.messages.create(request);
const ending = (finishReason, parts = []) => ({
  events: [{ candidates: [{ content: { role: 'model', parts }, finishReason }] }],
});

test('it conforms', async () => {
  const provider = (baseURL) => aiSdk(createGoogle({ baseURL, apiKey: KEY }));
  expect(await providerConformance({ provider, model: GEMINI })).toContain('thinking');
});

describe('thought signatures', () => {
  test.each([false, true])('a tool loop returns the signature on its call (stream: %s)', async (stream) => {
    const calls = [
      { name: 'read', input: { n: 1 } },
      { name: 'read', input: { n: 2 } },
    ];
    const { sdk, mock, last } = await startGemini([
      { thinking: 'Two files.', text: 'Reading.', toolCalls: calls },
    ]);
    const reply = await send(sdk, stream, ask({ tools }));
    expect(reply.stop_reason).toBe('tool_use');
    await send(sdk, stream, ask({ tools, messages: answered(HI, reply.content) }));
    expect(last().contents[1].parts).toEqual([
      { text: 'Two files.', thought: true },
      { text: 'Reading.' },
      {
        functionCall: expect.objectContaining({ args: { n: 1 } }),
        thoughtSignature: mock.requests[0].signature,
      },
      { functionCall: expect.objectContaining({ args: { n: 2 } }) },
    ]);
  });

  test('it finds its call even when the gateway had to replace the id', async () => {
    const { post, mock, last } = await startGemini([{ toolCalls: [{ name: 'read', id: 'read:0' }] }]);
    const { json } = await post(ask({ tools }));
    expect(json.content.at(-1).id).toMatch(/^toolu_/);
    await post(ask({ tools, messages: answered(HI, json.content) }));
    expect(last().contents[1].parts[0].thoughtSignature).toBe(mock.requests[0].signature);
  });

  test("another model gets none of them, and Google's placeholder for the calls that it did not make", async () => {
    const { post, last } = await startGemini([{ thinking: 'Private.', toolCalls: [{ name: 'read' }] }]);
    const { json } = await post(ask({ tools }));
    const claude = [
      { type: 'thinking', thinking: 'Private.', signature: 'Claude' },
      { type: 'redacted_thinking', data: 'x' },
      use('toolu_1'),
    ];
    const messages = answered(answered(HI, json.content), claude);
    expect((await post(ask({ model: 'gemini-3-flash-preview', tools, messages }))).status).toBe(200);
    const skipped = [
      { functionCall: expect.anything(), thoughtSignature: 'skip_thought_signature_validator' },
    ];
    expect([last().contents[1].parts, last().contents[3].parts]).toEqual([skipped, skipped]);
  });

  test('an answer saved in format 1 still opens', async () => {
    const saved = JSON.parse(readFileSync(new URL('fixtures/format-1/answer.json', import.meta.url), 'utf8'));
    const { post, last } = await startGemini([], { mock: { strict: false } });
    await post(ask({ tools, messages: answered(HI, saved) }));
    expect(last().contents[1].parts).toEqual([
      { text: 'Let me look.', thought: true, thoughtSignature: 'AAAA' },
      { text: 'Looking.', thoughtSignature: 'BBBB' },
      { functionCall: { id: 'call_1', name: 'read', args: {} }, thoughtSignature: 'CCCC' },
      { text: '', thoughtSignature: 'DDDD' },
    ]);
  });

  sharedTest('recorded streams replay in random chunks, with text, calls, usage and signature', async () => {
    const { sdk, mock, last } = await startGemini();
    for (const file of sharedFiles('recorded/gemini')) {
      const events = file.text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      const parts = events.flatMap((event) => event.candidates[0].content.parts);
      const usage = events.at(-1).usageMetadata;
      const { thoughtSignature, functionCall } = parts.find((part) => part.thoughtSignature);
      const said = parts.map((part) => part.text ?? '').join('');
      await fc.assert(
        fc.asyncProperty(fc.integer({ min: 5, max: 900 }), fc.boolean(), async (chunkSize, stream) => {
          mock.reply({ events, chunkSize });
          const reply = await send(sdk, stream, ask({ tools }));
          expect(reply.content.filter(({ type }) => type !== 'thinking')).toMatchObject([
            functionCall ? { name: functionCall.name, input: functionCall.args } : { text: said },
          ]);
          expect(reply.usage).toMatchObject({
            input_tokens: usage.promptTokenCount,
            output_tokens: usage.candidatesTokenCount + usage.thoughtsTokenCount,
          });
          await send(sdk, stream, ask({ tools, messages: answered(HI, reply.content) }));
          expect(last().contents[1].parts).toMatchObject([
            { ...(functionCall ? { functionCall } : { text: said }), thoughtSignature },
          ]);
        }),
        { seed: 3, numRuns: 6 },
      );
    }
  });
});

describe('the request', () => {
  test('carries the settings, with the cap fitted to the model', async () => {
    const { post, mock, last } = await startGemini([], {
      options: {
        headers: { 'x-team': 'a' },
        models: { test: { maxOutputTokens: 64 } },
        providerOptions: { google: { thinkingConfig: { includeThoughts: true } } },
      },
    });
    const schema = { type: 'object', properties: { title: { type: 'string' } } };
    const output_config = { effort: 'low', format: { type: 'json_schema', schema } };
    const system = [{ ...text('One.'), cache_control: { type: 'ephemeral' } }, text('Two.')];
    await post(ask({ system, temperature: 0, top_p: 0.5, top_k: 3, output_config }), {
      headers: { 'x-api-key': 'clients' },
    });
    expect(last()).toEqual({
      systemInstruction: { parts: [{ text: expect.stringMatching(/^One\.\n\nTwo\.\n\n.*"title"/s) }] },
      contents: [{ role: 'user', parts: [{ text: 'Hi' }] }],
      generationConfig: {
        maxOutputTokens: 64,
        temperature: 0,
        topP: 0.5,
        topK: 3,
        responseMimeType: 'application/json',
        responseJsonSchema: schema,
        thinkingConfig: { thinkingLevel: 'low', includeThoughts: true },
      },
    });
    expect(mock.requests[0].headers).toMatchObject({ 'x-team': 'a', 'x-goog-api-key': KEY });
    expect(mock.requests[0].headers['x-api-key']).toBeUndefined();
  });

  test.each([
    [
      'gemini-2.5-pro',
      { type: 'enabled', budget_tokens: 2000 },
      { thinkingBudget: 2000, includeThoughts: true },
    ],
    [
      'gemini-2.5-flash',
      { type: 'enabled', budget_tokens: 31_999 },
      { thinkingBudget: 24_576, includeThoughts: true },
    ],
    [
      'gemini-2.5-flash',
      { type: 'adaptive', display: 'omitted' },
      { thinkingBudget: -1, includeThoughts: false },
    ],
    ['gemini-2.5-flash', { type: 'disabled' }, { thinkingBudget: 0 }],
    ['gemini-3-pro-preview', { type: 'adaptive' }, { includeThoughts: true }],
  ])('%s keeps the thinking %j', async (model, thinking, expected) => {
    const { post, last } = await startGemini();
    await post(ask({ model, thinking, max_tokens: 32_000 }));
    expect(last().generationConfig.thinkingConfig).toEqual(expected);
  });

  test('a format beside tools is only in the prompt, until the tools may not be called', async () => {
    const { post, last } = await startGemini();
    const fields = { tools, output_config: { format: { type: 'json_schema', schema: { type: 'object' } } } };
    await post(ask(fields));
    expect([last().tools.length, last().generationConfig.responseMimeType]).toEqual([1, undefined]);
    expect(last().systemInstruction.parts[0].text).toContain('{"type":"object"}');
    await post(ask({ ...fields, tool_choice: { type: 'none' } }));
    expect([last().tools, last().generationConfig.responseMimeType]).toEqual([undefined, 'application/json']);
  });

  test('a 64-bit integer in the history keeps its digits', async () => {
    let received = '';
    const baseURL = await listen(async (req, res) => {
      received = Buffer.concat(await req.toArray()).toString();
      res.writeHead(503).end();
    });
    const { post } = await start(createGoogle({ baseURL, apiKey: KEY }));
    const history = answered([user('Hi')], [{ ...use('a'), input: { id: 'LONG' } }]);
    await post(JSON.stringify(ask({ tools, messages: history })).replace('"LONG"', '1234567890123456789'));
    expect(received).toContain('{"id":1234567890123456789}');
  });

  test('any JSON Schema goes whole, in the field that takes it', async () => {
    const input_schema = {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      type: 'object',
      properties: { pattern: { const: 'a' }, n: { exclusiveMinimum: 0 }, next: { $ref: '#' } },
      propertyNames: { type: 'string' },
    };
    const { post, last } = await startGemini();
    expect((await post(ask({ tools: [{ name: 'find', input_schema }] }))).status).toBe(200);
    expect(last().tools[0].functionDeclarations).toEqual([
      { name: 'find', description: '', parametersJsonSchema: input_schema },
    ]);
  });

  test.each(['1password', `mcp__${'long'.repeat(40)}`])(
    'a name that Gemini refuses is changed both ways: %s',
    async (name) => {
      const { post, last } = await startGemini(({ body }) => ({
        toolCalls: [{ name: body.tools[0].functionDeclarations[0].name }],
      }));
      const request = ask({ tools: [{ ...tools[0], name }], tool_choice: { type: 'tool', name } });
      const { json } = await post(request);
      expect(json.content.at(-1).name).toBe(name);
      await post({ ...request, messages: answered(HI, json.content) });
      const short = last().tools[0].functionDeclarations[0].name;
      expect(last().toolConfig.functionCallingConfig).toEqual({ mode: 'ANY', allowedFunctionNames: [short] });
      expect(last().contents[2].parts[0].functionResponse.name).toBe(short);
    },
  );

  test('results follow their calls in order, then their media, then all else', async () => {
    const { post, last } = await startGemini();
    const messages = [
      user([image, pdf]),
      assistant([use('a'), use('b', 'list')]),
      { role: 'system', content: 'Mind the time.' },
      user([
        text('Also this.'),
        { ...result('b', 'No such folder'), is_error: true },
        result('a', [text('A chart'), image]),
      ]),
    ];
    expect((await post(ask({ tools, messages }))).status).toBe(200);
    const png = { inlineData: { mimeType: 'image/png', data: 'UE5H' } };
    expect(last().contents.map(({ parts }) => parts)).toMatchObject([
      [png, { inlineData: { mimeType: 'application/pdf', data: 'UERG' } }],
      [{}, {}],
      [
        {
          functionResponse: {
            name: 'read',
            response: { content: 'A chart\n\n[The image follows the tool results]' },
          },
        },
        { functionResponse: { name: 'list', response: { error: 'No such folder' } } },
      ],
      [{ text: 'From the result of the tool call a:' }, png],
      [{ text: '<system-reminder>\nMind the time.\n</system-reminder>' }],
      [{ text: 'Also this.' }],
    ]);
  });

  test('a model with no vision gets placeholders', async () => {
    const { post, mock } = await startGemini([], { route: { vision: false } });
    await post(ask({ messages: [user([image, pdf]), assistant([use('a')]), user([result('a', [image])])] }));
    expect(mock.requests[0].text.match(/omitted|inlineData/g)).toEqual(['omitted', 'omitted', 'omitted']);
  });

  test('web search is refused, with no call', async () => {
    const { post, mock } = await startGemini();
    const { status, json } = await post(
      ask({ tools: [{ type: 'web_search_20250305', name: 'web_search' }] }),
    );
    expect([status, json.error.message, mock.requests]).toEqual([
      400,
      expect.stringContaining('no web search'),
      [],
    ]);
  });
});

describe('the end of an answer', () => {
  test.each([
    ['STOP', 'end_turn'],
    ['MAX_TOKENS', 'max_tokens'],
    ['SAFETY', 'refusal'],
    ['MODEL_ARMOR', 'refusal'],
  ])('%s is %s', async (theirs, ours) => {
    const { post } = await startGemini([ending(theirs, [{ text: 'So' }])]);
    expect((await post(ask())).json.stop_reason).toBe(ours);
  });

  test.each(['MALFORMED_FUNCTION_CALL', 'UNEXPECTED_TOOL_CALL', 'OTHER'])(
    '%s is an error to retry',
    async (reason) => {
      const { status, json } = await (await startGemini([ending(reason)])).post(ask({ stream: true }));
      expect([status, json.error.message]).toEqual([502, expect.stringContaining(reason)]);
    },
  );

  test('length wins over a call, and a blocked prompt is a refusal', async () => {
    const blocked = { events: [{ promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } }] };
    const { post } = await startGemini([{ toolCalls: [{ name: 'read' }], stop: 'max_tokens' }, blocked]);
    expect((await post(ask({ tools }))).json.stop_reason).toBe('max_tokens');
    expect((await post(ask())).json.stop_reason).toBe('refusal');
  });
});
