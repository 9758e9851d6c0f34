import type { MessagesRequest, TurnEvent } from '@turnout/core';
import type { PriceList } from '@turnout/prices';
import { passesOf, tokensOf } from '@turnout/prices/internal';
import { dayOf } from './periods.ts';

/** One row of `turnout_calls`, under the names of its columns. */
export interface Row {
  call_id: string;
  ended_at: string;
  day: string;
  caller: string;
  model: string;
  provider: string | null;
  target: string | null;
  request_id: string | null;
  upstream_request_id: string | null;
  side: boolean;
  partial: boolean;
  /** The counts or the price are the gateway's best guess. */
  estimated: boolean;
  /** 1, except in a row that sums the calls for which there was no room in memory. */
  calls: number;
  input: number;
  cache_read: number;
  cache_write: number;
  cache_write_1h: number;
  output: number;
  searches: number;
  /** Null when the model has no price. */
  cost: number | null;
  currency: string;
}

/** What a `usage` event does not say of its call. */
export interface CallContext {
  caller: string;
  requestId: string;
  request: MessagesRequest | undefined;
  at: number;
}

/** Text that both databases take. One row that PostgreSQL refuses would hold up all the rows behind it. */
export function storable(text: string): string {
  // Through bytes, which replaces half a surrogate pair and lets go of the long string that was cut.
  return Buffer.from(text.slice(0, 256).replaceAll('\0', '\uFFFD')).toString();
}

/** Sums of binary fractions end in noise, which would make ten calls at 0.1 cost less than 1. */
export function rounded(money: number): number {
  return Number(money.toPrecision(12));
}

export function rowOf(
  event: Extract<TurnEvent, { type: 'usage' }>,
  context: CallContext,
  prices: PriceList,
): Row {
  const tokens = tokensOf(event.usage, context.request);
  const charge = prices.chargeOf(event, context);
  return {
    call_id: event.callId,
    ended_at: new Date(context.at).toISOString(),
    day: dayOf(context.at),
    caller: context.caller,
    // After a server-side fallback, the counts are those of the model that answered.
    model: storable(passesOf(event).at(-1)?.model ?? event.model),
    provider: storable(event.provider),
    target: storable(event.target),
    request_id: context.requestId,
    upstream_request_id: event.upstreamRequestId ? storable(event.upstreamRequestId) : null,
    side: event.side === true,
    partial: event.partial === true,
    estimated: charge?.estimated ?? event.estimated === true,
    calls: 1,
    input: tokens.input,
    cache_read: tokens.cacheRead,
    cache_write: tokens.cacheWrite,
    cache_write_1h: tokens.cacheWrite1h,
    output: tokens.output,
    searches: tokens.searches,
    cost: charge?.cost ?? null,
    currency: storable(prices.currency),
  };
}
