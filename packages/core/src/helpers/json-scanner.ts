import { LIMITS } from '../spec/limits.ts';

const [SPACE, QUOTE, COMMA, BACKSLASH] = [0x20, 0x22, 0x2c, 0x5c];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

/** Whether an odd number of backslashes stands just before `end`. Those before `start` do not count. */
function isEscaped(text: string, start: number, end: number): boolean {
  let at = end;
  while (at > start && text.charCodeAt(at - 1) === BACKSLASH) at--;
  return (end - at) % 2 === 1;
}

/**
 * Follows the quotes and brackets of a JSON text that may come in pieces, and builds no values. The text need not
 * be valid. To scan bytes, decode them as `latin1`: every character that matters here is ASCII.
 *
 * @example const isWhole = new JsonScanner().push('{"a":"}"').depth === 0; // false
 */
export class JsonScanner {
  /** The objects that are open. */
  objects = 0;
  /** The arrays that are open. */
  arrays = 0;
  /** The greatest `depth` so far. */
  deepest = 0;
  /** About how many values have begun: each one follows a comma, or an opening bracket. */
  values = 0;
  inString = false;
  /** Whether the last piece ended with a backslash that escapes the first character of the next. */
  #escapes = false;

  get depth(): number {
    return this.objects + this.arrays;
  }

  /** Whether parsing the text could exhaust the heap: a few megabytes of brackets take a gigabyte as objects. */
  get exceedsLimits(): boolean {
    return this.values > LIMITS.values || this.deepest > LIMITS.nesting;
  }

  /**
   * Reads the next piece. `onMark` gets both quotes of each string, and each character outside strings that is not
   * white space, with its index in this piece. The fields of the scanner already include that character.
   */
  push(text: string, onMark?: (char: string, at: number) => void): this {
    for (let at = 0; at < text.length; at++) {
      if (this.inString) at = this.#closingQuote(text, at);
      if (at === text.length) break;
      const code = text.charCodeAt(at);
      if (code <= SPACE) continue;
      this.#follow(code);
      onMark?.(text[at] as string, at);
    }
    return this;
  }

  /** The index of the quote that ends the open string, or the length of the piece when the string goes on. */
  #closingQuote(text: string, from: number): number {
    const start = this.#escapes ? from + 1 : from;
    let quote = text.indexOf('"', start);
    while (quote >= 0 && isEscaped(text, start, quote)) quote = text.indexOf('"', quote + 1);
    this.#escapes = quote < 0 && isEscaped(text, start, text.length);
    return quote < 0 ? text.length : quote;
  }

  #follow(code: number): void {
    if (code === QUOTE) this.inString = !this.inString;
    else if (code === COMMA) this.values++;
    else if (code === CLOSE_OBJECT) this.objects--;
    else if (code === CLOSE_ARRAY) this.arrays--;
    else if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
      if (code === OPEN_OBJECT) this.objects++;
      else this.arrays++;
      this.values++;
      this.deepest = Math.max(this.deepest, this.depth);
    }
  }
}
