import type { ModelFacts } from '@turnout/core';
import { describeKeywords, isRecord, mapSchema, referencedSchema } from '@turnout/core/kit';

type Schema = Record<string, unknown>;

const UNIONS = ['allOf', 'anyOf', 'oneOf'];
const NOT_AT_ROOT = [...UNIONS, '$ref', 'enum', 'const', 'not'];
/**
 * The regular expression syntax that OpenAI refuses: Unicode classes, code points in braces, named groups and
 * lookaround.
 */
const FOREIGN_SYNTAX = /\\[pPu]\{|\(\?[<=!]/;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const isForeign = (pattern: unknown): boolean => typeof pattern === 'string' && FOREIGN_SYNTAX.test(pattern);
const hasType = ({ type }: Schema, name: string): boolean =>
  type === name || (Array.isArray(type) && type.includes(name));

function without(schema: Schema, keys: readonly string[]): Schema {
  return Object.fromEntries(Object.entries(schema).filter(([key]) => !keys.includes(key)));
}

function adaptNode(node: Schema, fills: boolean): Schema {
  let schema = node;
  // A pattern goes into the description whole, since editing it could narrow it.
  if (isForeign(schema.pattern)) schema = without(describeKeywords(schema, ['pattern']), ['pattern']);
  if (isRecord(schema.patternProperties) && Object.keys(schema.patternProperties).some(isForeign)) {
    schema = without(schema, ['patternProperties', 'additionalProperties']);
  }
  if (!fills) return schema;
  if (hasType(schema, 'object') && !schema.properties) schema = { ...schema, properties: {} };
  if (hasType(schema, 'array') && !schema.items) schema = { ...schema, items: {} };
  return schema;
}

/** One object with the properties of every branch. It requires only what holds whichever branch is taken. */
function flatten(root: Schema): Schema {
  const variants = new Map<string, Map<string, unknown>>();
  const requiredBy = new Map<Schema, Set<unknown>>();
  // Bounds the work, since many references to one long list take quadratic time. Past it, fewer properties are
  // required.
  let budget = 50_000;
  // Bounds the size, since references into one another copy the same text many times. Past it, a property takes any
  // value.
  const size = JSON.stringify(root).length;
  let room = size + Math.min(size, 16_384);
  // The depth bounds a chain of references, which the limit on a body's nesting does not.
  function visit(node: unknown, depth: number): Set<unknown> {
    if (!isRecord(node) || depth > 8) return new Set();
    const known = requiredBy.get(node);
    if (known) return known;
    const required = new Set(listOf(node.required));
    requiredBy.set(node, required);
    for (const [name, schema] of Object.entries(isRecord(node.properties) ? node.properties : {})) {
      const json = room > 0 ? JSON.stringify(schema) : '{}';
      room -= json.length;
      variants.set(name, (variants.get(name) ?? new Map()).set(json, room > 0 ? schema : {}));
    }
    const branches = (list: unknown): Set<unknown>[] =>
      listOf(list)
        .map((branch) => visit(branch, depth + 1))
        .map((names) => ((budget -= names.size) < 0 ? new Set() : names));
    for (const names of branches([referencedSchema(node, root), ...listOf(node.allOf)])) {
      for (const name of names) required.add(name);
    }
    for (const [first = [], ...rest] of [branches(node.anyOf), branches(node.oneOf)]) {
      for (const name of first) if (rest.every((names) => names.has(name))) required.add(name);
    }
    return required;
  }
  const required = [...visit(root, 0)];
  const properties = Object.fromEntries(
    [...variants].map(([name, forms]) => {
      const anyOf = [...forms.values()];
      return [name, anyOf.length === 1 ? anyOf[0] : { anyOf }];
    }),
  );
  return {
    ...without(root, NOT_AT_ROOT),
    type: 'object',
    properties,
    ...(required.length > 0 && { required }),
  };
}

/**
 * Makes a tool's schema one that OpenAI accepts, by widening it where it must. It keeps the order of keys,
 * and returns the same object when nothing has to change.
 */
export function adaptSchema(schema: Schema, { schemaDialect }: ModelFacts = {}): Schema {
  const plain = schema.type === 'object' && !NOT_AT_ROOT.some((key) => key in schema);
  // OpenAI wants empty `properties` and `items` spelt out. A host with a dialect may read them as "none allowed".
  return mapSchema(plain ? schema : flatten(schema), (node, isRoot) =>
    adaptNode(node, isRoot || !schemaDialect),
  );
}
