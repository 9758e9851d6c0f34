import type { Advice } from '../report/types.ts';
import type { Client, Spending, TurnRecord } from '../types.ts';
import type { Basis, Forecast } from './forecast.ts';

/** With less history than this, clearing or compacting saves too little to be worth what it forgets. */
export const WORTH_COMPACTING = 30_000;

/** What each client's user does to shorten the history, and to start afresh. */
export const COMMANDS: Record<Client, { compact: string; clear: string }> = {
  'claude-code': { compact: 'Type /compact.', clear: 'Type /clear.' },
  codex: { compact: 'Type /compact.', clear: 'Type /new.' },
  sdk: { compact: 'Replace the older messages with a summary.', clear: 'Start with an empty history.' },
};

/** All that the advice on a thread rests on. */
export interface Situation extends Basis {
  latest: TurnRecord;
  /** Of the whole conversation. */
  spending: Spending;
  /** Absent when the provider has no cache that the inspector knows of. */
  cache?: { expiresAt: number; lifeMs: number; guessed: boolean };
  /** The client has replaced this thread's history. */
  replaced: boolean;
  forecast: Forecast;
  currency: string;
  now: number;
}

export type Finding = Omit<Advice, 'text'>;
export type Rule = (situation: Situation) => Finding | undefined;

export const isExpired = ({ cache, now }: Situation): boolean =>
  cache !== undefined && now >= cache.expiresAt;
