import type { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import { digest, isRecord } from '../spec/values.ts';
import { mayBeRefusal, wordsOf } from './refusal.ts';
import { type Draft, type Remedy, withFacts } from './remedies.ts';
import { inDialect, type SchemaDialect } from './schema-dialects.ts';

/** The words by which a host shows its dialect. The first match wins. */
const DIALECTS: [RegExp, SchemaDialect][] = [
  [
    /flavou?red json schema|type\W{1,3}(is not|should be|must be) defined|must have a\W{1,3}type\b|missing\W{1,3}type\b.{0,40}(schema|propert)/i,
    'typed',
  ],
  [
    /\bgrammar|number of repetitions|pattern must start|unrecognized schema|schema conversion|unmarshal bool.{0,80}(tool|propert)/i,
    'grammar',
  ],
];
const NAMES_SCHEMA = /schema|function.declarations|\btools\W.{0,60}parameters/i;
/** The model's answer did not fit, the host has no structured output at all, or the fault is a name or a count. */
const ELSEWHERE =
  /generated|tool.call validation|did not match|not support\W{1,3}(response.format|json_schema)|\bname\W{1,3}(must|should|is)|too many/i;

/** The request with its tools' schemas, and that of its output, in a dialect. The same object if they fit. */
function widened(request: MessagesRequest, dialect: SchemaDialect): MessagesRequest {
  let result = request;
  const tools = request.tools?.map((tool) => {
    const input_schema = isRecord(tool.input_schema)
      ? inDialect(tool.input_schema, dialect)
      : tool.input_schema;
    return input_schema === tool.input_schema ? tool : { ...tool, input_schema };
  });
  if (tools?.some((tool, index) => tool !== request.tools?.[index])) result = { ...result, tools };
  const format = request.output_config?.format;
  if (!isRecord(format) || !isRecord(format.schema)) return result;
  const schema = inDialect(format.schema, dialect);
  if (schema === format.schema) return result;
  return { ...result, output_config: { ...request.output_config, format: { ...format, schema } } };
}

function applied<T>(draft: Draft<T>, dialect: SchemaDialect): Draft<T> {
  if ((draft.context.stated?.schemaDialect ?? dialect) !== dialect) return draft;
  return withFacts({ ...draft, request: widened(draft.request, dialect) }, { schemaDialect: dialect });
}

/** Claude takes every schema that is valid, so what it refuses is for the client to mend. */
function mayWiden(refusal: GatewayError, { request, context }: Draft, dialect: SchemaDialect): boolean {
  if (!mayBeRefusal(refusal) || context.facts.anthropicApi || context.stated?.schemaDialect) return false;
  return widened(request, dialect) !== request;
}

const dialectIn = (words: string): SchemaDialect | undefined =>
  DIALECTS.find(([shown]) => shown.test(words))?.[1];
const schemasOf = ({ tools, output_config }: MessagesRequest): string =>
  digest(JSON.stringify([tools?.map((tool) => tool.input_schema), output_config?.format]), 16);

/** The host has a dialect of JSON Schema that we know. Only what that dialect cannot express is changed. */
const knownDialect: Remedy<unknown, SchemaDialect> = {
  name: 'schema',
  known: ({ schemaDialect }) => schemaDialect,
  recognise(refusal, draft) {
    const dialect = dialectIn(wordsOf(refusal));
    return dialect && mayWiden(refusal, draft, dialect) ? dialect : undefined;
  },
  apply: applied,
  setting: (dialect) => `schemaDialect: ${dialect}`,
};

/**
 * The host refuses a schema for some other cause, so all but the commonest keywords go. The schema may just be
 * wrong, so the finding is a digest, and the lesson reaches only requests with the same schemas.
 */
const unknownDialect: Remedy<unknown, string> = {
  name: 'plain-schema',
  recognise(refusal, draft) {
    const words = wordsOf(refusal);
    const named = dialectIn(words) !== undefined || (NAMES_SCHEMA.test(words) && !ELSEWHERE.test(words));
    return named && mayWiden(refusal, draft, 'plain') ? schemasOf(draft.request) : undefined;
  },
  apply: (draft, refused) => (schemasOf(draft.request) === refused ? applied(draft, 'plain') : draft),
  setting: () => 'schemaDialect: plain',
};

export const refusedSchemas: Remedy[] = [knownDialect, unknownDialect];
