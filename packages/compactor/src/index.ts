export { type CompactorOptions, compactor } from './compactor.ts';
