import type { MessagesRequest } from '@turnout/core';
import { modelMatcher } from '@turnout/core/internal';
import { checkOptions, optionsSchema } from '@turnout/core/kit';
import { builtInCharge } from './built-in.ts';
import type { Charge, Destination, PricedCall } from './call.ts';
import { claudeIdOf, FAST_MODE, REGIONAL } from './claude.ts';
import { type CacheRates, type Price, type PriceOptions, priceEntries } from './options.ts';
import { billedPasses, isClaude } from './passes.ts';
import { deployedModel, isRegional } from './seller.ts';
import { costAt, type Tokens, tokensOf } from './tokens.ts';

export interface PriceContext {
  /** That of the `call` event with the same `callId`. */
  request?: MessagesRequest;
  /** Some prices depend on the date or the hour. Default: the present. */
  at?: number;
}

export interface PriceList {
  currency: string;
  cacheRates: Required<CacheRates>;
  /** What a call cost, or nothing when its model has no price. */
  costOf(call: PricedCall, context?: PriceContext): number | undefined;
  /** The same, and whether it is an estimate. */
  chargeOf(call: PricedCall, context?: PriceContext): Charge | undefined;
}

/** A host that states a higher cost for one call is wrong, and must not overflow a sum. */
const MOST_DOLLARS = 1e6;

function statedCost(price: Price, tokens: Tokens, rates: Required<CacheRates>, multiplier: number): number {
  const prompt = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  const tier = price.tiers?.toSorted((a, b) => b.above - a.above).find(({ above }) => prompt > above);
  const { input, output, cacheRead, cacheWrite, cacheWrite1h } = tier ?? price;
  const flat = {
    input,
    output,
    cacheRead: cacheRead ?? input * rates.read,
    cacheWrite: cacheWrite ?? input * rates.write,
    cacheWrite1h: cacheWrite1h ?? input * rates.write1h,
    webSearch: price.webSearch ?? 0,
  };
  return costAt(flat, tokens, multiplier);
}

/** What Claude's fast mode and US-only inference multiply the price of tokens by. */
function surchargeOf(call: PricedCall, request: MessagesRequest | undefined): number {
  if (!isClaude(call)) return 1;
  // A call that ended before its usage came is taken to have run as it was asked to.
  const asked = call.estimated || call.partial ? request : undefined;
  const isFast = (call.usage.speed ?? asked?.speed) === 'fast';
  // A regional endpoint has the same premium in its price already.
  const inUs = (call.usage.inference_geo ?? asked?.inference_geo) === 'us' && !isRegional(call);
  return (isFast ? FAST_MODE : 1) * (inUs ? REGIONAL : 1);
}

/** The multiplier of the call's service tier. It applies to the operator's prices as to the built-in ones. */
function tierRatioOf(call: PricedCall, tokens: Tokens, at: number): number {
  const tier = call.usage.service_tier;
  if (!tier || tier === 'standard' || tier === 'default') return 1;
  const [tiered, plain] = [tier, undefined].map(
    (name) => builtInCharge(call, { ...tokens, searches: 0 }, at, name)?.cost,
  );
  return tiered && plain ? tiered / plain : 1;
}

/**
 * The operator's prices, over the host's own figure, over the built-in prices. The ledger and the inspector both use
 * it, so their totals agree.
 *
 * @example
 * const list = priceList({ prices: { 'qwen3*': { input: 0, output: 0 } } });
 * observe(req, (event) => event.type === 'usage' && console.log(list.costOf(event)));
 */
export function priceList(options: PriceOptions = {}): PriceList {
  const { prices, currency, cacheRates } = checkOptions('priceList', optionsSchema(priceEntries), options);
  const stated = Object.entries(prices).map(([pattern, price]) => ({
    matches: modelMatcher(pattern),
    price,
  }));
  const inDollars = /^(usd|(us)?\$)$/i.test(currency.trim());

  /** An entry for the upstream's id comes before one for Anthropic's spelling of it, or for a deployment's route. */
  function statedPrice(call: Destination): Price | undefined {
    const ids = [call.model, claudeIdOf(call.model)?.id ?? deployedModel(call)];
    return ids.flatMap((id) => stated.find((row) => id && row.matches(id)) ?? [])[0]?.price;
  }

  function chargeOfPass(call: PricedCall, tokens: Tokens, at: number, surcharge: number): Charge | undefined {
    const price = statedPrice(call);
    if (!price) {
      return inDollars ? builtInCharge(call, tokens, at, call.usage.service_tier, surcharge) : undefined;
    }
    const multiplier = surcharge * tierRatioOf(call, tokens, at);
    return { cost: statedCost(price, tokens, cacheRates, multiplier), estimated: false };
  }

  function chargeOf(call: PricedCall, { request, at = Date.now() }: PriceContext = {}): Charge | undefined {
    const { cost } = call.usage;
    if (typeof cost === 'number' && cost >= 0 && cost < MOST_DOLLARS && inDollars && !statedPrice(call)) {
      return { cost, estimated: false };
    }
    const surcharge = surchargeOf(call, request);
    const total = { cost: 0, estimated: Boolean(call.estimated || call.partial) };
    for (const { model, usage } of billedPasses(call)) {
      const tokens = tokensOf(usage, request);
      const own = chargeOfPass({ ...call, model }, tokens, at, surcharge);
      // A fallback with no price is taken to cost what the model that was asked for does.
      const charge = own ?? chargeOfPass(call, tokens, at, surcharge);
      if (!charge) return undefined;
      total.cost += charge.cost;
      total.estimated ||= charge.estimated || !own;
    }
    return total;
  }

  return { currency, cacheRates, chargeOf, costOf: (call, context) => chargeOf(call, context)?.cost };
}
