import { type Budget, type Caller, GatewayError } from '@turnout/core';
import { LRUCache } from 'lru-cache';
import type { Bookkeeper } from './bookkeeper.ts';
import { periodAround } from './periods.ts';
import { rounded, storable } from './row.ts';

export interface BudgetStatus extends Budget {
  caller: string;
  /** In the present period. */
  spent: number;
  /** When the next period starts, in ISO 8601. */
  renewsAt: string;
}

/** What the prompt of a call under way is expected to cost. */
interface Reservation {
  cost: number;
}

const MOST_REMEMBERED = 10_000;
const RETRY_AFTER_SECONDS = '5';

/** A caller's name in the ledger. On a gateway with no callers, everyone is `anonymous`. */
export function idOf(caller: Caller | undefined): string {
  return caller ? storable(caller.id) : 'anonymous';
}

/** The caller's own budget, else the ledger's. An infinite limit exempts a caller from the ledger's, and is none. */
export function budgetFor(caller: Caller | undefined, fallback: Budget | undefined): Budget | undefined {
  const budget = caller?.budget ?? fallback;
  return Number.isFinite(budget?.limit) ? budget : undefined;
}

/** Nothing while some of the budget is neither spent nor reserved. */
export function refusalFor(
  { caller, limit, per, spent, renewsAt }: BudgetStatus,
  reserved: number,
  currency: string,
): GatewayError | undefined {
  if (rounded(spent + reserved) < limit) return undefined;
  const money = new Intl.NumberFormat('en-US', {
    maximumFractionDigits: limit < 1 ? 6 : 2,
    useGrouping: false,
  });
  const whose = caller === idOf(undefined) ? "The gateway's budget" : `The budget of ${caller}`;
  const figures = `${money.format(spent)} of ${money.format(limit)} ${currency} a ${per}`;
  if (spent >= limit) {
    const message = `${whose} is spent: ${figures}. It renews on ${renewsAt.slice(0, 10)} at 00:00 UTC.`;
    return new GatewayError(402, message, { code: 'budget_spent' });
  }
  // The open turns may cost less than they have reserved, so the client should try again.
  return new GatewayError(
    429,
    `${whose} is nearly spent: ${figures}, and turns under way have reserved the rest. Try again when they have ended.`,
    { code: 'budget_reserved', headers: { 'retry-after': RETRY_AFTER_SECONDS } },
  );
}

/** Says how callers stand against their budgets, from memory. */
export class Budgets {
  readonly #bookkeeper: Bookkeeper;
  /** An app's callers are known only by their turns. Each has its own budget, or none where the ledger's applies. */
  readonly #seen = new LRUCache<string, Caller>({ max: MOST_REMEMBERED });
  readonly #reservations = new Map<string, Set<Reservation>>();

  constructor(bookkeeper: Bookkeeper) {
    this.#bookkeeper = bookkeeper;
  }

  /** The caller's budget, if it has one. `all` lists the caller from now on. */
  meet(caller: Caller | undefined, fallback: Budget | undefined): Budget | undefined {
    const id = idOf(caller);
    const budget = budgetFor(caller, fallback);
    if (budget) this.#seen.set(id, { id, budget: caller?.budget });
    else this.#seen.delete(id);
    return budget;
  }

  /** As of the last read. Wait for the bookkeeper's `follow` first. */
  statusOf(caller: string, { limit, per }: Budget): BudgetStatus {
    const at = Date.now();
    const spent = this.#bookkeeper.spending.of(caller, per, at);
    return { caller, limit, per, spent, renewsAt: new Date(periodAround(at, per).end).toISOString() };
  }

  async of(caller: Caller | undefined, fallback: Budget | undefined): Promise<BudgetStatus | undefined> {
    const budget = this.meet(caller, fallback);
    if (!budget) return undefined;
    await this.#bookkeeper.follow();
    return this.statusOf(idOf(caller), budget);
  }

  async all(fallback: Budget | undefined): Promise<BudgetStatus[]> {
    if (this.#seen.size > 0) await this.#bookkeeper.follow();
    return [...this.#seen.rvalues()].flatMap((caller) => {
      const budget = budgetFor(caller, fallback);
      return budget ? [this.statusOf(idOf(caller), budget)] : [];
    });
  }

  reservedBy(caller: string): number {
    return [...(this.#reservations.get(caller) ?? [])].reduce((sum, { cost }) => sum + cost, 0);
  }

  /** Returns the function that ends the reservation. */
  reserve(caller: string, cost: number): () => void {
    const reservation = { cost };
    const held = this.#reservations.get(caller) ?? new Set();
    this.#reservations.set(caller, held.add(reservation));
    return () => {
      if (held.delete(reservation) && held.size === 0) this.#reservations.delete(caller);
    };
  }
}
