import type { ModelFacts } from '../../spec/facts.ts';
import { isRecord } from '../../spec/values.ts';
import { mapSchema, mapValues, type Schema, without } from '../../helpers/json-schema.ts';
import { lenient, stringOf } from '../../helpers/lenient.ts';
import { inlined, refersElsewhere, targetOf } from './schema-references.ts';

export type SchemaDialect = NonNullable<ModelFacts['schemaDialect']>;
type Step = (node: Schema, isRoot: boolean, root: Schema) => Schema;

const UNIONS = ['anyOf', 'oneOf'];
const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];
const BOUNDS = new Set(['minLength', 'maxLength', 'minItems', 'maxItems']);
/** llama.cpp expands a repeat count into that many grammar rules, and refuses counts from this one up. */
const MOST_REPEATS = 2000;
/**
 * The regular expression syntax that llama.cpp's grammar lacks: `\d`, special groups, lazy or long repeats, inner
 * anchors.
 */
const BEYOND_GRAMMAR = /\\[^nrt.\\[\](){}|+*?^$]|\(\?|[*+?}]\?|[{,]\d{4}|[^[\\]\^|[^\\]\$./;
const PLAIN = new Set(
  'type description properties required items enum anyOf $ref $defs definitions'.split(' '),
);

/** Keywords that do not constrain a value, and so are not copied into a description. */
const UNSAID = new Set(['$schema', '$id', '$comment', 'title', 'additionalProperties']);
/** A longer value is a schema of its own, and describing nested ones would multiply their size. */
const LONGEST_DESCRIBED = 400;

/**
 * The schema with some of its keywords written at the end of its description, for a host that drops or hides them.
 * The keywords themselves stay. It is the same object if it has none of them.
 *
 * @example describeKeywords({ type: 'integer', maximum: 9 }, ['maximum']).description // '(maximum: 9)'
 */
export function describeKeywords(node: Schema, keywords: readonly string[]): Schema {
  const notes = keywords
    .filter((key) => node[key] !== undefined && (!UNSAID.has(key) || isRecord(node[key])))
    .map((key) => `${key}: ${JSON.stringify(node[key])}`)
    .filter((note) => note.length <= LONGEST_DESCRIBED);
  if (notes.length === 0) return node;
  return { ...node, description: `${stringOf(node.description)} (${notes.join(', ')})`.trimStart() };
}

/** The schema without some keywords. The model can still read them in its description. */
function movedToDescription(node: Schema, goes: (key: string, value: unknown) => boolean): Schema {
  const keywords = Object.keys(node).filter((key) => goes(key, node[key]));
  return without(describeKeywords(node, keywords), (key) => keywords.includes(key));
}

/**
 * Replaces boolean schemas: `true` becomes `{}`, and `false` ones are dropped. `additionalProperties` may stay a
 * boolean.
 */
const withoutBooleans: Step = (node) => {
  const spelt = (value: unknown): unknown => (value === true ? {} : value);
  const isFalse = (_key: string, value: unknown): boolean => value === false;
  return mapValues(
    without(node, (key, value) => key === 'items' && typeof value === 'boolean'),
    (value, key) => {
      if (['properties', '$defs', 'definitions'].includes(key) && isRecord(value)) {
        return mapValues(key === 'properties' ? without(value, isFalse) : value, (item) =>
          item === false ? {} : spelt(item),
        );
      }
      if (![...UNIONS, 'allOf', 'prefixItems', 'items'].includes(key) || !Array.isArray(value)) return value;
      if (!value.some((item) => typeof item === 'boolean')) return value;
      return value
        .filter((item) => item !== false || !UNIONS.includes(key))
        .map((item) => spelt(item || true));
    },
  );
};

/** These hosts follow a reference only to a part of the schema: not to the whole of it, and not to another file. */
const withLocalReferences: Step = (node, _isRoot, root) => {
  if (!('$ref' in node) || targetOf(node, root)) return node;
  const rest = without(node, (key) => key === '$ref');
  return node.$ref === '#' ? { type: 'object', ...rest } : rest;
};

const withinGrammar: Step = (node) =>
  movedToDescription(node, (key, value) => {
    if (key !== 'pattern') return BOUNDS.has(key) && Number(value) >= MOST_REPEATS;
    return (
      typeof value !== 'string' ||
      !value.startsWith('^') ||
      !value.endsWith('$') ||
      BEYOND_GRAMMAR.test(value)
    );
  });

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

/** The schema with the type that its keywords imply, or else with every type. */
function withType(schema: unknown): unknown {
  if (!isRecord(schema) || ['type', '$ref', 'allOf', ...UNIONS].some((key) => key in schema)) return schema;
  const values = 'const' in schema ? [schema.const] : schema.enum;
  let types = TYPES.filter((type) => type !== 'integer');
  if (Array.isArray(values) && values.length > 0) types = [...new Set(values.map(typeOf))];
  else if (schema.properties) types = ['object'];
  else if (schema.items) types = ['array'];
  return { ...schema, type: types.length === 1 ? types[0] : types };
}

/** Every property has a type, and a type stands in the branches of a union, or in what a reference points to. */
const withTypesInPlace: Step = (node, isRoot, root) => {
  const typed = mapValues(node, (value, key) => {
    if (key === 'properties' && isRecord(value)) return mapValues(value, withType);
    if (key !== 'items') return value;
    // A list of schemas for the items is an older form of tuple.
    return Array.isArray(value) ? { anyOf: value.map(withType) } : withType(value);
  });
  if (isRoot) return typed;
  if ('$ref' in typed) {
    const target = targetOf(typed, root) ?? {};
    return without(typed, (key) => key === 'type' || (key !== '$ref' && key in target));
  }
  const { type, ...rest } = typed;
  if (type === undefined || !UNIONS.some((key) => Array.isArray(rest[key]))) return typed;
  const moved = TYPES.filter((name) => name === type || (Array.isArray(type) && type.includes(name)));
  const inBranch = (branch: unknown): unknown =>
    isRecord(branch) && !['type', '$ref', ...UNIONS].some((key) => key in branch)
      ? { type: moved.length === 1 ? moved[0] : moved, ...branch }
      : branch;
  return mapValues(rest, (value, key) =>
    UNIONS.includes(key) && Array.isArray(value) ? value.map(inBranch) : value,
  );
};

/** `anyOf` for `oneOf`, `enum` for `const`, and the schema itself for an `allOf` of one. */
const withOlderKeywords: Step = (node) => {
  if (!('oneOf' in node || 'const' in node || 'allOf' in node)) return node;
  const { oneOf, const: only, ...rest } = node;
  const [sole, ...others] = Array.isArray(rest.allOf) ? rest.allOf : [];
  const merged = isRecord(sole) && others.length === 0 && !rest.properties;
  return {
    ...(merged ? { ...sole, ...without(rest, (key) => key === 'allOf') } : rest),
    ...(oneOf !== undefined && !rest.anyOf && { anyOf: oneOf }),
    ...(only !== undefined && { enum: [only] }),
  };
};

/** An `allOf` at the root holds the tool's arguments, so it stays for the provider to merge. */
const withPlainKeywords: Step = (node, isRoot) =>
  movedToDescription(node, (key) => !PLAIN.has(key) && !(isRoot && key === 'allOf'));

/**
 * A union of one schema and null becomes that schema. Any other goes into the description, where that can hold it.
 * At the root it holds the tool's arguments, so it stays for the provider to merge.
 */
const withoutUnion: Step = (node, isRoot) => {
  const keyword = UNIONS.find((key) => Array.isArray(node[key]));
  if (!keyword || isRoot) return node;
  const branches = lenient.records(node[keyword]).filter(({ type }) => type !== 'null');
  const [first, ...others] = branches;
  if (first && others.length === 0) return { ...first, ...without(node, (key) => key === keyword) };
  if (describeKeywords(node, [keyword]) === node) return node;
  const described = movedToDescription(node, (key) => key === keyword);
  // An array would need its `items`, in which the branches may differ.
  const type = first?.type;
  const isShared = type !== undefined && type !== 'array' && others.every((branch) => branch.type === type);
  return isShared ? { ...described, type } : described;
};

export function withoutUnions(schema: Schema): Schema {
  return mapSchema(schema, (node, isRoot) => withoutUnion(node, isRoot, schema));
}

const FIRST_STEPS = [withoutBooleans, withLocalReferences];
const STEPS: Record<SchemaDialect, Step[]> = {
  grammar: [withinGrammar],
  typed: [withTypesInPlace],
  inline: [withinGrammar, withOlderKeywords],
  plain: [withOlderKeywords, withPlainKeywords, withTypesInPlace],
};

/** A schema that the dialect can express, and that lets a model write what the given one did. The same object if it fits. */
export function inDialect(schema: Schema, dialect: SchemaDialect): Schema {
  const inlines = dialect === 'typed' ? refersElsewhere(schema) : dialect !== 'grammar';
  const root = inlines ? inlined(schema) : schema;
  const steps = [...FIRST_STEPS, ...STEPS[dialect]];
  return mapSchema(root, (node, isRoot) => steps.reduce((result, step) => step(result, isRoot, root), node));
}
