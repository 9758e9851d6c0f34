/** How long a host may keep a stream open after the finish. The usage comes within this time, or not at all. */
const AFTER_FINISH_MS = 2000;
/**
 * The wait after a finish reason on the first chunk, which may be real or come from a host that puts one on every
 * chunk.
 */
const AFTER_DOUBTFUL_FINISH_MS = 15_000;

/**
 * Hangs up on a host that has finished its answer, and then neither sends its last event nor closes the stream.
 *
 * @example
 * const linger = new Linger(context.signal);
 * readMessages(upstream.events(body, { ...context, signal: linger.signal }), { ...rules, linger });
 */
export class Linger {
  readonly #controller = new AbortController();
  readonly #parent: AbortSignal;
  readonly #follow = (): void => this.#controller.abort(this.#parent.reason);
  #timer: NodeJS.Timeout | undefined;
  #waitMs = 0;
  hasHungUp = false;

  constructor(parent: AbortSignal) {
    this.#parent = parent;
    if (parent.aborted) this.#follow();
    else parent.addEventListener('abort', this.#follow, { once: true });
  }

  /** The signal of the call. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Starts the wait. Chunks that only keep the connection alive do not start it again. */
  finished(isSure: boolean): void {
    const waitMs = isSure ? AFTER_FINISH_MS : AFTER_DOUBTFUL_FINISH_MS;
    if (this.#timer && this.#waitMs <= waitMs) return;
    this.cancel();
    this.#waitMs = waitMs;
    this.#timer = setTimeout(() => {
      this.hasHungUp = true;
      this.#controller.abort();
    }, waitMs);
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
