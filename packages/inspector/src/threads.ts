import type { CacheHabits, Sent } from './misses.ts';
import type { ThreadKind, ToolResultSize, Totals, TurnRecord } from './types.ts';

const RECENT_PROMPTS = 4;
const MAX_MODELS = 256;
const NO_TOTALS: Totals = {
  turns: 0,
  input: 0,
  cacheRead: 0,
  cacheWrite: 0,
  output: 0,
  units: 0,
  misses: 0,
  missedTokens: 0,
};

export interface Thread {
  id: string;
  conversationId: string;
  kind: ThreadKind;
  turns: TurnRecord[];
  totals: Totals;
  /** The latest turns that have usage, oldest first. */
  recent: Sent[];
  largestToolResults: ToolResultSize[];
}

function pushBounded<T>(list: T[], item: T, limit: number): void {
  if (list.push(item) > limit) list.shift();
}

function addTo(totals: Totals, { usage, cost, miss }: TurnRecord): void {
  totals.turns++;
  totals.misses += miss ? 1 : 0;
  totals.missedTokens += miss?.tokens ?? 0;
  if (!usage || !cost) return;
  totals.input += usage.input;
  totals.cacheRead += usage.cacheRead;
  totals.cacheWrite += usage.cacheWrite;
  totals.output += usage.output;
  totals.units += cost.units;
  if (cost.money !== undefined) totals.money = (totals.money ?? 0) + cost.money;
}

/** All that the inspector remembers. The threads are in the order of last use. */
export class Threads {
  readonly #threads = new Map<string, Thread>();
  /** The ids of the threads that have had one turn only. */
  readonly #single = new Set<string>();
  readonly #habits = new Map<string, CacheHabits>();
  readonly #limits: { maxThreads: number; maxTurns: number };

  constructor(limits: { maxThreads: number; maxTurns: number }) {
    this.#limits = limits;
  }

  /** Newest first. */
  list(): Thread[] {
    return [...this.#threads.values()].reverse();
  }

  open(id: string, conversationId: string, kind: ThreadKind): Thread {
    const known = this.#threads.get(id);
    if (known) return known;
    return {
      id,
      conversationId,
      kind,
      turns: [],
      totals: { ...NO_TOTALS },
      recent: [],
      largestToolResults: [],
    };
  }

  add(thread: Thread, turn: TurnRecord, sent: Sent | undefined): void {
    pushBounded(thread.turns, turn, this.#limits.maxTurns);
    if (sent) pushBounded(thread.recent, sent, RECENT_PROMPTS);
    addTo(thread.totals, turn);
    if (!this.#threads.delete(thread.id)) this.#makeRoom();
    this.#threads.set(thread.id, thread);
    if (thread.totals.turns === 1) this.#single.add(thread.id);
    else this.#single.delete(thread.id);
  }

  /** The one record of a model's habits, which the caller fills in. */
  habitsOf(key: string): CacheHabits {
    const known = this.#habits.get(key);
    if (known) return known;
    const habits = { reads: false, writes: false };
    const [oldest = key] = this.#habits.set(key, habits).keys();
    if (this.#habits.size > MAX_MODELS) this.#habits.delete(oldest);
    return habits;
  }

  /** A flood of one-off requests takes half the room at most, so it cannot push out every conversation. */
  #makeRoom(): void {
    const { maxThreads } = this.#limits;
    if (this.#threads.size < maxThreads) return;
    const [oldest = ''] = (this.#single.size >= maxThreads / 2 ? this.#single : this.#threads).keys();
    this.#threads.delete(oldest);
    this.#single.delete(oldest);
  }
}
