import { blocksOf, type ContentBlock, type Message, type MessagesRequest } from '@turnout/core';

export const isCompactEdit = (edit: { type: string }): boolean => edit.type === 'compact_20260112';
const isBlock = (block: ContentBlock): boolean => block.type === 'compaction';

export function hasEdit(request: MessagesRequest): boolean {
  return request.context_management?.edits?.some(isCompactEdit) === true;
}

/** Whether the request asks for compaction or holds a summary. The compactor skips all others. */
export function mentionsCompaction(request: MessagesRequest): boolean {
  return (
    request.compaction !== undefined ||
    hasEdit(request) ||
    request.messages.some(({ content }) => Array.isArray(content) && content.some(isBlock))
  );
}

export function withoutField({ compaction, ...request }: MessagesRequest): MessagesRequest {
  return request;
}

export function withoutEdit(request: MessagesRequest): MessagesRequest {
  if (!hasEdit(request)) return request;
  const { context_management: management, ...rest } = request;
  const edits = management?.edits?.filter((edit) => !isCompactEdit(edit));
  return edits?.length ? { ...rest, context_management: { ...management, edits } } : rest;
}

/** Whether the history holds anything new to summarise, after its last summary. */
export function hasNews(messages: readonly Message[]): boolean {
  const counts = (block: ContentBlock): boolean => !isBlock(block) || Boolean(block.content);
  const message = messages.findLast(({ content }) => blocksOf(content).some(counts));
  const last = blocksOf(message?.content).findLast(counts);
  return last !== undefined && !isBlock(last);
}

/** Whether a call of the last assistant turn has no result. */
export function awaitsToolResult(messages: readonly Message[]): boolean {
  const turn = messages.findLastIndex((message) => message.role === 'assistant');
  const open = new Set<string>();
  for (const block of messages.slice(Math.max(turn, 0)).flatMap((message) => blocksOf(message.content))) {
    if (block.type === 'tool_use') open.add(block.id);
    else if (block.type === 'tool_result') open.delete(block.tool_use_id);
  }
  return open.size > 0;
}
