import type { Readable } from 'node:stream';
import { ignore } from '../spec/values.ts';
import { transportError } from './transport-error.ts';
import type { WireTap } from './wire-tap.ts';

export type ReplyHeaders = Record<string, string | string[] | undefined>;

const LINGER_MS = 1000;

/** An upstream's reply, whose body is still to be read. Its reader calls `release` or `drop` when it stops. */
export class Reply {
  readonly status: number;
  readonly headers: ReplyHeaders;
  /** The credentials of the request, which the reply may quote. */
  readonly secrets: readonly string[];
  readonly #body: Readable;
  readonly #chunks: AsyncIterator<Buffer>;
  readonly #tap: WireTap | undefined;

  constructor(status: number, headers: ReplyHeaders, body: Readable, secrets: string[], tap?: WireTap) {
    this.status = status;
    this.headers = headers;
    this.secrets = secrets;
    this.#body = body.on('error', ignore);
    this.#chunks = body.iterator({ destroyOnReturn: false });
    this.#tap = tap;
  }

  /** The decompressed bytes that have come since the last call, or nothing at the end. */
  async read(): Promise<Buffer | undefined> {
    let chunk: Buffer | undefined;
    try {
      ({ value: chunk } = await this.#chunks.next());
      if (!chunk && this.#body.errored) throw this.#body.errored;
    } catch (error) {
      // A broken stream's iterator skips the bytes that were waiting, and they may finish the answer.
      chunk = (this.#body.read() as Buffer | null) ?? undefined;
      if (!chunk) throw transportError(error);
    }
    if (chunk) this.#tap?.bytes(chunk);
    return chunk;
  }

  /** Reads at most `limit` bytes, and says whether that was all. `chunks` keeps what came before a failure. */
  async readUpTo(limit: number, chunks: Buffer[]): Promise<boolean> {
    try {
      for (let size = 0; size <= limit; ) {
        const chunk = await this.read();
        if (!chunk) return true;
        chunks.push(chunk.subarray(0, limit - size));
        size += chunk.length;
      }
      return false;
    } finally {
      this.drop();
    }
  }

  /** Closes the connection, unless the reply has ended. */
  drop(): void {
    this.#tap?.end();
    this.#body.destroy();
  }

  /** A reader stops at the last event, just before the body ends. Waiting briefly for that end saves the connection. */
  release(): void {
    this.#tap?.end();
    const body = this.#body;
    if (body.destroyed) return;
    const timer = setTimeout(() => body.destroy(), LINGER_MS).unref();
    body.once('close', () => clearTimeout(timer));
    this.#chunks.return?.().then(() => body.resume(), ignore);
  }
}
