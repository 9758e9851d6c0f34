import type { Effort, Message, MessagesRequest } from '@turnout/core';
import { checkField, effortSchema, isRecord, mapChanged, withEffort } from '@turnout/core/middleware';

/** Anthropic's smallest thinking budget. A client whose `max_tokens` is no larger expects no thinking. */
const SMALLEST_BUDGET = 1024;

/** A system message may change the effort from its place in the conversation on. */
function effortOfMessage({ role, output_config }: Message, index: number): Effort | undefined {
  if (role !== 'system' || !isRecord(output_config) || output_config.effort == null) return undefined;
  return checkField(`messages.${index}.output_config.effort`, effortSchema, output_config.effort);
}

/** The level that a request asks for in its body. */
export function effortOfRequest({ output_config, messages, thinking }: MessagesRequest): Effort | undefined {
  return (
    output_config?.effort ??
    messages.map(effortOfMessage).findLast(Boolean) ??
    (thinking?.type === 'enabled' ? 'high' : undefined)
  );
}

/** Whether the request turns thinking off, or does not ask for it and has a cap that reasoning would use up. */
export function hasNoRoomToThink({ thinking, max_tokens: cap }: MessagesRequest): boolean {
  return thinking ? thinking.type === 'disabled' : (cap ?? Infinity) <= SMALLEST_BUDGET;
}

/** Maps the effort of each system message that has one, and drops those that then say nothing. */
export function mapMessageEfforts(
  request: MessagesRequest,
  map: (effort: Effort) => Effort | undefined,
): MessagesRequest {
  const messages = mapChanged(request.messages, (message, index) => {
    const effort = effortOfMessage(message, index);
    if (!effort) return message;
    const mapped = withEffort(message, map(effort));
    return mapped.output_config || mapped.content?.length ? mapped : undefined;
  });
  return messages === request.messages ? request : { ...request, messages };
}
