import { setImmediate as nextTurn } from 'node:timers/promises';
import * as v from 'valibot';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import { definitionIn, isToolChange, nameOfTool, toolChangesOf } from '../history/tool-changes.ts';
import { recordOf } from '../helpers/lenient.ts';
import { effortSchema } from '../options/options.ts';
import { isOverdue } from '../helpers/pace.ts';
import type { ModelFacts } from '../spec/facts.ts';
import type { ContentBlock, MessagesRequest } from '../spec/messages.ts';
import { isRecord } from '../spec/values.ts';
import { checkField, content, flag, record, stringOrList, text, textBlock, typed } from './check-field.ts';
import { isUsualMessage } from './usual-message.ts';
import { checkValue } from './shape-limits.ts';

// A provider translates a schema in one go, so a huge one would stall other requests.
const jsonSchema = v.pipe(
  record,
  v.check(
    (schema) => checkValue(schema) <= LIMITS.schemaValues,
    `expected a schema of at most ${LIMITS.schemaValues} JSON values`,
  ),
);
const clientTool = v.object({ name: v.string(), description: text, input_schema: jsonSchema, strict: flag });
const datedTool = v.object({
  type: v.string(),
  name: v.optional(v.string()),
  description: text,
  input_schema: v.nullish(jsonSchema),
});
const tool = v.lazy((input) =>
  isRecord(input) && (input.type ?? 'custom') !== 'custom' ? datedTool : clientTool,
);

const turn = v.object({ role: v.picklist(['user', 'assistant', 'system']), content });
const systemTurn = v.object({
  content: v.optional(content),
  clear_at: v.nullish(v.picklist(['never', 'next_user_message'])),
});
const definedTool = v.object({ definition: tool });
const namedTool = v.object({ type: text, name: text, server_name: text });
const toolChange = v.object({
  type: v.picklist(['tool_addition', 'tool_removal']),
  tool: v.lazy((input) => {
    const defines = isRecord(input) && (input.type === 'tool_definition' || 'definition' in input);
    return defines ? definedTool : namedTool;
  }),
});
const message = v.lazy((input) => (isRecord(input) && input.role === 'system' ? systemTurn : turn));

const format = v.nullish(v.object({ type: v.string(), schema: v.optional(jsonSchema) }));
const tokens = v.pipe(v.number(), v.integer('expected a whole number'), v.minValue(0));
const stopSequence = v.pipe(v.string(), v.minLength(1), v.maxLength(LIMITS.stopSequenceLength));
const countRequest = v.object({
  messages: v.custom(
    (value) => Array.isArray(value) && value.length > 0,
    'expected an array of at least one message',
  ),
  max_tokens: v.optional(tokens),
  system: v.nullish(stringOrList(textBlock)),
  tools: v.nullish(v.array(tool)),
  tool_choice: v.nullish(
    v.variant('type', [
      v.object({ type: v.picklist(['auto', 'any', 'none']) }),
      v.object({ type: v.literal('tool'), name: v.string() }),
    ]),
  ),
  stream: flag,
  stop_sequences: v.nullish(v.pipe(v.array(stopSequence), v.maxLength(LIMITS.stopSequences))),
  temperature: v.nullish(v.number()),
  top_p: v.nullish(v.number()),
  thinking: v.nullish(v.object({ type: v.string(), budget_tokens: v.optional(v.number()), display: text })),
  output_config: v.nullish(
    v.object({
      effort: v.nullish(effortSchema),
      format,
      task_budget: v.nullish(
        v.object({ total: v.pipe(tokens, v.minValue(1)), remaining: v.nullish(tokens) }),
      ),
    }),
  ),
  output_format: format,
  context_management: v.nullish(v.object({ edits: v.nullish(v.array(typed)) })),
});
const messagesRequest = v.object({ ...countRequest.entries, max_tokens: tokens });

