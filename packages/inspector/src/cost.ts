import type { MessagesRequest } from '@turnout/core';
import type { PricedCall, PriceList } from '@turnout/prices';
import { passesOf, type Tokens, tokensOf } from '@turnout/prices/internal';
import { nameOf } from './names.ts';
import type { Call } from './trace.ts';
import type { Cost } from './types.ts';

/** The tokens of a call that was made, or that might be. `cacheWrite1h` is a part of `cacheWrite`. */
export type Billable = Omit<Tokens, 'searches'>;
export type Pricer = (tokens: Billable) => Cost;

/** What one `usage` event adds to the bill. It holds nothing of the prompt. */
export interface Charge {
  bill: PricedCall;
  /** The model that answered, as the ledger names it. */
  model: string;
  tokens: Billable;
  context: { request: MessagesRequest; at: number | undefined };
}

export function chargeOf({ bill, request: sent, endedAt: at }: Call): Charge | undefined {
  if (!bill) return undefined;
  const tokens = tokensOf(bill.usage, sent);
  // These are the fields of a request that change a price.
  const request: MessagesRequest = {
    model: '',
    messages: [],
    speed: nameOf(sent?.speed),
    inference_geo: nameOf(sent?.inference_geo),
    ...(tokens.cacheWrite1h > 0 && { cache_control: { type: 'ephemeral', ttl: '1h' } }),
  };
  return { bill, model: nameOf(passesOf(bill).at(-1)?.model) ?? '', tokens, context: { request, at } };
}

function costWith(money: number | undefined, tokens: Billable, { cacheRates }: PriceList): Cost {
  const { input, cacheRead, cacheWrite, cacheWrite1h } = tokens;
  const written = (cacheWrite - cacheWrite1h) * cacheRates.write + cacheWrite1h * cacheRates.write1h;
  const units = Math.round(input + cacheRead * cacheRates.read + written);
  return money === undefined ? { units } : { units, money };
}

/** Prices the event itself, as the ledger does, so that the two totals agree. */
export function costOfCharge({ bill, tokens, context }: Charge, prices: PriceList): Cost {
  const charge = prices.chargeOf(bill, context);
  return { ...costWith(charge?.cost, tokens, prices), ...(charge?.estimated && { estimated: true }) };
}

/** Prices calls that were not made, on the terms of one that was: the next turn, or a turn with no miss. */
export function pricerOf({ bill, model, context }: Charge, prices: PriceList): Pricer {
  const { service_tier, speed, inference_geo, cost } = bill.usage;
  return (tokens) => {
    const usage = {
      input_tokens: tokens.input,
      cache_read_input_tokens: tokens.cacheRead,
      cache_creation_input_tokens: tokens.cacheWrite,
      cache_creation: { ephemeral_1h_input_tokens: tokens.cacheWrite1h },
      output_tokens: tokens.output,
      service_tier,
      speed,
      inference_geo,
      // A host's own figure is for one call, unless it says that the model is free.
      cost: cost === 0 ? 0 : undefined,
    };
    return costWith(prices.costOf({ ...bill, model, usage, declined: [] }, context), tokens, prices);
  };
}

/** How much dearer `a` is than `b`. */
export function excess(a: Cost, b: Cost): Cost {
  const units = Math.max(a.units - b.units, 0);
  if (a.money === undefined || b.money === undefined) return { units };
  return { units, money: Math.max(a.money - b.money, 0) };
}

/**
 * What a call paid beyond what it would have, had it read `missed` more tokens from the cache. A long prompt may be
 * in a dearer tier, so this is the difference of two whole calls. An `unmarked` call would also have paid to cache
 * its new tokens.
 */
export function costOfMiss(paid: Billable, missed: number, unmarked: boolean, price: Pricer): Cost {
  const written = Math.min(missed, paid.cacheWrite);
  const written1h = Math.round((written * paid.cacheWrite1h) / (paid.cacheWrite || 1));
  const uncached = Math.min(missed - written, paid.input);
  const newlyWritten = unmarked ? paid.input - uncached : 0;
  const withoutMiss = price({
    input: paid.input - uncached - newlyWritten,
    cacheRead: paid.cacheRead + written + uncached,
    cacheWrite: paid.cacheWrite - written + newlyWritten,
    cacheWrite1h: paid.cacheWrite1h - written1h,
    output: paid.output,
  });
  return excess(price(paid), withoutMiss);
}
