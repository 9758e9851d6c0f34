import type { Caller, TargetStatus } from '@turnout/core';
import { modelMatcher } from '@turnout/core/internal';
import { withoutWindowSuffix } from '@turnout/core/kit';
import { passthroughOf, routesOf } from '../config/routes.ts';
import { isExactId, passesThrough, type Routing, routingOf } from '../config/targets.ts';
import type { TurnoutConfig } from '../config/types.ts';

/** Claude Code's aliases for Claude's models. Subagents and the model picker ask for them. */
export const TIERS = ['fable', 'opus', 'sonnet', 'haiku'] as const;
export type Tier = (typeof TIERS)[number];

/** A model's name as the client compares it with its aliases. */
export function aliasOf(model: string): string {
  return withoutWindowSuffix(model).toLowerCase();
}

/** Who serves a model: a provider, Anthropic with the gateway's key, Anthropic with the user's login, or nobody. */
export type Access = 'provider' | 'key' | 'login' | 'none';

/** What a gateway would do with one model. */
export interface Serving {
  model?: string;
  access: Access;
  window?: number;
  maxOutput?: number;
  /** Whether Anthropic's own API answers, with the windows that the client expects of Claude's ids. */
  anthropicApi?: boolean;
}

/** All that Claude Code's variables depend on. A running gateway sends it as JSON, so it holds no secret. */
export interface Survey extends Serving {
  tiers: Record<Tier, Access>;
}

/** Where `turnout serve` answers with a survey. */
export const SURVEY_PATH = '/claude-code.json';

interface View {
  config: TurnoutConfig;
  routing: Routing;
  /** The ids and globs of the routes. */
  patterns: string[];
  caller: Caller | undefined;
}

function smallest(figures: (number | undefined)[]): number | undefined {
  const known = figures.filter((figure) => figure !== undefined);
  return known.length ? Math.min(...known) : undefined;
}

/** The targets of a session's first turn: one on the main thread, with a short prompt and no special header. */
async function usualTargets(view: View, model: string, discover: boolean): Promise<TargetStatus[]> {
  const { config, routing, caller } = view;
  // A rule that throws needs more of a request than this one has.
  const explanation = await routing.explain({ model, caller, discover }).catch(() => undefined);
  if (explanation?.targets.length) return explanation.targets;
  // When only rules stand between the model and a 404, some later turn may meet one.
  const all = await routing.targets({ model, discover });
  const usual =
    all.find(({ conditional }) => !conditional) ??
    ((await passesThrough(config, routing, model)) ? undefined : all[0]);
  return all.filter(({ routeIndex }) => routeIndex === usual?.routeIndex);
}

/** The route's own target, or each member of its pool. `effortMapper` drops a suffix such as `-high` from an unknown id. */
async function usualMembers(view: View, model: string, discover: boolean): Promise<TargetStatus[]> {
  const members = (await usualTargets(view, model, discover)).filter(({ fallback }) => !fallback);
  const bare = model.replace(/-(xhigh|high|medium|low)$/i, '');
  if (bare === model || members.some(({ facts }) => facts.contextWindow)) return members;
  const others = await view.routing.targets({ model: bare, discover });
  const same = others.filter(
    ({ routeIndex, fallback }) => routeIndex === members[0]?.routeIndex && !fallback,
  );
  return same.length > 0 ? same : members;
}

async function servingOf(view: View, model: string, discover: boolean): Promise<Serving> {
  const { config, routing, caller } = view;
  const id = withoutWindowSuffix(model);
  if (!modelMatcher(caller?.models)(id)) return { model, access: 'none' };
  const members = await usualMembers(view, id, discover);
  if (members.length === 0) {
    if (!(await passesThrough(config, routing, id))) return { model, access: 'none' };
    return { model, access: passthroughOf(config).describe?.().credential ? 'key' : 'login' };
  }
  if (members.some(({ passthrough, credential }) => passthrough && !credential)) {
    return { model, access: 'login' };
  }
  if (members.every(({ passthrough }) => passthrough)) return { model, access: 'key' };
  return {
    model,
    access: 'provider',
    window: smallest(members.map(({ facts }) => facts.contextWindow)),
    maxOutput: smallest(members.map(({ facts }) => facts.maxOutputTokens)),
    anthropicApi: members.every(({ facts, passthrough }) => passthrough || facts.anthropicApi),
  };
}

/** An id such as the client sends for a tier. Only the client knows the version, so an id that a route matches is preferred. */
function idOf(tier: Tier, { patterns }: View): string {
  const pattern = patterns.find((model) => model.startsWith(`claude-${tier}`));
  return pattern?.replace(/-?[*?]+$/, '-5') ?? `claude-${tier}-5`;
}

/** The session when the user has chosen a tier, such as `haiku`, and not a model's id. */
async function onTier(view: View, tier: Tier): Promise<Serving> {
  const own = await servingOf(view, idOf(tier, view), true);
  if (own.access === 'provider') return own;
  if (own.access === 'none') {
    for (const model of view.patterns.filter(isExactId)) {
      const serving = await servingOf(view, model, true);
      if (serving.access === 'provider') return serving;
    }
  }
  // The window is fixed at the start, and `/model` may choose any mapped model later.
  const statuses = (await view.routing.targets({ discover: true })).filter(({ fallback }) => !fallback);
  return { access: own.access, window: smallest(statuses.map(({ facts }) => facts.contextWindow)) };
}

/** With no choice, the client asks for Opus. A route whose id is a tier's name comes before that tier. */
function sessionOn(view: View, model: string | undefined): Promise<Serving> {
  if (model === undefined) return onTier(view, 'opus');
  const alias = aliasOf(model).replace(/^(default|best|opusplan)$/, 'opus');
  const tier = TIERS.find((name) => name === alias);
  const hasRoute = view.patterns.includes(model);
  return tier && !hasRoute ? onTier(view, tier) : servingOf(view, model, true);
}

/** What a gateway with this config offers a caller. Hosts that can describe their models are asked. */
export async function surveyOf(
  config: TurnoutConfig,
  model: string | undefined,
  caller?: Caller,
  routing = routingOf(config),
): Promise<Survey> {
  const patterns = routesOf(config).flatMap(({ model: pattern }) =>
    typeof pattern === 'string' ? [pattern] : [],
  );
  const view: View = { config, routing, patterns, caller };
  const tiers = await Promise.all(
    TIERS.map(async (tier) => [tier, (await servingOf(view, idOf(tier, view), false)).access]),
  );
  return { ...(await sessionOn(view, model)), tiers: Object.fromEntries(tiers) as Survey['tiers'] };
}
