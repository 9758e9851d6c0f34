import { LRUCache } from 'lru-cache';
import { totalTokens } from './page/browser/waste.ts';
import type { TotalSpending } from './report/types.ts';
import type { Spending, Spent, TurnRecord, WasteCause, Wasted } from './types.ts';

/** Clients choose model ids, and an app its callers, so both tables are bounded. */
const [MAX_MODELS, MAX_CALLERS] = [64, 1000];
const OTHERS = '(others)';

export const noSpent = (): Spent => ({
  calls: 0,
  input: 0,
  cacheRead: 0,
  cacheWrite: 0,
  output: 0,
  cost: 0,
  estimated: 0,
  unpriced: 0,
  unpricedTokens: 0,
});
export const dearestFirst = (a: Spent, b: Spent): number =>
  b.cost - a.cost || totalTokens(b) - totalTokens(a);

type Sums<T> = Partial<Record<keyof T, number>>;

export function addTo<T extends Sums<T>>(sum: T, more: T): T {
  for (const key in sum) sum[key] = ((sum[key] ?? 0) + (more[key] ?? 0)) as T[typeof key];
  return sum;
}

function addAt<T extends Sums<T>>(sums: Map<string, T>, key: string, more: T): void {
  const sum = sums.get(key);
  if (sum) addTo(sum, more);
  else sums.set(key, { ...more });
}

/** The running sums of some calls: those of a conversation, of a caller, or of everyone. */
export class Book {
  readonly spent = noSpent();
  readonly wasted: Wasted = { count: 0, tokens: 0, cost: 0, estimated: 0, unpriced: 0 };
  readonly #byModel = new Map<string, Spent>();
  readonly #byCause = new Map<string, Wasted>();

  add({ upstreamModel: model, usage, cost, partial, miss }: TurnRecord): void {
    if (!usage || !cost) return;
    const amount = (money: number | undefined) => ({
      cost: money ?? 0,
      estimated: cost.estimated ? (money ?? 0) : 0,
      unpriced: money === undefined ? 1 : 0,
    });
    const unpricedTokens = cost.money === undefined ? totalTokens(usage) : 0;
    const spent = { calls: 1, ...usage, ...amount(cost.money), unpricedTokens };
    const hasRoom = this.#byModel.has(model) || this.#byModel.size < MAX_MODELS;
    addTo(this.spent, spent);
    addAt(this.#byModel, hasRoom ? model : OTHERS, spent);
    // All of an unfinished call is waste, so its miss is not counted a second time.
    const waste = partial ? { causes: ['unfinished'], tokens: totalTokens(usage), money: cost.money } : miss;
    if (!waste) return;
    const wasted = { count: 1, tokens: waste.tokens, ...amount(waste.money) };
    addTo(this.wasted, wasted);
    addAt(this.#byCause, waste.causes.join(), wasted);
  }

  report(): Spending {
    return {
      ...this.spent,
      byModel: [...this.#byModel].map(([model, sum]) => ({ model, ...sum })).sort(dearestFirst),
      wasted: { ...this.wasted },
      wastedByCause: [...this.#byCause]
        .map(([causes, sum]) => ({ causes: causes.split(',') as WasteCause[], ...sum }))
        .sort((a, b) => b.cost - a.cost || b.tokens - a.tokens),
    };
  }
}

/** All spending since the start. It is kept apart from the threads, so that dropping one changes no total. */
export class Accounts {
  readonly #all = new Book();
  /** The sums of the callers that were dropped to make room. */
  readonly #dropped = { ...noSpent(), wasted: 0 };
  readonly #callers = new LRUCache<string, Book>({
    max: MAX_CALLERS,
    dispose: ({ spent, wasted }) => addTo(this.#dropped, { ...spent, wasted: wasted.cost }),
  });

  add(turn: TurnRecord): void {
    const { caller } = turn;
    this.#all.add(turn);
    if (caller === undefined) return;
    if (!this.#callers.has(caller)) this.#callers.set(caller, new Book());
    this.#callers.get(caller)?.add(turn);
  }

  /** The spending of one caller, or with no argument of everyone. */
  report(only?: string): TotalSpending {
    const book = only === undefined ? this.#all : (this.#callers.get(only) ?? new Book());
    const books = only === undefined ? [...this.#callers.entries()] : [[only, book] as const];
    const byCaller = books.map(([caller, { spent, wasted }]) => ({ caller, ...spent, wasted: wasted.cost }));
    if (only === undefined && this.#dropped.calls > 0) byCaller.push({ caller: OTHERS, ...this.#dropped });
    return { ...book.report(), byCaller: byCaller.sort(dearestFirst) };
  }
}
