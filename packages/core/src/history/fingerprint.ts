import { crc32 } from 'node:zlib';
import { RecentObjects } from '../helpers/recent-objects.ts';
import type { ContentBlock, Tool } from '../spec/messages.ts';
import { isRecord } from '../spec/values.ts';

const known = new RecentObjects<object, number>();
const WIDE = /[\u0100-\uffff]/;
/** Seeds of the checksum, so that a text block and a tool result with the same text differ. */
const [TEXT, RESULT, THINKING, OTHER] = [1, 2, 3, 4];

/** A hash of a text: its CRC32 in the low 32 bits, and its length above them. */
function ofText(text: string, kind: number): number {
  // V8 stores text beyond Latin-1 as UTF-16, and converting it to UTF-8 would cost more than the checksum.
  const sum = crc32(WIDE.test(text) ? Buffer.from(text, 'utf16le') : text, kind);
  return (text.length % 2 ** 21) * 2 ** 32 + sum;
}

/** Hashes long text directly, since escaping it as JSON first would cost several times as much. */
function compute(item: ContentBlock | Tool): number {
  const { type, text, content, source, thinking, signature } = item;
  if (type === 'text' && typeof text === 'string') return ofText(text, TEXT);
  if (type === 'thinking' && typeof thinking === 'string' && typeof signature === 'string') {
    return ofText(thinking, crc32(signature, THINKING));
  }
  if (type === 'tool_result' && !item.is_error && item.status === undefined) {
    // Fast path for a result that is plain text, as most of a conversation is. Its id is in the call's fingerprint.
    const only: unknown = Array.isArray(content) && content.length === 1 ? content[0] : undefined;
    const result = isRecord(only) && only.type === 'text' ? only.text : content;
    if (typeof result === 'string') return ofText(result, RESULT);
  }
  const changes: Record<string, unknown> = {};
  if (type === 'tool_result') changes.content = [content as string | ContentBlock[]].flat().map(fingerprint);
  else if (isRecord(source) && typeof source.data === 'string') {
    changes.source = { ...source, data: ofText(source.data, TEXT) };
  } else if (!('cache_control' in item || 'caller' in item)) return ofText(JSON.stringify(item), OTHER);
  return ofText(JSON.stringify({ ...item, ...changes, cache_control: undefined, caller: undefined }), OTHER);
}

/**
 * A hash of a block or a tool that ignores cache marks and `caller`, and treats a string like one text block. It is
 * cached per object, so all middlewares share one pass over a request. It is not collision resistant: use it for counts
 * and labels, never to decide what a model reads.
 */
export function fingerprint(item: string | ContentBlock | Tool): number {
  if (typeof item !== 'object' || item === null) return ofText(String(item), TEXT);
  let print = known.get(item);
  if (print === undefined) known.set(item, (print = compute(item)));
  return print;
}
