import type { Caller, MessagesRequest, Route, TargetStatus } from '@turnout/core';
import { modelMatcher } from '@turnout/core/internal';
import { withoutWindowSuffix } from '@turnout/core/kit';
import type { Request } from 'express';
import { passthroughOf, routesOf } from '../config/routes.ts';
import { isExactId, statusOf, type Way, waysOf } from '../config/targets.ts';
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
  routes: readonly Route[];
  unmapped: Access;
  caller: Caller | undefined;
}

function smallest(figures: (number | undefined)[]): number | undefined {
  const known = figures.filter((figure) => figure !== undefined);
  return known.length ? Math.min(...known) : undefined;
}

/** The route of a session's first turn: one on the main thread, with a short prompt and no special header. */
async function usualRoute({ routes, caller, unmapped }: View, model: string): Promise<Route | undefined> {
  const request: MessagesRequest = { model, max_tokens: 1, messages: [{ role: 'user', content: 'Hello' }] };
  const context = { req: { headers: {} } as Request, caller, subagent: false };
  const matching = routes.filter((route) => modelMatcher(route.model)(model));
  for (const route of matching) {
    try {
      if (!route.when || (await route.when(request, context))) return route;
    } catch {
      // A rule that needs more of a request than this one has is not the usual one.
    }
  }
  return unmapped === 'none' ? matching[0] : undefined;
}

/** The route's own target, or each member of its pool. */
function ownWays(route: Route): Way[] {
  return waysOf({ ...route, fallbacks: [] });
}

/** `effortMapper` drops a suffix such as `-high` when only the rest is a known model. */
function factsFor(way: Way, model: string, discover: boolean): Promise<TargetStatus> {
  const isKnown = way.route.provider.model?.(model) !== undefined;
  // A client's id is text here, whatever characters it has.
  const upstreamModel =
    way.route.upstreamModel ??
    (isKnown ? model : withoutWindowSuffix(model).replace(/-(xhigh|high|medium|low)$/i, ''));
  return statusOf({ ...way, route: { ...way.route, upstreamModel } }, discover);
}

async function servingOf(view: View, model: string, discover: boolean): Promise<Serving> {
  if (!modelMatcher(view.caller?.models)(model)) return { model, access: 'none' };
  const route = await usualRoute(view, model);
  if (!route) return { model, access: view.unmapped };
  const members = await Promise.all(ownWays(route).map((way) => factsFor(way, model, discover)));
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
function idOf(tier: Tier, { routes }: View): string {
  const pattern = routes
    .map(({ model }) => String(model))
    .find((model) => model.startsWith(`claude-${tier}`));
  return pattern?.replace(/-?[*?]+$/, '-5') ?? `claude-${tier}-5`;
}

/** The session when the user has chosen a tier, such as `haiku`, and not a model's id. */
async function onTier(view: View, tier: Tier): Promise<Serving> {
  const own = await servingOf(view, idOf(tier, view), true);
  if (own.access === 'provider') return own;
  if (own.access === 'none') {
    for (const model of view.routes.map((route) => route.model).filter(isExactId)) {
      const serving = await servingOf(view, model, true);
      if (serving.access === 'provider') return serving;
    }
  }
  // The window is fixed at the start, and `/model` may choose any mapped model later.
  const statuses = await Promise.all(view.routes.flatMap(ownWays).map((way) => statusOf(way, true)));
  return { access: own.access, window: smallest(statuses.map(({ facts }) => facts.contextWindow)) };
}

/** With no choice, the client asks for Opus. A route whose id is a tier's name comes before that tier. */
function sessionOn(view: View, model: string | undefined): Promise<Serving> {
  if (model === undefined) return onTier(view, 'opus');
  const tier = TIERS.find((name) => name === aliasOf(model));
  const hasRoute = view.routes.some((route) => route.model === model);
  return tier && !hasRoute ? onTier(view, tier) : servingOf(view, model, true);
}

/** What a gateway with this config offers a caller. Hosts that can describe their models are asked. */
export async function surveyOf(
  config: TurnoutConfig,
  model: string | undefined,
  caller?: Caller,
): Promise<Survey> {
  const relay = passthroughOf(config);
  const relayed = relay.describe?.().credential ? 'key' : 'login';
  const view: View = {
    routes: routesOf(config, relay),
    unmapped: config.passthrough === false ? 'none' : relayed,
    caller,
  };
  const tiers = await Promise.all(
    TIERS.map(async (tier) => [tier, (await servingOf(view, idOf(tier, view), false)).access]),
  );
  return { ...(await sessionOn(view, model)), tiers: Object.fromEntries(tiers) as Survey['tiers'] };
}
