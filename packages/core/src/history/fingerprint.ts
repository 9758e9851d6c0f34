import { hash } from 'node:crypto';
import type { ContentBlock, Tool } from '../types/messages.ts';
import { isRecord } from '../values.ts';

const known = new WeakMap<object, string>();

/** Wide text is hashed as it lies in memory, since turning it into UTF-8 costs more than the hash. */
function ofText(text: string): string {
  const wide = /[\u0100-\uffff]/.test(text);
  return wide ? hash('sha1', Buffer.from(text, 'utf16le'), 'base64') : hash('sha1', text, 'base64url');
}

/** Long text is hashed as it is: escaping it as JSON would cost twice the hash. */
function compute(item: ContentBlock | Tool): string {
  const { type, text, content, source } = item as Record<string, unknown>;
  if (type === 'text' && typeof text === 'string') return ofText(text);
  if (type === 'tool_result' && !item.is_error && item.status === undefined) {
    // Most of a conversation comes this way. The id is left out: the call before it has the same.
    const only: unknown = Array.isArray(content) && content.length === 1 ? content[0] : undefined;
    const result = isRecord(only) && only.type === 'text' ? only.text : content;
    if (typeof result === 'string') return `>${ofText(result)}`;
  }
  const rest: Record<string, unknown> = { ...item, cache_control: undefined };
  if (type === 'tool_result' && typeof content === 'string') rest.content = [ofText(content)];
  else if (type === 'tool_result' && Array.isArray(content)) rest.content = content.map(fingerprint);
  const data = (source as { data?: unknown } | undefined)?.data;
  if (typeof data === 'string') rest.source = { ...(source as object), data: ofText(data) };
  return `{${ofText(JSON.stringify(rest))}`;
}

/**
 * A hash of what a block or a tool means: a cache marker changes nothing, and a string equals its one text
 * block. It is remembered for as long as the object lives, so all pieces share one pass over a request.
 */
export function fingerprint(item: string | ContentBlock | Tool): string {
  if (typeof item !== 'object' || item === null) return ofText(String(item));
  let print = known.get(item);
  if (print === undefined) known.set(item, (print = compute(item)));
  return print;
}
