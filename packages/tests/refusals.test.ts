// One table of faults, against every built-in provider.
import { describe, expect, test } from '@jest/globals';
import { defineMiddleware } from '@turnout/core';
import { diagnose, recovering } from '@turnout/core/kit';
import { ROWS } from '../core/src/refusals/test-kit.ts';
import { onProvider, TARGETS, TRANSLATING } from './every-provider.ts';
import { ask } from './kit.ts';

const OPAQUE = { example: 'error 40017' };
const refusal = ({ example, status = 400, code }) => ({
  status,
  body: { error: { message: example, code } },
});
const rowsOf = (cause) => ROWS.filter((row) => row.cause === cause);

const user = (...content) => ({ role: 'user', content });
const text = (value) => ({ type: 'text', text: value });
const file = (type, media_type, data) => ({ type, source: { type: 'base64', media_type, data } });
const image = (data) => file('image', 'image/png', data);
const offering = (property) => ({
  tools: [
    { name: 'Read', description: 'Reads.', input_schema: { type: 'object', properties: { a: property } } },
  ],
});
const loop = (id, ...after) => ({
  ...offering({ type: 'string' }),
  messages: [
    user(text('Go')),
    { role: 'assistant', content: [{ type: 'tool_use', id, name: 'Read', input: {} }] },
    user({ type: 'tool_result', tool_use_id: id, content: 'Found' }, ...after),
  ],
});
const CAP = 'max_?(output_?|completion_)?tokens';

/**
 * What a request has, how a host sees it in any protocol, and what must still reach the model. The host refuses it
 * in each wording that the table has for the cause, and with no cause at all. `spared` are the providers that never
 * send such a thing.
 */
