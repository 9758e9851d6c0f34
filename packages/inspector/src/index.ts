export { type Inspector, inspector } from './inspector.ts';
export type { CacheRates, InspectorOptions, Price } from './options.ts';
export type { CacheMiss, MissCause, TurnRecord } from './types.ts';
