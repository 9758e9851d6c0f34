import { checkField, pacedMap, type Wire } from '@turnout/core/kit';
import * as v from 'valibot';
import { refusal } from '../errors.ts';
import { contentOf } from '../request/content.ts';
import {
  COMMON_FIELDS,
  count,
  effort,
  flag,
  NO_LOGPROBS,
  NO_MODERATION,
  record,
  records,
  refuseFields,
  text,
} from '../request/fields.ts';
import { History } from '../request/history.ts';
import { type Asked, schemaIn } from '../request/to-messages.ts';
import { Toolbox } from '../request/toolbox.ts';

export interface ChatAsked extends Asked {
  includeUsage: boolean;
}

const TEXT_ONLY = 'the gateway answers only with text.';
const REFUSED = {
  logprobs: NO_LOGPROBS,
  top_logprobs: NO_LOGPROBS,
  moderation: NO_MODERATION,
  audio: TEXT_ONLY,
  functions: 'this field is deprecated. Use tools.',
  function_call: 'this field is deprecated. Use tool_choice.',
};

const bodySchema = v.object({
  ...COMMON_FIELDS,
  messages: v.pipe(records, v.minLength(1)),
  n: v.nullish(v.literal(1, 'the gateway gives one choice. Send a request for each.')),
  modalities: v.nullish(v.array(v.literal('text', TEXT_ONLY))),
  max_tokens: count,
  max_completion_tokens: count,
  reasoning_effort: effort,
  response_format: v.nullish(record),
  stop: v.nullish(v.union([v.string(), v.array(v.string())])),
  stream_options: v.nullish(v.object({ include_usage: flag })),
  web_search_options: v.nullish(record),
});
const callSchema = v.variant('type', [
  v.object({
    type: v.literal('custom'),
    id: v.string(),
    custom: v.object({ name: v.string(), input: v.string() }),
  }),
  v.object({
    type: v.nullish(v.literal('function')),
    id: v.string(),
    function: v.object({ name: v.string(), arguments: text }),
  }),
]);
const assistantSchema = v.object({
  refusal: text,
  tool_calls: v.nullish(v.array(callSchema)),
  reasoning_details: v.nullish(records),
});

function readAssistant(message: Wire, path: string, history: History, toolbox: Toolbox): void {
  const { refusal, tool_calls, reasoning_details } = checkField(path, assistantSchema, message);
  history.assistant((reasoning_details ?? []).flatMap(({ data }) => history.open(data) ?? []));
  history.assistant(contentOf(message.content ?? refusal, `${path}.content`));
  for (const call of tool_calls ?? []) {
    if (call.type === 'custom') {
      history.call(call.id, toolbox.nameOf(call.custom.name), { input: call.custom.input });
    } else {
      const { name, arguments: json } = call.function;
      history.call(call.id, toolbox.nameOf(name), history.inputOf(json ?? ''));
    }
  }
}

function readMessage(message: Wire, path: string, history: History, toolbox: Toolbox): void {
  const { role } = message;
  if (role === 'assistant') return readAssistant(message, path, history, toolbox);
  const blocks = contentOf(message.content, `${path}.content`);
  if (role === 'system' || role === 'developer') return history.instruct(blocks);
  if (role === 'user') return history.user(blocks);
  if (role !== 'tool') throw refusal(`${path}.role`, 'expected system, developer, user, assistant or tool');
  history.result(checkField(`${path}.tool_call_id`, v.string(), message.tool_call_id), blocks);
}

/** Reads the body of `POST /v1/chat/completions`. */
export async function readChat(body: Wire): Promise<ChatAsked> {
  refuseFields(body, REFUSED);
  const fields = checkField('', bodySchema, body);
  const history = new History();
  const toolbox = new Toolbox();
  toolbox.add(fields.tools, 'tools');
  if (fields.web_search_options) {
    toolbox.add([{ ...fields.web_search_options, type: 'web_search' }], 'web_search_options');
  }
  await pacedMap(fields.messages, (message, at) => readMessage(message, `messages.${at}`, history, toolbox));
  return {
    fields,
    history,
    toolbox,
    maxTokens: fields.max_completion_tokens ?? fields.max_tokens,
    effort: fields.reasoning_effort,
    reasoning: fields.reasoning_effort ? 'text' : undefined,
    schema: schemaIn(fields.response_format, 'response_format'),
    stop: [fields.stop ?? []].flat().filter(Boolean),
    includeUsage: fields.stream_options?.include_usage === true,
  };
}
