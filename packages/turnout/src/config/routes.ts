import { type PoolMember, type Provider, pool, type Route, type Target } from '@turnout/core';
import { isRecord } from '@turnout/core/kit';
import { type Passthrough, passthrough } from '@turnout/passthrough';
import type { RequestHandler } from 'express';
import { Instances } from './instances.ts';
import { providerOf, reused } from './providers.ts';
import { configError, within } from './schema.ts';
import type { HandlersConfig, MemberConfig, ProviderChoice, TargetConfig, TurnoutConfig } from './types.ts';
import { ruleOf } from './when.ts';

const DEFAULT_PROVIDERS = { openai: { plugin: 'openai-responses' }, demo: { plugin: 'demo' } };
export const DEFAULT_ROUTES = [
  { model: 'gpt-*', provider: 'openai' },
  { model: 'demo', provider: 'demo' },
];

/** The way to Anthropic. `passthrough: false` keeps unmapped models from it, but a route may still name it. */
export function passthroughOf(
  { passthrough: options }: TurnoutConfig,
  instances = new Instances(),
): Passthrough {
  if (typeof options === 'object' && [options.apiKeyEnv, options.apiKey].some(Array.isArray)) {
    const fix =
      'For a pool, route claude-* to a provider such as { plugin: passthrough, apiKeyEnv: [KEY_A, KEY_B] }.';
    throw configError('passthrough', `it takes one key. ${fix}`);
  }
  const given = typeof options === 'object' ? options : {};
  return reused(
    instances,
    'passthrough',
    given,
    within('passthrough', () => passthrough(given)),
  );
}

/** The middlewares of a list in which every plugin entry has been loaded. */
export function handlersOf(path: string, entries: HandlersConfig = []): RequestHandler[] {
  return entries.map((entry, at) => {
    if (typeof entry === 'function') return entry;
    const fix = 'Load the config with loadConfig(), or import the plugin and pass its middleware.';
    throw configError(`${path}.${at}`, `expected an Express handler. ${fix}`);
  });
}

/** Gives a function that finds a provider by the name that a route has for it. */
function directoryOf(
  config: TurnoutConfig,
  relay: Provider,
  instances: Instances,
): (path: string, choice: ProviderChoice) => PoolMember {
  const entries = Object.entries({ ...(!config.routes && DEFAULT_PROVIDERS), ...config.providers });
  const providers = new Map(entries.map(([name, entry]) => [name, providerOf(name, entry, instances)]));
  if (!providers.has('passthrough')) providers.set('passthrough', relay);

  return (path, choice) => {
    if (typeof choice === 'function' || isRecord(choice)) return { provider: choice as Provider };
    const name = `${choice as string}`;
    const provider = providers.get(name);
    if (provider) return { provider, name };
    const problem =
      typeof choice === 'string' ? `no provider is named "${name}"` : 'expected the name of a provider';
    throw configError(path, `${problem}; the names are ${[...providers.keys()].join(', ')}`);
  };
}

function isMember(entry: ProviderChoice | MemberConfig): entry is MemberConfig {
  return isRecord(entry) && !('stream' in entry);
}

/** The routes as `gateway()` takes them: each provider in place of its name, and each `when` as a function. */
export function routesOf(
  config: TurnoutConfig,
  relay: Provider = passthroughOf(config),
  instances = new Instances(),
): Route[] {
  const find = directoryOf(config, relay, instances);

  function targetOf(place: string, target: TargetConfig): Target {
    const path = `${place}.provider`;
    if (!Array.isArray(target.provider)) {
      const { provider, name } = find(path, target.provider as ProviderChoice);
      return { ...target, provider, name: target.name ?? name };
    }
    const members = target.provider.map((entry: ProviderChoice | MemberConfig, at) => {
      if (!isMember(entry)) return find(`${path}.${at}`, entry);
      const { provider, ...rest } = entry;
      return { ...find(`${path}.${at}.provider`, provider), ...rest };
    });
    return { ...target, provider: within(path, () => pool(members)) };
  }

  const routes: TurnoutConfig['routes'] = config.routes ?? DEFAULT_ROUTES;
  return routes.map((route, at) => ({
    ...targetOf(`routes.${at}`, route),
    model: route.model,
    when: within(`routes.${at}.when`, () => ruleOf(route.when, config.middlewares)),
    use: handlersOf(`routes.${at}.use`, route.use),
    fallbacks: route.fallbacks?.map((target, nth) => targetOf(`routes.${at}.fallbacks.${nth}`, target)),
  }));
}
