import { EFFORTS, nearestEffort } from '../helpers/effort.ts';
import { asSent } from '../history/blocks.ts';
import { fitMedia } from '../history/media.ts';
import { handBackFor, modelView, providerView } from '../history/model-view.ts';
import { checkRequest, refuseUnserved } from '../messages/check.ts';
import { middlewareFault } from '../messages/plugin-faults.ts';
import { stopAt } from '../messages/stop-sequences.ts';
import type { Caller } from '../spec/caller.ts';
import { GatewayError } from '../spec/errors.ts';
import type { PlannedCall } from '../spec/events.ts';
import type { Exchange, TokenCounter, Wrapper } from '../spec/exchange.ts';
import type { ModelFacts } from '../spec/facts.ts';
import { LONGEST_TIMER_MS } from '../spec/limits.ts';
import type { MediaReader } from '../spec/media.ts';
import type { MessagesRequest, Prompt, Reply } from '../spec/messages.ts';
import type { Part } from '../spec/parts.ts';
import type { EffortSource, Logger, ProviderContext } from '../spec/provider.ts';
import type { ExchangeEvent, Omitted } from '../spec/reports.ts';
import type { Route as RouteOptions } from '../spec/routes.ts';
import { ignore, messageOf } from '../spec/values.ts';
import { callProvider } from './call-provider.ts';
import { Chain } from './chain.ts';
import { discover, discovered } from './discovery.ts';
import { factsOf, statedOf } from './facts.ts';
import type { Failover } from './failover.ts';
import { PromptSize } from './prompt-size.ts';
import type { ProviderCalls } from './provider-calls.ts';
import type { Route } from './route.ts';
import { runHandlers } from './run-handlers.ts';
import { CLOSED } from './stopper.ts';
import type { Target } from './target.ts';
import { keyOf, type Turn } from './turn.ts';
import { Watchdog } from './watchdog.ts';

/** A provider's own timeout gives the better message, so it gets this long to fire first. */
const GRACE_MS = 1000;

/** What a check of `beforeCall` has thrown. It is about the caller, so no other target is tried for it. */
export const refusedByCheck = new WeakSet<object>();

export interface AttemptOptions {
  route: Route;
  failover: Failover;
  request: MessagesRequest;
  sideCall(request: MessagesRequest, heard: () => void): Promise<Reply>;
}

