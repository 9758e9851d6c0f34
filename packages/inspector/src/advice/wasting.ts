import { cureOf, whatChanged } from '../page/browser/causes.ts';
import { percent, plural } from '../page/browser/format.ts';
import { amountOf, weigh } from '../page/browser/waste.ts';
import { Book } from '../spending.ts';
import type { Spending, TurnRecord } from '../types.ts';
import type { Finding, Rule, Situation } from './situation.ts';

const WATCHED_TURNS = 20;

const watched = (turns: readonly TurnRecord[]): TurnRecord[] =>
  turns.filter(({ usage }) => usage).slice(-WATCHED_TURNS);

/** Waste goes on if it has come twice, and the clean turns since then are no more than the longest gap before. */
export function keepsWasting(turns: readonly TurnRecord[]): boolean {
  const recent = watched(turns);
  const places = recent.flatMap(({ miss, partial }, at) => (miss || partial ? [at] : []));
  const gaps = places.slice(1).map((place, at) => place - (places[at] as number));
  return recent.length - 1 - (places.at(-1) ?? 0) <= Math.max(...gaps);
}

/** The size of some waste, its dearest cause, and the cure for that. */
function explained(spending: Spending, { latest, currency }: Situation) {
  const { share, tone } = weigh(spending);
  const { causes = [] } = spending.wastedByCause[0] ?? {};
  const why = `${spending.wastedByCause.length > 1 ? 'The dearest cause' : 'Why'}: ${whatChanged(causes)}.`;
  const detail = [why, ...causes.map((cause) => cureOf(cause, latest))].join(' ');
  return { tone, causes, detail, size: `${amountOf(spending.wasted, currency)} (${percent(share)})` };
}

function ongoing(situation: Situation): Finding | undefined {
  if (!keepsWasting(situation.turns)) return undefined;
  const recent = watched(situation.turns);
  const book = new Book();
  for (const turn of recent) book.add(turn);
  const { tone, causes, detail, size } = explained(book.report(), situation);
  if (!tone) return undefined;
  const some = (test: (turn: TurnRecord) => unknown): string =>
    `${recent.filter(test).length} of the last ${plural(recent.length, 'turn')}`;
  if (causes.includes('unfinished')) {
    const cancelled = recent.every(({ partial, status }) => !partial || status === 499);
    const what = `${some(({ partial }) => partial)} ${cancelled ? 'were cancelled' : 'broke off or were cancelled'}`;
    const title = `Let turns finish: ${what}, wasting ${size}.`;
    return { action: 'finish_turns', reason: 'unfinished', tone, title, detail };
  }
  if (causes.includes('unmarked')) {
    const title = `Mark the history for the cache: that would have saved ${size}.`;
    return { action: 'fix_cache', reason: 'unstable', tone, title, detail };
  }
  const title = `Fix the cache: ${some(({ miss }) => miss)} missed it, wasting ${size}.`;
  return { action: 'fix_cache', reason: 'missing', tone, title, detail };
}

/** Waste that has stopped, came once or is another thread's needs no fix here, but it is no green light either. */
function past(situation: Situation): Finding | undefined {
  const { tone, detail, size } = explained(situation.spending, situation);
  const title = `This conversation has wasted ${size}.`;
  return tone && { action: 'go_on', reason: 'fine', tone: 'note', title, detail };
}

/** The one rule for waste, whatever its cause. */
export const wasting: Rule = (situation) => ongoing(situation) ?? past(situation);
