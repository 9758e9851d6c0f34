import { digest } from '@turnout/core/kit';
import { LRUCache } from 'lru-cache';
import type { Charge } from './cost.ts';
import type { CacheHabits, Sent } from './misses.ts';
import type { Settings } from './options.ts';
import { Outcomes } from './outcomes.ts';
import { Pricing } from './pricing.ts';
import type { Outline } from './prompt/outline.ts';
import { Accounts, Book } from './spending.ts';
import { continuity, reopens, replaces } from './succession.ts';
import type { ThreadKind, ToolResultSize, Totals, TurnRecord } from './types.ts';

const RECENT_PROMPTS = 4;
const NO_TOKENS = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0, units: 0, missedTokens: 0 };

/** Which thread a call belongs to. */
export interface Place {
  caller: string | undefined;
  conversationId: string;
  threadId: string;
  kind: ThreadKind;
  /** The subagent's id. */
  agent: string | undefined;
  /** Whether the client names its session. If not, several chats may share both ids. */
  inSession: boolean;
}

export interface Conversation {
  id: string;
  key: string;
  caller: string | undefined;
  book: Book;
  /** In the order of last use. */
  threads: Set<Thread>;
}

export interface Thread {
  id: string;
  place: Place;
  conversation: Conversation;
  startedAt: number;
  turns: TurnRecord[];
  totals: Totals;
  /** The latest calls that were paid for, oldest first. */
  recent: Sent[];
  /** The latest of them, on whose terms the next turn is priced. */
  charge?: Charge;
  /** The latest prompt that was answered, or else the first. */
  outline: Outline;
  largestToolResults: ToolResultSize[];
  continues?: string;
  continuedIn?: string;
}

function pushBounded<T>(list: T[], item: T, limit: number): void {
  list.push(item);
  list.splice(0, list.length - limit);
}

/** Clients choose their session ids, so an id is joined with the caller's to keep two callers apart. */
export const ownedId = (id: string, caller: string | undefined): string =>
  caller === undefined ? id : digest(`${id}\n${caller}`, 16);

/** The threads of the same agent, newest first. */
function kinOf(conversation: Conversation, { kind, agent }: Place): Thread[] {
  const threads = [...conversation.threads].reverse();
  return threads.filter(({ place }) => place.kind === kind && (kind === 'side' || place.agent === agent));
}

/** The thread that a prompt goes on in. `rewritten` says that the gateway has compacted the prompt. */
function continued(kin: Thread[], place: Place, outline: Outline, rewritten: boolean): Thread | undefined {
  const namesakes = kin.filter((thread) => thread.place.threadId === place.threadId);
  if (place.kind === 'side') return namesakes[0];
  const scores = namesakes.map((thread) => continuity(outline, thread.outline));
  const highest = Math.max(...scores);
  const best = namesakes[scores.indexOf(highest)];
  if (best && (place.inSession || rewritten || highest > 0)) return best;
  return kin.find((thread) => !thread.continuedIn && reopens(outline, thread.outline, thread.turns));
}

/** All that the inspector remembers. */
export class Threads {
  readonly startedAt = Date.now();
  readonly accounts = new Accounts();
  readonly outcomes = new Outcomes();
  /** The one record of each model's habits on a target, which the caller fills in. */
  readonly habits = new LRUCache<string, CacheHabits>({
    max: 256,
    memoMethod: () => ({ reads: false, writes: false, longestPause: 0 }),
  });
  readonly pricing: Pricing;
  /** In the order of last use. */
  readonly #threads = new Map<string, Thread>();
  readonly #conversations = new Map<string, Conversation>();
  /** The ids of the threads that have had one turn only. */
  readonly #single = new Set<string>();
  readonly #limits: { maxThreads: number; maxTurns: number };
  #forks = 0;

  constructor(settings: Settings) {
    this.#limits = settings;
    this.pricing = new Pricing(this.accounts, settings.onTurn !== undefined);
  }

  /** The conversations of one caller, or with no argument of everyone. Newest first. */
  conversations(only?: string): Conversation[] {
    const all = [...this.#conversations.values()].reverse();
    return only === undefined ? all : all.filter(({ caller }) => caller === only);
  }

  /** The thread of a prompt. A new one is not kept until something is added to it. */
  open(place: Place, outline: Outline, rewritten: boolean, now: number): Thread {
    const { caller, conversationId, threadId, kind } = place;
    const key = ownedId(conversationId, caller);
    const conversation = this.#conversations.get(key) ?? {
      id: conversationId,
      key,
      caller,
      book: new Book(),
      threads: new Set(),
    };
    const id = ownedId(threadId, caller) + (kind === 'side' ? '-side' : '');
    return (
      continued(kinOf(conversation, place), place, outline, rewritten) ?? {
        id: this.#threads.has(id) ? `${id}-${++this.#forks}` : id,
        place,
        conversation,
        startedAt: now,
        turns: [],
        totals: { turns: 0, misses: 0, estimated: 0, unpriced: 0, ...NO_TOKENS },
        recent: [],
        outline,
        largestToolResults: [],
      }
    );
  }

  add(thread: Thread, turn: TurnRecord, outline: Outline, sent: Sent | undefined): void {
    this.#link(thread);
    if (turn.status === 200) thread.outline = outline;
    pushBounded(thread.turns, turn, this.#limits.maxTurns);
    if (sent) pushBounded(thread.recent, sent, RECENT_PROMPTS);
    thread.totals.turns++;
    this.#touch(thread);
  }

  /** A session's new thread may take over from an older one. A thread that speaks again was not replaced after all. */
  #link(thread: Thread): void {
    const { conversation, place, outline, totals } = thread;
    const successor = this.#threads.get(thread.continuedIn ?? '');
    if (successor) successor.continues = undefined;
    thread.continuedIn = undefined;
    if (totals.turns > 0 || !place.inSession || place.kind === 'side') return;
    const old = kinOf(conversation, place).find(
      (other) => !other.continuedIn && replaces(outline, other.outline, other.turns),
    );
    if (old) [old.continuedIn, thread.continues] = [thread.id, old.id];
  }

  /** Makes a thread and its conversation the most recent ones. */
  #touch(thread: Thread): void {
    const { id, conversation, totals } = thread;
    if (!this.#threads.delete(id)) this.#makeRoom();
    this.#threads.set(id, thread);
    conversation.threads.delete(thread);
    conversation.threads.add(thread);
    this.#conversations.delete(conversation.key);
    this.#conversations.set(conversation.key, conversation);
    if (totals.turns === 1) this.#single.add(id);
    else this.#single.delete(id);
  }

  /** A flood of one-off requests takes half the room at most, so it cannot push out every conversation. */
  #makeRoom(): void {
    const { maxThreads } = this.#limits;
    if (this.#threads.size < maxThreads) return;
    const [id = ''] = (this.#single.size >= maxThreads / 2 ? this.#single : this.#threads).keys();
    const oldest = this.#threads.get(id) as Thread;
    this.#threads.delete(id);
    this.#single.delete(id);
    oldest.conversation.threads.delete(oldest);
    if (oldest.conversation.threads.size === 0) this.#conversations.delete(oldest.conversation.key);
  }
}
