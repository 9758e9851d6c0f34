export { type PassthroughOptions, passthrough } from './passthrough.ts';
