import type { ModelPattern, Route, Target } from '@turnout/core';
import { factsOf, isExactId, modelMatcher, upstreamModelOf } from '@turnout/core/internal';
import { routesOf } from '../config/routes.ts';
import type { TurnoutConfig } from '../config/types.ts';

/** A query may hold a key, so only its names are shown. */
function withoutQueryValues(url: string): string {
  return url.replace(/([?&](?!api-version=)[^?&=]*=)[^&]*/g, '$1…');
}

function describeTarget(target: Target, pattern: ModelPattern): string {
  const { provider, upstreamModel, effort } = target;
  const { url, credential } = provider.describe?.() ?? {};
  const { contextWindow } = factsOf(target, upstreamModelOf(target, isExactId(pattern) ? pattern : ''));
  const notes = [
    effort && `effort ${effort}`,
    contextWindow && `window ${contextWindow}`,
    credential && `${credential.source} is ${credential.set ? 'set' : 'NOT set'}`,
  ].filter(Boolean);
  const words = [provider.name, upstreamModel, url && `at ${withoutQueryValues(url)}`];
  return [...words, notes.length && `(${notes.join(', ')})`].filter(Boolean).join(' ');
}

function describeRest({ passthrough = true }: TurnoutConfig): string {
  if (!passthrough) return 'gets a 404';
  const url = (passthrough !== true && passthrough.baseUrl) || 'https://api.anthropic.com';
  return `passes through to ${withoutQueryValues(url)} with the caller's own credential`;
}

/** A table of the routes, with their final URLs and the state of their keys. */
export function describeRoutes(config: TurnoutConfig): string[] {
  const rows = routesOf(config).flatMap((route): [string, string][] => [
    [String(route.model), describeTarget(route, route.model)],
    ...(route.fallbacks ?? []).map((target): [string, string] => [
      '',
      `else ${describeTarget(target, route.model)}`,
    ]),
  ]);
  rows.push(['the rest', describeRest(config)]);
  const width = Math.max(...rows.map(([model]) => model.length));
  return rows.map(([model, target]) => `  ${model.padEnd(width)}  ${target}`);
}

function shadowed(routes: readonly Route[]): string[] {
  return routes.flatMap(({ model }, at) => {
    const first = routes.findIndex((earlier) =>
      isExactId(model) ? modelMatcher(earlier.model)(model) : String(earlier.model) === String(model),
    );
    return first >= 0 && first < at
      ? [`routes.${at} is never used: routes.${first} matches ${model} first.`]
      : [];
  });
}

/** What is valid, but cannot be what was meant. The config is a loaded one, with providers for entries. */
export function warningsOf(config: TurnoutConfig): string[] {
  const routes = routesOf(config);
  const targets = routes.flatMap((route) => [route, ...(route.fallbacks ?? [])]);
  const unused = Object.entries(config.providers ?? {})
    .filter(([, provider]) => !targets.some((target) => target.provider === provider))
    .map(([name]) => `providers.${name} is never used: no route names it.`);
  return [...shadowed(routes), ...unused].map((warning) => `Warning: ${warning}`);
}
