export type Replacer = (match: string, ...groups: string[]) => string;

export interface Rule {
  /** Has the `g` flag. */
  pattern: RegExp;
  replacer: Replacer;
  longest: number;
}

/** A stretch of the text, and what takes its place if it is a match. */
export interface Stretch {
  original: string;
  replacement?: string;
}

/** Finds the matches in one text that comes in pieces. It holds back the end, where a match may still be growing. */
export class MatchStream {
  readonly #rule: Rule;
  /** The end of what has been released. `^`, `\b` and a lookbehind read it. */
  #behind = '';
  #held = '';

  constructor(rule: Rule) {
    this.#rule = rule;
  }

  /** Takes the next piece, and returns the stretches that no later piece can change. */
  push(piece: string, isLast: boolean): Stretch[] {
    const { pattern, replacer, longest } = this.#rule;
    const text = this.#behind + this.#held + piece;
    let settled = isLast ? text.length : text.length - longest;
    // A cut between the halves of a surrogate pair would leave a broken character in each delta.
    if ((text.codePointAt(settled - 1) ?? 0) > 0xffff) settled--;

    const stretches: Stretch[] = [];
    let at = this.#behind.length;
    pattern.lastIndex = at;
    for (const match of text.matchAll(pattern)) {
      if (!isLast && match.index >= settled) break;
      const [original, ...groups] = match;
      const replacement: unknown = replacer(original, ...groups);
      if (typeof replacement !== 'string') {
        throw new TypeError('replaceText: the replacer must return a string');
      }
      stretches.push({ original: text.slice(at, match.index) }, { original, replacement });
      at = match.index + original.length;
    }
    const end = Math.max(at, settled);
    stretches.push({ original: text.slice(at, end) });
    this.#behind = text.slice(Math.max(0, end - longest), end);
    this.#held = text.slice(end);
    return stretches;
  }
}
