import type { Route, TargetStatus } from '@turnout/core';
import { redact } from '@turnout/core/kit';
import { passthroughOf, routesOf } from '../config/routes.ts';
import { routingOf, splitByTarget } from '../config/targets.ts';
import type { RouteConfig, TurnoutConfig } from '../config/types.ts';
import { optionsOf } from '../preset/middlewares.ts';
import type { Settings } from './settings.ts';

/** A URL without the parts that may hold a key: a login, a fragment, and the values of its query. */
export function withoutSecrets(text: string): string {
  const [, place = '', query] = /^([^?#]*)(?:\?([^#]*))?/s.exec(text) ?? [];
  const names = query
    ?.split('&')
    .map((pair) => (pair.startsWith('api-version=') ? pair : `${/^[^=]*=(?=[^=])/.exec(pair)?.[0] ?? ''}…`));
  return redact(place.replace(/\/\/[^/]*@/, '//') + (names ? `?${names.join('&')}` : ''));
}

function credentialNote({ credential }: Pick<TargetStatus, 'credential'>): string | undefined {
  // A cloud's credential is looked for only at the first call.
  if (credential?.set === undefined) return credential?.source;
  return `${credential.source} is ${credential.set ? 'set' : 'NOT set'}`;
}

export function describeTarget({ upstreamModel, effort }: Route, status: TargetStatus): string {
  const { provider, url, facts, passthrough, weight } = status;
  const notes = [
    weight > 0 && weight !== 1 && `weight ${Number(weight.toPrecision(3))}`,
    effort && `effort ${effort}`,
    facts.contextWindow && `window ${facts.contextWindow}`,
    credentialNote(status) ?? (passthrough && "the caller's own credential"),
  ].filter(Boolean);
  const words = [provider, upstreamModel, url && `at ${withoutSecrets(url)}`];
  return [...words, notes.length && `(${notes.join(', ')})`].filter(Boolean).join(' ');
}

/** A line for each target of one route. `or` goes on with a pool, and `else` begins a fallback. */
export function describeTargets(route: Route, statuses: readonly TargetStatus[], isNamed = false): string[] {
  const targets = splitByTarget(route).flatMap((pool, tier) =>
    pool.map((target, at) => ({ target, opening: at > 0 ? 'or ' : tier > 0 ? 'else ' : '' })),
  );
  return targets.map(({ target, opening }, at) => {
    const status = statuses[at] as TargetStatus;
    return `${opening}${isNamed ? `${status.target}: ` : ''}${describeTarget(target, status)}`;
  });
}

/** A header's value may be a secret, so only its name is shown. */
export function describeRule(when: RouteConfig['when']): string {
  if (typeof when !== 'object') return when ? 'when its rule holds' : '';
  const conditions = Object.entries(when).map(([key, value]) => {
    if (key === 'header') return `header ${Object.keys(value as object).join(' and ')}`;
    return typeof value === 'boolean'
      ? `${value ? '' : 'not '}${key}`
      : `${key} ${[value].flat().join(' or ')}`;
  });
  return conditions.length ? `when ${conditions.join(', ')}` : '';
}

export function describePassthrough(config: TurnoutConfig): string {
  const { url = '', credential } = passthroughOf(config).describe?.() ?? {};
  const key = credentialNote({ credential });
  return `passes through to ${withoutSecrets(url)} with ${key ? `the gateway's key (${key})` : "the caller's own credential"}`;
}

/** A table of the routes, with their final URLs and the state of their keys. It calls no address. */
async function describeRoutes(config: TurnoutConfig): Promise<string[]> {
  const statuses = Map.groupBy(await routingOf(config).targets(), ({ routeIndex }) => routeIndex);
  const rows = routesOf(config).flatMap((route, at): [string, string][] => {
    const rule = describeRule(config.routes?.[at]?.when);
    const [first, ...others] = describeTargets(route, statuses.get(at) ?? []);
    return [
      [String(route.model), `${rule && `${rule}: `}${first}`],
      ...others.map((line): [string, string] => ['', line]),
    ];
  });
  const relayed = optionsOf(config.passthrough ?? true);
  if (relayed) rows.push([[relayed.models ?? '*claude*'].flat().join(', '), describePassthrough(config)]);
  rows.push(['the rest', 'gets a 404']);
  const width = Math.max(...rows.map(([model]) => model.length));
  return rows.map(([model, target]) => `  ${model.padEnd(width)}  ${target}`);
}

/** For someone who has named a model that no route matches. */
export function routesNote(config: TurnoutConfig): string {
  const patterns = [...new Set(routesOf(config).map(({ model }) => String(model)))];
  return patterns.length > 0 ? `The routes are for ${patterns.join(', ')}.` : 'There are no routes.';
}

/** What `check` and `serve` print of a config. It holds no secret. */
export async function describeConfig({ config, warnings, dotenv }: Settings): Promise<string[]> {
  return [
    ...(await describeRoutes(config)),
    ...dotenv.notes,
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}
