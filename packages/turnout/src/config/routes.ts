import type { Provider, Route } from '@turnout/core';
import { providerOf } from './providers.ts';
import { configError } from './schema.ts';
import type { TargetConfig, TurnoutConfig } from './types.ts';

const DEFAULT_PROVIDERS = { openai: { plugin: 'openai-responses' }, demo: { plugin: 'demo' } };
const DEFAULT_ROUTES = [
  { model: 'gpt-*', provider: 'openai' },
  { model: 'demo', provider: 'demo' },
];

/** The routes as `gateway()` takes them, with each provider in place of its name. */
export function routesOf(config: TurnoutConfig): Route[] {
  const entries = Object.entries({ ...(!config.routes && DEFAULT_PROVIDERS), ...config.providers });
  const providers = new Map(entries.map(([name, entry]) => [name, providerOf(name, entry)]));

  function providerAt(path: string, { provider }: TargetConfig): Provider {
    if (typeof provider === 'object' && provider !== null) return provider;
    const named = providers.get(String(provider));
    if (named) return named;
    const problem =
      typeof provider === 'string' ? `no provider is named "${provider}"` : 'expected the name of a provider';
    const fix = providers.size ? `the names are ${[...providers.keys()].join(', ')}` : 'add it to providers';
    throw configError(`${path}.provider`, `${problem}; ${fix}`);
  }

  const routes: TurnoutConfig['routes'] = config.routes ?? DEFAULT_ROUTES;
  return routes.map((route, at) => ({
    ...route,
    provider: providerAt(`routes.${at}`, route),
    fallbacks: route.fallbacks?.map((target, nth) => ({
      ...target,
      provider: providerAt(`routes.${at}.fallbacks.${nth}`, target),
    })),
  }));
}
