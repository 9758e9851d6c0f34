import type { ModelPattern } from '@turnout/core';
import { modelMatcher } from '@turnout/core/internal';
import { isRecord, lenient } from '@turnout/core/kit';
import { DEFAULT_ROUTES } from './routes.ts';
import { configError } from './schema.ts';
import { isExactId } from './targets.ts';
import type { AuthConfig, RouteConfig, TurnoutConfig, WhenConfig } from './types.ts';

const VARIABLE = /\$\{|\{\{|^\$[A-Za-z_(]|^%\w+%$|^os\.environ\//;
const PLACEHOLDER =
  /^(Bearer )?(<[\w -]+>|%\w+%|\$?\{(\{.*\}|[\w:.]+)\}|\$\(.*\)|(os\.environ\/|process\.env\.|\$?env:)\w+)$/;
const NOT_EXPANDED = 'variables are not expanded here';
const NO_WILDCARDS = 'a * is no wildcard here';

/** Text that no model id holds, and what its writer must have meant. */
const NEVER_AN_ID: [RegExp, string][] = [
  [VARIABLE, NOT_EXPANDED],
  [
    /^\/.*\/[gimsuy]{0,2}$|^\^|\$$|\.\+|\\|^\.\*|[^\d.]\.\*$/,
    'it reads as a glob, not as a regular expression. Use * and ?, or a RegExp in a JS config',
  ],
  [/[,;|]|^\[|\{.*\}/, 'it is one id or glob, not a list. Write a route for each'],
  [/\[(?!\d+[mk]\])[^[\]]+\]|%$/i, 'a glob has only * and ?'],
  [/[“”‘’"'`]/, 'remove the quotes that are part of it'],
  [/[\u2010-\u2015\u00A0\u200B]/, 'it has a long dash or an invisible character. Type it again'],
];

function whyNeverAnId(pattern: ModelPattern): string | undefined {
  return typeof pattern === 'string' ? NEVER_AN_ID.find(([sign]) => sign.test(pattern))?.[1] : undefined;
}

/** Passthrough would take the requests that such a route was written for, so their prompts would go to Anthropic. */
export function checkClaudeRoutes({ routes = [], passthrough }: TurnoutConfig): void {
  if (passthrough === false) return;
  for (const [at, { model }] of routes.entries()) {
    const why = /claude|opus|sonnet|haiku/i.test(String(model)) && whyNeverAnId(model);
    if (!why) continue;
    throw configError(
      `routes.${at}.model`,
      `"${model}" can never match, so its requests would go to Anthropic: ${why}.`,
    );
  }
}

/** Whether every id that `later` matches is matched by `earlier` too. */
function covers(earlier: ModelPattern, later: ModelPattern): boolean {
  if (earlier === '*' || String(earlier) === String(later)) return true;
  if (isExactId(later)) return modelMatcher(earlier)(later as string);
  // A `*` of the earlier glob can take the later one's wildcards as text. A `?` cannot stand for a `*`.
  if (typeof earlier !== 'string' || typeof later !== 'string') return false;
  return !earlier.includes('?') && modelMatcher(earlier)(later);
}

/** Whether the earlier rule holds whenever the later one does. Nothing is known of a function. */
function implied(earlier: RouteConfig['when'] = {}, later: RouteConfig['when'] = {}): boolean {
  if (typeof earlier === 'function') return earlier === later;
  const given: WhenConfig = typeof later === 'function' ? {} : later;
  const headersOf = ({ header = {} }: WhenConfig): string[] =>
    Object.entries(header).map(([name, value]) => `${name.toLowerCase()}:${value}`);
  const callersOf = ({ caller }: WhenConfig): unknown[] => [caller].flat();
  return (
    (['subagent', 'images', 'documents', 'webSearch'] as const).every(
      (key) => earlier[key] === undefined || earlier[key] === given[key],
    ) &&
    (earlier.minTokens ?? 0) <= (given.minTokens ?? 0) &&
    (earlier.caller === undefined || callersOf(given).every((id) => callersOf(earlier).includes(id))) &&
    headersOf(earlier).every((header) => headersOf(given).includes(header))
  );
}

/** Why no caller can meet a route's `caller` condition, if none can. */
function whyNoCaller({ model, when }: RouteConfig, config: TurnoutConfig): string | undefined {
  const auth = config.auth || {};
  if (typeof when !== 'object' || when.caller === undefined || auth.verify) return undefined;
  const ids = [when.caller].flat();
  const callers = new Map(
    Object.entries(auth.callers ? { ...auth.callers, operator: { models: undefined } } : {}),
  );
  if (!ids.some((id) => callers.has(id))) return `auth.callers has no ${ids.join(' or ') || 'such caller'}`;
  const mayAsk = (id: string): boolean =>
    callers.has(id) && modelMatcher(callers.get(id)?.models)(model as string);
  return isExactId(model) && !ids.some(mayAsk) ? `${ids.join(' and ')} may not ask for ${model}` : undefined;
}

function routeWarnings(config: TurnoutConfig, inApp: boolean): string[] {
  const { routes = [] } = config;
  return routes.flatMap((route, at) => {
    const why = whyNeverAnId(route.model);
    if (why) return [`routes.${at} can never match "${route.model}": ${why}.`];
    // An app may name its callers by its own login.
    const noCaller = !inApp && whyNoCaller(route, config);
    if (noCaller) return [`routes.${at} can never match: ${noCaller}.`];
    const first = routes
      .slice(0, at)
      .findIndex((earlier) => covers(earlier.model, route.model) && implied(earlier.when, route.when));
    return first < 0 ? [] : [`routes.${at} is never used: routes.${first} matches ${route.model} first.`];
  });
}

function callerWarnings({ callers = {} }: AuthConfig): string[] {
  return Object.entries(callers).flatMap(([id, { models = [] }]) =>
    models.flatMap((pattern) => {
      const why = whyNeverAnId(pattern);
      return why ? [`auth.callers.${id}.models can never match "${pattern}": ${why}.`] : [];
    }),
  );
}

function upstreamModelWarnings({ routes = [] }: TurnoutConfig): string[] {
  return routes.flatMap((route, at) =>
    [route, ...(route.fallbacks ?? [])].flatMap(({ upstreamModel: id = '' }) => {
      const why = VARIABLE.test(id) ? NOT_EXPANDED : id.includes('*') && NO_WILDCARDS;
      return why ? [`routes.${at} sends the model id "${id}": ${why}.`] : [];
    }),
  );
}

function allowListWarnings(auth: AuthConfig): string[] {
  return (['allowedOrigins', 'allowedHosts'] as const).flatMap((key) =>
    (auth[key] ?? [])
      .filter((entry) => entry.includes('*'))
      .map((entry) => `auth.${key} can never match "${entry}": ${NO_WILDCARDS}. List each name.`),
  );
}

/** The keys and headers that look like a place for a value. A local server may take them, so they are no error. */
export function placeholderWarnings({ providers = {} }: TurnoutConfig): string[] {
  return Object.entries(providers).flatMap(([name, entry]) => {
    const { apiKey, headers } = lenient.record(entry);
    const texts = [apiKey, ...Object.values(lenient.record(headers))]
      .flat()
      .map((text) => lenient.string(text));
    if (!texts.some((text) => PLACEHOLDER.test(text))) return [];
    return [`providers.${name} sends a placeholder as a key or a header: ${NOT_EXPANDED}. Use apiKeyEnv.`];
  });
}

/** What is valid in a loaded config, but cannot be what was meant. */
export function warningsOf(config: TurnoutConfig, inApp: boolean): string[] {
  const routes: TurnoutConfig['routes'] = config.routes ?? DEFAULT_ROUTES;
  const used: unknown[] = routes
    .flatMap((route) => [route, ...(route.fallbacks ?? [])])
    .flatMap(({ provider }) => provider)
    .map((choice) => (isRecord(choice) && 'provider' in choice ? choice.provider : choice));
  const unused = Object.entries(config.providers ?? {})
    .filter(([name, provider]) => !used.includes(name) && !used.includes(provider))
    .map(([name]) => `providers.${name} is never used: no route names it.`);
  return [
    ...routeWarnings(config, inApp),
    ...upstreamModelWarnings(config),
    ...callerWarnings(config.auth || {}),
    ...allowListWarnings(config.auth || {}),
    ...unused,
  ];
}
