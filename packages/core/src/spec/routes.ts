import type { Request, RequestHandler } from 'express';
import type { Caller, ModelPattern } from './caller.ts';
import type { Effort, MessagesRequest } from './messages.ts';
import type { ModelFacts } from './facts.ts';
import type { Provider, ProviderDescription } from './provider.ts';

/** A provider and a model on it. The facts override the provider's. */
export interface Target extends Pick<ModelFacts, 'contextWindow' | 'maxOutputTokens' | 'efforts' | 'vision'> {
  /** A provider, a `pool()` of them, or `passthrough()`. */
  provider: Provider;
  /** What events and the log call this target. Default: the provider's name. */
  name?: string;
  /** Default: the id that the client asked for. */
  upstreamModel?: string;
  effort?: Effort;
}

export interface RuleContext {
  req: Request;
  caller: Caller | undefined;
  /** Whether one of Claude Code's subagents is asking. */
  subagent: boolean;
}

export interface Route extends Target {
  model: ModelPattern;
  /** The route matches only when this holds too. */
  when?: (request: MessagesRequest, context: RuleContext) => boolean | Promise<boolean>;
  /** Run before the gateway's own. */
  use?: readonly RequestHandler[];
  /** Tried in order. A fallback inherits `use`, but no facts or effort. */
  fallbacks?: readonly Target[];
  displayName?: string;
}

export interface PoolMember {
  provider: Provider;
  /** Its share of the conversations. Default: 1. */
  weight?: number;
  /** What events and the log call this member. Default: the target's name, else the provider's. */
  name?: string;
}

/** A time in which a target that failed is tried only after the others. */
export interface Cooldown {
  model: string;
  /** In milliseconds since 1970. */
  until: number;
  /** The status of the failure. */
  status: number;
  /** Whose turns avoid the target. */
  scope: 'everyone' | 'credential' | 'conversation';
}

/** What a gateway knows of one target, or of one member of a pool. It holds no secret but a URL's query. */
export interface TargetStatus extends ProviderDescription {
  /** The place of its route in `routes`, and that route's pattern. */
  routeIndex: number;
  route: string;
  /** Whether the route has a `when`. */
  conditional: boolean;
  fallback: boolean;
  /** Its share of a pool. 0 outside one. */
  weight: number;
  target: string;
  provider: string;
  passthrough: boolean;
  /** The upstream's id of the model. Absent when a glob leaves it to the client. */
  model?: string;
  facts: ModelFacts;
  /** What the host has said of its models, by their ids. */
  discovered: Record<string, ModelFacts>;
  /** Its cooldowns. */
  rests: Cooldown[];
  /** When it last began an answer, and how it last failed. */
  answeredAt?: number;
  failure?: { at: number; status: number; type: string };
}

/** A hypothetical request, for asking which route would serve it. Nothing is sent. */
export interface RouteQuestion {
  model: string;
  caller?: Caller;
  subagent?: boolean;
  /** For rules that read them. Default: no headers, and one short message. */
  headers?: Record<string, string>;
  request?: Partial<MessagesRequest>;
  /** Whether to ask the hosts about their models first. Default: false, and no address is called. */
  discover?: boolean;
}

export interface RouteExplanation {
  /** Each route up to the one that takes the request. */
  routes: { route: string; routeIndex: number; verdict: 'other_model' | 'rule_failed' | 'taken' }[];
  /** The targets of the route that takes it. None when it is left to the next handler. */
  targets: TargetStatus[];
  /** Why the caller may not ask for this. */
  refusal?: string;
}
