import { setImmediate as nextTurn } from 'node:timers/promises';
import { nearestEffort } from '../helpers/effort.ts';
import { asSent } from '../history/blocks.ts';
import { handBackFor, modelView, providerView } from '../history/model-view.ts';
import { EFFORTS } from '../helpers/effort.ts';
import { isOverdue, PARTS_PER_SLICE } from '../helpers/pace.ts';
import type { Caller } from '../spec/caller.ts';
import type { TurnEvent } from '../spec/events.ts';
import type { TokenCounter, Wrapper } from '../spec/exchange.ts';
import { LONGEST_TIMER_MS } from '../spec/limits.ts';
import type { Effort, MessagesRequest, Prompt, Reply } from '../spec/messages.ts';
import type { Part } from '../spec/parts.ts';
import type { ModelFacts } from '../spec/facts.ts';
import type { EffortSource, Logger, ProviderContext } from '../spec/provider.ts';
import type { Route } from '../spec/routes.ts';
import { ignore } from '../spec/values.ts';
import { checkPart } from '../messages/check-part.ts';
import { checkStream, isRequest, middlewareFault } from '../messages/plugin-faults.ts';
import { type CallSite, callProvider } from './call.ts';
import { discover, discovered } from './discovery.ts';
import { factsOf, statedOf } from './facts.ts';
import type { Job } from './job.ts';
import { type OpenExchange, upstreamModelOf, type Way } from './routes.ts';
import type { Turn } from './turn.ts';
import { Watchdog } from './watchdog.ts';

/** A provider's own timeout gives the better message, so it gets this long to fire first. */
const GRACE_MS = 1000;

/** The request with the effort that its route states, as near as the model takes it. */
export function withRouteEffort(
  request: MessagesRequest,
  { effort }: Route,
  accepted: readonly Effort[] = EFFORTS,
): MessagesRequest {
  const level = effort && nearestEffort(effort, accepted);
  return level ? { ...request, output_config: { ...request.output_config, effort: level } } : request;
}

/** One target's try at a job. Middlewares see it as the `Exchange`. */
export class Attempt implements OpenExchange, CallSite {
  readonly turn: Turn;
  readonly way: Way;
  readonly route: Route;
  readonly original: MessagesRequest;
  readonly conversationId: string;
  readonly caller: Caller | undefined;
  readonly side: boolean;
  readonly log: Logger;
  readonly replyFields: Record<string, unknown> = {};
  readonly openCalls = new Set<() => void>();
  replyHeaders: Record<string, string> | undefined;
  model: string;
  effortBy: EffortSource | undefined;
  count: TokenCounter | undefined;
  handlerName = '';
  closed = false;
  readonly #job: Job;
  readonly #key = {};
  readonly #watchdog: Watchdog;
  readonly #wrappers: { wrapper: Wrapper; name: string }[] = [];
  readonly #defaultCount: TokenCounter | undefined;
  #known: { model: string; found: ModelFacts | undefined; facts: ModelFacts } | undefined;
  #viewed: { request: MessagesRequest; facts: ModelFacts } | undefined;

  constructor(job: Job, way: Way) {
    const { turn, request, engine, line } = job;
    this.#job = job;
    this.turn = turn;
    this.way = way;
    this.route = way.route;
    this.original = request;
    this.conversationId = turn.conversationId;
    this.caller = turn.caller;
    this.side = job.depth > 0;
    this.log = engine.log;
    this.model = upstreamModelOf(way.route, request.model);
    if (way.route.effort) this.effortBy = 'operator';
    else if (request.output_config?.effort) this.effortBy = 'client';

    const traits = line.traits.filter((middleware) => middleware.matches(request.model));
    this.count = traits.find(({ count }) => count)?.count;
    this.#defaultCount = traits.find(({ defaultCount }) => defaultCount)?.defaultCount;

    const own = way.route.provider.idleTimeoutMs;
    const limitMs = Math.min(Math.max(engine.idleTimeoutMs, own ? own + GRACE_MS : 0), LONGEST_TIMER_MS);
    this.#watchdog = new Watchdog(turn, limitMs, this.#suspect, this.#cancelCalls);
  }

  get signal(): AbortSignal {
    return this.turn.signal;
  }

  get facts(): ModelFacts {
    const { model, route } = this;
    const found = discovered(route.provider, model);
    if (this.#known?.model !== model || this.#known.found !== found) {
      this.#known = { model, found, facts: factsOf(route, model) };
    }
    return this.#known.facts;
  }

  get window(): number | undefined {
    const { route, model } = this;
    return statedOf(route, model).contextWindow ?? discovered(route.provider, model)?.contextWindow;
  }

  // Arrow functions, so that a middleware may destructure them.
  readonly wrap = (wrapper: Wrapper): void => void this.#wrappers.push({ wrapper, name: this.handlerName });
  readonly call = (request: MessagesRequest): Promise<Reply> => this.#job.sideCall(request, this.heard);
  readonly report = (event: TurnEvent): void => this.turn.emit(this.side ? { ...event, side: true } : event);

