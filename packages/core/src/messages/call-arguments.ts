import { JsonScanner } from '../helpers/json-scanner.ts';
import { replyTooLarge } from '../helpers/too-large.ts';
import { LIMITS } from '../spec/limits.ts';
import { parseJson } from '../spec/values.ts';

const LONGEST_JOINED = 1024 * 1024;

/**
 * The JSON text of one call's arguments. Some hosts send again what they have sent: the whole text at the end,
 * all the text so far in every fragment, or `{}` after the text.
 * `add` and `release` give each piece of it once.
 */
export class CallArguments {
  #text = '';
  /** Most calls are never asked whether they are whole, so their text is scanned only on demand, and once. */
  #unscanned = '';
  readonly #scanner = new JsonScanner();
  /**
   * The two readings of a text whose fragment began with all that came before. After `{"a":`, the fragment
   * `{"a":1}` is a restatement, or else the middle of `{"a":{"a":1}}`. Only the end tells which.
   */
  #readings: { joined: string; restated: string } | undefined;

  /** Takes a fragment, and returns the text that is surely new. */
  add(fragment: string): string {
    if (!this.#readings) {
      if (fragment === '{}' && this.whole && this.#text.trimEnd().endsWith('}')) return '';
      if (!this.isRestatedBy(fragment)) return this.#pass(fragment);
      if (this.whole) {
        return this.#pass(fragment.startsWith(this.#text) ? fragment.slice(this.#text.length) : '');
      }
      this.#readings = { joined: this.#text, restated: this.#text };
    }
    const { joined, restated } = this.#readings;
    const again =
      fragment === joined || (fragment.length >= restated.length && fragment.startsWith(restated));
    // A host that restates the text in every fragment sends a quadratic amount, so that reading is dropped early.
    this.#readings = {
      joined: joined.length < LONGEST_JOINED ? joined + fragment : joined,
      restated: again ? fragment : restated + fragment,
    };
    if (restated.length <= LIMITS.replyBytes) return '';
    throw replyTooLarge();
  }

  /** Ends the call, and returns the text that was held back. */
  release(): string {
    if (!this.#readings) return '';
    const { joined, restated } = this.#readings;
    this.#readings = undefined;
    return this.#pass((parseJson(joined) === undefined ? restated : joined).slice(this.#text.length));
  }

  /** Whether a fragment begins with all the text so far, or is the finished object in other spacing. */
  isRestatedBy(fragment: string): boolean {
    const text = this.#text;
    if (fragment.length * 2 < text.length || !text.trimStart().startsWith('{')) return false;
    if (fragment.startsWith(text)) return true;
    if (!fragment.trimStart().startsWith('{') || !this.whole) return false;
    const value = parseJson(fragment);
    return value !== undefined && JSON.stringify(value) === JSON.stringify(parseJson(text));
  }

  /** Whether some text waits for `release`. */
  get holds(): boolean {
    return this.#readings !== undefined;
  }

  /** All that `add` and `release` have returned. */
  get text(): string {
    return this.#text;
  }

  /** Whether the object has begun and has closed. */
  get whole(): boolean {
    const { objects, inString } = this.#scanner.push(this.#unscanned);
    this.#unscanned = '';
    return this.#text !== '' && objects <= 0 && !inString;
  }

  #pass(text: string): string {
    this.#text += text;
    this.#unscanned += text;
    return text;
  }
}
