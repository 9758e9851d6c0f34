import type { RequestHandler } from 'express';
import { EFFORTS, nearestEffort, withEffort } from '../helpers/effort.ts';
import { asSent } from '../history/blocks.ts';
import { modelView } from '../history/model-view.ts';
import { checkRequest } from '../messages/check.ts';
import { middlewareFault } from '../messages/plugin-faults.ts';
import type { Caller } from '../spec/caller.ts';
import { GatewayError } from '../spec/errors.ts';
import type { Exchange, TokenCounter, Wrapper } from '../spec/exchange.ts';
import type { ModelFacts } from '../spec/facts.ts';
import { LONGEST_TIMER_MS } from '../spec/limits.ts';
import type { MediaReader } from '../spec/media.ts';
import type { MessagesRequest, Prompt, Reply } from '../spec/messages.ts';
import type { EffortSource, Logger } from '../spec/provider.ts';
import type { ExchangeEvent } from '../spec/reports.ts';
import type { Route as RouteOptions } from '../spec/routes.ts';
import { messageOf } from '../spec/values.ts';
import { Chain } from './chain.ts';
import { discover, discovered } from './discovery.ts';
import { factsOf, statedOf } from './facts.ts';
import type { Failover } from './failover.ts';
import { Omissions, type Source } from './omissions.ts';
import { PromptSize } from './prompt-size.ts';
import type { ProviderCalls } from './provider-calls.ts';
import type { Route } from './route.ts';
import { runHandlers } from './run-handlers.ts';
import type { Target } from './target.ts';
import { traitsOf } from './traits.ts';
import { keyOf, type Turn } from './turn.ts';
import { Watchdog } from './watchdog.ts';

/** A provider's own timeout gives the better message, so it gets this long to fire first. */
const GRACE_MS = 1000;

export interface AttemptOptions {
  route: Route;
  failover: Failover;
  request: MessagesRequest;
  /** Facts that come before the target's own, since a refusal has shown those to be wrong. */
  corrected: ModelFacts | undefined;
  sideCall(request: MessagesRequest, heard: () => void): Promise<Reply>;
}

/** One target's try at a turn. Middlewares see it as the `Exchange`. */
export class Attempt implements Exchange {
  readonly turn: Turn;
  readonly target: Target;
  readonly failover: Failover;
  readonly route: RouteOptions;
  readonly conversationId: string;
  readonly caller: Caller | undefined;
  readonly side: boolean;
  readonly log: Logger;
  /** What events call its route, target and provider. */
  readonly names: { route: string; target: string; provider: string };
  /** Stands for the attempt in a provider's context. */
  readonly key: object;
  readonly omissions = new Omissions();
  readonly chain = new Chain();
  readonly watchdog: Watchdog;
  readonly replyFields: Record<string, unknown> = {};
  readonly openCalls = new Set<ProviderCalls>();
  replyHeaders: Record<string, string> | undefined;
  original: MessagesRequest;
  model: string;
  effortBy: EffortSource | undefined;
  count: TokenCounter | undefined;
  readMedia: MediaReader | undefined;
  /** Only a failure while `calling` is the target's own, and early enough for another target to take over. */
  phase: 'preparing' | 'calling' | 'answering' = 'preparing';
  isClosed = false;
  readonly #options: AttemptOptions;
  /** The middlewares that the client's protocol has added for passthrough. */
  readonly #added: RequestHandler[] = [];
  #defaultCount: TokenCounter | undefined;
  #known: { model: string; found: ModelFacts | undefined; facts: ModelFacts } | undefined;
  #viewed: { request: MessagesRequest; facts: ModelFacts } | undefined;

