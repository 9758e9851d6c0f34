import { ignore } from '../spec/values.ts';

/** The reason to stop when the client has left, or a handler has answered. No error is sent for it. */
export const CLOSED = new Error('The response is closed.');

/** Like an AbortController, but cheap: a real signal is made only if a plugin asks for one. */
export class Stopper {
  reason: Error | undefined;
  #controller: AbortController | undefined;
  readonly #listeners = new Set<(reason: Error) => void>();

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.reason) this.#controller.abort();
    return this.#controller.signal;
  }

  /** Calls `cancel` at the stop, or now if that is past. Returns the function that withdraws it. */
  onStop(cancel: (reason: Error) => void): () => void {
    if (this.reason) {
      cancel(this.reason);
      return ignore;
    }
    this.#listeners.add(cancel);
    return () => void this.#listeners.delete(cancel);
  }

  stop(reason: Error): void {
    if (this.reason) return;
    this.reason = reason;
    this.#controller?.abort();
    for (const cancel of this.#listeners) cancel(reason);
  }
}