const FAULTS = [
  {
    fault: 'a late system message',
    cause: 'late-system',
    fields: { messages: [user(text('Go')), { role: 'system', content: 'Be brief.' }] },
    refused: /"role":"(system|developer)"/,
    kept: 'Be brief.',
    spared: ['Chat', 'AI SDK'],
  },
  { fault: 'a sampling field', fields: { top_p: 0.25 }, refused: /0\.25/, spared: ['Responses', 'Codex'] },
  {
    fault: 'an effort',
    fields: { output_config: { effort: 'high' }, model: 'test' },
    cause: 'effort',
    refused: /"high"/,
    // Their routes state the efforts, or the AI SDK has its own.
    only: ['Responses', 'Codex', 'Compatible'],
  },
  {
    fault: 'a schema keyword',
    cause: 'grammar-schema',
    fields: offering({ type: 'string', minLength: 7777 }),
    refused: /"minLength"/,
    kept: '7777',
  },
  {
    fault: 'a union',
    fields: offering({
      anyOf: [
        { type: 'string', enum: ['first'] },
        { type: 'string', enum: ['second'] },
      ],
    }),
    refused: /"anyOf":/,
    kept: 'second',
  },
  {
    fault: 'a union with null',
    fields: offering({ oneOf: [{ type: 'string', enum: ['only'] }, { type: 'null' }] }),
    refused: /"(any|one)Of":/,
    kept: '["only"]',
  },
  {
    fault: 'a high cap',
    cause: 'cap-too-high',
    fields: { max_tokens: 32_000 },
    refused: new RegExp(`${CAP}":32000`, 'i'),
    spared: ['Codex'],
  },
  {
    fault: 'a tiny cap',
    cause: 'cap-too-low',
    fields: { max_tokens: 1 },
    refused: new RegExp(`${CAP}":1\\b`, 'i'),
    spared: ['Responses', 'Codex'],
  },
  {
    fault: 'a long call id',
    cause: 'call-id',
    fields: loop('toolu_0123456789'),
    refused: /toolu_0/,
    kept: 'Found',
  },
  {
    fault: 'user text after a result',
    cause: 'strict-turns',
    fields: loop('a', text('Try again')),
    refused: /^(?!.*(OK\.|I have the results))/s,
    kept: 'Try again',
  },
  {
    fault: 'a tool with no description',
    cause: 'tool-description',
    fields: { tools: [{ name: 'Ping', input_schema: { type: 'object' } }] },
    refused: /^(?!.*"description":"\w)/s,
  },
  {
    fault: 'any image',
    cause: 'no-images',
    fields: { messages: [user(image('AAAA'))] },
    refused: /AAAA/,
    kept: 'omitted',
  },
  {
    fault: 'one image',
    cause: 'bad-image',
    fields: { messages: [user(image('GOOD'), image('BAD0'))] },
    refused: /BAD0/,
    kept: 'GOOD',
  },
  {
    fault: 'a PDF',
    cause: 'no-pdf',
    fields: { messages: [user(file('document', 'application/pdf', 'UERG'), image('GOOD'))] },
    refused: /UERG/,
    kept: 'GOOD',
  },
];

describe.each(TRANSLATING)('%s', (name) => {
  const cases = FAULTS.filter(({ only }) => only?.includes(name) ?? true).flatMap((fault) =>
    [...rowsOf(fault.cause), OPAQUE].map((row) => ({ ...fault, row })),
  );

  test.each(cases)(
    'gets past $fault after $row.example',
    async ({ fields, refused, kept = '', spared, row }) => {
      const script = (request) => (refused.test(request.text) ? refusal(row) : { text: 'ok' });
      const { post, mock, last } = await onProvider(name, { script, strict: false });
      expect((await post(ask(fields))).status).toBe(200);
      const calls = mock.requests.length;
      expect([calls > 1, calls <= 4]).toEqual([!spared?.includes(name), true]);
      expect((await post(ask(fields))).status).toBe(200);
      expect([mock.requests.length - calls, last().text]).toEqual([1, expect.stringContaining(kept)]);
    },
  );

  test('never makes the same call twice in a trial', async () => {
    const { post, mock } = await onProvider(name, { script: () => refusal(OPAQUE), strict: false });
    const fields = { ...loop('toolu_0123456789'), diagnostics: {} };
    for (const body of [ask(), ask({ diagnostics: {} }), ask(fields)]) {
      mock.requests.length = 0;
      const { status, json } = await post(body, { headers: { 'anthropic-beta': 'some-beta' } });
      const calls = mock.requests.map((request) => `${request.headers['anthropic-beta']}${request.text}`);
      expect([status, json.error.message, calls.length <= 4]).toEqual([400, OPAQUE.example, true]);
      expect(new Set(calls).size).toBe(calls.length);
    }
  });
});

test.each(Object.keys(TARGETS))('%s reads the cause of every example', async (name) => {
  let row;
  let causes;
  const reader = defineMiddleware({
    name: 'reader',
    handle: (_request, { exchange }) =>
      exchange.wrap((request, next) =>
        recovering(
          () => next(request),
          (error) => void (causes = [...diagnose(error).causes]),
        ),
      ),
  });
  const { post } = await onProvider(name, { script: () => refusal(row), use: [reader], strict: false });
  // Codex answers a 401 by renewing its login.
  for (row of ROWS.filter(({ status }) => !(name === 'Codex' && status === 401))) {
    await post(ask());
    expect([row.example, causes]).toEqual([row.example, expect.arrayContaining([row.cause])]);
  }
});

test("Anthropic's own API is never tried in plainer forms", async () => {
  const { post, mock } = await onProvider('Anthropic', { script: () => refusal(OPAQUE), strict: false });
  for (const { fields } of FAULTS) await post(ask(fields));
  expect(mock.requests).toHaveLength(FAULTS.length);
});

test.each([
  ['Compatible', '"type":"thinking"'],
  ['Chat', '"reasoning_content"'],
])('%s gives a host the thinking that it wants beside calls', async (name, wanted) => {
  for (const row of [...rowsOf('reasoning-wanted'), OPAQUE]) {
    const script = (request) => (request.text.includes(wanted) ? { text: 'ok' } : refusal(row));
    const { post, mock } = await onProvider(name, { script, strict: false });
    const body = ask({ ...loop('a'), thinking: { type: 'adaptive' } });
    expect([(await post(body)).status, (await post(body)).status, mock.requests.length]).toEqual([
      200, 200, 3,
    ]);
  }
});

test.each(['Compatible', 'Chat'])(
  '%s keeps the effort of a tool loop when a cap is refused with no cause',
  async (name) => {
    const script = (request) => (request.text.includes('32000') ? refusal(OPAQUE) : { text: 'ok' });
    const { post, last } = await onProvider(name, { script, strict: false });
    const fields = { max_tokens: 32_000, thinking: { type: 'adaptive' }, output_config: { effort: 'high' } };
    expect((await post(ask({ ...loop('toolu_0123456789'), ...fields }))).status).toBe(200);
    expect(last().text).toContain('"high"');
  },
);

test.each([
  ['Compatible', '"type":"thinking"'],
  ['Chat', '"reasoning_content"'],
])('%s gets past a host that refuses both long ids and thinking beside calls', async (name, unwanted) => {
  const script = ({ text: sent }) =>
    sent.includes(unwanted) || sent.includes('toolu_0') ? refusal(OPAQUE) : { text: 'ok' };
  const { post } = await onProvider(name, { script, strict: false });
  expect((await post(ask(loop('toolu_0123456789')))).status).toBe(200);
});
