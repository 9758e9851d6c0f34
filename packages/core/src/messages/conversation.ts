import { crc32 } from 'node:zlib';
import type { ClientThread } from '../spec/client-protocol.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import { digest, isRecord, parseJson } from '../spec/values.ts';

export type RequestHeaders = Readonly<Record<string, string | string[] | undefined>>;

const LONG_TEXT = 16 * 1024;

function sessionOf(headers: RequestHeaders, request: MessagesRequest): string | undefined {
  const header = headers['x-claude-code-session-id'];
  if (typeof header === 'string' && header) return header;
  const userId = isRecord(request.metadata) ? request.metadata.user_id : undefined;
  if (typeof userId !== 'string' || !userId) return undefined;
  const fields = userId.startsWith('{') && userId.length < 4096 ? parseJson(userId) : undefined;
  return isRecord(fields) && typeof fields.session_id === 'string' ? fields.session_id : userId;
}

/** Shortens long strings for `JSON.stringify`: escaping and hashing a whole book or image would stall the event loop. */
function abridged(_key: string, value: unknown): unknown {
  if (typeof value !== 'string' || value.length <= LONG_TEXT) return value;
  return [value.slice(0, LONG_TEXT / 2), value.length, crc32(value), value.slice(-LONG_TEXT / 2)];
}

/**
 * A hash of the first user message. It ignores cache markers, and whether text is a string or a block, since
 * clients vary both.
 */
function hashOfOpening(request: MessagesRequest): string {
  // On passthrough nothing has been checked.
  const messages: unknown[] = Array.isArray(request.messages) ? request.messages : [];
  const first = messages.find((message) => isRecord(message) && message.role === 'user');
  const content = isRecord(first) ? first.content : '';
  const blocks: unknown[] = Array.isArray(content) ? content : [content];
  const meanings = blocks.map((block) =>
    isRecord(block) ? (block.text ?? { ...block, cache_control: null }) : block,
  );
  return digest(JSON.stringify(meanings, abridged));
}

/**
 * The ids of a request's conversation and thread. Subagents share the session id, but each has its own first message.
 * `given` is what a client of another protocol says of itself.
 */
export function identityOf(
  headers: RequestHeaders,
  request: MessagesRequest,
  given?: ClientThread,
): { conversationId: string; threadId: string } {
  const opening = hashOfOpening(request);
  const session = given?.conversation ?? sessionOf(headers, request) ?? opening;
  const conversationId = /^[\w-]{1,64}$/.test(session) ? session : digest(session);
  const agent = given?.thread ?? String(headers['x-claude-code-agent-id'] ?? '');
  return { conversationId, threadId: digest(`${conversationId}\n${agent}\n${opening}`, 16) };
}
