import { JsonScanner } from '../helpers/json-scanner.ts';
import { parseJson } from '../spec/values.ts';
import { MatchStream, type Rule } from './match-stream.ts';

/** An escape. The group matches one that the end of the piece has cut short. */
const ESCAPE = /\\u[\da-fA-F]{4}|(\\(?:u[\da-fA-F]{0,3})?$)|\\[^]/g;
const UNICODE_ESCAPE = /^\\u[\da-fA-F]{4}/;

/**
 * Replaces matches in the inside of one JSON string. The pattern sees the characters and not their escapes, and
 * what does not match keeps the spelling that it came with.
 */
class StringReplacer {
  readonly #matches: MatchStream;
  /** The spelling of the characters that `#matches` holds. */
  #spelling = '';
  #cutEscape = '';

  constructor(rule: Rule) {
    this.#matches = new MatchStream(rule);
  }

  push(piece: string, isLast: boolean): string {
    this.#spelling += piece;
    const escaped = this.#cutEscape + piece;
    this.#cutEscape = '';
    const text = escaped.replace(ESCAPE, (escape, cut: string | undefined) => {
      if (cut === undefined) return (parseJson(`"${escape}"`) as string | undefined) ?? escape.slice(1);
      this.#cutEscape = cut;
      return '';
    });
    let json = '';
    for (const { original, replacement } of this.#matches.push(text, isLast)) {
      const spelt = this.#takeSpelling(original.length);
      json += replacement === undefined ? spelt : JSON.stringify(replacement).slice(1, -1);
    }
    return isLast ? json + this.#cutEscape : json;
  }

  #takeSpelling(characters: number): string {
    const spelling = this.#spelling;
    let end = 0;
    for (let taken = 0; taken < characters; taken++) {
      if (spelling[end] !== '\\') end += 1;
      else end += UNICODE_ESCAPE.test(spelling.slice(end, end + 6)) ? 6 : 2;
    }
    this.#spelling = spelling.slice(end);
    return spelling.slice(0, end);
  }
}

/** Replaces matches in each string, key or value, of a JSON text that comes in fragments. All else passes as it is. */
export class ArgumentsReplacer {
  readonly #rule: Rule;
  readonly #scanner = new JsonScanner();
  #open: StringReplacer | undefined;

  constructor(rule: Rule) {
    this.#rule = rule;
  }

  /** Returns the text that is ready. Only the end of an open string is held back. */
  push(fragment: string, isLast: boolean): string {
    let json = '';
    let from = 0;
    const pass = (piece: string, ends: boolean): string => this.#open?.push(piece, ends) ?? piece;
    this.#scanner.push(fragment, (char, at) => {
      if (char !== '"') return;
      json += `${pass(fragment.slice(from, at), true)}"`;
      from = at + 1;
      this.#open = this.#scanner.inString ? new StringReplacer(this.#rule) : undefined;
    });
    return json + pass(fragment.slice(from), isLast);
  }
}
