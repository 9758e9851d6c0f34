import { fingerprint } from '../history/fingerprint.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import { digest, isRecord, parseJson } from '../spec/values.ts';

export type RequestHeaders = Readonly<Record<string, string | string[] | undefined>>;

const LONG_TEXT = 16 * 1024;
const openings = new WeakMap<MessagesRequest, string>();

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
  return [value.slice(0, LONG_TEXT / 2), fingerprint(value), value.slice(-LONG_TEXT / 2)];
}

/**
 * A hash of the first user message. It ignores cache markers, and whether text is a string or a block, since
 * clients vary both.
 */
function hashOfOpening(request: MessagesRequest): string {
  const known = openings.get(request);
  if (known) return known;
  // On passthrough nothing has been checked.
  const messages: unknown[] = Array.isArray(request.messages) ? request.messages : [];
  const first = messages.find((message) => isRecord(message) && message.role === 'user');
  const content = isRecord(first) ? first.content : '';
  const blocks: unknown[] = Array.isArray(content) ? content : [content];
  const meanings = blocks.map((block) =>
    isRecord(block) ? (block.text ?? { ...block, cache_control: null }) : block,
  );
  const hash = digest(JSON.stringify(meanings, abridged));
  openings.set(request, hash);
  return hash;
}

export function conversationIdOf(headers: RequestHeaders, request: MessagesRequest): string {
  const session = sessionOf(headers, request);
  if (session === undefined) return hashOfOpening(request);
  return /^[\w-]{1,64}$/.test(session) ? session : digest(session);
}

/** Tells apart the threads of a conversation. Subagents share its session id, but each has its own first message. */
export function threadIdOf(headers: RequestHeaders, request: MessagesRequest): string {
  const agent = String(headers['x-claude-code-agent-id'] ?? '');
  return digest(`${conversationIdOf(headers, request)}\n${agent}\n${hashOfOpening(request)}`, 16);
}
