import { defaultLogger } from '../options/logger.ts';
import type { TurnEvent, WireEvent } from '../spec/events.ts';
import { callSafely, messageOf } from '../spec/values.ts';

export type Listener = (event: TurnEvent) => unknown;
export type WireListener = (event: WireEvent & { callId: string }) => unknown;

function listenerFailed(error: unknown): void {
  defaultLogger.warn(`An observer failed: ${messageOf(error)}`);
}

/** Those who listen to a turn, and the work that its `end` event waits for. */
export class Observers {
  readonly wireListeners: WireListener[] = [];
  /** Listeners of a request that is not a turn yet. `serveAs` may still make it one. */
  readonly onStandby: Listener[] = [];
  #listeners: Listener[] = [];
  #request: TurnEvent | undefined;
  readonly #work = new Set<Promise<unknown>>();

  get isEmpty(): boolean {
    return this.#listeners.length === 0;
  }

  get knowsRequest(): boolean {
    return this.#request !== undefined;
  }

  /** A listener that comes after the `request` event still gets it. */
  add(listener: Listener): void {
    this.#listeners.push(listener);
    if (this.#request) callSafely(listener, this.#request, listenerFailed);
  }

  emit(event: TurnEvent): void {
    if (event.type === 'request') this.#request = event;
    for (const listener of this.#listeners) callSafely(listener, event, listenerFailed);
    if (event.type === 'end') this.#listeners = [];
  }

  emitWire(event: WireEvent & { callId: string }): void {
    for (const listener of this.wireListeners) callSafely(listener, event, listenerFailed);
  }

  /** Makes `idle` wait for some work. */
  hold(work: Promise<unknown>): void {
    const done = (): void => void this.#work.delete(held);
    const held: Promise<unknown> = work.then(done, done);
    this.#work.add(held);
  }

  async idle(): Promise<void> {
    while (this.#work.size > 0) await Promise.all(this.#work);
  }
}
