import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Request } from 'express';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import { isRecord, parseExact } from '../spec/values.ts';
import { checkBytes, checkValue } from '../messages/shape-limits.ts';
import { Claim, TURN_BYTES, VALUE_BYTES } from './in-flight.ts';
import { readBytes } from './read-bytes.ts';
import { reopen } from './reopen.ts';

/** Below this size no body can hurt the parser, and the check after the parse is cheaper. */
const SCAN_FROM_BYTES = 1024 * 1024;
const decoder = new TextDecoder();

function parse(bytes: Buffer): unknown {
  try {
    return parseExact(decoder.decode(bytes));
  } catch {
    // The parser's own message quotes the body.
    throw new GatewayError(400, 'The request body is not valid JSON.');
  }
}

/** Other requests get to run on both sides of the parse, which is the one step that cannot be sliced. */
async function parseLarge(bytes: Buffer): Promise<unknown> {
  await checkBytes(bytes);
  const body = parse(bytes);
  await nextTurn();
  return body;
}

/** Every key and value, in order. Strings are shared with the body, so two such lists compare quickly. */
function flatten(value: unknown, list: unknown[] = []): unknown[] {
  list.push(value);
  if (Array.isArray(value)) for (const item of value) flatten(item, list);
  else if (isRecord(value)) {
    for (const key in value) {
      list.push(key);
      flatten(value[key], list);
    }
  } else return list;
  // The same object again marks its end.
  list.push(value);
  return list;
}

/** A request's body: read once however the app left it, and kept as bytes for as long as a proxy may need them. */
export class Body {
  readonly claim = new Claim();
  /** The client's own bytes, decompressed. */
  bytes: Buffer | undefined;
  /** The last value that passed the outline's check. */
  outlined: unknown;
  /** Each is called once, with the body as it came: bytes, or what a parser of the app made of them. */
  readonly onLoad: ((body: unknown) => void)[] = [];
  readonly #req: Request;
  /** The value that `bytes` were parsed to. */
  #parsed: unknown;
  #snapshot: unknown[] | undefined;
  #measured: unknown;
  #isClaimed = false;
  /** Whether the stream was read here, and not by a parser of the app. */
  #isOurs = false;
  #withdraw: (() => void) | undefined;

  constructor(req: Request) {
    this.#req = req;
  }

  /** Whether the body is in `req.body`, and no longer on its way. */
  get isRead(): boolean {
    return this.#isOurs || this.#req.readableEnded;
  }

  /** Whether the body has been found to be a JSON object within the limits. */
  get isSound(): boolean {
    return this.#measured !== undefined;
  }

  /** Puts the bytes in `req.body`, unless something has read them already. */
  async load(limit: number = LIMITS.bodyBytes): Promise<void> {
    const req = this.#req;
    this.take();
    if (!this.#isClaimed) {
      this.claim.add(TURN_BYTES + (this.isRead ? Number(req.headers['content-length']) || 0 : 0));
    }
    this.#isClaimed = true;
    if (!this.isRead) {
      req.body = await readBytes(req, limit, this.claim);
      this.#isOurs = true;
    }
    for (const listener of this.onLoad.splice(0)) listener(req.body);
  }

  /** The parsed body, which is also put in `req.body`. Only its limits are checked. */
  async read(): Promise<Record<string, unknown>> {
    const req = this.#req;
    await this.load();
    if (Buffer.isBuffer(req.body) || typeof req.body === 'string') {
      this.bytes = Buffer.isBuffer(req.body) ? req.body : Buffer.from(req.body as string);
      req.body = this.bytes.length > SCAN_FROM_BYTES ? await parseLarge(this.bytes) : parse(this.bytes);
      this.#parsed = req.body;
      this.#snapshot = undefined;
    }
    const body: unknown = req.body;
    if (!isRecord(body)) throw new GatewayError(400, 'The request body must be a JSON object.');
    if (this.#measured !== body) {
      const values = checkValue(body);
      if (!this.#measured) this.claim.add(values * VALUE_BYTES);
      this.#measured = body;
    }
    return body;
  }

  /** Call it before other code gets the parsed body, so that `serialise` notices an edit in place. */
  watchForEdits(): void {
    if (this.bytes) this.#snapshot ??= flatten(this.#parsed);
  }

  /** The bytes that stand for a value: the client's own if it is their parse and nobody has edited it. */
  serialise(value: unknown): Buffer {
    if (this.bytes && value === this.#parsed && !this.#wasEdited()) return this.bytes;
    if (Buffer.isBuffer(value)) return value;
    return Buffer.from(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
  }

  /**
   * Leaves the body for the app's next handler, which may use `req.body` or pipe the stream. Without `toParsers`,
   * a body parser finds it parsed already, and so does not apply its own limit.
   */
  offer({ toParsers = true } = {}): void {
    const req = this.#req;
    this.watchForEdits();
    if (!this.#isOurs) return;
    this.#withdraw ??= reopen(req, () => this.serialise(req.body));
    // Express 5's parsers go by `readable`, and those of Express 4 by `_body`.
    if (!toParsers) Object.assign(req, { readable: false, _body: true });
  }

  /** Takes an offered body back, so that nobody sends it a second time. */
  take(): void {
    this.#withdraw?.();
    this.#withdraw = undefined;
  }

  /** Frees the raw bytes, which a long stream would otherwise keep in memory beside the parsed body. */
  dropBytes(): void {
    this.bytes = this.#parsed = this.#snapshot = undefined;
  }

  /** Node keeps a request on its connection until its stream has ended, so one that was offered is drained. */
  close(): void {
    if (this.#isOurs) this.#req.resume();
  }

  #wasEdited(): boolean {
    const before = this.#snapshot;
    if (!before) return false;
    const now = flatten(this.#parsed);
    return now.length !== before.length || now.some((item, at) => item !== before[at]);
  }
}
