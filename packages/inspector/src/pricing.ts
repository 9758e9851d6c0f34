import { setImmediate as nextTick } from 'node:timers/promises';
import { isOverdue } from '@turnout/core/kit';
import type { PriceList } from '@turnout/prices';
import { type Charge, costOfCharge, costOfMiss, totalTokens, usageOf } from './cost.ts';
import type { Accounts, Book } from './spending.ts';
import type { Cost, Totals, TurnRecord } from './types.ts';

/** The price list takes a few megabytes, and so do this many waiting calls. */
const MOST_WAITING = 2000;

/** A call that was paid for, and the sums that its cost goes into. It holds nothing of the prompt. */
export interface Invoice {
  turn: TurnRecord;
  charge: Charge;
  /** The earlier calls of the same answer. The turn's miss is that of the first. */
  rounds: readonly Charge[];
  totals: Totals;
  book: Book;
}

function addTo(totals: Totals, cost: Cost, missedMoney: number | undefined): void {
  totals.units += cost.units;
  if (cost.money === undefined) totals.unpriced++;
  else totals.money = (totals.money ?? 0) + cost.money;
  if (missedMoney !== undefined) totals.missedMoney = (totals.missedMoney ?? 0) + missedMoney;
}

/**
 * Fills in the costs of records, and adds them to the sums. That waits until someone first reads them, so a gateway
 * whose inspector is never opened does not load the price list.
 */
export class Pricing {
  prices: PriceList;
  readonly #accounts: Accounts;
  /** Each with the prices of its time, which a reload may change. */
  readonly #waiting: [Invoice, PriceList][] = [];
  #isRead: boolean;

  /** `isRead` says that every record is read at once, as it is with `onTurn`. */
  constructor(prices: PriceList, accounts: Accounts, isRead: boolean) {
    this.prices = prices;
    this.#accounts = accounts;
    this.#isRead = isRead;
  }

  add(invoice: Invoice): void {
    const { prices } = this;
    if (this.#isRead) this.#settle(invoice, prices);
    else if (this.#waiting.push([invoice, prices]) > MOST_WAITING) void this.catchUp();
  }

  /** Prices the calls that wait. All later ones are priced as they come. */
  async catchUp(): Promise<void> {
    this.#isRead = true;
    for (let next; (next = this.#waiting.shift()); ) {
      this.#settle(...next);
      if (isOverdue()) await nextTick();
    }
  }

  #settle({ turn, charge, rounds, totals, book }: Invoice, prices: PriceList): void {
    const cost = costOfCharge(charge, prices);
    const { tokens, seller } = rounds[0] ?? charge;
    const { miss } = turn;
    const earlier = rounds.reduce((sum, round) => sum + (costOfCharge(round, prices).money ?? 0), 0);
    if (miss) Object.assign(miss, costOfMiss(tokens, miss.tokens, seller, prices));
    if (earlier > 0) turn.earlierCallsMoney = earlier;
    if (turn.usage) {
      turn.cost = cost;
      addTo(totals, cost, miss?.money);
    }

    const { money } = cost;
    const usage = usageOf(charge);
    // All of an unfinished call is waste, so its miss is not counted a second time.
    const waste = turn.partial
      ? { causes: ['unfinished' as const], tokens: totalTokens(usage), money }
      : miss;
    const entry = { model: turn.upstreamModel, usage, money, waste };
    book.add(entry);
    this.#accounts.add(turn.caller, entry);
  }
}
