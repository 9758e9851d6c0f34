import {
  clientTools,
  GatewayError,
  type MessagesRequest,
  type ModelFacts,
  type ProviderContext,
  type ToolChoice,
} from '@turnout/core';
import { isRecord, lenient, mayCallTools, type Wire, withSchemaShown } from '@turnout/core/kit';
import { openaiFacts } from '../shared/models.ts';
import { namedSchema, strictSchemaIn } from '../shared/output-format.ts';
import { adaptSchema } from '../shared/schema.ts';
import { fitsStrictMode } from '../shared/strict.ts';
import { markOf } from './cache-marks.ts';
import type { Dialect } from './dialect.ts';
import { effortFields } from './effort.ts';
import { type ChatMessage, type HistoryRules, toMessages } from './messages.ts';
import type { Asked } from './reply.ts';

/** The fields that are translated here, or that the gateway has dealt with. */
const CARRIED = new Set([
  'model',
  'messages',
  'system',
  'max_tokens',
  'stream',
  'stop_sequences',
  'tools',
  'tool_choice',
  'thinking',
  'output_config',
  'metadata',
  'cache_control',
]);
const SAMPLING = ['temperature', 'top_p'];

function toChoice({ type, name = '' }: ToolChoice, { names, dialect }: HistoryRules): unknown {
  if (type === 'tool' && dialect.namedToolChoice) {
    return { type: 'function', function: { name: names.shorten(name) } };
  }
  return type === 'any' || type === 'tool' ? 'required' : type;
}

function toolFields(request: MessagesRequest, facts: ModelFacts, rules: HistoryRules): Wire {
  const { dialect, names } = rules;
  const choice = request.tool_choice;
  const only = choice?.type === 'tool' && !dialect.namedToolChoice ? choice.name : undefined;
  const offered = clientTools(request).filter(({ name }) => only === undefined || name === only);
  if (only !== undefined && offered.length === 0) {
    throw new GatewayError(400, 'tool_choice.name: expected the name of one of the tools.');
  }
  const tools = offered.map((tool) => {
    const parameters = adaptSchema(tool.input_schema, facts);
    return {
      type: 'function',
      function: {
        name: names.shorten(tool.name),
        description: tool.description ?? undefined,
        parameters,
        strict: (tool.strict && dialect.strictTools && fitsStrictMode(parameters)) || undefined,
      },
      cache_control: markOf(tool, dialect),
    };
  });
  if (tools.length === 0) return {};
  return {
    tools,
    tool_choice: choice ? toChoice(choice, rules) : undefined,
    parallel_tool_calls: choice?.disable_parallel_tool_use && dialect.singleToolCall ? false : undefined,
  };
}

/** How the output format is asked for: by the host's `response_format`, in the system text, or both. */
function outputFormat(
  request: MessagesRequest,
  { model, facts }: ProviderContext,
  dialect: Dialect,
): { prompt: MessagesRequest; format?: object } {
  const json_schema = namedSchema(request, facts);
  if (!json_schema) return { prompt: request };
  const type = dialect.structuredOutput;
  const isNative = type === 'json_schema' && (dialect.nativeFormat || openaiFacts(model) !== undefined);
  if (isNative) return { prompt: request, format: { type, json_schema } };
  if (type === 'prompt' || mayCallTools(request)) return { prompt: withSchemaShown(request) };
  // Some hosts refuse a format beside tools, even tools that may not be called.
  const prompt = withSchemaShown({ ...request, tools: undefined });
  return { prompt, format: type === 'json_object' ? { type } : { type, json_schema } };
}

function isOpenaiReasoner({ model, facts }: ProviderContext): boolean {
  return /^(gpt-[5-9]|o\d)/.test(model) && facts.efforts?.length !== 0;
}

/** The name under which the output cap is sent. */
export function capFieldOf({ maxTokensField }: Dialect, context: ProviderContext): string {
  const isOpenai = isOpenaiReasoner(context) || openaiFacts(context.model);
  return maxTokensField ?? (isOpenai ? 'max_completion_tokens' : 'max_tokens');
}

/** Without these marks, a host takes a last assistant message for a finished one, or refuses it. */
function withPrefill(messages: ChatMessage[], { prefill }: Dialect): Wire {
  const last = messages.at(-1);
  if (!prefill || last?.role !== 'assistant') return { messages };
  if (prefill === 'continue_final_message') {
    return { messages, [prefill]: true, add_generation_prompt: false };
  }
  return { messages: messages.with(-1, { ...last, [prefill]: true }) };
}

/** The body of a Chat Completions request. It is built field by field, since hosts refuse unknown ones. */
export function toBody(request: MessagesRequest, context: ProviderContext, rules: HistoryRules): Wire {
  const { model, facts, conversationId, log } = context;
  const { dialect } = rules;
  const effort = effortFields(request, context, dialect);
  const reasons = (effort.reasoning_effort ?? 'none') !== 'none';
  const sampling = isOpenaiReasoner(context) || (reasons && dialect.samplingOrEffort) ? [] : SAMPLING;
  const dropped = Object.keys(request).filter(
    (key) => request[key] != null && !CARRIED.has(key) && !sampling.includes(key),
  );
  if (dropped.length > 0) log.debug(`openaiChat: dropped ${JSON.stringify(dropped).slice(0, 256)}.`);

  const { prompt, format } = outputFormat(request, context, dialect);
  return {
    model,
    ...withPrefill(toMessages(prompt, rules), dialect),
    ...toolFields(prompt, facts, rules),
    ...dialect.fields,
    ...effort,
    ...Object.fromEntries(sampling.map((key) => [key, request[key] ?? undefined])),
    [capFieldOf(dialect, context)]: Math.max(
      1,
      Math.min(request.max_tokens ?? 1, facts.maxOutputTokens ?? Infinity),
    ),
    response_format: format,
    prompt_cache_key: dialect.promptCacheKey ? conversationId : undefined,
    stream_options: dialect.streamUsage ? { include_usage: true } : undefined,
  };
}

/** What the reader needs to know of a body. The operator's `body` may have changed any field of it. */
export function askedIn(body: Wire, { enforcesChoice, enforcesSchema }: Dialect): Asked {
  const last = lenient.record(Array.isArray(body.messages) && body.messages.at(-1));
  const forcesTool = body.tool_choice === 'required' || isRecord(body.tool_choice);
  const schema = strictSchemaIn(lenient.record(body.response_format).json_schema);
  return {
    cap: Number(body.max_completion_tokens ?? body.max_tokens),
    forcesTool,
    enforces:
      enforcesChoice || enforcesSchema
        ? { toolChoice: enforcesChoice && forcesTool, schema: enforcesSchema && schema }
        : undefined,
    echo: last.prefix ? lenient.string(last.content) : '',
  };
}
