import {
  type CallLabel,
  exchangeOf,
  type MessagesRequest,
  type ModelFacts,
  type TokenCounter,
  type TurnEvent,
} from '@turnout/core';
import type { PriceList } from '@turnout/prices';
import type { Request } from 'express';
import { accountOf } from './credentials.ts';
import { nameOf } from './names.ts';
import type { TurnRecord } from './types.ts';

export type EventOf<T> = Extract<TurnEvent, { type: T }>;

const MAX_EDITS = 8;

/** One request to an upstream. */
export interface Call extends Partial<CallLabel> {
  model: string;
  /** It is not the call that answered the client. */
  side: boolean;
  route: string;
  passthrough: boolean;
  facts: ModelFacts;
  /** Unchecked on passthrough. Absent for a call that the upstream made by itself. */
  request?: MessagesRequest;
  account: string;
  sentAt: number;
  answeredAt?: number;
  endedAt?: number;
  /** Absent when the call was refused, and cost nothing. */
  bill?: EventOf<'usage'>;
  ending?: EventOf<'call_end'>;
}

/** Collects the events of one request. It does no work that could delay the reply. */
export class Trace {
  readonly req: Request;
  /** Whether the request is for `count_tokens`. */
  readonly counting: boolean;
  /** Those of the request's start, as in the ledger. A reload may change the prices before it ends. */
  readonly prices: PriceList;
  readonly startedAt = Date.now();
  /** By `callId`, in the order in which they began. */
  readonly calls = new Map<string, Call>();
  readonly incidents: Pick<TurnRecord, 'edits' | 'compactions' | 'overflows' | 'failovers'> = {
    edits: [],
    compactions: 0,
    overflows: 0,
    failovers: 0,
  };
  asked: EventOf<'request'> | undefined;
  attempt: EventOf<'attempt'> | undefined;
  /** The window that an overflow error named. */
  limit: number | undefined;
  count: TokenCounter | undefined;
  readonly #sideAttempts: EventOf<'attempt'>[] = [];

  constructor(req: Request, counting: boolean, prices: PriceList) {
    this.req = req;
    this.counting = counting;
    this.prices = prices;
  }

  add(event: TurnEvent): void {
    if (event.type === 'request') this.asked = event;
    else if (event.type === 'call') this.#open(event);
    else if (event.type === 'first_token') this.#update(event, { answeredAt: Date.now() });
    else if (event.type === 'call_end') this.#update(event, { ending: event, endedAt: Date.now() });
    else if (event.type === 'usage') this.#settle(event);
    else if (!event.side) this.#note(event);
    else if (event.type === 'attempt') this.#sideAttempts.push(event);
  }

  #note(event: TurnEvent): void {
    const { incidents } = this;
    if (event.type === 'attempt') {
      this.attempt = event;
      // Each attempt starts again from the client's request.
      incidents.edits = [];
    } else if (event.type === 'edit') {
      const edits = event.edits.slice(0, MAX_EDITS).map((edit) => ({
        type: nameOf(edit?.type) ?? 'unknown',
        clearedTokens: Number(edit?.cleared_input_tokens) || 0,
      }));
      incidents.edits = [...incidents.edits, ...edits].slice(-MAX_EDITS);
    } else if (event.type === 'overflow') {
      incidents.overflows++;
      this.limit = event.limit;
    } else if (event.type === 'compaction') incidents.compactions++;
    else if (event.type === 'failover') incidents.failovers++;
  }

  /** Side calls may run at the same time, so the latest side attempt need not be this call's. */
  #attemptOf({ side, target, model }: EventOf<'call' | 'usage'>): EventOf<'attempt'> | undefined {
    if (!side) return this.attempt;
    const onTarget = this.#sideAttempts.filter((attempt) => attempt.target === target);
    return onTarget.findLast((attempt) => attempt.model === model) ?? onTarget.at(-1) ?? this.attempt;
  }

  #open(event: EventOf<'call' | 'usage'>): Call {
    const attempt = this.#attemptOf(event);
    const exchange = exchangeOf(this.req);
    const { type: _type, ...fields } = event;
    const call = {
      facts: {},
      ...fields,
      side: event.side === true,
      route: attempt?.route ?? 'none',
      passthrough: attempt?.passthrough === true,
      account: accountOf(exchange?.route.provider, this.req.headers),
      sentAt: Date.now(),
    };
    this.count = exchange?.count;
    this.calls.set(event.callId, call);
    return call;
  }

  #update({ callId }: { callId: string }, fields: Partial<Call>): void {
    Object.assign(this.calls.get(callId) ?? {}, fields);
  }

  /** Work that the upstream did by itself, such as a compaction, has a `usage` event and no `call` event. */
  #settle(bill: EventOf<'usage'>): void {
    const call = this.calls.get(bill.callId) ?? this.#open(bill);
    call.bill = bill;
    call.endedAt = Date.now();
  }
}
