import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import { isRecord, parseJson } from '../spec/values.ts';

const OPENS_OBJECT = /^\s*\{\s*[^\s}]/;
/** Matches the end of an object: its last value, and the closing brackets. */
const CLOSES_OBJECT = /(?:"|":\s*(?:[\d.]+|true|false|null))[\s\]}]*\}$/;
/** After one of these, JSON needs a key or a value. */
const WANTS_MORE = ':,{[';

/** A tool call whose fragments are still arriving. It tracks brackets and strings, to find its end without a parse. */
export class ToolCall {
  readonly type = 'call';
  readonly id: string;
  name = '';
  fields: Record<string, unknown> | undefined;
  readonly deltas: { type: string }[] = [];
  json = '';
  closed = false;
  #depth = 0;
  #arrays = 0;
  #values = 0;
  #inString = false;
  #escaped = false;
  /** The last character outside strings that is not white space. A string counts only after a colon. */
  #last = '';

  constructor(id: string) {
    this.id = id;
  }

  append(fragment: string): void {
    this.json += fragment;
    for (let at = 0; at < fragment.length; at++) {
      const char = fragment[at] as string;
      if (this.#escaped) this.#escaped = false;
      else if (char === '"') {
        this.#inString = !this.#inString;
        if (this.#last === ':') this.#last = char;
      } else if (this.#inString) this.#escaped = char === '\\';
      else if (char > ' ') this.#follow(char);
    }
  }

  /** Whether no further fragment can belong to it. */
  get ended(): boolean {
    return this.json !== '' && this.#depth === 0 && !this.#inString;
  }

  get valid(): boolean {
    return this.json === '' || isRecord(parseJson(this.json));
  }

  /**
   * Whether the client may have it. An object with a slip of syntax goes as written, so that the model hears of
   * its slip. One that breaks off does not: the official SDKs would close it, and run what is left.
   */
  get deliverable(): boolean {
    if (!OPENS_OBJECT.test(this.json)) return this.valid;
    // A stray quote or backslash leaves a string open, although the model wrote to the end.
    if (this.#inString) return CLOSES_OBJECT.test(this.json.trimEnd().slice(-64));
    return this.#depth <= 0 || !WANTS_MORE.includes(this.#last);
  }

  #follow(char: string): void {
    this.#last = char;
    if (char === '{') this.#depth++;
    else if (char === '[') this.#arrays++;
    else if (char === '}') this.#depth--;
    else if (char === ']') this.#arrays--;
    if (char === ',' || char === '{' || char === '[') this.#values++;
    // A few megabytes of brackets would take a gigabyte as objects, and no request could bring them back.
    if (this.#values > LIMITS.values || this.#depth + this.#arrays > LIMITS.nesting) {
      throw new GatewayError(502, 'The model made a tool call with too many values, or nested too deeply.');
    }
  }
}
