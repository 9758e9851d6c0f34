import type { MessagesRequest, ModelFacts } from '@turnout/core';
import { lenient, outputSchemaOf, type Wire } from '@turnout/core/kit';
import { adaptSchema } from './schema.ts';
import { fitsStrictMode } from './strict.ts';

/** The request's output schema, in the fields that Chat Completions and Responses share. */
export function namedSchema(request: MessagesRequest, facts: ModelFacts): Wire | undefined {
  const given = outputSchemaOf(request);
  if (!given) return undefined;
  // Flattening a root that is no object would change the shape of the answer.
  const isObject = given.type === 'object';
  const schema = isObject ? adaptSchema(given, facts) : given;
  return { name: 'output', schema, strict: isObject && fitsStrictMode(schema) };
}

/** The schema in such fields, if the host was told to enforce it. */
export function strictSchemaIn(fields: unknown): unknown {
  const { strict, schema } = lenient.record(fields);
  return strict === true ? schema : undefined;
}
