import type { Omitted } from '@turnout/core';
import type { Fault } from './page/browser/faults.ts';

export type MissCause =
  | 'system_changed'
  | 'tools_changed'
  | 'messages_changed'
  | 'model_changed'
  | 'credential_changed'
  | 'expired'
  | 'unmarked'
  | 'unknown';

export interface CacheMiss {
  /** The first of `causes`. */
  cause: MissCause;
  /** Everything that differed from the turn before, since each would have to be put right. */
  causes: MissCause[];
  /** Tokens that the turn before had sent, and that this one paid for in full again. */
  tokens: number;
  /** What that cost beyond a cache read, in units of uncached input. */
  units: number;
  /** The same in money, when the model has a price. */
  money?: number;
  /** For `messages_changed`: the index of the first message that differs, as the provider gets them. */
  message?: number;
}

export type PromptPart =
  'system' | 'tools' | 'userText' | 'assistantText' | 'thinking' | 'toolCalls' | 'toolResults' | 'media';

export interface ToolTokens {
  tool: string;
  tokens: number;
}

/** One tool result, and the index of its message. */
export interface ToolResultSize extends ToolTokens {
  message: number;
}

/** What a prompt is made of. The parts are local counts, scaled so that they add up to the reported total. */
export interface Composition extends Record<PromptPart, number> {
  estimated: true;
  /** `toolResults` by tool name, largest first. */
  byTool: ToolTokens[];
}

/** The three input figures do not overlap. */
export interface TurnUsage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

export interface Cost {
  /** The input, in units of one uncached input token. */
  units: number;
  /** Input and output, when the model has a price. */
  money?: number;
  /** The counts or the price behind `money` are the gateway's best guess. */
  estimated?: true;
}

/** `sdk` is any client but the two coding agents. */
export type Client = 'claude-code' | 'codex' | 'sdk';

/** `side` is a call that is no step of a conversation, such as a title or a summary. */
export type ThreadKind = 'main' | 'subagent' | 'side';

/** One turn. It holds names and figures, and never prompt text or a credential. */
export interface TurnRecord {
  /** The id in the gateway's log, and the one that `turnout show` takes. */
  requestId: string;
  client: Client;
  /** `capture()` has kept the turn. That is known only after `onTurn` has been called. */
  captured?: boolean;
  conversationId: string;
  threadId: string;
  /** The caller's id, on a gateway that has callers. */
  caller?: string;
  kind: ThreadKind;
  /** Its number in the thread, from 1. */
  turn: number;
  /** When it was sent upstream, in milliseconds since 1970. */
  time: number;
  /** The route's pattern, `passthrough`, or `none` for a request that was refused before it had one. */
  route: string;
  provider?: string;
  /** The target's name. Absent when the gateway refused the request and called no upstream. */
  target?: string;
  /** The request was relayed to Anthropic, by a route or for want of one. */
  passthrough?: true;
  /** The id that the client asked for. */
  model: string;
  upstreamModel: string;
  effort?: string;
  /** 499 when the client left. */
  status: number;
  stopReason?: string;
  errorType?: string;
  /** Why it failed. A cancelled turn has none. */
  fault?: Fault;
  /** The gateway's own words on a spent budget, which say when it renews. */
  budgetNote?: string;
  /** What the model did not get, counted by kind. */
  omitted?: Omitted;
  firstTokenMs?: number;
  durationMs: number;
  /** Absent when the turn ended before its usage was known. */
  usage?: TurnUsage;
  cost?: Cost;
  /** The upstream gave no figure for the prompt, so `usage` is the gateway's own count. */
  estimated?: true;
  /** The call broke off or was cancelled, so `usage` is what was known until then. */
  partial?: true;
  /** What the turn's earlier calls cost, such as the rounds of a web search. They have `side` records of their own. */
  earlierCallsMoney?: number;
  /** How many messages the prompt had. */
  messages: number;
  /** The size of the prompt: from `usage`, else a local estimate. */
  promptTokens: number;
  contextWindow?: number;
  /** The share of the window that the prompt and the answer fill, where 1 is all of it. */
  windowUsed?: number;
  /** Absent when the prompt could not be counted. */
  composition?: Composition;
  miss?: CacheMiss;
  /** How the prompt differed from that of the turn before, other than by new messages. Absent when it did not. */
  changes?: MissCause[];
  /** The context edits in force. They apply anew to every request, so a rise marks a new one. */
  edits: { type: string; clearedTokens: number }[];
  compactions: number;
  overflows: number;
  failovers: number;
}

/** Why money was spent for nothing: a cache miss, or a call that gave no whole answer. */
export type WasteCause = MissCause | 'unfinished';

/** A sum of calls, with the names of the ledger's rows. `cost` leaves out the `unpriced` calls. */
export interface Spent extends TurnUsage {
  calls: number;
  cost: number;
  /** The part of `cost` that is an estimate. */
  estimated: number;
  unpriced: number;
  /** Not in the ledger's rows. */
  unpricedTokens?: number;
}

/** A sum of cache misses and unfinished calls. `cost` leaves out the `unpriced` ones. */
export interface Wasted extends Pick<Spent, 'cost' | 'estimated' | 'unpriced'> {
  count: number;
  tokens: number;
}

/** The lists are sorted by cost, and then by tokens. */
export interface Spending extends Spent {
  byModel: (Spent & { model: string })[];
  wasted: Wasted;
  /** A miss with several causes is counted once, in a row that names them all. */
  wastedByCause: (Wasted & { causes: WasteCause[] })[];
}

/** The sums of one thread. `money` leaves out the `unpriced` turns, and `estimated` is a part of it. */
export interface Totals extends TurnUsage, Pick<Spent, 'estimated' | 'unpriced'>, Omit<Cost, 'estimated'> {
  turns: number;
  misses: number;
  missedTokens: number;
  /** What the misses cost beyond a cache read. Absent while none of them has a price. */
  missedMoney?: number;
}