function addOmitted(sum: Omitted, more: Omitted): Omitted {
  const kinds = Object.entries(more).filter(([, count]) => count > 0);
  return { ...sum, ...Object.fromEntries(kinds.map(([kind, count]) => [kind, count + (sum[kind] ?? 0)])) };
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
  readonly #key: object;
  readonly #defaultCount: TokenCounter | undefined;
  readonly #omitted: Record<'byMiddlewares' | 'byFacts' | 'byProvider', Omitted> = {
    byMiddlewares: {},
    byFacts: {},
    byProvider: {},
  };
  #known: { model: string; found: ModelFacts | undefined; facts: ModelFacts } | undefined;
  #viewed: { request: MessagesRequest; facts: ModelFacts } | undefined;

  constructor(turn: Turn, options: AttemptOptions) {
    const { route, failover, request } = options;
    const { target } = failover;
    this.#options = options;
    this.#key = keyOf(turn);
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
      this.#known = { model, found, facts: factsOf(route, model, this.original.model) };
    }
    return this.#known.facts;
  }

  get window(): number | undefined {
    const { route, model } = this;
    return statedOf(route, model).contextWindow ?? discovered(route.provider, model)?.contextWindow;
  }

  /** All that the model did not get. */
  get omitted(): Omitted {
    return Object.values(this.#omitted).reduce(addOmitted, {});
  }

  // Arrow functions, so that a middleware may destructure them.
  readonly wrap: (wrapper: Wrapper) => void = this.chain.wrap;
  readonly call = (request: MessagesRequest): Promise<Reply> => this.#options.sideCall(request, this.heard);

  readonly report = (event: ExchangeEvent): void => {
    if (event.type === 'omitted') {
      this.#omitted.byMiddlewares = addOmitted(this.#omitted.byMiddlewares, event.omitted);
    }
    this.turn.emit(event);
  };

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

  /** A provider's report. After a remedy the request is made anew, and so is the count of what it leaves out. */
  readonly reportOfCall = (event: ExchangeEvent): void => {
    if (event.type === 'remedy') this.#omitted.byProvider = {};
    if (event.type === 'omitted') {
      this.#omitted.byProvider = addOmitted(this.#omitted.byProvider, event.omitted);
    }
    this.turn.emit(event);
  };

  /** Runs the middlewares, and gives the request that they made. Passthrough runs none. */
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
    const names = { route: this.#options.route.name, target: target.name, provider: this.#providerName };
    turn.emit({ type: 'attempt', ...names, model, facts, ...(relay && { passthrough: true }) });
    turn.exchange = relay ? undefined : this;
    if (relay) return this.#withEffort(model === original.model ? original : { ...original, model });

    turn.req.body = { ...this.#withEffort(this.#view(original)) };
    await this.watchdog.watch(runHandlers(turn, this.#options.route.handlers, this.chain));
    if (this.model !== model) await discover(provider, this.model);
    return turn.req.body as MessagesRequest;
  }

  /** The parts of the wrappers around the provider. The attempt is closed when they end. */
  stream(request: MessagesRequest): AsyncIterable<Part> {
    const { relay } = this.target;
    const handBack = relay ? undefined : handBackFor(this.original, this.facts);
    // Stop sequences apply to the answer as the wrappers leave it, so not to reasoning that one of them splits off.
    const sequences = (!relay && request.stop_sequences) || [];
    let isStopped = false;
    this.phase = 'calling';
    const parts = this.chain.stream(request, {
      watchdog: this.watchdog,
      view: (given) => (relay ? given : this.#view(given)),
      close: () => this.close(),
      inner: (given) => {
        const added = relay
          ? []
          : (given.stop_sequences ?? []).filter((sequence) => !sequences.includes(sequence));
        let hasEnded = false;
        const called = callProvider(this, given, () => isStopped || hasEnded);
        return added.length > 0 ? stopAt(added, called, () => (hasEnded = true)) : called;
      },
      each: (part) => {
        this.turn.heard?.();
        if (part.type === 'start') return part;
        if (this.phase === 'calling') this.failover.answered();
        this.phase = 'answering';
        if (part.type === 'finish') return { ...part, fields: { ...part.fields, ...this.replyFields } };
        return handBack?.(part) ?? part;
      },
    });
    return sequences.length > 0 ? stopAt(sequences, parts, () => (isStopped = true)) : parts;
  }

  /** Describes a call, and lets the checks of `beforeCall` refuse it. */
  async plan(request: MessagesRequest): Promise<PlannedCall> {
    const { turn, target, model, facts, side, caller } = this;
    if (!target.relay) refuseUnserved(request, facts);
    const names = { route: this.#options.route.name, target: target.name, provider: this.#providerName };
    const plan = {
      ...names,
      model,
      ...target.address,
      routedModel: this.original.model,
      request,
      facts,
      side,
      caller,
    };
    try {
      if (!turn.counting) for (const check of turn.checks) await check(plan);
    } catch (error) {
      if (error instanceof GatewayError) refusedByCheck.add(error);
      throw error;
    }
    if (turn.stopped || this.isClosed) throw turn.stopped ?? CLOSED;
    return plan;
  }

  sizeOf(prompt: Prompt): PromptSize {
    const key = `${this.turn.threadId}\n${this.model}\n${this.caller?.id}`;
    return new PromptSize(
      prompt,
      this.countSafely,
      this.side ? undefined : { calls: this.target.lastCalls, key },
    );
  }

  /** The request as the provider gets it, with text in place of the files that the model cannot take. */
  async providerRequest(request: MessagesRequest): Promise<MessagesRequest> {
    if (this.target.relay) return request;
    const { facts, readMedia, model } = this;
    const report = (event: ExchangeEvent): void => {
      if (event.type === 'omitted') this.#omitted.byFacts = event.omitted;
      this.turn.emit(event);
    };
    this.#omitted.byFacts = this.#omitted.byProvider = {};
    return fitMedia({ ...providerView(this.#view(request)), model }, { facts, readMedia, report });
  }

  providerContext(signal: AbortSignal): ProviderContext {
    const headers: Record<string, string> = {};
    for (const name in this.turn.req.headers) {
      const value = name.startsWith('anthropic-') && this.turn.req.headers[name];
      if (typeof value === 'string') headers[name] = value;
    }
    const {
      model,
      facts,
      conversationId,
      log,
      caller,
      effortBy,
      readMedia,
      heard,
      reportOfCall: report,
    } = this;
    const about = {
      model,
      facts,
      stated: statedOf(this.route, model),
      conversationId,
      caller,
      effortBy,
      headers,
    };
    return {
      ...about,
      log,
      signal,
      readMedia,
      attempt: this.#key,
      report,
      heard,
      willSend: ignore,
      sending: () => undefined,
    };
  }

  close(): void {
    this.isClosed = true;
    this.watchdog.close();
    this.#endCalls();
  }

  get #providerName(): string {
    return this.target.relay ? 'anthropic' : this.target.provider.name;
  }

  /** The request as the client's protocol completes it for this target. */
  #adapted(): MessagesRequest {
    const { original, model, facts, window, wrap } = this;
    const { protocol } = this.turn.responder;
    if (this.side || !protocol.adapt) return original;
    const passthrough = this.target.relay !== undefined;
    const features = passthrough ? [] : this.#options.route.featuresFor(original.model);
    return protocol.adapt(original, { model, passthrough, facts, window, features, wrap });
  }

  /** The request with the effort that the route states, as near as the model takes it. */
  #withEffort(request: MessagesRequest): MessagesRequest {
    const effort = this.route.effort && nearestEffort(this.route.effort, this.facts.efforts ?? EFFORTS);
    return effort ? { ...request, output_config: { ...request.output_config, effort } } : request;
  }

  /** The request as the model will get it. It is made again only when a middleware has replaced the history or the tools. */
  #view(request: MessagesRequest): MessagesRequest {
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

  /** A silence is the call's failure. For any other reason it is cancelled. */
  readonly #endCalls = (reason?: Error): void => {
    const isSilence = reason instanceof GatewayError && !this.turn.stopped;
    for (const calls of this.openCalls) {
      if (isSilence) calls.fail(reason);
      else calls.cancel();
    }
  };
}
