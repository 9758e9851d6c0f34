import type { Schema } from '../helpers/json-schema.ts';
import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest, TextBlock } from '../spec/messages.ts';
import { isRecord } from '../spec/values.ts';

/** The schema that the answer must fit, if the request has one. A format of any other kind is a 400. */
export function outputSchemaOf(request: MessagesRequest): Schema | undefined {
  const format = request.output_config?.format;
  if (!format) return undefined;
  if (isRecord(format) && format.type === 'json_schema' && isRecord(format.schema)) return format.schema;
  throw new GatewayError(400, 'output_config.format: expected the type json_schema, with a schema.');
}

/** Whether the model may answer with a call. On most hosts the grammar of an output format would rule that out. */
export function mayCallTools({ tools, tool_choice: choice }: MessagesRequest): boolean {
  return Boolean(tools?.length) && choice?.type !== 'none';
}

/**
 * The request with its output schema at the end of the system text. Claude is shown that schema, so clients put
 * instructions in it. Most other hosts only make a grammar of it, which the model cannot read.
 */
export function withSchemaShown(request: MessagesRequest): MessagesRequest {
  const schema = outputSchemaOf(request);
  if (!schema) return request;
  const when = request.tools?.length ? 'Call tools first if you need them. Then answer' : 'Answer';
  const text = `${when} with one JSON value that fits this schema, and nothing else:\n${JSON.stringify(schema)}`;
  const given = request.system || [];
  const blocks: TextBlock[] = typeof given === 'string' ? [{ type: 'text', text: given }] : given;
  return { ...request, system: [...blocks, { type: 'text', text }] };
}
