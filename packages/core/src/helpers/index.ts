// What this folder gives to the kit.
export { nearestEffort } from './effort.ts';
export { mapSchema } from './json-schema.ts';
export { lenient, type Wire } from './lenient.ts';
export { isOverdue } from './pace.ts';
export { recovering, type Try } from './recovering.ts';
export { redact } from './redact.ts';
export { mergeUsage, promptTokens } from './usage.ts';
