export { type GuaranteesOptions, guarantees } from './guarantees.ts';
