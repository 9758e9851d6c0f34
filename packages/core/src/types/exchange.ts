import type { RequestHandler } from 'express';
import type { ExchangeEvent } from './events.ts';
import type { Effort, MessagesRequest, Prompt, Reply } from './messages.ts';
import type { Part } from './parts.ts';
import type { Logger, ModelFacts, Provider } from './provider.ts';

/** An id, a glob with `*` and `?`, or a RegExp. */
export type ModelPattern = string | RegExp;

/** A provider and a model on it. The facts override the provider's. */
export interface Target extends Pick<ModelFacts, 'contextWindow' | 'maxOutputTokens' | 'efforts' | 'vision'> {
  provider: Provider;
  /** Default: the id that the client asked for. */
  upstreamModel?: string;
  effort?: Effort;
}

export interface Route extends Target {
  model: ModelPattern;
  /** Run before the gateway's own. */
  use?: readonly RequestHandler[];
  /** Tried in order. A fallback inherits `use`, but no facts or effort. */
  fallbacks?: readonly Target[];
  displayName?: string;
}

/** Counts a prompt. It must add up: a prompt costs what its system text, tools and messages cost alone. */
export type TokenCounter = (prompt: Prompt) => Promise<number>;

/** The rest of the call: the inner wrappers, then the provider. */
export type Next = (request: MessagesRequest) => AsyncIterable<Part>;

/** Surrounds the model call. It may call `next` again for as long as it has yielded only `start` parts. */
export type Wrapper = (request: MessagesRequest, next: Next) => AsyncIterable<Part>;

/** One attempt at a mapped request. */
export interface Exchange {
  /** The matched route. On a fallback it has that fallback's provider, facts and effort. */
  readonly route: Route;
  /** The upstream's id of the model. A middleware may set it, and the facts follow. */
  model: string;
  readonly facts: ModelFacts;
  /** The request before any middleware of this attempt. */
  readonly original: MessagesRequest;
  readonly conversationId: string;
  /** Whether this attempt serves another one's `call`. */
  readonly side: boolean;
  readonly log: Logger;
  /** Aborted when the client leaves. */
  readonly signal: AbortSignal;
  /** The one token counter that every piece uses. `countTokens()` installs it. */
  count: TokenCounter | undefined;
  /** Fields to add to the reply, also to that of `count_tokens`. */
  readonly replyFields: Record<string, unknown>;
  /** All handlers run before any wrapper, and the first wrapper is outermost. */
  wrap(wrapper: Wrapper): void;
  /** A side call, routed by its own `model` through that route's middlewares. It never compacts. */
  call(request: MessagesRequest): Promise<Reply>;
  /** Tells the request's observers. */
  report(event: ExchangeEvent): void;
}
