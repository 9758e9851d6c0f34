import { expect, test } from '@jest/globals';
import { adaptSchema } from './schema.ts';

const object = (properties, fields = {}) => ({ type: 'object', properties, ...fields });
const string = { type: 'string' };
const described = (pattern) => ({ ...string, description: `(pattern: ${JSON.stringify(pattern)})` });

test('a schema that needs nothing is returned itself, whatever its names and data look like', () => {
  const trap = { type: 'array', pattern: '\\p{L}' };
  const schema = object(
    { pattern: string, anyOf: { const: trap, default: trap, enum: [trap] } },
    { required: ['pattern'] },
  );
  expect(adaptSchema(schema)).toBe(schema);
});

test.each([
  [{}, object({})],
  [{ type: 'object' }, object({})],
  [
    object({ z: { type: ['array', 'null'] }, a: string }),
    object({ z: { type: ['array', 'null'], items: {} }, a: string }),
  ],
  [
    object({ a: { anyOf: [{ pattern: '^\\p{L}+$', ...string }] } }),
    object({ a: { anyOf: [described('^\\p{L}+$')] } }),
  ],
  [
    object({}, { $defs: { a: { ...string, pattern: '(?!x)' } } }),
    object({}, { $defs: { a: described('(?!x)') } }),
  ],
  [object({}, { patternProperties: { '\\p{L}': string }, additionalProperties: false }), object({})],
  [
    {
      oneOf: [
        object({ k: { const: 1 }, a: string }, { required: ['k', 'a'] }),
        object({ k: { const: 2 } }, { required: ['k'] }),
      ],
    },
    object({ k: { anyOf: [{ const: 1 }, { const: 2 }] }, a: string }, { required: ['k'] }),
  ],
  [
    { allOf: [object({ a: string }, { required: ['a'] }), object({ b: string }, { required: ['b'] })] },
    object({ a: string, b: string }, { required: ['a', 'b'] }),
  ],
  [
    { $ref: '#/$defs/a', $defs: { a: object({ b: string }, { anyOf: [{ $ref: '#/$defs/a' }] }) } },
    { $defs: { a: object({ b: string }, { anyOf: [{ $ref: '#/$defs/a' }] }) }, ...object({ b: string }) },
  ],
])('%j is adapted in order, and not mutated', (schema, expected) => {
  const before = JSON.stringify(schema);
  expect(JSON.stringify(adaptSchema(schema))).toBe(JSON.stringify(expected));
  expect(JSON.stringify(schema)).toBe(before);
});
