import { readsPdf } from '../history/media.ts';
import type { Caller } from '../spec/caller.ts';
import { GatewayError } from '../spec/errors.ts';
import { isExactId, withoutWindowSuffix } from '../helpers/model-pattern.ts';
import type { Effort } from '../spec/messages.ts';
import type { ContextFeature, ModelFacts } from '../spec/facts.ts';
import { discover } from './discovery.ts';
import { factsOf } from './facts.ts';
import { mayAskFor } from './permissions.ts';
import type { Route } from './route.ts';
import type { Target } from './target.ts';

const LEVELS: Effort[] = ['low', 'medium', 'high', 'xhigh', 'max'];
const THINKING_TYPES = ['adaptive', 'enabled', 'disabled', 'between_tools'] as const;

const flag = (supported: boolean): { supported: boolean } => ({ supported });

function flags<T extends string>(names: readonly T[], has: (name: T) => boolean): object {
  return Object.fromEntries(names.map((name) => [name, flag(has(name))]));
}

function group<T extends string>(names: readonly T[], has: (name: T) => boolean): object {
  return { supported: names.some(has), ...flags(names, has) };
}

function thinkingTypesOf({ thinkingTypes, efforts, anthropicApi }: ModelFacts): readonly string[] {
  if (thinkingTypes) return thinkingTypes;
  if (efforts?.length !== 0) return ['adaptive', 'enabled', 'disabled'];
  // The Claude models that have no effort setting still think within a budget.
  return anthropicApi ? ['enabled', 'disabled'] : ['disabled'];
}

/** What holds whichever member of a pool serves the turn. `served` are the features that middlewares add. */
function capabilitiesOf(members: readonly ModelFacts[], served: readonly ContextFeature[]): object {
  const all = (holds: (facts: ModelFacts) => boolean | undefined): boolean => members.every(holds);
  const has = (name: ContextFeature): boolean =>
    served.includes(name) || all(({ native }) => native?.some((feature) => feature === name));
  const thinks = (type: string): boolean => all((facts) => thinkingTypesOf(facts).includes(type));
  const isClaude = all(({ anthropicApi }) => anthropicApi);
  const searches = has('web_search') || all(({ webSearch }) => webSearch);
  return {
    async_tools: flag(true),
    batch: flag(false),
    citations: flag(isClaude),
    code_execution: flag(isClaude),
    image_input: flag(all(({ vision }) => vision !== false)),
    pdf_input: flag(all(readsPdf)),
    structured_outputs: flag(true),
    context_management: group(
      ['clear_tool_uses_20250919', 'clear_thinking_20251015', 'compact_20260112'],
      has,
    ),
    compaction: group(['summarize'], has),
    effort: group(LEVELS, (level) => all(({ efforts }) => efforts?.includes(level) ?? level !== 'max')),
    thinking: { supported: thinks('adaptive') || thinks('enabled'), types: flags(THINKING_TYPES, thinks) },
    server_tools: group(['code_execution', 'web_search'], (name) =>
      name === 'web_search' ? searches : isClaude,
    ),
  };
}

function least(limits: readonly (number | undefined)[]): number | null {
  const known = limits.filter((limit) => limit !== undefined);
  return known.length > 0 ? Math.min(...known) : null;
}

async function factsOn(target: Target, id: string): Promise<ModelFacts> {
  const model = target.modelFor(id);
  await discover(target.provider, model);
  return factsOf(target.options, model, id);
}

/** The route that serves a model when no rule applies. */
export function usualRoute(routes: readonly Route[], id: string): Route | undefined {
  return routes.find((route) => !route.options.when && route.matches(id));
}

/** An entry of Anthropic's Models API. It describes the route's own target, and not its fallbacks. */
export async function describeModel(
  route: Route,
  id: string,
): Promise<{ id: string; [field: string]: unknown }> {
  const targets = route.targets[0] ?? [];
  const members = await Promise.all(targets.map((target) => factsOn(target, id)));
  const served = route.featuresFor(id);
  return {
    type: 'model',
    id,
    display_name: route.options.displayName ?? id,
    // The API's own value for an unknown release date.
    created_at: '1970-01-01T00:00:00Z',
    max_input_tokens: least(members.map((facts) => facts.contextWindow)),
    max_tokens: least(members.map((facts) => facts.maxOutputTokens)),
    lifecycle: 'active',
    deprecated_at: null,
    retires_at: null,
    line: null,
    allowed_fallback_models: null,
    // Passthrough knows nothing of a model, and `null` is the API's value for that.
    capabilities: targets.every((target) => target.relay) ? null : capabilitiesOf(members, served),
  };
}

/** One page of the exact ids that the caller may ask for, each as the route that would really serve it. */
export async function listModels(
  routes: readonly Route[],
  query: URLSearchParams,
  caller: Caller | undefined,
): Promise<Record<string, unknown>> {
  const limit = Number(query.get('limit') ?? 20);
  if (!Number.isInteger(limit) || limit < 1 || limit > 1000) {
    throw new GatewayError(400, 'limit: expected a whole number from 1 to 1000');
  }
  const patterns = [...routes.map(({ options }) => options.model), ...(caller?.models ?? [])];
  // Every model that a route serves is active. The SDK writes a list as `lifecycle[]`.
  const stages = [...query.getAll('lifecycle'), ...query.getAll('lifecycle[]')];
  const wantsActive = stages.length === 0 || stages.includes('active');
  const ids = [...new Set(patterns.filter(isExactId).map(withoutWindowSuffix))].filter(
    (id) => wantsActive && mayAskFor(caller, id) && usualRoute(routes, id),
  );
  const before = ids.indexOf(query.get('before_id') ?? '');
  const rest = before >= 0 ? ids.slice(0, before) : ids.slice(ids.indexOf(query.get('after_id') ?? '') + 1);
  const page = before >= 0 ? rest.slice(-limit) : rest.slice(0, limit);
  return {
    data: await Promise.all(page.map((id) => describeModel(usualRoute(routes, id) as Route, id))),
    has_more: rest.length > limit,
    first_id: page[0] ?? null,
    last_id: page.at(-1) ?? null,
  };
}
