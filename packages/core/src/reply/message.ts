import { GatewayError } from '../errors.ts';
import type { MessagesRequest, Reply, Usage } from '../types/messages.ts';
import type { FinishPart, StartPart } from '../types/parts.ts';
import { newId } from './tool-ids.ts';
import { mergeUsage, withoutLateZero } from './usage.ts';

/** The message before its first block, as `message_start` carries it. */
export function emptyReply(request: MessagesRequest, start: StartPart | undefined): Reply {
  return {
    ...start?.fields,
    id: newId('msg'),
    type: 'message',
    role: 'assistant',
    model: request.model,
    content: [],
    stop_reason: null,
    stop_sequence: null,
    usage: mergeUsage(start?.usage),
  };
}

export function finalUsage(start: StartPart | undefined, finish: FinishPart): Usage {
  return withoutLateZero(mergeUsage(finish.usage ?? start?.usage));
}

export function endedEarly(who = 'The upstream'): GatewayError {
  return new GatewayError(502, `${who} ended its stream before the answer was finished.`);
}
