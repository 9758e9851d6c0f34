import { expect, test } from '@jest/globals';
import { anthropic } from '../../../provider-anthropic/src/index.ts';
import { ask } from '../../../tests/kit.ts';
import { openaiChat, openaiResponses } from '../index.ts';
import { setUp, tool } from './test-kit.ts';

const object = (properties, fields) => ({ type: 'object', properties, ...fields });
const string = (fields) => ({ type: 'string', ...fields });
const offering = (input_schema) => ({ tools: [tool('Run', { input_schema })] });
const ANY = ['string', 'number', 'boolean', 'object', 'array', 'null'];
const $defs = { s: string({ description: 'Inner' }) };

async function sent(preset, schema) {
  const { send } = await setUp({ preset }, {}, { strict: false });
  return (await send(offering(schema))).body.tools[0].function.parameters;
}

test.each([
  [
    'llama.cpp',
    string({ maxLength: 2000, minLength: 1 }),
    string({ minLength: 1, description: '(maxLength: 2000)' }),
  ],
  [
    'llama.cpp',
    { type: 'array', items: string({ pattern: 'a+' }) },
    { type: 'array', items: string({ description: '(pattern: "a+")' }) },
  ],
  [
    'llama.cpp',
    string({ pattern: '^\\d$', description: 'Id' }),
    string({ description: 'Id (pattern: "^\\\\d$")' }),
  ],
  [
    'llama.cpp',
    object({ t: true, f: false, u: { anyOf: [true, false] } }),
    object({ t: {}, u: { anyOf: [{}] } }),
  ],
  ['llama.cpp', { $ref: '#' }, { type: 'object' }],
  ['llama.cpp', { $ref: '#/$defs/lost', title: 'T' }, { title: 'T' }],
  ['llama.cpp', { $ref: '#/$defs/s' }, { $ref: '#/$defs/s' }],
  [
    'moonshot',
    object({ x: string(), y: { $ref: '#/properties/a/properties/x' } }),
    object({ x: string(), y: string() }),
  ],
  [
    'lmstudio',
    { type: 'array', items: true, maxItems: 9000 },
    { type: 'array', description: '(maxItems: 9000)' },
  ],
  ['moonshot', { description: 'Any' }, { description: 'Any', type: ANY }],
  ['moonshot', { enum: ['a', 'b'] }, { enum: ['a', 'b'], type: 'string' }],
  [
    'moonshot',
    string({ anyOf: [{ const: 'a' }, { type: 'null' }] }),
    { anyOf: [string({ const: 'a' }), { type: 'null' }] },
  ],
  [
    'moonshot',
    string({ $ref: '#/$defs/s', description: 'Outer', title: 'T' }),
    { $ref: '#/$defs/s', title: 'T' },
  ],
  ['moonshot', { type: 'array', items: [string()] }, { type: 'array', items: { anyOf: [string()] } }],
])('on %s, %j becomes %j', async (preset, given, expected) => {
  expect((await sent(preset, object({ a: given }, { $defs }))).properties.a).toEqual(expected);
});

test.each(['llama.cpp', 'moonshot'])(
  '%s gets a schema that it takes as it is, whatever its names and data',
  async (preset) => {
    const data = { maxLength: 9000, pattern: 'a', properties: { a: true } };
    const schema = object(
      {
        pattern: string({ pattern: '^[^a-z]+\\.ts$', maxLength: 1999 }),
        maxLength: { type: 'integer', maximum: 9000 },
        free: { type: 'object', default: data, additionalProperties: true },
      },
      { additionalProperties: false },
    );
    expect(await sent(preset, schema)).toEqual(schema);
  },
);

async function inDialect(schemaDialect, schema) {
  const { send } = await setUp({ models: { test: { schemaDialect } } }, {}, { strict: false });
  return (await send(offering(schema))).body.tools[0].function.parameters;
}

