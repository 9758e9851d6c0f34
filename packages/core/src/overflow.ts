// `@turnout/core/overflow`: all that `overflowRewriter` needs of the core when it is mounted alone, and no more,
// since it loads the most modules of any piece. Like `internal`, it is not public.
export { defineMiddleware } from './express/define-middleware.ts';
export { lenient } from './helpers/lenient.ts';
export { checkOptions, modelsSchema, optionsSchema, positiveInteger } from './options/options.ts';
export { type Overflow, overflowOf } from './refusals/diagnose.ts';
export { GatewayError } from './spec/errors.ts';
export { LIMITS } from './spec/limits.ts';
export { isRecord } from './spec/values.ts';
export { eventReader } from './upstream/event-reader.ts';
export { upstreamError } from './upstream/upstream-error.ts';