  readonly measure = async (prompt: Prompt): Promise<number> => {
    const count = this.count ?? this.#defaultCount;
    if (count) return count(asSent(prompt, this.facts));
    throw middlewareFault(
      this.handlerName,
      'measures a prompt, and nothing counts tokens. Add countTokens()',
    );
  };

  readonly heard = (): void => {
    this.#watchdog.heard();
    this.#job.heard?.();
  };

  /** Runs the middlewares, and gives the request that they made. */
  async prepare(): Promise<MessagesRequest> {
    const { route, way } = this;
    await discover(route.provider, this.model);
    const { model, facts } = this;
    const names = { route: String(route.model), target: way.name, provider: route.provider.name };
    this.report({ type: 'attempt', ...names, model, facts });
    if (!this.side) this.turn.exchange = this;

    const request = withRouteEffort(this.#view(this.original), route, facts.efforts);
    const edited = await this.watch(this.#job.line.runMiddlewares(this, { ...request }));
    this.handlerName = '';
    if (this.model !== model) await discover(route.provider, this.model);
    return edited;
  }

  watch<T>(work: Promise<T>): Promise<T> {
    return this.#watchdog.watch(work);
  }

  /** The parts of the wrappers around the provider, checked. The attempt is closed when they end. */
  stream(request: MessagesRequest, onBegun: () => void): AsyncIterableIterator<Part> {
    // A wrong part is blamed on all the wrappers, since checking after each one would slow every token.
    const suspects = this.#wrappers.map(({ name }) => name).join('" or "');
    const handBack = handBackFor(this.original, this.facts);
    let parts: AsyncIterator<Part> | undefined;
    let begun = false;
    let count = 0;
    const close = (): void => {
      this.close();
      parts?.return?.().catch(ignore);
    };
    const next = async (): Promise<IteratorResult<Part>> => {
      try {
        if (++count % PARTS_PER_SLICE === 0 && isOverdue()) await nextTurn();
        parts ??= this.#layer(request, 0)[Symbol.asyncIterator]();
        const step = await this.watch(parts.next());
        if (step.done) throw middlewareFault(suspects, 'ended its parts with no finish');
        const part = step.value;
        checkPart(suspects, part, middlewareFault);
        this.#job.heard?.();
        if (!begun && part.type !== 'start') {
          begun = true;
          onBegun();
        }
        if (part.type === 'finish') {
          return { value: { ...part, fields: { ...part.fields, ...this.replyFields } } };
        }
        return handBack && part.type !== 'start' ? { value: handBack(part) } : step;
      } catch (error) {
        close();
        throw error;
      }
    };
    return {
      next,
      return: async () => ({ done: true, value: close() }),
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }

  close(): void {
    this.closed = true;
    this.#watchdog.close();
    this.#cancelCalls();
  }

  providerRequest(request: MessagesRequest): MessagesRequest {
    return { ...providerView(this.#view(request)), model: this.model };
  }

  providerContext(signal: AbortSignal, heard: ProviderContext['heard'] = this.heard): ProviderContext {
    const headers: Record<string, string> = {};
    for (const [name, value] of Object.entries(this.turn.headers)) {
      if (name.startsWith('anthropic-') && typeof value === 'string') headers[name] = value;
    }
    const { model, facts, conversationId, log, caller, effortBy, report } = this;
    const stated = statedOf(this.route, model);
    const attempt = this.#key;
    return {
      model,
      facts,
      conversationId,
      headers,
      log,
      signal,
      caller,
      stated,
      effortBy,
      attempt,
      report,
      heard,
    };
  }

  /** The request as the model will get it. It is made again only when a middleware has replaced the history or the tools. */
  #view(request: MessagesRequest): MessagesRequest {
    const { facts } = this;
    const last = this.#viewed?.facts === facts ? this.#viewed.request : undefined;
    if (last && last.messages === request.messages && last.tools === request.tools) return request;
    const viewed = modelView(request, facts, String(this.turn.headers['anthropic-beta'] ?? ''));
    this.#viewed = { request: viewed, facts };
    return viewed;
  }

  #layer(request: MessagesRequest, depth: number): AsyncIterable<Part> {
    const layer = this.#wrappers[depth];
    if (!layer) return callProvider(this, request);
    const parts = layer.wrapper(this.#view(request), (next) => {
      if (isRequest(next)) return this.#layer(next, depth + 1);
      throw middlewareFault(layer.name, 'gave next no whole request. Write next(request)');
    });
    return checkStream(parts, () =>
      middlewareFault(layer.name, 'wraps with no stream of parts. Write async function* (request, next)'),
    );
  }

  readonly #suspect = (): string => {
    if (this.handlerName) return `The middleware "${this.handlerName}"`;
    return this.openCalls.size > 0 ? `The provider "${this.route.provider.name}"` : 'A plugin';
  };

  readonly #cancelCalls = (): void => {
    for (const cancel of this.openCalls) cancel();
  };
}
