import type { MessagesRequest } from '../spec/messages.ts';

/** Whether a `tool_choice` demands a call, of any tool or of a named one. */
export function isForced(choice: MessagesRequest['tool_choice']): boolean {
  return choice?.type === 'any' || choice?.type === 'tool';
}
