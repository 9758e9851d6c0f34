import { unescape as unescapeUrl } from 'node:querystring';
import { LIMITS } from '../spec/limits.ts';
import { isRecord } from '../spec/values.ts';

export type Schema = Record<string, unknown>;

/** Keywords that hold a schema or a list of them. Values under `default`, `enum` and the like are data. */
const NESTED = new Set([
  'items',
  'prefixItems',
  'additionalItems',
  'unevaluatedItems',
  'contains',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
  'anyOf',
  'oneOf',
  'allOf',
  'not',
  'if',
  'then',
  'else',
]);
/** Keywords that hold schemas by name. Those names are never keywords. */
const BY_NAME = new Set(['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']);

/** Copies the record only when a value changes. */
export function mapValues(record: Schema, change: (value: unknown, key: string) => unknown): Schema {
  let result = record;
  for (const key of Object.keys(record)) {
    const value = change(record[key], key);
    if (value === record[key]) continue;
    if (result === record) result = { ...record };
    result[key] = value;
  }
  return result;
}

/**
 * Changes every schema in a JSON Schema, the innermost first. It keeps the order of keys, and copies only what
 * holds a change, so `change` should return the same object when it has nothing to do.
 *
 * @example mapSchema(tool.input_schema, (node) => ('format' in node ? { ...node, format: undefined } : node));
 */
export function mapSchema(schema: Schema, change: (node: Schema, isRoot: boolean) => Schema): Schema {
  function keyword(value: unknown, key: string): unknown {
    if (NESTED.has(key)) return nested(value);
    return BY_NAME.has(key) && isRecord(value) ? mapValues(value, nested) : value;
  }
  function nested(value: unknown): unknown {
    if (!Array.isArray(value)) return isRecord(value) ? change(mapValues(value, keyword), false) : value;
    const items = value.map(nested);
    return items.some((item, index) => item !== value[index]) ? items : value;
  }
  return change(mapValues(schema, keyword), true);
}

/** A schema without some keys. The same object when it has no such key. */
export function without(node: Schema, goes: (key: string, value: unknown) => boolean): Schema {
  if (!Object.keys(node).some((key) => goes(key, node[key]))) return node;
  return Object.fromEntries(Object.entries(node).filter(([key, value]) => !goes(key, value)));
}

/** The part of `root` that a schema's `$ref` points to. Nothing for a broken reference, or one to another document. */
export function referencedSchema({ $ref }: Schema, root: Schema): Schema | undefined {
  if (typeof $ref !== 'string' || !($ref === '#' || $ref.startsWith('#/'))) return undefined;
  let node: unknown = root;
  // A reference is a JSON Pointer in a URL's fragment, so it has the escapes of both.
  for (const step of unescapeUrl($ref).split('/', LIMITS.nesting).slice(1)) {
    const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
    node = typeof node === 'object' && node && Object.hasOwn(node, key) ? Reflect.get(node, key) : undefined;
  }
  return isRecord(node) ? node : undefined;
}
