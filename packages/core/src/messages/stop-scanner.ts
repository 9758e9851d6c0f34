const ROOT = 0;
const NONE = 0xffff;

/**
 * Finds stop sequences in text that arrives in pieces. It holds back only what could begin one. It is an
 * Aho-Corasick automaton, so a character costs the same however many and however long the sequences are.
 */
export class StopScanner {
  readonly #sequences: readonly string[];
  /** A state is a prefix of some sequence. For each character, this leads from a state to the one that is longer. */
  readonly #edges = new Map<number, Map<number, number>>();
  readonly #lengths = [0];
  /** For each state, the longest shorter state that it ends with. */
  readonly #fallbacks = [ROOT];
  /** For each state, the position in the list of the first sequence that it ends with. */
  readonly #matches = [NONE];
  #state = ROOT;
  #held = '';

  constructor(sequences: readonly string[]) {
    this.#sequences = sequences;
    const tips = sequences.map(() => ROOT);
    const longest = Math.max(...sequences.map(({ length }) => length));
    // Shorter states come first, because a state's fallback is found among them.
    for (let at = 0; at < longest; at++) {
      for (const [index, sequence] of sequences.entries()) {
        if (at >= sequence.length) continue;
        const state = this.#extend(tips[index] as number, sequence.charCodeAt(at));
        tips[index] = state;
        if (at === sequence.length - 1) {
          this.#matches[state] = Math.min(this.#matches[state] as number, index);
        }
      }
    }
  }

  /**
   * The text that is safe to send, and the sequence that ends it if one was found. The sequence that ends first
   * wins, so the result does not depend on how the text was cut.
   */
  push(piece: string): { text: string; found?: string } {
    const text = this.#held + piece;
    for (let at = 0; at < piece.length; at++) {
      this.#state = this.#step(this.#state, piece.charCodeAt(at));
      const match = this.#matches[this.#state] as number;
      if (match === NONE) continue;
      const found = this.#sequences[match] as string;
      return { text: text.slice(0, this.flush().length + at + 1 - found.length), found };
    }
    const safe = text.length - (this.#lengths[this.#state] as number);
    this.#held = text.slice(safe);
    return { text: text.slice(0, safe) };
  }

  /** Returns the text that was held back. */
  flush(): string {
    const held = this.#held;
    this.#held = '';
    this.#state = ROOT;
    return held;
  }

  #step(from: number, char: number): number {
    const edges = this.#edges.get(char);
    if (!edges) return ROOT;
    for (let state = from; ; state = this.#fallbacks[state] as number) {
      const next = edges.get(state);
      if (next !== undefined || state === ROOT) return next ?? ROOT;
    }
  }

  #extend(parent: number, char: number): number {
    const edges = this.#edges.get(char) ?? new Map<number, number>();
    const known = edges.get(parent);
    if (known !== undefined) return known;
    const state = this.#lengths.length;
    const fallback = parent === ROOT ? ROOT : this.#step(this.#fallbacks[parent] as number, char);
    this.#edges.set(char, edges.set(parent, state));
    this.#lengths.push((this.#lengths[parent] as number) + 1);
    this.#fallbacks.push(fallback);
    this.#matches.push(this.#matches[fallback] as number);
    return state;
  }
}
