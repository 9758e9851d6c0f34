import { modelMatcher, withoutWindowSuffix } from '../helpers/model-pattern.ts';
import type { GatewayError } from '../spec/errors.ts';
import type { Exchange, TokenCounter } from '../spec/exchange.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { ContextFeature } from '../spec/facts.ts';
import type { Provider } from '../spec/provider.ts';
import type { Route, Target, TargetStatus } from '../spec/routes.ts';
import { ranked, seatsOf } from './pool.ts';
import type { Turn } from './turn.ts';

/** What the engine knows of a middleware without running it. */
export interface Traits {
  matches(model: string): boolean;
  features?: readonly ContextFeature[];
  count?: TokenCounter;
  defaultCount?: TokenCounter;
}

/** An exchange, as the code that runs its middlewares sees it. */
export interface OpenExchange extends Exchange {
  readonly turn: Turn;
  /** The middleware that is running, so that a fault can name it. */
  handlerName: string;
}

/** One turn for passthrough to relay. */
export interface RelayJob {
  request: MessagesRequest;
  route: string;
  target: string;
  /** Whether the route has other targets. */
  hasChoice: boolean;
  /** Tells of a failure before any byte of the reply. True means that another target takes the turn. */
  handOver(error: GatewayError): boolean;
  /** Says that Anthropic has begun to answer. */
  answered(): void;
}

/** Passthrough, as the engine sees it. */
export interface Relay {
  /** Tells one credential from another, and holds no secret. Nothing when all callers share one. */
  accountOf(turn: Turn): string | undefined;
  /** Resolves when the reply is under way, and rejects with the failure that was handed over. */
  serve(turn: Turn, job: RelayJob): Promise<void>;
}

/** One way to serve a route: its own target, a member of a pool, or a fallback. */
export interface Way extends Pick<TargetStatus, 'answeredAt' | 'failure' | 'fallback'> {
  /** The route, with this way's provider, facts and effort. */
  route: Route;
  name: string;
  /** Its id and weight in a pool. The weight is 0 outside one. */
  id: string;
  weight: number;
  host: string | undefined;
  relay: Relay | undefined;
}

/** The parts of a route that need the web framework. */
export interface LineHooks {
  traits: readonly Traits[];
  /** The route's `when`. */
  holds?: (request: MessagesRequest, turn: Turn) => boolean | Promise<boolean>;
  /** Runs the middlewares of one attempt, and gives the request that they made. */
  runMiddlewares(exchange: OpenExchange, request: MessagesRequest): Promise<MessagesRequest>;
}

/** A route, made ready at mount. */
export interface Line extends LineHooks {
  route: Route;
  matches(model: string): boolean;
  /** The route's own target, then each fallback. A pool has several ways. */
  targets: readonly (readonly Way[])[];
}

// `@turnout/passthrough` puts its relay under this key.
const RELAY = Symbol.for('turnout.relay');

function waysOf(route: Route, fallback: boolean): Way[] {
  const seats = seatsOf(route.provider) ?? [{ provider: route.provider, id: '', weight: 0 }];
  return seats.map(({ provider, name, id, weight }) => ({
    route: provider === route.provider ? route : { ...route, provider },
    name: name ?? route.name ?? provider.name,
    id,
    weight,
    fallback,
    host: URL.parse(provider.describe?.().url ?? '')?.host,
    relay: (provider as Provider & { [RELAY]?: Relay })[RELAY],
  }));
}

export function toLine(route: Route, hooks: LineHooks): Line {
  const { model, use = [], fallbacks = [], displayName } = route;
  const others = fallbacks.map((target) => waysOf({ ...target, model, use, displayName }, true));
  return { ...hooks, route, matches: modelMatcher(model), targets: [waysOf(route, false), ...others] };
}

/** The first route that takes a request. */
export async function lineFor(
  lines: readonly Line[],
  request: MessagesRequest,
  turn: Turn,
): Promise<Line | undefined> {
  for (const line of lines) {
    if (line.matches(request.model) && (!line.holds || (await line.holds(request, turn)))) return line;
  }
  return undefined;
}

/** All the ways of a route, in the order that this conversation prefers. */
export function waysFor({ targets }: Line, conversationId: string): Way[] {
  return targets.flatMap((ways) => (ways.length > 1 ? ranked(ways, conversationId) : ways));
}

export function upstreamModelOf(target: Target, requested: string): string {
  return target.upstreamModel ?? withoutWindowSuffix(requested);
}
