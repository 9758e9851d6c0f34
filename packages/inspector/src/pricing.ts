import { setImmediate as nextTick } from 'node:timers/promises';
import { isOverdue } from '@turnout/core/kit';
import type { PriceList } from '@turnout/prices';
import { type Charge, costOfCharge, costOfMiss, pricerOf } from './cost.ts';
import type { Accounts } from './spending.ts';
import type { Thread } from './threads.ts';
import type { Totals, TurnRecord } from './types.ts';

/** The price list takes a few megabytes, and so do this many waiting calls. */
const MOST_WAITING = 2000;

/** A call that was paid for, and the sums that its cost goes into. It holds nothing of the prompt. */
export interface Invoice {
  turn: TurnRecord;
  charge: Charge;
  /** The earlier calls of the same answer. The turn's miss is that of the first. */
  rounds: readonly Charge[];
  thread: Thread;
  prices: PriceList;
}

function addToTotals(totals: Totals, { usage, cost, miss }: TurnRecord): void {
  const figures = {
    ...usage,
    ...cost,
    estimated: cost?.estimated && cost.money,
    unpriced: cost?.money === undefined ? 1 : 0,
    ...(miss && { misses: 1, missedTokens: miss.tokens, missedMoney: miss.money }),
  };
  for (const [key, value] of Object.entries(figures) as [keyof Totals, number | undefined][]) {
    if (value !== undefined) totals[key] = (totals[key] ?? 0) + value;
  }
}

/**
 * Fills in the costs of records, and adds them to the sums. That waits until someone first reads them, so a gateway
 * whose inspector is never opened does not load the price list.
 */
export class Pricing {
  readonly #accounts: Accounts;
  readonly #waiting: Invoice[] = [];
  #isRead: boolean;

  /** `isRead` says that every record is read at once, as it is with `onTurn`. */
  constructor(accounts: Accounts, isRead: boolean) {
    this.#accounts = accounts;
    this.#isRead = isRead;
  }

  add(invoice: Invoice): void {
    if (this.#isRead) this.#settle(invoice);
    else if (this.#waiting.push(invoice) > MOST_WAITING) void this.catchUp();
  }

  /** Prices the calls that wait. All later ones are priced as they come. */
  async catchUp(): Promise<void> {
    this.#isRead = true;
    for (let next; (next = this.#waiting.shift()); ) {
      this.#settle(next);
      if (isOverdue()) await nextTick();
    }
  }

  #settle({ turn, charge, rounds, thread, prices }: Invoice): void {
    const { miss } = turn;
    const first = rounds[0] ?? charge;
    const earlier = rounds.reduce((sum, round) => sum + (costOfCharge(round, prices).money ?? 0), 0);
    turn.cost = costOfCharge(charge, prices);
    if (earlier > 0) turn.earlierCallsMoney = earlier;
    if (miss) {
      const unmarked = miss.causes.includes('unmarked');
      Object.assign(miss, costOfMiss(first.tokens, miss.tokens, unmarked, pricerOf(first, prices)));
    }
    addToTotals(thread.totals, turn);
    thread.conversation.book.add(turn);
    this.#accounts.add(turn);
  }
}
