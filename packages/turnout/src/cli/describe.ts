import type { TargetStatus } from '@turnout/core';
import { redact } from '@turnout/core/kit';
import { passthroughOf, routesOf } from '../config/routes.ts';
import { statusOf, type Way, waysOf } from '../config/targets.ts';
import type { RouteConfig, TurnoutConfig } from '../config/types.ts';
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

export function describeWay({ route, weight }: Way, status: TargetStatus): string {
  const { provider, upstreamModel, effort } = route;
  const { url, facts, passthrough } = status;
  const notes = [
    weight !== undefined && weight !== 1 && `weight ${Number(weight.toPrecision(3))}`,
    effort && `effort ${effort}`,
    facts.contextWindow && `window ${facts.contextWindow}`,
    credentialNote(status) ?? (passthrough && "the caller's own credential"),
  ].filter(Boolean);
  const words = [provider.name, upstreamModel, url && `at ${withoutSecrets(url)}`];
  return [...words, notes.length && `(${notes.join(', ')})`].filter(Boolean).join(' ');
}

/** A header's value may be a secret, so only its name is shown. */
function describeRule(when: RouteConfig['when']): string {
  if (typeof when !== 'object') return when ? 'when its rule holds: ' : '';
  const conditions = Object.entries(when).map(([key, value]) => {
    if (key === 'header') return `header ${Object.keys(value as object).join(' and ')}`;
    return typeof value === 'boolean'
      ? `${value ? '' : 'not '}${key}`
      : `${key} ${[value].flat().join(' or ')}`;
  });
  return conditions.length ? `when ${conditions.join(', ')}: ` : '';
}

function describeRest(config: TurnoutConfig): string {
  const { passthrough = true } = config;
  if (!passthrough) return 'gets a 404';
  const url = (passthrough !== true && passthrough.baseUrl) || 'https://api.anthropic.com';
  const key = credentialNote(passthroughOf(config).describe?.() ?? {});
  return `passes through to ${withoutSecrets(url)} with ${key ? `the gateway's key (${key})` : "the caller's own credential"}`;
}

/** A table of the routes, with their final URLs and the state of their keys. It calls no address. */
async function describeRoutes(config: TurnoutConfig): Promise<string[]> {
  const rows: [string, string][] = [];
  for (const [at, route] of routesOf(config).entries()) {
    const openings = { first: describeRule(config.routes?.[at]?.when), fallback: 'else ', member: 'or ' };
    for (const way of waysOf(route)) {
      const model = way.role === 'first' ? String(route.model) : '';
      rows.push([model, openings[way.role] + describeWay(way, await statusOf(way))]);
    }
  }
  rows.push(['the rest', describeRest(config)]);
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
