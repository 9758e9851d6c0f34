import { isUtf8 } from 'node:buffer';
import type { CapturedBody } from './format.ts';
import type { Room } from './room.ts';
import type { Secrets } from './secrets.ts';
import { type Hide, hideInBinary, hideInStream } from './streams.ts';

/** A request's body, held until it is known whether the turn is kept. */
export class RequestBody {
  readonly size: number;
  readonly #bytes: Uint8Array | undefined;

  /** Takes bytes, a text or a JSON value. */
  constructor(body: unknown, room: Room) {
    const bytes = ArrayBuffer.isView(body)
      ? (body as Uint8Array)
      : Buffer.from(typeof body === 'string' ? body : (JSON.stringify(body) ?? ''));
    this.size = bytes.length;
    this.#bytes = room.takeForRequest(bytes.length) ? bytes : undefined;
  }

  /** The text without the fields that are credentials. Nothing for a body that is not JSON, where they cannot be found. */
  read(secrets: Secrets): string | undefined {
    return this.#bytes && secrets.fromJson(new TextDecoder().decode(this.#bytes));
  }
}

/** A reply's body, as far as there is room for it. */
export class ReplyBody {
  readonly #room: Room;
  #size = 0;
  /** Latin-1 keeps every byte as it is. A list of small Buffers would hold on to the pools that they are cut from. */
  #kept = '';

  constructor(room: Room) {
    this.#room = room;
  }

  add(chunk: Uint8Array): void {
    const isWhole = this.#kept.length === this.#size;
    this.#size += chunk.length;
    if (isWhole) this.#kept += Buffer.from(chunk).toString('latin1', 0, this.#room.takeUpTo(chunk.length));
  }

  read(hide: Hide): CapturedBody {
    const cut = this.#kept.length < this.#size || undefined;
    // The cut may have fallen inside a secret or a character, so the last word goes too.
    const end = cut ? Math.max(this.#kept.lastIndexOf('"'), this.#kept.lastIndexOf('\n')) + 1 : undefined;
    const kept = this.#kept.slice(0, end);
    const bytes = Buffer.from(kept, 'latin1');
    return isUtf8(bytes) && !bytes.includes(0)
      ? { bytes: this.#size, text: hideInStream(bytes.toString(), hide), cut }
      : { bytes: this.#size, base64: btoa(hideInBinary(kept, hide)), cut };
  }
}
