import { JsonScanner } from '../helpers/json-scanner.ts';
import { GatewayError } from '../spec/errors.ts';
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
  readonly #scanner = new JsonScanner();
  /** The last character outside strings that is not white space. A string counts only after a colon. */
  #last = '';

  constructor(id: string) {
    this.id = id;
  }

  append(fragment: string): void {
    this.json += fragment;
    this.#scanner.push(fragment, (char) => {
      if (char !== '"' || this.#last === ':') this.#last = char;
    });
    // The client could never send such a call back, since its request would exceed the same limits.
    if (this.#scanner.exceedsLimits) {
      throw new GatewayError(502, 'The model made a tool call with too many values, or nested too deeply.');
    }
  }

  /** Whether no further fragment can belong to it. */
  get ended(): boolean {
    return this.json !== '' && this.#scanner.objects === 0 && !this.#scanner.inString;
  }

  get valid(): boolean {
    return this.json === '' || isRecord(parseJson(this.json));
  }

  /**
   * Whether the client may get this call. An object with a syntax error goes as written, so that the model is told of
   * its error. A truncated one does not: the official SDKs would close it, and run what is left.
   */
  get deliverable(): boolean {
    if (!OPENS_OBJECT.test(this.json)) return this.valid;
    // A stray quote or backslash leaves a string open, although the model wrote to the end.
    if (this.#scanner.inString) return CLOSES_OBJECT.test(this.json.trimEnd().slice(-64));
    return this.#scanner.objects <= 0 || !WANTS_MORE.includes(this.#last);
  }
}
