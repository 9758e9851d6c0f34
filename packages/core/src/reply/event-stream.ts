import type { Response } from 'express';

const HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  // These keep `compression()` and nginx from holding events back.
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};
const FLUSH_AT_CHARS = 32 * 1024;
/** A client that reads nothing for this many silences is dropped, and frees its upstream. */
const MAX_STALLS = 20;

/** Writes server-sent events. Those of one turn of the event loop share a write, and none waits longer. */
export class EventStream {
  readonly #res: Response;
  readonly #timer: NodeJS.Timeout;
  #pending = '';
  #stalls = 0;

  /** `onSilence` is called whenever nothing has been written for `silenceMs`. */
  constructor(res: Response, silenceMs: number, onSilence: () => void) {
    this.#res = res;
    this.#timer = setTimeout(() => {
      if (!res.writableNeedDrain) return onSilence();
      if (++this.#stalls < MAX_STALLS) this.#timer.refresh();
      else res.destroy();
    }, silenceMs);
    res.once('close', () => this.release());
  }

  send(type: string, json: string): void {
    if (this.#pending === '') process.nextTick(this.#flush);
    this.#pending += `event: ${type}\ndata: ${json}\n\n`;
    if (this.#pending.length > FLUSH_AT_CHARS) this.#flush();
  }

  /** Resolves when the client has caught up or left. */
  drained(): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        this.#res.off('drain', done).off('close', done);
        this.#stalls = 0;
        resolve();
      };
      this.#res.on('drain', done).on('close', done);
    });
  }

  end(): void {
    this.release();
    if (this.#open()) this.#res.end(this.#pending);
    this.#pending = '';
  }

  release(): void {
    clearTimeout(this.#timer);
  }

  #open(): boolean {
    const res = this.#res;
    if (res.destroyed || res.writableEnded) return false;
    if (!res.headersSent) res.writeHead(200, HEADERS);
    return true;
  }

  readonly #flush = (): void => {
    if (this.#pending !== '' && this.#open()) {
      this.#res.write(this.#pending);
      this.#timer.refresh();
    }
    this.#pending = '';
  };
}
