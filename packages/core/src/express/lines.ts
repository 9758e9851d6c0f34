import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { anyProviderSchema } from '../engine/pool.ts';
import { type Line, toLine } from '../engine/routes.ts';
import { factEntries } from '../options/facts.ts';
import { effortSchema, modelPatternSchema, OptionsError, optionsSchema } from '../options/options.ts';
import type { Route } from '../spec/routes.ts';
import { traitsOf } from './define-middleware.ts';
import type { HttpTurn } from './http-turn.ts';
import { runUse } from './run-handlers.ts';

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

/** A route as the engine takes it, with all that needs Express behind two functions. */
export function lineOf(route: Route, shared: readonly RequestHandler[]): Line {
  const handlers = inOrder([...(route.use ?? []), ...shared]);
  const { when } = route;
  const line = toLine(route, {
    traits: handlers.flatMap((handler) => traitsOf(handler) ?? []),
    holds:
      when &&
      ((request, turn) =>
        when(request, { req: (turn as HttpTurn).req, caller: turn.caller, subagent: turn.subagent })),
    runMiddlewares: (exchange, request) => runUse(handlers, exchange, request),
  });
  if (route.use?.length && line.targets.flat().every(({ relay }) => relay)) {
    const message = `${String(route.model)} only passes through, so its use would never run. Move that to before.`;
    throw new OptionsError('gateway', 'routes', message);
  }
  return line;
}