/** A threaded request holds only the newest messages. At this refusal, the SDK sends the whole history. */
function refuseThread(request: MessagesRequest): void {
  if (request.thread == null) return;
  const details = { error_code: 'thread_unsupported_request', unsupported: ['model'] };
  const message = 'thread: the gateway keeps no conversations. Send the whole history, without thread.';
  throw new GatewayError(400, message, { details });
}

function checkToolChoice({ tool_choice: choice, tools, messages }: MessagesRequest): void {
  if (choice?.type !== 'tool') return;
  // A toolset has no name, and the history can add a tool.
  if (tools?.some(({ name }) => name === undefined || name === choice.name)) return;
  if (toolChangesOf(messages).length > 0) return;
  throw new GatewayError(400, 'tool_choice.name: expected the name of one of the tools');
}

/** Checks the blocks that add and remove tools, also those that a summary carries. */
function checkToolChanges({ tools, messages }: MessagesRequest): void {
  let known: Set<unknown> | undefined;
  let count = 0;
  function check(change: ContentBlock, path: string): void {
    if (++count > LIMITS.toolChanges) {
      const details = { error_code: 'available_tools_limit_exceeded' };
      throw new GatewayError(400, `${path}: expected at most ${LIMITS.toolChanges} tool changes`, {
        details,
      });
    }
    checkField(path, toolChange, change);
    known ??= new Set(tools?.map(nameOfTool));
    const { type, name } = recordOf(change.tool);
    const definition = definitionIn(change);
    if (definition) known.add(nameOfTool(definition));
    else if (change.type === 'tool_addition' && type === 'tool_reference' && !known.has(name)) {
      const message = `${path}.tool.name: expected the name of one of the tools, or of a tool defined earlier`;
      throw new GatewayError(400, message, { details: { error_code: 'tool_reference_unresolved' } });
    }
  }
  for (const [index, { role, content }] of messages.entries()) {
    if (!Array.isArray(content)) continue;
    for (const [position, block] of content.entries()) {
      const carried = block.type === 'compaction' && block.tool_changes;
      if (!carried && !isToolChange(block)) continue;
      const path = `messages.${index}.content.${position}`;
      if (carried) carried.forEach((change, at) => check(change, `${path}.tool_changes.${at}`));
      else if (role === 'system') check(block, path);
      else throw new GatewayError(400, `${path}: ${block.type} is allowed only in a system message`);
    }
  }
}

/** Checks the fields that Turnout uses, and only those. */
export async function checkRequest(request: MessagesRequest, counting: boolean): Promise<void> {
  refuseThread(request);
  checkField('', counting ? countRequest : messagesRequest, request);
  for (const [index, item] of request.messages.entries()) {
    if (isUsualMessage(item)) continue;
    checkField(`messages.${index}`, message, item);
    if (isOverdue()) await nextTurn();
  }
  checkToolChanges(request);
  checkToolChoice(request);
  // Providers leave empty messages out, and an upstream refuses a request with no message left.
  if (!counting && request.messages.every((item) => !item.content?.length)) {
    throw new GatewayError(400, 'messages.0.content: expected some content');
  }
}

/** Refuses, just before the call, what no middleware has served and the upstream cannot serve. */
export function refuseUnserved(request: MessagesRequest, { native, anthropicApi }: ModelFacts): void {
  if (anthropicApi) return;
  if (request.compaction != null && !native?.includes('summarize')) {
    const message = 'compaction: the provider of this model cannot compact. Add compactor() to the gateway.';
    throw new GatewayError(400, message);
  }
  if ((request.inference_geo ?? 'global') !== 'global') {
    const message =
      'inference_geo: the provider of this model cannot promise where inference runs. Use another model for it.';
    throw new GatewayError(400, message, { code: 'unsupported' });
  }
  if (recordOf(request.resumption).token != null) {
    throw new GatewayError(
      400,
      'resumption.token: only Anthropic can resume its own turn. Send the turn again.',
    );
  }
  if (recordOf(request.billing_policy).bill_to === 'user_profile') {
    throw new GatewayError(400, 'billing_policy.bill_to: only Anthropic can bill a user profile.');
  }
}
