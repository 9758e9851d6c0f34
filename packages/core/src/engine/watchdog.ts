import { GatewayError } from '../spec/errors.ts';
import { ignore } from '../spec/values.ts';
import type { Turn } from './turn.ts';

/** Bounds the wait for a plugin's code, which may never settle and may ignore its signal. */
export class Watchdog {
  readonly #timer: NodeJS.Timeout;
  readonly #withdraw: () => void;
  #reject: ((reason: Error) => void) | undefined;
  #failure: Error | undefined;

  /**
   * `suspect` names what is being waited for, or gives nothing while another watchdog is in charge.
   * `onFailure` is called when the wait is given up.
   */
  constructor(
    turn: Turn,
    limitMs: number,
    suspect: () => string | undefined,
    onFailure: (reason: Error) => void = ignore,
  ) {
    const fail = (reason: Error): void => {
      this.#failure ??= reason;
      this.#reject?.(reason);
      clearTimeout(this.#timer);
      onFailure(reason);
    };
    this.#timer = setTimeout(() => {
      // No plugin is being awaited, so the delay is the client's, and is not an idle timeout.
      if (!this.#reject) return;
      const name = suspect();
      if (name) fail(new GatewayError(504, `${name} was silent for longer than idleTimeoutMs.`));
      else this.heard();
    }, limitMs);
    this.#withdraw = turn.stopper.onStop(fail);
  }

  /** Resets the idle timer. */
  readonly heard = (): void => void this.#timer.refresh();

  /** Settles as `work` does, unless that takes too long or the turn is stopped. One wait at a time. */
  watch<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      work.then((value) => {
        this.#reject = undefined;
        resolve(value);
      }, reject);
      if (this.#failure) return reject(this.#failure);
      this.#reject = reject;
      this.#timer.refresh();
    });
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#withdraw();
  }
}
