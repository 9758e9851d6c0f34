import { cureOf, whatChanged } from '../page/browser/causes.ts';
import { FAULTS } from '../page/browser/faults.ts';
import { capital, money, percent, short } from '../page/browser/format.ts';
import { leftOut } from '../page/browser/marks.ts';
import type { Advice, NextTurn } from '../report/types.ts';
import { answered } from './forecast.ts';
import {
  COMMANDS,
  type Finding,
  isExpired,
  type Rule,
  type Situation,
  WORTH_COMPACTING,
} from './situation.ts';
import { keepsWasting, wasting } from './wasting.ts';

const NEARLY_FULL = 0.8;
const [WATCHED_TURNS, TOO_MANY_FAILURES] = [10, 3];
const NOTE = { action: 'go_on', reason: 'fine', tone: 'note' } as const;

export function nextTurnOf(situation: Situation): NextTurn {
  const { warm, cold, usual } = situation.forecast;
  if (!warm || isExpired(situation)) return { warm, cold, expected: cold };
  return { warm, cold, expected: keepsWasting(situation.turns) ? usual : warm };
}

/** One sentence on what the next turn costs. */
function outlook(situation: Situation): string {
  const { forecast, currency } = situation;
  const { warm, cold, expected } = nextTurnOf(situation);
  if (expected.money === undefined) return `The next turn sends about ${short(forecast.prompt)} tokens.`;
  if (cold.money === 0) return 'The model is free.';
  const [likely, best, worst] = [expected, warm, cold].map((cost) => money(cost?.money ?? 0, currency));
  if (!warm) return `No cache is reported, so the next turn costs about ${likely}.`;
  if (likely !== best) return `The next turn costs about ${likely}, against ${best} with the cache.`;
  return `The next turn costs about ${best} warm (read from the cache), or ${worst} cold (once the cache has expired).`;
}

/** A cancelled turn is no failure, and hides none. */
const failing: Rule = ({ turns }) => {
  const recent = turns.filter(({ status }) => status !== 499).slice(-WATCHED_TURNS);
  const failed = recent.filter(({ fault }) => fault);
  const last = failed.at(-1);
  const isCurrent = last === recent.at(-1);
  if (!last?.fault || (!isCurrent && failed.length < TOO_MANY_FAILURES)) return undefined;
  if (isCurrent && last.overflows > 0 && last.status < 500) {
    const title = 'Compact now: the prompt no longer fits the window.';
    const detail = `Every turn fails until the history is shorter. ${COMMANDS[last.client].compact}`;
    return { action: 'compact', reason: 'overflow', tone: 'bad', title, detail };
  }
  const [what, cure] = FAULTS[last.fault];
  const which = failed.length === 1 ? 'The last turn' : `${failed.length} of the last ${recent.length} turns`;
  const where = last.target === undefined ? last.model : `${last.upstreamModel} on ${last.target}`;
  return {
    action: 'fix_error',
    reason: 'failing',
    tone: isCurrent ? 'bad' : 'warn',
    title: `Fix the error: ${what}.`,
    detail: `${which} failed (${where}, status ${last.status}). ${last.budgetNote ?? cure}`,
  };
};

/** A host that reports no cache shows no misses, but may well have a cache that a changing prompt defeats. */
const unstable: Rule = ({ cache, contextTokens, turns }) => {
  const [before, now] = answered(turns, 2).map(({ changes = [] }) => changes);
  const causes = now?.filter((cause) => cause !== 'messages_changed' && before?.includes(cause)) ?? [];
  if (cache || contextTokens < 2048 || causes.length === 0) return undefined;
  const title = 'Fix the prompt: its start keeps changing, so no cache can serve it.';
  const detail = [`${capital(whatChanged(causes))}.`, ...causes.map((cause) => cureOf(cause))].join(' ');
  return { action: 'fix_cache', reason: 'unstable', tone: 'warn', title, detail };
};

/** The user can compact only the main thread. A cache's life that is only a guess is no reason to. */
const compacting: Rule = (situation) => {
  const { latest, cache, contextTokens, historyTokens } = situation;
  const used = contextTokens / (latest.contextWindow ?? Infinity);
  const isCold = isExpired(situation) && !cache?.guessed && historyTokens >= WORTH_COMPACTING;
  if (latest.kind !== 'main' || (used < NEARLY_FULL && !isCold)) return undefined;
  const [reason, why] =
    used >= NEARLY_FULL
      ? (['full', `the window is ${percent(used)} full`] as const)
      : ([
          'cold',
          `the cache is cold, so all ${short(contextTokens)} tokens are paid for again anyway`,
        ] as const);
  const detail = `${COMMANDS[latest.client].compact} ${outlook(situation)}`;
  return { action: 'compact', reason, tone: 'warn', title: `Compact now: ${why}.`, detail };
};

const omitting: Rule = ({ latest: { omitted } }) => {
  const detail = 'It answered without that. Pick a model that can read it, or give it as text.';
  return omitted && { ...NOTE, title: `The model did not get ${leftOut(omitted)}.`, detail };
};

const standingIn: Rule = ({ latest: { failovers, status, target, upstreamModel } }) => {
  const detail = `The first choice failed, so "${target}" answered with ${upstreamModel}.`;
  return failovers > 0 && status === 200 ? { ...NOTE, title: 'Another target stood in.', detail } : undefined;
};

const RULES = [failing, wasting, unstable, compacting, omitting, standingIn];
const URGENCY: readonly Finding['tone'][] = ['bad', 'warn', 'note'];

function findingsOf(situation: Situation): Finding[] {
  if (situation.replaced) {
    const detail = 'The client went on in a new thread, with a shorter history.';
    return [{ ...NOTE, reason: 'replaced', title: 'This thread has ended.', detail }];
  }
  const found = RULES.flatMap((rule) => rule(situation) ?? []);
  if (found.length === 0) return [{ ...NOTE, tone: 'good', title: 'Go on.', detail: outlook(situation) }];
  return found.sort((a, b) => URGENCY.indexOf(a.tone) - URGENCY.indexOf(b.tone));
}

/** All that is worth saying of a thread, the most urgent first. It is green only when no rule finds anything. */
export function adviceOf(situation: Situation): [Advice, ...Advice[]] {
  const all = findingsOf(situation).map((one) => ({ ...one, text: `${one.title} ${one.detail}` }));
  return all as [Advice, ...Advice[]];
}
