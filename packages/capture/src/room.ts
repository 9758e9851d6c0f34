/** What all open turns and unwritten captures of this process may hold together. */
const MEMORY_BYTES = 128 * 1024 * 1024;
/** Requests may fill only this much, so that a long prompt leaves room for the host's refusal of it. */
const REQUEST_SHARE = 0.75;
/** About what a turn or a call holds beside its bodies. */
const OVERHEAD_BYTES = 2048;

let heldByAll = 0;

/** The memory that one turn's recording may use. */
export class Room {
  #limit: number;
  #held = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Takes as many of these bytes as there is room for, and says how many. */
  takeUpTo(bytes: number): number {
    const taken = Math.min(bytes, this.#free(1));
    this.#held += taken;
    heldByAll += taken;
    return taken;
  }

  /** Takes all or nothing, since half of a request can be neither replayed nor searched for credentials. */
  takeForRequest(bytes: number): boolean {
    return bytes <= this.#free(REQUEST_SHARE) && this.takeUpTo(bytes) === bytes;
  }

  takeOverhead(): boolean {
    return this.#free(1) >= OVERHEAD_BYTES && this.takeUpTo(OVERHEAD_BYTES) > 0;
  }

  /** Gives it all back. Bytes that come later find no room. */
  release(): void {
    heldByAll -= this.#held;
    this.#held = this.#limit = 0;
  }

  #free(share: number): number {
    return Math.min(this.#limit * share - this.#held, MEMORY_BYTES * share - heldByAll);
  }
}
