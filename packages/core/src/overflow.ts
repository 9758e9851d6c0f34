// `@turnout/core/overflow`: what `overflowRewriter` needs to read another server's errors when it is mounted alone.
// Like `internal`, it is not public.
export { lenient } from './helpers/lenient.ts';
export { eventReader } from './upstream/event-reader.ts';
export { upstreamError } from './upstream/upstream-error.ts';
export { type Overflow, overflowOf } from './refusals/diagnose.ts';
