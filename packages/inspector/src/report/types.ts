import type { Lesson, ModelFacts, Cooldown } from '@turnout/core';
import type { Cost, Spending, Spent, ThreadKind, ToolResultSize, Totals, TurnRecord } from '../types.ts';

/** What the advice rests on. The first five need someone's attention. */
export type AdviceReason =
  'failing' | 'overflow' | 'missing' | 'unstable' | 'full' | 'cold' | 'replaced' | 'fine';

/** Something that is worth doing only in a situation that the gateway cannot see, such as a break. */
export interface Tip {
  topic: 'errors' | 'failover' | 'full' | 'clear' | 'compact' | 'account' | 'keep_warm';
  title: string;
  detail: string;
}

export interface Advice {
  action: 'go_on' | 'compact' | 'fix_error' | 'fix_cache';
  reason: AdviceReason;
  /** `title` and `detail` together. */
  text: string;
  title: string;
  detail: string;
}

/** Each cost covers the prompt, and an answer as long as the recent ones. */
export interface NextTurn {
  /** If the cache holds. Absent when the provider has none. */
  warm?: Cost;
  cold: Cost;
  /** What it will probably cost, given the cache's age and how the recent turns fared. */
  expected: Cost;
}

export interface ThreadReport {
  id: string;
  kind: ThreadKind;
  model: string;
  startedAt: number;
  updatedAt: number;
  /** The thread that took over when the client replaced this one's history, as it does to compact. */
  continuedIn?: string;
  /** The thread that this one took over from. */
  continues?: string;
  /** The latest prompt and its answer: the least that the next turn sends. */
  contextTokens: number;
  contextWindow?: number;
  /** Absent when the provider has no cache that the inspector knows of. */
  cacheExpiresAt?: number;
  /** Set when the provider promises no lifetime, so that `cacheExpiresAt` is a guess. */
  cacheLifeGuessed?: true;
  nextTurn: NextTurn;
  advice: Advice;
  /** Over all turns, also those that are no longer kept. */
  totals: Totals;
  tips?: Tip[];
  largestToolResults?: ToolResultSize[];
  turns?: TurnRecord[];
}

export interface ConversationReport {
  /** The client's session id. Two callers may send the same one. */
  id: string;
  /** Unique among all callers' conversations. */
  key: string;
  caller?: string;
  /** The id of the thread that the user is typing in, as far as that can be told. */
  lead: string;
  /** Over all its threads, also those that are no longer kept. */
  spending: Spending;
  threads: ThreadReport[];
}

export interface TotalSpending extends Spending {
  /** Empty when the gateway has no callers. */
  byCaller: (Spent & { caller: string; wasted: number })[];
}

/** The body of `conversations.json`. */
export interface Report {
  now: number;
  /** When this process began to record. */
  startedAt: number;
  currency: string;
  /** Who is looking, and which of `ledger.json` and `targets.json` they can read. */
  viewer: { caller?: string; seesAll: boolean; ledger: boolean; targets: boolean };
  /** All that the viewer may see since `startedAt`, also of conversations that are no longer kept. */
  spending: TotalSpending;
  conversations: ConversationReport[];
}

/** One UTC day of the ledger. `cost` leaves out the `unpriced` calls. */
export interface DaySpending {
  day: string;
  calls: number;
  cost: number;
  unpriced: number;
}

export interface BudgetReport {
  caller: string;
  limit: number;
  per: 'day' | 'week' | 'month';
  spent: number;
  /** An ISO date and time. */
  renewsAt: string;
}

/** The body of `ledger.json`. */
export interface LedgerReport {
  currency: string;
  /** Whose spending `days` has. Absent for everyone's. */
  caller?: string;
  /** Oldest first, with no day left out. */
  days: DaySpending[];
  budgets: BudgetReport[];
}

/** One entry of `targets.json`. */
export interface TargetReport {
  route: string;
  conditional: boolean;
  fallback: boolean;
  target: string;
  provider: string;
  model?: string;
  host?: string;
  health: 'resting' | 'failing' | 'no_key' | 'healthy' | 'unused';
  /** Where its key comes from, such as the name of a variable. That tells the members of a pool apart. */
  keySource?: string;
  answeredAt?: number;
  failure?: { at: number; status: number };
  rests: Cooldown[];
  learnt: Lesson[];
  discovered: (Pick<ModelFacts, 'contextWindow' | 'maxOutputTokens' | 'vision' | 'efforts'> & {
    model: string;
  })[];
}
