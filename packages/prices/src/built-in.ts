import { createRequire } from 'node:module';
import type * as GenaiPrices from '@pydantic/genai-prices';
import { loggerOf } from '@turnout/core/internal';
import { LRUCache } from 'lru-cache';
import { type Charge, type Destination, LONGEST_ID } from './call.ts';
import { claudeIdOf, hasRegionalPrice, REGIONAL } from './claude.ts';
import { relativesOf } from './families.ts';
import { deployedModel, isRegional, type Listing, listingOf, urlOf } from './seller.ts';
import { costAt, type Tokens } from './tokens.ts';

type Library = typeof GenaiPrices;

let loaded: Library | null | undefined;

/** Loads the price list with `require`, since a caller needs the cost in the same tick as the event. */
function load(): Library | null {
  try {
    return createRequire(import.meta.url)('@pydantic/genai-prices') as Library;
  } catch {
    loggerOf().warn(
      'The built-in prices cannot be loaded, so only your own apply. In a bundle, keep turnout external.',
    );
    return null;
  }
}

interface Match {
  rates: GenaiPrices.ModelPrice;
  /** The rates are those of a related model. */
  estimated: boolean;
  /** What a regional endpoint multiplies them by. */
  premium: number;
}

/** The listed ids that an unlisted one may be priced as, the best first. */
function standInsFor(library: Library, { seller, model }: Listing): Listing[] {
  const own = library.findProvider({ providerId: seller });
  const resold = (own?.fallback_model_providers ?? []).map((providerId) =>
    library.findProvider({ providerId }),
  );
  const known = [own, ...resold].flatMap((provider) => provider?.models.map(({ id }) => id) ?? []);
  // A variant such as OpenRouter's `:nitro` chooses among the hosts of the same model.
  const plain = model.replace(/:[a-z]+$/, '');
  return [plain, ...relativesOf(plain, known)].map((id) => ({ seller, model: id }));
}

/** The list's updater is never started, so this uses what is bundled with `@pydantic/genai-prices`. */
function lookUp(call: Destination, at: number, serviceTier: string): Match | undefined {
  const library = loaded === undefined ? (loaded = load()) : loaded;
  if (!library) return undefined;
  const sellerAt = (url: string): string | undefined =>
    url ? library.findProvider({ providerApiUrl: url })?.id : undefined;
  const options = { timestamp: new Date(at), priceContext: { service_tier: serviceTier } };

  const own = listingOf(call, sellerAt);
  const deployed = deployedModel(call);
  const routed = deployed ? listingOf({ ...call, model: deployed }, sellerAt) : undefined;
  const exact = [own, routed].filter((listing) => listing !== undefined);
  function* candidates(from: Library): Generator<Listing> {
    yield* exact;
    for (const listing of exact.toReversed()) yield* standInsFor(from, listing);
  }

  for (const listing of candidates(library)) {
    const { seller, model } = listing;
    // The list may lack a free variant, which must not take the price of the paid model.
    const isFree = model.endsWith(':free') && seller === 'openrouter';
    const rates = isFree ? {} : library.calcPrice({}, model, { ...options, providerId: seller })?.model_price;
    // The list also has models whose price it does not know.
    if (!rates || (rates.input_mtok === undefined && !isFree)) continue;
    const costsMore = claudeIdOf(model) && isRegional(call) && hasRegionalPrice(model);
    return { rates, estimated: listing !== own, premium: costsMore ? REGIONAL : 1 };
  }
  return undefined;
}

/** Matching a model takes far longer than the arithmetic. Some rates change at a time of day, so a match lasts a minute. */
const matches = new LRUCache<string, Match | false>({ max: 1000 });

function matchOf(call: Destination, at: number, serviceTier: unknown): Match | false {
  const tier = typeof serviceTier === 'string' ? serviceTier : '';
  const { model, routedModel = '', provider, preset } = call;
  if (Math.max(model.length, routedModel.length, tier.length) > LONGEST_ID) return false;
  const key = [Math.floor(at / 60_000), provider, preset, urlOf(call), tier, routedModel, model].join('\n');
  const match = matches.get(key) ?? lookUp(call, at, tier) ?? false;
  matches.set(key, match);
  return match;
}

/** The charge in dollars. A kind of token that has no rate of its own costs what the next wider kind does. */
export function builtInCharge(
  call: Destination,
  tokens: Tokens,
  at: number,
  serviceTier: unknown,
  multiplier = 1,
): Charge | undefined {
  const match = matchOf(call, at, serviceTier);
  if (!match) return undefined;
  const prompt = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  const rate = (key: string, otherwise = 0): number => {
    const listed = match.rates[key] ?? otherwise;
    return typeof listed === 'number'
      ? listed
      : (listed.tiers.findLast(({ start }) => prompt > start)?.price ?? listed.base);
  };
  const input = rate('input_mtok');
  const cacheWrite = rate('cache_write_mtok', input);
  const flat = {
    input,
    output: rate('output_mtok'),
    cacheRead: rate('cache_read_mtok', input),
    cacheWrite,
    cacheWrite1h: rate('cache_write_1h_mtok', cacheWrite),
    webSearch: rate('web_searches_kcount'),
  };
  const cost = costAt(flat, tokens, multiplier * match.premium) + rate('requests_kcount') / 1000;
  return { cost, estimated: match.estimated };
}
