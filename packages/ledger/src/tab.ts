import {
  type Caller,
  GatewayError,
  type MessagesRequest,
  type PlannedCall,
  type TurnEvent,
} from '@turnout/core';
import type { Bookkeeper } from './bookkeeper.ts';
import { type Budgets, idOf, refusalFor } from './budgets.ts';
import type { Terms } from './options.ts';
import { plannedCost } from './planned-cost.ts';
import { rowOf } from './row.ts';

/** One turn's dealings with the ledger: it admits the turn, reserves its prompts, and makes a row of each call. */
export class Tab {
  readonly #bookkeeper: Bookkeeper;
  readonly #budgets: Budgets;
  readonly #terms: Terms;
  /** The requests of the calls under way, by their ids. */
  readonly #requests = new Map<string, MessagesRequest>();
  /** What ends each reservation: that of the turn's own call, and that of its latest side call. */
  readonly #releases = new Map<'own' | 'side', () => void>();
  #requestId = '';
  #admitted = false;
  #ended = false;

  constructor(bookkeeper: Bookkeeper, budgets: Budgets, terms: Terms) {
    this.#bookkeeper = bookkeeper;
    this.#budgets = budgets;
    this.#terms = terms;
  }

  /** Throws to refuse a call. Only a turn's first call is held to the limit, so that no turn is cut short. */
  async check(call: PlannedCall): Promise<void> {
    const budget = this.#budgets.meet(call.caller, this.#terms.budget);
    if (!budget) return;
    await this.#bookkeeper.follow();
    if (this.#ended) return;
    // Nothing is awaited from here on, so that turns which arrive together see each other's reservations.
    if (!this.#bookkeeper.hasRead) {
      const message =
        "The ledger's database cannot be opened, so your budget is unknown. The gateway's log says why.";
      throw new GatewayError(503, message, { type: 'api_error', code: 'ledger_unavailable' });
    }
    const { prices } = this.#terms;
    const id = idOf(call.caller);
    if (!this.#admitted) {
      const status = this.#budgets.statusOf(id, budget);
      const refusal = refusalFor(status, this.#budgets.reservedBy(id), prices.currency);
      if (refusal) throw refusal;
    }
    const kind = call.side ? 'side' : 'own';
    this.#releases.get(kind)?.();
    this.#releases.set(kind, this.#budgets.reserve(id, plannedCost(call, prices)));
    this.#admitted = true;
  }

  add(event: TurnEvent, caller: Caller | undefined): void {
    switch (event.type) {
      case 'request':
        this.#requestId = event.requestId;
        break;
      case 'call':
        this.#requests.set(event.callId, event.request);
        break;
      case 'usage': {
        const request = this.#requests.get(event.callId);
        const context = { caller: idOf(caller), requestId: this.#requestId, request, at: Date.now() };
        this.#bookkeeper.add(rowOf(event, context, this.#terms.prices));
        this.#releases.get(event.side ? 'side' : 'own')?.();
        break;
      }
      case 'call_end':
        this.#requests.delete(event.callId);
        break;
      case 'end':
        this.#ended = true;
        for (const release of this.#releases.values()) release();
        break;
      default:
    }
  }
}
