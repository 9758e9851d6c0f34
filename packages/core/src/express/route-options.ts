import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { anyProviderSchema } from '../engine/pool.ts';
import { Route } from '../engine/route.ts';
import { traitsOf } from '../engine/traits.ts';
import { factEntries } from '../options/facts.ts';
import { effortSchema, modelPatternSchema, OptionsError, optionsSchema } from '../options/options.ts';
import type { Route as RouteOptions } from '../spec/routes.ts';

const word = v.optional(v.pipe(v.string(), v.nonEmpty()));
const targetEntries = {
  provider: anyProviderSchema,
  name: word,
  upstreamModel: word,
  effort: v.optional(effortSchema),
  ...factEntries,
};

export const handlersSchema = v.optional(v.array(v.function('expected an Express handler')));

export const routeSchema = optionsSchema({
  model: modelPatternSchema,
  ...targetEntries,
  when: v.optional(v.function('expected a function: (request, { req, caller, subagent }) => boolean')),
  use: handlersSchema,
  fallbacks: v.optional(v.array(optionsSchema(targetEntries))),
  displayName: v.optional(v.string()),
});

/** The handlers in their given order, except that each waits for those that it names in `after`. */
function inOrder(handlers: readonly RequestHandler[]): RequestHandler[] {
  const waiting = [...handlers];
  const isReady = (handler: RequestHandler): boolean =>
    !waiting.some((other) => other !== handler && traitsOf(handler)?.after?.includes(other.name));
  return handlers.flatMap(() => {
    const at = waiting.findIndex(isReady);
    if (at >= 0) return waiting.splice(at, 1);
    const names = waiting.map(({ name }) => name).join(', ');
    throw new OptionsError(
      'gateway',
      'use',
      `these wait for each other: ${names}. Remove a name from an after list.`,
    );
  });
}

/** Resolves a route. `shared` is the gateway's own `use`. */
export function routeOf(options: RouteOptions, shared: readonly RequestHandler[]): Route {
  const route = new Route(options, inOrder([...(options.use ?? []), ...shared]));
  if (options.use?.length && route.targets.flat().every(({ relay }) => relay)) {
    const message = `${route.name} only passes through, so its use would never run. Move that to before.`;
    throw new OptionsError('gateway', 'routes', message);
  }
  return route;
}
