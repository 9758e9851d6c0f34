import { sharedMessages } from './misses.ts';
import { EMPTY, type Outline } from './prompt/outline.ts';
import type { TurnRecord } from './types.ts';

/** How many messages a thread has. Its last request may have fewer: one for a summary leaves out the newest. */
const lengthOf = (turns: readonly TurnRecord[]): number =>
  Math.max(...turns.slice(-4).map(({ messages }) => messages));

/**
 * Whether the first request of a new thread replaces the history of another thread of the same agent. A client that
 * compacts sends a shorter history with a new first message. It keeps its tools, or at least its system text, which
 * a request for a title or a web search does not.
 */
export function replaces(now: Outline, before: Outline, oldTurns: readonly TurnRecord[]): boolean {
  if (now.messages.length >= lengthOf(oldTurns)) return false;
  const [sameTools, sameSystem] = [now.tools === before.tools, now.system === before.system];
  return now.tools === EMPTY ? sameTools && sameSystem : sameTools || (sameSystem && now.system !== EMPTY);
}

/**
 * How surely a prompt goes on from an earlier one with the same first message, or 0 if it is another chat's. It may
 * repeat all of the earlier one. If it has edited that, it is longer, and has one of the last two messages in place.
 */
export function continuity(now: Outline, before: Outline): number {
  const { length } = before.messages;
  // Many chats may share an opening, and their last message is the quickest way to tell them apart.
  const keepsLast = now.messages[length - 1] === before.messages[length - 1];
  if (keepsLast && sharedMessages(before, now) === length) return length + 1;
  const keepsEnd = [length - 1, length - 2].some((at) => at > 0 && now.messages[at] === before.messages[at]);
  return keepsEnd && now.replies > before.replies ? 0.5 : 0;
}

/**
 * Whether a prompt goes on from an earlier one, although its first message is another. A thread is named by its first
 * message. So a client that stamps the time on that message, or drops its oldest messages as it adds new ones, would
 * otherwise start a new thread on every turn, and hide a miss each time.
 */
export function reopens(
  { messages: now }: Outline,
  { messages: before }: Outline,
  oldTurns: readonly TurnRecord[],
): boolean {
  const last = before.length - 1;
  /** Whether the earlier prompt's last messages stand in this one, from its second message up to `end`. */
  const overlapsTo = (end: number): boolean =>
    end >= 2 &&
    end < now.length - 1 &&
    now.subarray(1, end + 1).every((hash, at) => hash === before[last - end + 1 + at]);
  const overlaps =
    overlapsTo(last) || overlapsTo(now.lastIndexOf(before[last] ?? 0, Math.min(last, now.length - 2)));
  return overlaps && now.length >= lengthOf(oldTurns);
}
