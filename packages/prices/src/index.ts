export type { Charge, PricedCall } from './call.ts';
export type { CacheRates, Price, PriceOptions, PriceTier } from './options.ts';
export { type PriceContext, type PriceList, priceList } from './price-list.ts';
