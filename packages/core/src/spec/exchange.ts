import type { Caller } from './caller.ts';
import type { ExchangeEvent } from './reports.ts';
import type { Route } from './routes.ts';
import type { MessagesRequest, Prompt, Reply } from './messages.ts';
import type { MediaReader } from './media.ts';
import type { Part } from './parts.ts';
import type { ModelFacts } from './facts.ts';
import type { EffortSource, Logger } from './provider.ts';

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
  /** The window that the operator stated or the host reported. The built-in table may be stale, so it is not used here. */
  readonly window: number | undefined;
  /** Who chose `output_config.effort`. A middleware that chooses it says so here. */
  effortBy: EffortSource | undefined;
  readonly caller: Caller | undefined;
  /** The request before any middleware of this attempt, with its whole history. */
  readonly original: MessagesRequest;
  readonly conversationId: string;
  /** Whether this attempt serves another one's `call`. */
  readonly side: boolean;
  readonly log: Logger;
  /** Aborted when the client leaves. */
  readonly signal: AbortSignal;
  /** The one token counter that every middleware uses. `countTokens()` installs it. */
  count: TokenCounter | undefined;
  /** The tokens of a prompt as the provider would send it: by `count`, else by a middleware's `defaultCount`. */
  readonly measure: TokenCounter;
  /** Makes text of a file that the model cannot take. `media()` installs it. */
  readMedia: MediaReader | undefined;
  /** Fields to add to the reply, also to that of `count_tokens`. */
  readonly replyFields: Record<string, unknown>;
  /** All handlers run before any wrapper, and the first wrapper is outermost. */
  wrap(this: void, wrapper: Wrapper): void;
  /** A side call, routed by its own `model` through that route's middlewares. It never compacts. */
  call(request: MessagesRequest): Promise<Reply>;
  /** Tells the request's observers. */
  report(event: ExchangeEvent): void;
}
