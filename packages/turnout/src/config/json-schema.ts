// The config's JSON Schema. The outline comes from `schema.ts`, and each part from the factory that checks it.
import { gateway, requireToken } from '@turnout/core';
import { isRecord, OptionsError } from '@turnout/core/kit';
import type { JsonSchema } from '@valibot/to-json-schema';
import type { GenericSchema } from 'valibot';
import { PIECES } from '../preset/pieces.ts';
import { MIDDLEWARES } from '../preset/middlewares.ts';
import { descriptionOf } from './descriptions.ts';
import { BUILT_IN, CREDENTIALS } from './providers.ts';
import { authSchema, configSchema, logLevelSchema, logSettingsSchema } from './schema.ts';
import { whenSchema } from './when.ts';

type Properties = Record<string, JsonSchema>;
type Convert = (schema: GenericSchema) => JsonSchema;
type Factory = (options: never) => unknown;

const STRING: JsonSchema = { type: 'string' };
const PLUGIN_ENTRY: JsonSchema = { type: 'object', properties: { plugin: STRING }, required: ['plugin'] };
const HANDLERS: JsonSchema = { type: 'array', items: PLUGIN_ENTRY };
/** Marks a value that only code can give, such as a function. */
const CODE_ONLY: JsonSchema = { $comment: 'code' };
/** By the type of a valibot schema. A lazy one chooses by the value, so nothing can be said of it ahead. */
const OVERRIDES: Record<string, JsonSchema> = { function: CODE_ONLY, instance: CODE_ONLY, lazy: {} };
/** Options whose value is an object of the app's. */
const OBJECT_OPTIONS = /^\w+\.(log|ledger|tracerProvider)$/;

const propertiesOf = (schema: JsonSchema | undefined): Properties => (schema?.properties ?? {}) as Properties;
const listOf = (items: JsonSchema): JsonSchema => ({ type: 'array', items });
const toggle = (options: JsonSchema): JsonSchema => ({ anyOf: [{ type: 'boolean' }, options] });

/** An object's schema, with these properties added or replaced. */
function withKeys(schema: JsonSchema, keys: Properties): JsonSchema {
  return { ...schema, properties: { ...schema.properties, ...keys } };
}

function pick(schema: JsonSchema, keys: readonly string[]): Properties {
  return Object.fromEntries(Object.entries(propertiesOf(schema)).filter(([key]) => keys.includes(key)));
}

/** The schema that a factory checks its options with. It refuses an unknown key, and that error carries the schema. */
function checkerOf(factory: Factory): GenericSchema {
  try {
    factory({ '': true } as never);
  } catch (error) {
    if (error instanceof OptionsError && error.schema) return error.schema;
    throw error;
  }
  throw new Error(`${factory.name}() does not check its options.`);
}

/** The same schema without what no file can hold, and with a description on each key. */
function forFiles(node: unknown, path: readonly string[]): unknown {
  const isForFiles = (inner: unknown): boolean => !isRecord(inner) || inner.$comment !== CODE_ONLY.$comment;
  // An empty alternative comes from a check in code, as for a RegExp, and would let any value pass.
  const isEmpty = (inner: unknown): boolean => isRecord(inner) && Object.keys(inner).length === 0;
  if (Array.isArray(node)) {
    return node.filter((inner) => isForFiles(inner) && !isEmpty(inner)).map((inner) => forFiles(inner, path));
  }
  if (!isRecord(node)) return node;
  const described = ([key, inner]: [string, unknown]): [string, unknown] => [
    key,
    { description: descriptionOf([...path, key]), ...(forFiles(inner, [...path, key]) as object) },
  ];
  return Object.fromEntries(
    Object.entries(node).map(([keyword, value]) => {
      if (keyword !== 'properties') return [keyword, keyword === 'default' ? value : forFiles(value, path)];
      const keys = Object.entries(value as Properties).filter(
        ([key, inner]) => isForFiles(inner) && !OBJECT_OPTIONS.test([...path, key].join('.')),
      );
      return [keyword, Object.fromEntries(keys.map(described))];
    }),
  );
}

function providerSchema(convert: Convert): JsonSchema {
  const cases = [...BUILT_IN].map(([plugin, factory]) => {
    const options = convert(checkerOf(factory));
    const pools = Object.entries(pick(options, CREDENTIALS)).map(([key, one]) => [
      key,
      { anyOf: [one, listOf(one)] },
    ]);
    return {
      if: { properties: { plugin: { const: plugin } } },
      // oxlint-disable-next-line no-thenable -- JSON Schema's keyword
      then: withKeys(options, { plugin: STRING, ...(Object.fromEntries(pools) as Properties) }),
    };
  });
  return {
    ...withKeys(PLUGIN_ENTRY, { plugin: { ...STRING, examples: [...BUILT_IN.keys()] } }),
    allOf: cases,
  };
}

/** In a file a route names its providers, and its rule is data. */
function routeSchema(route: JsonSchema, convert: Convert): JsonSchema {
  const weight: JsonSchema = { type: 'number', exclusiveMinimum: 0 };
  const member: JsonSchema = {
    type: 'object',
    properties: { provider: STRING, weight, name: STRING },
    required: ['provider'],
  };
  const provider: JsonSchema = { anyOf: [STRING, listOf({ anyOf: [STRING, member] })] };
  const fallback = propertiesOf(route).fallbacks?.items as JsonSchema;
  return withKeys(route, {
    model: STRING,
    provider,
    when: convert(whenSchema),
    use: HANDLERS,
    fallbacks: listOf(withKeys(fallback, { provider })),
  });
}

/** The JSON Schema (draft 7) of a config file, for editors. The real check also refuses what no schema can say. */
export async function configJsonSchema(): Promise<JsonSchema> {
  const { toJsonSchema } = await import('@valibot/to-json-schema');
  const convert: Convert = (schema) => {
    const {
      $schema: _draft,
      $defs: _unused,
      ...converted
    } = toJsonSchema(schema, {
      errorMode: 'ignore',
      // The converter adds to what it is given.
      overrideSchema: ({ valibotSchema }) => structuredClone(OVERRIDES[valibotSchema.type]),
    });
    return converted;
  };
  const optionsOf = (factory: Factory): JsonSchema => convert(checkerOf(factory));
  const toggles = (factories: [string, Factory][]): Properties =>
    Object.fromEntries(factories.map(([name, factory]) => [name, toggle(optionsOf(factory))]));

  const outline = convert(configSchema);
  const engine = optionsOf(gateway);
  const auth = withKeys(convert(authSchema), propertiesOf(optionsOf(requireToken)));
  const whole = withKeys(outline, {
    ...pick(engine, Object.keys(propertiesOf(outline))),
    ...pick(optionsOf(PIECES.ledger), ['prices', 'currency', 'cacheRates']),
    ...toggles(Object.entries(PIECES)),
    $schema: STRING,
    providers: { type: 'object', additionalProperties: providerSchema(convert) },
    routes: listOf(routeSchema(propertiesOf(engine).routes?.items as JsonSchema, convert)),
    middlewares: withKeys(
      propertiesOf(outline).middlewares ?? {},
      toggles(Object.entries(MIDDLEWARES).map(([name, { factory }]) => [name, factory])),
    ),
    before: HANDLERS,
    use: HANDLERS,
    auth: { anyOf: [{ const: false }, auth] },
    log: { anyOf: [convert(logLevelSchema), convert(logSettingsSchema)] },
    $import: { anyOf: [STRING, listOf(STRING)] },
  });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: "Turnout's config",
    ...(forFiles(whole, []) as JsonSchema),
  };
}
