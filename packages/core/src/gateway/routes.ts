import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { providerSchema } from '../define-provider.ts';
import { modelMatcher, withoutWindowSuffix } from '../model-pattern.ts';
import { effortSchema, modelPatternSchema, optionsSchema } from '../options.ts';
import type { Route, Target } from '../types/exchange.ts';
import { factEntries } from './facts.ts';

const targetEntries = {
  provider: providerSchema,
  upstreamModel: v.optional(v.pipe(v.string(), v.nonEmpty())),
  effort: v.optional(effortSchema),
  ...factEntries,
};

export const handlersSchema = v.optional(v.array(v.function('expected an Express handler')));

export const routeSchema = optionsSchema({
  model: modelPatternSchema,
  ...targetEntries,
  use: handlersSchema,
  fallbacks: v.optional(v.array(optionsSchema(targetEntries))),
  displayName: v.optional(v.string()),
});

/** A route, made ready at mount. */
export interface Line {
  matches(model: string): boolean;
  handlers: readonly RequestHandler[];
  /** The route itself, then each fallback as a route of its own. */
  targets: readonly [Route, ...Route[]];
}

export function toLine(route: Route, shared: readonly RequestHandler[]): Line {
  const { model, use = [], fallbacks = [], displayName } = route;
  return {
    matches: modelMatcher(model),
    handlers: [...use, ...shared],
    targets: [route, ...fallbacks.map((target) => ({ ...target, model, use, displayName }))],
  };
}

export function upstreamModelOf(target: Target, requested: string): string {
  return target.upstreamModel ?? withoutWindowSuffix(requested);
}
