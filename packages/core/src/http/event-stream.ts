import type { ServerResponse } from 'node:http';

const HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  // These keep `compression()` and nginx from holding events back.
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};
const FLUSH_AT_CHARS = 32 * 1024;
/** A client that reads nothing for this many ping intervals is disconnected, which frees its upstream. */
const MAX_STALLS = 20;

/** Writes server-sent events. Those of one turn of the event loop share a write, and none waits longer. */
export class EventStream {
  /** Whether an event has been sent, so that the status can no longer change. */
  begun = false;
  readonly #res: ServerResponse;
  readonly #timer: NodeJS.Timeout;
  #paused = false;
  #pending = '';
  #stalls = 0;

  /** `onSilence` is called whenever nothing has been written for `silenceMs`. */
  constructor(res: ServerResponse, silenceMs: number, onSilence: () => void) {
    this.#res = res;
    this.#timer = setTimeout(() => {
      if (res.writableNeedDrain && this.begun) {
        if (++this.#stalls < MAX_STALLS) this.#timer.refresh();
        else res.destroy();
      } else if (this.begun || !(this.#paused || res.headersSent)) onSilence();
    }, silenceMs);
    res.once('close', () => clearTimeout(this.#timer));
  }

  readonly send = (name: string | undefined, data: string): void => {
    this.begun = true;
    if (this.#pending === '') process.nextTick(this.#flush);
    this.#pending += name === undefined ? `data: ${data}\n\n` : `event: ${name}\ndata: ${data}\n\n`;
    if (this.#pending.length > FLUSH_AT_CHARS) this.#flush();
  };

  /** A promise while the client is behind, which resolves when it has caught up or left. */
  backlog(): Promise<void> | undefined {
    const res = this.#res;
    if (!res.writableNeedDrain) return undefined;
    return new Promise((resolve) => {
      const done = (): void => {
        res.off('drain', done).off('close', done);
        this.#stalls = 0;
        resolve();
      };
      res.on('drain', done).on('close', done);
    });
  }

  /** Stops the pings, since one would send the 200 while a relay may still answer with another status. */
  pause(): void {
    this.#paused = true;
  }

  resume(): void {
    this.#paused = false;
    this.#timer.refresh();
  }

  end(): void {
    clearTimeout(this.#timer);
    if (this.#open()) this.#res.end(this.#pending);
    this.#pending = '';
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
