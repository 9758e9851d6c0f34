// oxlint-disable-next-line no-control-regex -- JSON forbids these characters in a string.
const STRING_PIECE = /[^"\\\u0000-\u001f]+|\\(?:["\\/bfnrt]|u[\da-fA-F]{4})|"/y;
const TOKEN =
  /[ \t\r\n]+|[{}[\],:"]|(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)(?=[\s,}\]])/y;
/** Text that is still no valid JSON token after this many characters is a syntax error, and not an unfinished token. */
const LONGEST_TOKEN = 64;
/** Bounds on synchronous work. Past them, the rest is passed on at the end of the call, and nulls are kept. */
const [MOST_TOKENS, MOST_NULLS] = [500_000, 256];

type Expected = 'object' | 'key' | 'keyText' | 'colon' | 'value' | 'valueText' | 'comma' | 'nothing';

/**
 * Streams a tool call's arguments for as long as they are valid JSON. It holds back only what a repair could change: a
 * comma and a key until their value begins, and everything from the first syntax error on.
 */
export class ArgumentStream {
  /** All that the model wrote. */
  written = '';
  /** All that was passed on. */
  sent = '';
  readonly #dropsNull: (key: string) => boolean;
  readonly #closers: string[] = [];
  #expected: Expected = 'object';
  #slipped = false;
  /** Whether the innermost object or array has nothing in it yet. */
  #empty = false;
  /** Whether the last member was dropped, and was the first, so that its comma must go too. */
  #dropsComma = false;
  #tokens = 0;
  #nulls = 0;
  #key = '';
  #ready = '';
  #held = '';
  #unread = '';

  /** `dropsNull` says whether a top-level member that is `null` is left out. */
  constructor(dropsNull: (key: string) => boolean) {
    this.#dropsNull = dropsNull;
  }

  /** Whether what has come is one whole object, and nothing else. */
  get whole(): boolean {
    return this.#expected === 'nothing' && this.#unread === '';
  }

  /** The text that can be passed on. */
  push(fragment: string): string {
    this.written += fragment;
    this.#unread += fragment;
    if (this.#slipped) return '';
    const text = this.#unread;
    let at = 0;
    while (at < text.length && !this.#slipped) {
      const pattern = this.#expected === 'keyText' || this.#expected === 'valueText' ? STRING_PIECE : TOKEN;
      pattern.lastIndex = at;
      const token = pattern.exec(text)?.[0];
      if (token === undefined) break;
      if (++this.#tokens <= MOST_TOKENS && this.#take(token)) at += token.length;
      else this.#slipped = true;
    }
    this.#unread = text.slice(at);
    this.#slipped ||= this.#unread.length > LONGEST_TOKEN;
    const ready = this.#ready;
    this.#ready = '';
    this.sent += ready;
    return ready;
  }

  /** Returns what was held back, unrepaired. */
  flush(): string {
    const rest = this.sent === '' && !this.whole ? this.written : this.#held + this.#unread;
    this.#held = this.#unread = '';
    this.sent += rest;
    return rest;
  }

  /** Whether the token is valid at this point. */
  #take(token: string): boolean {
    const expected = this.#expected;
    if (expected === 'valueText') return this.#pass(token, token === '"' ? 'comma' : expected);
    if (expected === 'keyText') {
      if (token !== '"') this.#key += token;
      return this.#hold(token, token === '"' ? 'colon' : expected);
    }
    if (token.trim() === '') return this.#hold(token, expected);
    if (token === this.#closers.at(-1) && (expected === 'comma' || this.#empty)) return this.#close(token);
    this.#empty = false;
    if (expected === 'value' || (expected === 'object' && token === '{')) return this.#value(token);
    if (expected === 'colon') return token === ':' && this.#hold(token, 'value');
    if (expected === 'key' && token === '"') {
      this.#key = '';
      return this.#hold(token, 'keyText');
    }
    if (expected !== 'comma' || token !== ',') return false;
    const comma = this.#dropsComma ? '' : token;
    this.#dropsComma = false;
    return this.#hold(comma, this.#closers.at(-1) === '}' ? 'key' : 'value');
  }

  #value(token: string): boolean {
    if (',:]}'.includes(token)) return false;
    if (token === '{' || token === '[') {
      this.#closers.push(token === '{' ? '}' : ']');
      this.#empty = true;
      const expected = token === '{' ? 'key' : 'value';
      return this.#closers.length === 1 ? this.#hold(token, expected) : this.#pass(token, expected);
    }
    const isArgumentNull = token === 'null' && this.#closers.length === 1 && ++this.#nulls <= MOST_NULLS;
    if (isArgumentNull && this.#dropsNull(JSON.parse(`"${this.#key}"`))) {
      this.#dropsComma = this.#isUntouched;
      this.#held = this.#dropsComma ? '{' : '';
      return this.#hold('', 'comma');
    }
    return this.#pass(token, token === '"' ? 'valueText' : 'comma');
  }

  #close(token: string): boolean {
    this.#closers.pop();
    this.#empty = false;
    if (this.#closers.length > 0) return this.#pass(token, 'comma');
    // Some hosts write an empty object first, and the real one after it.
    return this.#isUntouched ? this.#hold(token, 'nothing') : this.#pass(token, 'nothing');
  }

  get #isUntouched(): boolean {
    return this.sent === '' && this.#ready === '';
  }

  #hold(token: string, expected: Expected): true {
    this.#held += token;
    this.#expected = expected;
    return true;
  }

  #pass(token: string, expected: Expected): true {
    this.#ready += this.#held + token;
    this.#held = '';
    this.#expected = expected;
    return true;
  }
}
