export { type CountTokensOptions, countTokens } from './count-tokens.ts';
export { countMedia, type MediaCount } from './media/count-media.ts';
export type { Tokenizer } from './text-counter.ts';
export { type TokenCounterOptions, tokenCounter } from './token-counter.ts';
