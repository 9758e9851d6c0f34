import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ContentBlock, MessagesRequest, Tool } from '@turnout/core';
import { fingerprint, isOverdue, isRecord } from '@turnout/core/kit';
import { ATTRIBUTION_PREFIX } from '@turnout/core/middleware';
import { slicesOf } from './slices.ts';
import { objectsIn } from './unchecked.ts';

/** A change after this many messages is a miss of `unknown` cause. */
const MAX_MESSAGES = 10_000;
const ROLES: unknown[] = ['user', 'assistant', 'system'];
const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

/** Hashes of a prompt's pieces. At 32 bits each, they show a change and reveal no text. */
export interface Outline {
  system: number;
  tools: number;
  deferredTools: number;
  messages: Int32Array;
  /** The number of assistant messages. */
  replies: number;
  /** Whether a cache marker covers the history: it is on the request, or on one of the last two messages. */
  marked: boolean;
  /** Whether the last cache marker asks for the 1-hour cache. */
  hourCache: boolean;
}

type Piece = string | ContentBlock | Tool;

/** Folds in the low 32 bits of a number. */
const mix = (hash: number, value: number): number => Math.imul(hash ^ value, FNV_PRIME);

/** The hash of no tools, and of no system text. */
export const EMPTY = mix(FNV_START, -1);

function piecesOf(content: string | readonly ContentBlock[] | null | undefined): readonly Piece[] {
  return typeof content === 'string' ? [content] : objectsIn(content);
}

/** Anthropic takes this block for its own accounts, and it is no part of the cached prefix. */
function isAttribution(piece: Piece): boolean {
  const text = typeof piece === 'string' ? undefined : piece.text;
  return typeof text === 'string' && text.startsWith(ATTRIBUTION_PREFIX);
}

export async function outlineOf(request: MessagesRequest, firstParty: boolean): Promise<Outline> {
  const tools = objectsIn(request.tools);
  const messages = objectsIn(request.messages).slice(0, MAX_MESSAGES);
  const groups = [
    tools.filter((tool) => !tool.defer_loading),
    tools.filter((tool) => tool.defer_loading),
    piecesOf(request.system).filter((piece) => !(firstParty && isAttribution(piece))),
    ...messages.map((message) => piecesOf(message.content)),
  ];
  const first = groups.length - messages.length;
  const hashes: number[] = [];
  let marker: unknown;
  let markedGroup = -1;

  for (let index = 0; index < groups.length; index++) {
    const role = index < first ? undefined : messages[index - first]?.role;
    let hash = mix(FNV_START, ROLES.indexOf(role));
    for (const piece of groups[index] ?? []) {
      // The last marker is the one that covers the conversation.
      const mark = typeof piece !== 'string' && piece.cache_control;
      if (mark) [marker, markedGroup] = [mark, index];
      for (const slice of slicesOf(piece)) {
        hash = mix(hash, fingerprint(slice));
        if (isOverdue()) await nextTurn();
      }
    }
    hashes.push(hash);
  }
  marker = request.cache_control ?? marker;
  const [plain = 0, deferredTools = 0, system = 0] = hashes;
  return {
    tools: plain,
    deferredTools,
    system,
    messages: new Int32Array(hashes.slice(first)),
    replies: messages.filter((message) => message.role === 'assistant').length,
    marked: isRecord(request.cache_control) || markedGroup >= Math.max(groups.length - 2, first),
    hourCache: isRecord(marker) && marker.ttl === '1h',
  };
}
