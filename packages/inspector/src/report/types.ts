import type { Cooldown, Lesson, ModelFacts, TargetStatus } from '@turnout/core';
import type { Fault } from '../page/browser/faults.ts';
import type { Cost, Spending, Spent, ThreadKind, ToolResultSize, Totals, TurnRecord } from '../types.ts';

/** Something that is worth doing only in a situation that the gateway cannot see, such as a break. */
export interface Tip {
  topic: 'clear' | 'compact' | 'account' | 'keep_warm';
  title: string;
  detail: string;
}

export interface Advice {
  action: 'go_on' | 'compact' | 'fix_error' | 'fix_cache' | 'finish_turns';
  reason:
    | 'failing'
    | 'overflow'
    | 'missing'
    | 'unstable'
    | 'unfinished'
    | 'full'
    | 'cold'
    | 'replaced'
    | 'fine';
  /** `good` means that nothing is worth doing, and `note` that something is worth knowing. */
  tone: 'good' | 'note' | 'warn' | 'bad';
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
  /** The thread that took over when the client went on with a shorter history. */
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
  /** What else was found, beside the advice. */
  warnings?: Advice[];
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
  /** Before the viewer's first turn: a model id that a route serves. */
  firstModel?: string;
  /** All that the viewer may see since `startedAt`, also of conversations that are no longer kept. */
  spending: TotalSpending;
  conversations: ConversationReport[];
}

/** A sum from the ledger, with the key that it was grouped by. A `day` is in UTC. */
export type LedgerRow = Spent & { caller?: string; model?: string; day?: string };

export interface BudgetReport {
  caller: string;
  limit: number;
  per: 'day' | 'week' | 'month';
  spent: number;
  /** The part of `spent` that is an estimate. The inspector fills it in. */
  estimated?: number;
  /** An ISO date and time. */
  renewsAt: string;
}

/** The body of `ledger.json`. */
export interface LedgerReport {
  currency: string;
  /** Whose spending this is. Absent for everyone's. */
  caller?: string;
  total: Spent;
  /** The 100 dearest of each. */
  byCaller: LedgerRow[];
  byModel: LedgerRow[];
  /** Oldest first. A period with a first day has no day left out. */
  days: LedgerRow[];
  budgets: BudgetReport[];
}

export interface ReloadReport {
  at: number;
  /** Why the config was refused. */
  error?: string;
  /** The changed keys that keep their old values until a restart. */
  needsRestart: string[];
}

/** One entry of `targets.json`. */
export interface TargetReport extends Pick<TargetStatus, 'route' | 'conditional' | 'fallback' | 'model'> {
  target: string;
  provider: string;
  host?: string;
  health: 'resting' | 'failing' | 'no_key' | 'healthy' | 'unused';
  /** Where its key comes from, such as the name of a variable. That tells the members of a pool apart. */
  keySource?: string;
  /** When it last finished an answer. */
  answeredAt?: number;
  /** The latest failure, and how many `of` its last calls failed. */
  failure?: { at: number; status: number; fault: Fault; count: number; of: number };
  rests: Cooldown[];
  learnt: Omit<Lesson, 'conversations'>[];
  discovered: (ModelFacts & { model: string })[];
}
