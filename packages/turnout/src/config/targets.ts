import { type Gateway, type GatewayControls, gateway, type ModelPattern, type Route } from '@turnout/core';
import { membersOf } from '@turnout/core/internal';
import { passthroughOf, routesOf } from './routes.ts';
import type { TurnoutConfig } from './types.ts';

/** What the commands ask of a gateway. */
export type Routing = Pick<Gateway & GatewayControls, 'explain' | 'targets'>;

export function isExactId(pattern: ModelPattern): pattern is string {
  return typeof pattern === 'string' && !/[*?]/.test(pattern);
}

/** A gateway with only the routes of a config, which needs no token or database. */
export function routingOf(config: TurnoutConfig): Routing {
  return gateway({ routes: routesOf(config) });
}

/** Each target of a route as a route of its own, with no rule. The members of a pool share a list. */
export function splitByTarget({ fallbacks = [], when: _when, ...own }: Route): Route[][] {
  return [own, ...fallbacks].map((target) =>
    membersOf(target.provider).map(({ provider, name = target.name }) => ({
      ...target,
      model: own.model,
      use: own.use,
      provider,
      name,
    })),
  );
}

/** Whether a model that no route took goes to Anthropic. */
export async function passesThrough(
  config: TurnoutConfig,
  routing: Routing,
  model: string,
): Promise<boolean> {
  if (config.passthrough === false) return false;
  const targets = await routing.targets({ model });
  return passthroughOf(config).takes(
    model,
    targets.some(({ passthrough, fallback }) => !passthrough && !fallback),
  );
}
