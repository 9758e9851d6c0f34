import { mergeUsage, withoutLateZero } from '../helpers/usage.ts';
import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest, Reply, StopReason, Usage } from '../spec/messages.ts';
import type { FinishPart, StartPart } from '../spec/parts.ts';
import { defined, isRecord, newId } from '../spec/values.ts';

// The official SDKs' types require all the fields below, and clients that check a reply refuse one that lacks any.
const MESSAGE_FIELDS = { container: null, context_management: null, diagnostics: null, stop_details: null };
const ENDING_FIELDS = { stop_sequence: null, container: null, stop_details: null };
const USAGE_FIELDS = {
  cache_creation: null,
  fallback_credit: null,
  inference_geo: null,
  iterations: null,
  output_tokens_details: null,
  service_tier: null,
  speed: null,
};
const SERVER_TOOL_COUNTS = { web_search_requests: 0, web_fetch_requests: 0 };

function clientUsage(usage: Usage): Usage {
  const counts: unknown = usage.server_tool_use;
  return {
    ...USAGE_FIELDS,
    ...(defined(usage) as Usage),
    server_tool_use: isRecord(counts) ? { ...SERVER_TOOL_COUNTS, ...counts } : null,
  };
}

/** The message before its first block, as `message_start` carries it. */
export function emptyReply(request: MessagesRequest, start: StartPart | undefined): Reply {
  return {
    ...MESSAGE_FIELDS,
    ...defined(start?.fields),
    id: start?.id ?? newId('msg'),
    type: 'message',
    role: 'assistant',
    model: request.model,
    content: [],
    stop_reason: null,
    stop_sequence: null,
    usage: clientUsage(mergeUsage(start?.usage)),
  };
}

export function finalUsage(start: StartPart | undefined, finish: FinishPart): Usage {
  return clientUsage(withoutLateZero(mergeUsage(finish.usage ?? start?.usage)));
}

/** The fields of the `message_delta` event. */
export function messageDelta(reason: StopReason, start: StartPart | undefined, finish: FinishPart): object {
  return {
    context_management: null,
    ...defined(finish.fields),
    delta: { stop_reason: reason, ...ENDING_FIELDS, ...defined(finish.delta) },
    usage: finalUsage(start, finish),
  };
}

export function endedEarly(who = 'The upstream'): GatewayError {
  return new GatewayError(502, `${who} ended its stream before the answer was finished.`);
}
