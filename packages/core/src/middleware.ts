// `@turnout/core/middleware`: the little that a middleware needs, so that a piece mounted alone loads no gateway.
// Every piece pays for each module named here, and `tests/light-pieces.test.ts` counts them.
export { turnOf } from './engine/turn.ts';
export { defineMiddleware, type MiddlewareContext } from './express/define-middleware.ts';
export { nearestEffort, withEffort } from './helpers/effort.ts';
export { withoutWindowSuffix } from './helpers/model-pattern.ts';
export { isOverdue } from './helpers/pace.ts';
export { RecentObjects } from './helpers/recent-objects.ts';
export { ATTRIBUTION_PREFIX, blocksOf, mapChanged } from './history/blocks.ts';
export { fingerprint } from './history/fingerprint.ts';
export { checkField } from './messages/check-field.ts';
export {
  checkOptions,
  effortSchema,
  modelsSchema,
  optionsSchema,
  positiveInteger,
} from './options/options.ts';
export { GatewayError } from './spec/errors.ts';
export { CHARS_PER_TOKEN, LIMITS } from './spec/limits.ts';
export { defined, isRecord } from './spec/values.ts';