test('references are written out, but a cycle stays', async () => {
  const flat = object(
    { a: { $ref: '#/$defs/s', description: 'Outer' }, b: { oneOf: [{ const: 1 }] } },
    { $defs },
  );
  expect(await inDialect('inline', flat)).toEqual(
    object({ a: string({ description: 'Outer' }), b: { anyOf: [{ enum: [1] }] } }),
  );
  const link = object({ next: { $ref: '#/$defs/link' } });
  const cycle = object({ a: { $ref: '#/$defs/link' } }, { $defs: { link } });
  expect(await inDialect('inline', cycle)).toEqual(object({ a: link }, { $defs: { link } }));
});

test.each([undefined, 'inline', 'plain'])(
  'references do not multiply a schema in the dialect %s',
  async (dialect) => {
    const large = string({ description: 'word '.repeat(4000) });
    const many = (make) =>
      Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`d${index}`, make(index)]));
    const doubling = many((depth) =>
      depth === 7 ? large : object(many(() => ({ $ref: `#/$defs/d${depth + 1}` }))),
    );
    let nested = large;
    for (let depth = 0; depth < 50; depth++) nested = object({ p: nested });
    const allOf = Array.from({ length: 49 }, (_, depth) => ({
      $ref: `#${'/properties/p'.repeat(depth + 1)}`,
    }));

    for (const schema of [object({ a: { $ref: '#/$defs/d0' } }, { $defs: doubling }), { ...nested, allOf }]) {
      expect(JSON.stringify(await inDialect(dialect, schema)).length).toBeLessThan(
        8 * JSON.stringify(schema).length,
      );
    }
  },
);

test('a plain schema keeps every argument', async () => {
  const schema = { allOf: [object({ a: string({ format: 'uri' }) }), object({ b: string() })] };
  expect(await inDialect('plain', schema)).toEqual(
    object({ a: string({ description: '(format: "uri")' }), b: string() }),
  );
});

async function picky(create, refused, error) {
  const script = (request) => (refused.test(request.text) ? { status: 400, error } : { text: 'OK' });
  const { mock } = await setUp({}, {}, { script, strict: false });
  const provider = create({ baseUrl: mock.url, apiKey: 'test' });
  const { post } = await setUp({}, { provider });
  return {
    mock,
    provider,
    offer: async (schema) => (await post(ask(offering(object({ a: schema }))))).status,
  };
}

test.each([openaiChat, openaiResponses, anthropic])('%p learns a dialect from a refusal', async (create) => {
  const { mock, provider, offer } = await picky(
    create,
    /"maxLength"/,
    'Failed to initialize samplers: failed to parse grammar',
  );
  expect([
    await offer(string({ maxLength: 9000 })),
    await offer(string({ minLength: 3, maxLength: 9000 })),
  ]).toEqual([200, 200]);
  expect(mock.requests).toHaveLength(3);
  expect(mock.requests[2].text).toContain('minLength');
  expect(provider.describe().learnt).toMatchObject([{ setting: 'schemaDialect: grammar' }]);
});

test("a schema that is refused for another cause is made plain, and no other caller's is", async () => {
  const { mock, offer } = await picky(
    openaiChat,
    /"format":"odd/,
    "Invalid schema for function 'Run': 'odd' is not a valid format",
  );
  const odd = string({ format: 'odd' });
  expect([await offer(odd), await offer(odd), await offer(string({ format: 'date' }))]).toEqual([
    200, 200, 200,
  ]);
  expect(mock.requests.map(({ body }) => body.tools[0].function.parameters.properties.a.format)).toEqual([
    'odd',
    undefined,
    undefined,
    'date',
  ]);
});

test('a refusal stands when widening would change nothing', async () => {
  const { mock, offer } = await picky(openaiChat, /Run/, 'failed to parse grammar');
  expect(await offer(string())).toBe(400);
  expect(mock.requests.at(-1).body.tools[0].function.parameters).toEqual(object({ a: string() }));
});
