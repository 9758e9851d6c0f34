import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Request } from 'express';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import { isRecord } from '../spec/values.ts';
import { checkBytes, checkValue } from '../messages/shape-limits.ts';
import { Claim, TURN_BYTES, VALUE_BYTES } from './in-flight.ts';
import { readBytes } from './read-bytes.ts';

/** Below this size no body can hurt the parser, and the check after the parse is cheaper. */
const SCAN_FROM_BYTES = 1024 * 1024;
const decoder = new TextDecoder();

function parse(bytes: Buffer): unknown {
  try {
    return JSON.parse(decoder.decode(bytes));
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

/** A request's body: read once however the host left it, and kept as bytes for as long as a proxy may need them. */
export class Body {
  readonly claim = new Claim();
  /** The client's own bytes, decompressed. */
  bytes: Buffer | undefined;
  /** The last value that passed the outline's check. */
  outlined: unknown;
  readonly #req: Request;
  #measured: unknown;
  #snapshot: unknown[] | undefined;
  #claimed = false;

  constructor(req: Request) {
    this.#req = req;
  }

  /** Puts the bytes in `req.body`, unless something has read them already. */
  async load(limit: number = LIMITS.bodyBytes): Promise<void> {
    const req = this.#req;
    if (!this.#claimed) {
      this.claim.add(TURN_BYTES + (req.readableEnded ? Number(req.headers['content-length']) || 0 : 0));
    }
    this.#claimed = true;
    if (req.readableEnded) return;
    req.body = await readBytes(req, limit, this.claim);
    // Express 4's parsers, which may come later, know a read body by this flag.
    Object.assign(req, { _body: true });
  }

  /** The parsed body, which is also put in `req.body`. Only its limits and its `model` are checked. */
  async read(): Promise<MessagesRequest> {
    const req = this.#req;
    await this.load();
    const isRaw = Buffer.isBuffer(req.body) || typeof req.body === 'string';
    if (isRaw) {
      this.bytes = Buffer.isBuffer(req.body) ? req.body : Buffer.from(req.body as string);
      req.body = this.bytes.length > SCAN_FROM_BYTES ? await parseLarge(this.bytes) : parse(this.bytes);
    }
    const body: unknown = req.body;
    if (!isRecord(body)) throw new GatewayError(400, 'The request body must be a JSON object.');
    if (this.#measured !== body) {
      const values = checkValue(body);
      if (!this.#measured) this.claim.add(values * VALUE_BYTES);
      this.#measured = body;
    }
    if (isRaw) this.#snapshot = flatten(body);
    if (typeof body.model !== 'string' || body.model === '' || body.model.length > 256) {
      throw new GatewayError(400, 'model: expected a model id of 1 to 256 characters');
    }
    return body as MessagesRequest;
  }

  /** The bytes that stand for a value: the client's own if it is their parse and nobody has edited it in place. */
  serialise(value: unknown): Buffer {
    const before = this.#snapshot;
    if (this.bytes && before && before[0] === value) {
      const now = flatten(value);
      if (now.length === before.length && now.every((item, at) => item === before[at])) return this.bytes;
    }
    if (Buffer.isBuffer(value)) return value;
    return Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));
  }

  /** Lets go of the bytes, which a long stream would otherwise hold beside their parse. */
  dropBytes(): void {
    this.bytes = this.#snapshot = undefined;
  }
}
