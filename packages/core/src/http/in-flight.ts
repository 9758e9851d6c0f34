import { getHeapStatistics } from 'node:v8';
import { GatewayError } from '../spec/errors.ts';

/** A body is held as text, parsed and translated, and text beyond Latin-1 takes two bytes a character. */
const SHARE_OF_HEAP = 1 / 8;
/** What a parsed value takes beyond its text, and a turn beyond its body, in the units of a body's bytes. */
export const [VALUE_BYTES, TURN_BYTES] = [16, 16 * 1024];

// One tally for all gateways, since they share the heap.
let inFlight = 0;
let byHeap: number | undefined;

export function bytesInFlight(): number {
  return inFlight;
}

/** One request's share of the bytes in flight. */
export class Claim {
  /** Default: from the heap's limit. */
  limit: number | undefined;
  #bytes = 0;
  #released = false;

  /** Throws a 529 past the limit. A request that is alone always fits, or it could never be served. */
  add(bytes: number): void {
    if (this.#released) return;
    const limit = this.limit ?? (byHeap ??= getHeapStatistics().heap_size_limit * SHARE_OF_HEAP);
    if (inFlight > this.#bytes && inFlight + bytes > limit) {
      const message =
        'The gateway is holding as many requests as its memory allows (maxInFlightBytes). Try again.';
      throw new GatewayError(529, message, { code: 'max_in_flight_bytes', headers: { 'retry-after': '2' } });
    }
    inFlight += bytes;
    this.#bytes += bytes;
  }

  giveBack(bytes: number): void {
    if (this.#released) return;
    inFlight -= bytes;
    this.#bytes -= bytes;
  }

  release(): void {
    this.giveBack(this.#bytes);
    this.#released = true;
  }
}
