import type { Request, Response } from 'express';
import { cutForProvider } from '../history/summary.ts';
import { emit } from '../observe.ts';
import type { ExchangeEvent, TurnEvent } from '../types/events.ts';
import type { Exchange, Route, TokenCounter, Wrapper } from '../types/exchange.ts';
import type { MessagesRequest, Reply } from '../types/messages.ts';
import type { Part } from '../types/parts.ts';
import type { Logger, ModelFacts, ProviderContext } from '../types/provider.ts';
import { callProvider } from './call-provider.ts';
import { factsOf } from './facts.ts';
import { checkStream, isRequest, middlewareFault } from './plugin-faults.ts';
import { upstreamModelOf } from './routes.ts';

/** What the attempts at one request share. */
export interface Turn {
  req: Request;
  res: Response;
  request: MessagesRequest;
  conversationId: string;
  /** How many side calls lead to this one: 0 for the client's own request. */
  depth: number;
  signal: AbortSignal;
  log: Logger;
  /** Whether the reply has begun, so that a handler can no longer answer or set a header. */
  committed(): boolean;
  call(request: MessagesRequest): Promise<Reply>;
}

/** The gateway's side of an `Exchange`. */
export class Attempt implements Exchange {
  readonly route: Route;
  readonly original: MessagesRequest;
  readonly conversationId: string;
  readonly side: boolean;
  readonly log: Logger;
  readonly signal: AbortSignal;
  readonly replyFields: Record<string, unknown> = {};
  readonly #turn: Turn;
  readonly #wrappers: { wrapper: Wrapper; name: string }[] = [];
  #known: { model: string; facts: ModelFacts } | undefined;
  model: string;
  count: TokenCounter | undefined;
  /** The handler that is running, so that a fault of its wrapper can name it. */
  handlerName = '';

  constructor(turn: Turn, route: Route) {
    this.#turn = turn;
    this.route = route;
    this.original = turn.request;
    this.conversationId = turn.conversationId;
    this.side = turn.depth > 0;
    this.log = turn.log;
    this.signal = turn.signal;
    this.model = upstreamModelOf(route, turn.request.model);
  }

  get facts(): ModelFacts {
    if (this.#known?.model !== this.model)
      this.#known = { model: this.model, facts: factsOf(this.route, this.model) };
    return this.#known.facts;
  }

  // Arrow functions, so that a middleware may destructure them.
  readonly wrap = (wrapper: Wrapper): void => void this.#wrappers.push({ wrapper, name: this.handlerName });
  readonly call = (request: MessagesRequest): Promise<Reply> => this.#turn.call(request);
  readonly report = (event: ExchangeEvent): void => this.emit(event);

  emit(event: TurnEvent): void {
    emit(this.#turn.req, this.side ? { ...event, side: true } : event);
  }

  /** Runs the wrappers around the provider. */
  stream(request: MessagesRequest, depth = 0): AsyncIterable<Part> {
    const layer = this.#wrappers[depth];
    if (!layer) return callProvider(this, request);
    const parts = layer.wrapper(request, (next) => {
      if (isRequest(next)) return this.stream(next, depth + 1);
      throw middlewareFault(layer.name, 'gave next no whole request. Write next(request)');
    });
    return checkStream(parts, () =>
      middlewareFault(layer.name, 'wraps with no stream of parts. Write async function* (request, next)'),
    );
  }

  /** Who may have spoilt a part. To tell them apart would cost a generator per wrapper on every token. */
  wrapperNames(): string {
    return this.#wrappers.map(({ name }) => name).join('" or "');
  }

  providerRequest(request: MessagesRequest): MessagesRequest {
    return { ...request, model: this.model, messages: cutForProvider(request.messages, this.facts) };
  }

  providerContext(signal: AbortSignal): ProviderContext {
    const headers: Record<string, string> = {};
    for (const [name, value] of Object.entries(this.#turn.req.headers)) {
      if (name.startsWith('anthropic-') && typeof value === 'string') headers[name] = value;
    }
    const { model, facts, conversationId, log } = this;
    return { model, facts, conversationId, headers, log, signal };
  }
}
