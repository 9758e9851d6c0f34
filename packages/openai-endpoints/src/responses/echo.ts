import type { Wire } from '@turnout/core/kit';
import type { ResponsesFields } from './request.ts';

const withNulls = (tool: Wire): Wire =>
  tool.type === 'function' ? { description: null, parameters: null, strict: null, ...tool } : tool;

/** The fields in which a response repeats its request. Strict clients need each one, also when it was not set. */
export function echoOf(fields: ResponsesFields, withTools: boolean): Wire {
  return {
    instructions: fields.instructions ?? null,
    tools: withTools ? (fields.tools ?? []).map(withNulls) : [],
    tool_choice: fields.tool_choice ?? 'auto',
    parallel_tool_calls: fields.parallel_tool_calls ?? true,
    max_output_tokens: fields.max_output_tokens ?? null,
    max_tool_calls: fields.max_tool_calls ?? null,
    reasoning: { effort: fields.reasoning?.effort ?? null, summary: fields.reasoning?.summary ?? null },
    text: { format: fields.text?.format ?? { type: 'text' } },
    temperature: fields.temperature ?? 1,
    top_p: fields.top_p ?? 1,
    truncation: fields.truncation ?? 'disabled',
    metadata: fields.metadata ?? {},
    prompt_cache_key: fields.prompt_cache_key ?? null,
    presence_penalty: 0,
    frequency_penalty: 0,
    top_logprobs: 0,
    previous_response_id: null,
    safety_identifier: null,
    service_tier: 'default',
    background: false,
    store: false,
  };
}
