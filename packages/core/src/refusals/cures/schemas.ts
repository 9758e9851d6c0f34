import type { Schema } from '../../helpers/json-schema.ts';
import { mapChanged } from '../../history/blocks.ts';
import type { GatewayError } from '../../spec/errors.ts';
import type { MessagesRequest, Tool } from '../../spec/messages.ts';
import { digest, isRecord } from '../../spec/values.ts';
import { hasCause } from '../diagnose.ts';
import { toolsNamedIn } from '../echo.ts';
import { type Draft, isAnthropicsOwn, type Remedy, withFacts } from '../remedy.ts';
import { inDialect, type SchemaDialect, withoutUnions } from './schema-dialects.ts';

/** The request with the schemas of some tools changed. The same object if none changes. */
function withToolSchemas(
  change: (schema: Schema) => Schema,
  request: MessagesRequest,
  isMeant: (tool: Tool) => boolean = () => true,
): MessagesRequest {
  if (!request.tools) return request;
  const tools = mapChanged(request.tools, (tool) => {
    if (!isRecord(tool.input_schema) || !isMeant(tool)) return tool;
    const input_schema = change(tool.input_schema);
    return input_schema === tool.input_schema ? tool : { ...tool, input_schema };
  });
  return tools === request.tools ? request : { ...request, tools };
}

function withToolsIn(
  dialect: SchemaDialect,
  request: MessagesRequest,
  isMeant?: (tool: Tool) => boolean,
): MessagesRequest {
  return withToolSchemas((schema) => inDialect(schema, dialect), request, isMeant);
}

/** The request with the schema of its output in a dialect. The same object if it fits. */
function withFormatIn(dialect: SchemaDialect, request: MessagesRequest): MessagesRequest {
  const format = request.output_config?.format;
  if (!isRecord(format) || !isRecord(format.schema)) return request;
  const schema = inDialect(format.schema, dialect);
  if (schema === format.schema) return request;
  return { ...request, output_config: { ...request.output_config, format: { ...format, schema } } };
}

const widened = (dialect: SchemaDialect, request: MessagesRequest): MessagesRequest =>
  withFormatIn(dialect, withToolsIn(dialect, request));
const isStated = ({ context }: Draft): boolean => context.stated.schemaDialect !== undefined;

function dialectOf(refusal: GatewayError): SchemaDialect | undefined {
  if (hasCause(refusal, 'typed-schema')) return 'typed';
  return hasCause(refusal, 'grammar-schema') ? 'grammar' : undefined;
}

/** The host has a dialect of JSON Schema that we know. Only what that dialect cannot express is changed. */
const knownDialect: Remedy<unknown, SchemaDialect> = {
  name: 'schema',
  isStated,
  known: ({ schemaDialect }) => schemaDialect,
  recognise(refusal, draft) {
    const dialect = isAnthropicsOwn(draft) ? undefined : dialectOf(refusal);
    return dialect && widened(dialect, draft.request) !== draft.request ? dialect : undefined;
  },
  apply: (draft, schemaDialect) =>
    withFacts({ ...draft, request: widened(schemaDialect, draft.request) }, { schemaDialect }),
  setting: (dialect) => `schemaDialect: ${dialect}`,
};

const schemaId = (tool: Tool): string => digest(JSON.stringify(tool.input_schema ?? null), 16);
const EVERY_TOOL = 'all';

/** All but the commonest keywords go into descriptions. The finding is the id of one schema, if the host names its tool. */
const plainTools: Remedy<unknown, string> = {
  name: 'plain-schema',
  isStated,
  recognise: () => undefined,
  apply(draft, id) {
    const request = withToolsIn('plain', draft.request, (tool) => id === EVERY_TOOL || schemaId(tool) === id);
    return withFacts({ ...draft, request }, id === EVERY_TOOL ? { schemaDialect: 'plain' } : {});
  },
  setting: (id) => (id === EVERY_TOOL ? 'schemaDialect: plain' : undefined),
  summary: () => 'a plain schema for one tool',
  trial: {
    step: 'settings',
    names: ['schema', 'input_schema', 'parameters', 'function_declarations', 'grammar'],
    findings({ request }, refusal) {
      const named = refusal ? toolsNamedIn(refusal, request.tools) : [];
      const isMeant = (tool: Tool): boolean => named.length === 0 || named.includes(tool);
      if (withToolsIn('plain', request, isMeant) === request) return [];
      return named.length > 0 ? named.map(schemaId) : [EVERY_TOOL];
    },
  },
};

/** Simplifies the output schema. It is tried late, since the host then cannot enforce the removed keywords. */
const plainFormat: Remedy<unknown, true> = {
  name: 'plain-format',
  isStated,
  recognise: () => undefined,
  apply: (draft) => ({ ...draft, request: withFormatIn('plain', draft.request) }),
  summary: () => 'a plain schema for the output',
  trial: {
    step: 'costly',
    names: ['schema'],
    findings: ({ request }) => (withFormatIn('plain', request) === request ? [] : [true]),
  },
};

/** Nearly every host takes `anyOf`, and a model follows it better than a description, so it goes late too. */
const noUnions: Remedy<unknown, true> = {
  name: 'no-unions',
  isStated,
  recognise: () => undefined,
  apply: (draft) => ({ ...draft, request: withToolSchemas(withoutUnions, draft.request) }),
  summary: () => "no unions in the tools' schemas",
  trial: {
    step: 'costly',
    names: ['anyOf'],
    findings: ({ request }) => (withToolSchemas(withoutUnions, request) === request ? [] : [true]),
  },
};

export const schemaRemedies: Remedy[] = [knownDialect, plainTools, plainFormat, noUnions];
