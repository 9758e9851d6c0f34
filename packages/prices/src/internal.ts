// For Turnout's own packages. It is not public, and changes without notice.
export { priceEntries } from './options.ts';
export { passesOf } from './passes.ts';
export { isLocal } from './seller.ts';
export { type Tokens, tokensOf } from './tokens.ts';