  constructor(turn: Turn, options: AttemptOptions) {
    const { route, failover, request } = options;
    const { target } = failover;
    this.#options = options;
    this.key = keyOf(turn);
    this.names = {
      route: route.name,
      target: target.name,
      provider: target.relay ? 'anthropic' : target.provider.name,
    };
    this.turn = turn;
    this.target = target;
    this.failover = failover;
    this.route = target.options;
    this.original = request;
    this.conversationId = turn.conversationId;
    this.caller = turn.caller;
    this.side = turn.depth > 0;
    this.log = turn.settings.log;
    this.model = target.modelFor(request.model);

    const traits = route.traitsFor(request.model);
    this.count = traits.find(({ count }) => count)?.count;
    this.#defaultCount = traits.find(({ defaultCount }) => defaultCount)?.defaultCount;

    const own = target.provider.idleTimeoutMs;
    const limitMs = Math.min(
      Math.max(turn.settings.idleTimeoutMs, own ? own + GRACE_MS : 0),
      LONGEST_TIMER_MS,
    );
    this.watchdog = new Watchdog(turn, limitMs, this.#suspect, this.#endCalls);
  }

  get signal(): AbortSignal {
    return this.turn.stopper.signal;
  }

  get facts(): ModelFacts {
    const { model, route } = this;
    const found = discovered(route.provider, model);
    if (this.#known?.model !== model || this.#known.found !== found) {
      this.#known = {
        model,
        found,
        facts: { ...factsOf(route, model, this.original.model), ...this.#options.corrected },
      };
    }
    return this.#known.facts;
  }

  get window(): number | undefined {
    const { route, model } = this;
    return statedOf(route, model).contextWindow ?? discovered(route.provider, model)?.contextWindow;
  }

  // Arrow functions, so that a middleware may destructure them.
  readonly wrap: (wrapper: Wrapper) => void = this.chain.wrap;
  readonly call = (request: MessagesRequest): Promise<Reply> => this.#options.sideCall(request, this.heard);
  readonly report = this.reporterFor('middleware');

  readonly measure = async (prompt: Prompt): Promise<number> => {
    const count = this.count ?? this.#defaultCount;
    if (count) return count(asSent(prompt, this.facts));
    throw middlewareFault(
      this.chain.handlerName,
      'measures a prompt, and nothing counts tokens. Add countTokens()',
    );
  };

  /** A counter that fails must not fail the turn, so its count is then 0. */
  readonly countSafely = async (prompt: Prompt): Promise<number> => {
    try {
      return (await this.count?.(asSent(prompt, this.facts))) ?? 0;
    } catch (error) {
      this.log.warn(`The token counter failed: ${messageOf(error)}`);
      return 0;
    }
  };

  readonly heard = (): void => {
    this.watchdog.heard();
    this.turn.heard?.();
  };

  reporterFor(source: Source): (event: ExchangeEvent) => void {
    return (event) => {
      this.omissions.note(source, event);
      this.turn.emit(event);
    };
  }

  /** Runs the middlewares, and gives the request that they made. Passthrough runs none of the route's. */
  async prepare(): Promise<MessagesRequest> {
    const { turn, target, model } = this;
    const { provider, relay } = target;
    await discover(provider, model);
    const original = (this.original = this.#adapted());
    // Only a provider's request is checked, since Anthropic may know values that we do not.
    if (!relay && !this.side) await checkRequest(original, turn.counting);
    if (this.route.effort) this.effortBy = 'operator';
    else if (original.output_config?.effort) this.effortBy = 'client';
    const { facts } = this;
    turn.emit({ type: 'attempt', ...this.names, model, facts, ...(relay && { passthrough: true }) });
    const renamed = model === original.model ? original : { ...original, model };
    const request = this.#withEffort(relay ? renamed : this.view(original));
    turn.exchange = relay && this.#added.length === 0 ? undefined : this;
    if (!turn.exchange) return request;

    turn.req.body = { ...request };
    const handlers = relay ? this.#added : this.#options.route.handlers;
    await this.watchdog.watch(runHandlers(turn, handlers, this.chain));
    if (this.model !== model) await discover(provider, this.model);
    return turn.req.body as MessagesRequest;
  }

  sizeOf(prompt: Prompt): PromptSize {
    const key = `${this.turn.threadId}\n${this.model}\n${this.caller?.id}`;
    return new PromptSize(
      prompt,
      this.countSafely,
      this.side ? undefined : { calls: this.target.lastCalls, key },
    );
  }

  close(): void {
    this.isClosed = true;
    this.watchdog.close();
    this.#endCalls();
  }

  /** The request as the client's protocol completes it for this target. */
  #adapted(): MessagesRequest {
    const { original, model, facts, window, wrap } = this;
    const { protocol } = this.turn.responder;
    if (this.side || !protocol.adapt) return original;
    const passthrough = this.target.relay !== undefined;
    const features = passthrough ? [] : this.#options.route.featuresFor(original.model);
    const use = passthrough ? this.#use : undefined;
    return protocol.adapt(original, { model, passthrough, facts, window, features, wrap, use });
  }

  readonly #use = (middleware: RequestHandler): void => {
    this.#added.push(middleware);
    this.#defaultCount ??= traitsOf(middleware)?.defaultCount;
  };

  /** The request with the effort that the route states, as near as the model takes it. */
  #withEffort(request: MessagesRequest): MessagesRequest {
    const effort = this.route.effort && nearestEffort(this.route.effort, this.facts.efforts ?? EFFORTS);
    return effort ? withEffort(request, effort) : request;
  }

  /** The request as the model will get it. It is made again only when a middleware has replaced the history or the tools. */
  view(request: MessagesRequest): MessagesRequest {
    const { facts } = this;
    const last = this.#viewed?.facts === facts ? this.#viewed.request : undefined;
    if (last && last.messages === request.messages && last.tools === request.tools) return request;
    const viewed = modelView(request, facts, String(this.turn.req.headers['anthropic-beta'] ?? ''));
    this.#viewed = { request: viewed, facts };
    return viewed;
  }

  readonly #suspect = (): string => {
    if (this.chain.handlerName) return `The middleware "${this.chain.handlerName}"`;
    return this.openCalls.size > 0 ? `The provider "${this.target.provider.name}"` : 'A plugin';
  };

  /** Ends the open calls: as failed after an idle timeout, and as cancelled for any other reason. */
  readonly #endCalls = (reason?: Error): void => {
    const isSilence = reason instanceof GatewayError && !this.turn.stopped;
    for (const calls of this.openCalls) {
      if (isSilence) calls.fail(reason);
      else calls.cancel();
    }
  };
}
