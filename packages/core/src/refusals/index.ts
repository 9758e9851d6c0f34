// What this folder gives to the kit.
export { commonRemedies } from './common.ts';
export { type Draft, type Remedies, type Remedy, remedies } from './remedies.ts';
