import { defaultLogger } from '../options/logger.ts';
import { modelMatcher } from '../helpers/model-pattern.ts';
import type { Caller } from '../spec/caller.ts';
import { GatewayError } from '../spec/errors.ts';
import type { CallLabel, TurnEvent } from '../spec/events.ts';
import type { Exchange } from '../spec/exchange.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { ModelFacts } from '../spec/facts.ts';
import { callSafely, ignore, messageOf, newId } from '../spec/values.ts';
import { conversationIdOf, type RequestHeaders, threadIdOf } from '../messages/conversation.ts';
import { Bill } from './bill.ts';

export type Listener = (event: TurnEvent) => unknown;
export type Outcome = Partial<Omit<Extract<TurnEvent, { type: 'end' }>, 'type'>>;

/** Thrown when the engine has nothing left to do: a handler or passthrough has answered, or the client has left. */
export const ANSWERED = new Error('The request has been answered.');

function listenerFailed(error: unknown): void {
  defaultLogger.warn(`An observer failed: ${messageOf(error)}`);
}

/** One request of a client, and its reply. Everything that the attempts at it share is here. */
export class Turn {
  readonly requestId = newId('req');
  readonly headers: RequestHeaders;
  /** Whether the request is for `count_tokens`. */
  counting = false;
  caller: Caller | undefined;
  /** The model id in the client's own body. `before` may route the turn by another. */
  askedModel: string | undefined;
  conversationId = '';
  /** The attempt that is serving the client, if it is a mapped one. */
  exchange: (Exchange & { replyHeaders?: Record<string, string> }) | undefined;
  /** What the `end` event will say. */
  outcome: Outcome = {};
  /** Why the turn was stopped, if it was. */
  stopped: Error | undefined;
  #listeners: Listener[] = [];
  #announced: TurnEvent | undefined;
  #controller: AbortController | undefined;
  readonly #onStop = new Set<(reason: Error) => void>();
  readonly #holds = new Set<Promise<unknown>>();

  constructor(headers: RequestHeaders) {
    this.headers = headers;
  }

  get subagent(): boolean {
    return Boolean(this.headers['x-claude-code-agent-id']);
  }

  get observed(): boolean {
    return this.#listeners.length > 0;
  }

  /** Aborted when the turn is stopped. It is made on demand, since most turns never need one. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.stopped) this.#controller.abort();
    return this.#controller.signal;
  }

  /** A listener that comes after the `request` event still gets it. */
  listen(listener: Listener): void {
    this.#listeners.push(listener);
    if (this.#announced) callSafely(listener, this.#announced, listenerFailed);
  }

  emit(event: TurnEvent): void {
    for (const listener of this.#listeners) callSafely(listener, event, listenerFailed);
  }

  /** Settles the ids, and tells the observers of the request. Only the first call does anything. */
  announce(request: MessagesRequest): void {
    if (this.#announced) return;
    const { counting, requestId, caller, headers } = this;
    const conversationId = conversationIdOf(headers, request);
    const threadId = threadIdOf(headers, request);
    this.conversationId = conversationId;
    this.#announced = { type: 'request', request, counting, conversationId, threadId, requestId, caller };
    this.emit(this.#announced);
  }

  mayAskFor(model: string): boolean {
    return !this.caller?.models || modelMatcher(this.caller.models)(model);
  }

  /** Refuses a model that the caller may not ask for. */
  admit(model: string): void {
    if (this.mayAskFor(model)) return;
    const allowed = this.caller?.models?.join(', ') || 'none';
    throw new GatewayError(403, `You may not use the model ${model} here. Your models are: ${allowed}.`);
  }

  /** Reports a call. The turn does not end before its bill is settled. */
  openCall(
    label: Omit<CallLabel, 'callId'>,
    request: MessagesRequest,
    facts: ModelFacts,
    side = false,
  ): Bill {
    const emit = (event: TurnEvent): void => this.emit(side ? { ...event, side } : event);
    const bill = new Bill({ callId: newId('call'), ...label }, emit);
    this.hold(bill.settled);
    emit({ type: 'call', request, facts, ...bill.label });
    return bill;
  }

  /** Makes the `end` event wait for some work. */
  hold(work: Promise<unknown>): void {
    const done = (): void => void this.#holds.delete(held);
    const held: Promise<unknown> = work.then(done, done);
    this.#holds.add(held);
  }

  /** Calls `cancel` if the turn is stopped. Returns the function that withdraws it. */
  onStop(cancel: (reason: Error) => void): () => void {
    if (this.stopped) {
      cancel(this.stopped);
      return ignore;
    }
    this.#onStop.add(cancel);
    return () => void this.#onStop.delete(cancel);
  }

  /** Gives up all work on the turn, because the client has left or the server is closing. */
  stop(reason: Error): void {
    if (this.stopped) return;
    this.stopped = reason;
    this.#controller?.abort();
    for (const cancel of this.#onStop) cancel(reason);
  }

  /** Sends the last event, once every call has reported its usage. */
  async end(status: number): Promise<void> {
    while (this.#holds.size > 0) await Promise.all(this.#holds);
    this.emit({ type: 'end', status, ...this.outcome });
    this.#listeners = [];
  }
}
