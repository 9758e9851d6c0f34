import type { Dispatcher } from 'undici';

export type ReplyHeaders = Dispatcher.ResponseData['headers'];

/** The upstream is paused while this much waits to be read. */
const HIGH_WATER_BYTES = 64 * 1024;
const LINGER_MS = 1000;
const GIVEN_UP = new Error('The reply is no longer wanted.');

/**
 * One reply, as the HTTP library hands it over. Iterating it gives all the bytes that have come since the last step.
 * The library's own `request` would wrap them in a stream, which costs a twentieth of a small turn's time.
 */
export class Incoming implements Dispatcher.DispatchHandler, AsyncIterableIterator<Buffer> {
  status = 0;
  headers: ReplyHeaders = {};
  readonly #signal: AbortSignal | undefined;
  #controller: Dispatcher.DispatchController | undefined;
  #chunks: Buffer[] = [];
  #bytes = 0;
  #ended = false;
  #failure: Error | undefined;
  #wake: (() => void) | undefined;
  #lingering: NodeJS.Timeout | undefined;

  constructor(signal: AbortSignal | undefined) {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', this.destroy);
    this.#signal = signal;
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.#failure) controller.abort(this.#failure);
  }

  onResponseStart(_controller: unknown, status: number, headers: ReplyHeaders): void {
    if (status < 200) return;
    this.status = status;
    this.headers = headers;
    this.#wake?.();
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (this.#lingering) return;
    this.#chunks.push(chunk);
    this.#bytes += chunk.length;
    if (this.#bytes > HIGH_WATER_BYTES) controller.pause();
    this.#wake?.();
  }

  onResponseEnd(): void {
    this.#ended = true;
    clearTimeout(this.#lingering);
    this.#signal?.removeEventListener('abort', this.destroy);
    this.#wake?.();
  }

  onResponseError(_controller: unknown, error: Error): void {
    this.#failure ??= error;
    this.onResponseEnd();
  }

  /** Resolves when the status and the headers have come. */
  async head(): Promise<this> {
    while (!this.status && !this.#ended) await this.#change();
    if (this.status) return this;
    throw this.#failure ?? GIVEN_UP;
  }

  async next(): Promise<IteratorResult<Buffer, undefined>> {
    while (this.#bytes === 0 && !this.#ended) await this.#change();
    if (this.#bytes === 0) {
      if (this.#failure) throw this.#failure;
      return { done: true, value: undefined };
    }
    const value = Buffer.concat(this.#chunks, this.#bytes);
    this.#chunks = [];
    this.#bytes = 0;
    if (!this.#ended) this.#controller?.resume();
    return { value };
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  /** Drops the connection, unless the reply has ended. */
  readonly destroy = (): void => {
    if (this.#ended) return;
    this.onResponseError(undefined, GIVEN_UP);
    this.#controller?.abort(GIVEN_UP);
  };

  /** A reader stops at the last event, just before the body ends. Waiting briefly for that end saves the connection. */
  linger(): void {
    if (this.#ended) return;
    this.#lingering = setTimeout(this.destroy, LINGER_MS).unref();
    this.#controller?.resume();
  }

  #change(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = () => {
        this.#wake = undefined;
        resolve();
      };
    });
  }
}
