import type { RequestHandler } from 'express';
import { modelMatcher } from '../helpers/model-pattern.ts';
import type { ContextFeature } from '../spec/facts.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { Route as RouteOptions, RuleContext } from '../spec/routes.ts';
import { membersOf, ranked } from './pool.ts';
import { Target } from './target.ts';
import { type Traits, traitsOf } from './traits.ts';

function targetsOf(options: RouteOptions, fallback: boolean): Target[] {
  return membersOf(options.provider).map(({ provider, name, id, weight }) => {
    const place = { id, weight, fallback, name: name ?? options.name ?? provider.name };
    return new Target(provider === options.provider ? options : { ...options, provider }, place);
  });
}

/** A rule, resolved at mount to lists of targets. */
export class Route {
  readonly options: RouteOptions;
  /** What events call it: its pattern. */
  readonly name: string;
  readonly matches: (model: string) => boolean;
  /** The middlewares of each attempt, in the order in which they run. */
  readonly handlers: readonly RequestHandler[];
  /** The route's own target, then each fallback. A pool is a list of several. */
  readonly targets: readonly (readonly Target[])[];
  readonly #traits: readonly Traits[];

  constructor(options: RouteOptions, handlers: readonly RequestHandler[] = []) {
    const { model, use = [], fallbacks = [], displayName } = options;
    this.options = options;
    this.name = String(model);
    this.matches = modelMatcher(model);
    this.handlers = handlers;
    this.#traits = handlers.flatMap((handler) => traitsOf(handler) ?? []);
    const others = fallbacks.map((target) => targetsOf({ ...target, model, use, displayName }, true));
    this.targets = [targetsOf(options, false), ...others];
  }

  /** The traits of the middlewares that apply to a model. */
  traitsFor(model: string): Traits[] {
    return this.#traits.filter((traits) => traits.matches(model));
  }

  featuresFor(model: string): ContextFeature[] {
    return this.traitsFor(model).flatMap(({ features = [] }) => features);
  }

  /** All its targets, in the order that a conversation prefers. */
  targetsFor(conversationId: string): Target[] {
    return this.targets.flatMap((pool) => (pool.length > 1 ? ranked(pool, conversationId) : pool));
  }
}

/** The first route that takes a request. */
export async function routeFor(
  routes: readonly Route[],
  request: MessagesRequest,
  { req, caller, subagent }: RuleContext,
): Promise<Route | undefined> {
  for (const route of routes) {
    const { when } = route.options;
    if (route.matches(request.model) && (!when || (await when(request, { req, caller, subagent })))) {
      return route;
    }
  }
  return undefined;
}

/** After a reload, gives each target what was known of the same target before. */
export function inherit(routes: readonly Route[], earlier: readonly Route[]): void {
  const keyed = (list: readonly Route[]): [string, Target][] =>
    list.flatMap(({ name, targets }) =>
      targets.flat().map((target): [string, Target] => [`${name}\n${target.name}\n${target.id}`, target]),
    );
  const known = Map.groupBy(keyed(earlier), ([key]) => key);
  for (const [key, target] of keyed(routes)) {
    const [, old] = known.get(key)?.shift() ?? [];
    if (!old) continue;
    Object.assign(target, { health: old.health, lastCalls: old.lastCalls, corrections: old.corrections });
    if (old.provider !== target.provider) target.health.forgetKey();
  }
}
