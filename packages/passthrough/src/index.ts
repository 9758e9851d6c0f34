export type { ModelTest } from './models.ts';
export { type Passthrough, type PassthroughOptions, passthrough } from './passthrough.ts';
