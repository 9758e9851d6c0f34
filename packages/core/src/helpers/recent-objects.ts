/** A pause this long between two writes means that another request has begun. */
const PAUSE_MS = 10;

/**
 * A `WeakMap` that remembers only the objects of the last few requests. V8 does extra work for each new key in a
 * long-lived `WeakMap`, which for the blocks of an agent's prompt is about 5% of a turn's CPU. A new one avoids that.
 */
export class RecentObjects<K extends object, V> {
  #current = new WeakMap<K, V>();
  #previous = new WeakMap<K, V>();
  #writtenAt = 0;

  get(key: K): V | undefined {
    return this.#current.get(key) ?? this.#previous.get(key);
  }

  set(key: K, value: V): void {
    const now = Date.now();
    if (now - this.#writtenAt > PAUSE_MS) [this.#previous, this.#current] = [this.#current, new WeakMap()];
    this.#writtenAt = now;
    this.#current.set(key, value);
  }
}
