import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest, Reply, Usage } from '../spec/messages.ts';
import type { FinishPart, StartPart } from '../spec/parts.ts';
import { newId } from '../spec/values.ts';
import { mergeUsage, withoutLateZero } from '../helpers/usage.ts';

/** The message before its first block, as `message_start` carries it. */
export function emptyReply(request: MessagesRequest, start: StartPart | undefined): Reply {
  return {
    ...start?.fields,
    id: start?.id ?? newId('msg'),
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
