import { pipeline, type Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import { ignore, parseJson } from '../spec/values.ts';
import { newDispatcher, sharedDispatcher, transportError, wasStale } from './connections.ts';
import { decompressor } from './decompressor.ts';
import { checkValueCount } from './event-reader.ts';
import { isUsualFailure } from './failures.ts';
import { Incoming, type ReplyHeaders } from './incoming.ts';
import { jsonSlices } from './json-bytes.ts';
import { scrubbed, secretsIn } from '../helpers/redact.ts';
import { upstreamError } from './upstream-error.ts';

export interface PostOptions {
  headers?: Record<string, string>;
  /** Sent as JSON. `URLSearchParams` are sent as a form. With `undefined`, the request is a GET. */
  body: unknown;
  signal?: AbortSignal;
  /** The longest wait for the next byte, also for the first. Default: 15 minutes. */
  idleTimeoutMs?: number;
  /** Called with the headers of a 2xx reply, before its body is read. */
  onHeaders?(headers: Record<string, string | string[] | undefined>): void;
  /** Called whenever a stream has sent more bytes. */
  onBytes?(): void;
}

export interface Reply {
  status: number;
  headers: ReplyHeaders;
  /** Decompressed. */
  body: AsyncIterable<Buffer>;
  connection: Pick<Incoming, 'destroy' | 'linger'>;
  /** The credentials of the request, which the reply may quote. */
  secrets: readonly string[];
}

/** How long the body of a failure is waited for. Another target may be ready, and a status is enough to fail over. */
const [OUTAGE_BODY_MS, REFUSAL_BODY_MS] = [500, 5000];

/** A body of this size is one slice, and not worth letting go of. */
const SMALL_BODY_BYTES = 32 * 1024;

/** Reads at most `limit` bytes, and drops the connection if there are more. `chunks` keeps what came before a failure. */
async function readUpTo({ body, connection }: Reply, limit: number, chunks: Buffer[]): Promise<boolean> {
  let size = 0;
  try {
    for await (const chunk of body) {
      chunks.push(chunk.subarray(0, limit - size));
      size += chunk.length;
      if (size > limit) return false;
    }
    return true;
  } finally {
    connection.destroy();
  }
}

const textOf = (chunks: Buffer[]): string => new TextDecoder().decode(Buffer.concat(chunks));

/** Reads a 200 that holds one JSON value. Some hosts put an error there. */
export async function readJson(reply: Reply, isFailure: (value: unknown) => boolean): Promise<unknown> {
  const { headers, secrets } = reply;
  const chunks: Buffer[] = [];
  if (!(await readUpTo(reply, LIMITS.eventBytes, chunks))) {
    throw new GatewayError(502, `The upstream's reply is larger than ${LIMITS.eventBytes >> 20} MB.`);
  }
  const text = textOf(chunks);
  checkValueCount(text);
  const value = parseJson(text);
  if (value === undefined) {
    throw new GatewayError(
      502,
      "The upstream answered with neither JSON nor events. Check the provider's baseUrl.",
    );
  }
  if (isFailure(value)) throw upstreamError(scrubbed(value, secrets), { headers });
  return value;
}

async function failureOf(reply: Reply): Promise<GatewayError> {
  const { status, headers, connection, secrets } = reply;
  const chunks: Buffer[] = [];
  const waitMs = status >= 500 || status === 429 || status === 402 ? OUTAGE_BODY_MS : REFUSAL_BODY_MS;
  // After a stall of this process the timer fires first, so the bytes that are waiting get one more turn.
  const timer = setTimeout(() => setImmediate(connection.destroy), waitMs);
  await readUpTo(reply, LIMITS.errorBodyBytes, chunks).catch(ignore);
  clearTimeout(timer);
  if (status < 400) {
    const message = `The upstream answered with a redirect (${status}). Set the provider's baseUrl to the final address.`;
    return new GatewayError(502, message, { retryable: false });
  }
  const text = textOf(chunks);
  const json = parseJson(text);
  const error = upstreamError(scrubbed(json ?? text, secrets), { status, headers });
  // A missing model comes as JSON. Anything else is likely a server that does not know the path.
  if (status !== 404 || json !== undefined) return error;
  const message = `Check the provider's baseUrl. The upstream knows no such path: ${error.message}`;
  return new GatewayError(404, message, error);
}

/** The client library keeps a Buffer until the reply has ended. From an iterator it keeps nothing that it has written. */
function drain(slices: Buffer[]): Iterable<Buffer> {
  const next = (): IteratorResult<Buffer> => {
    const value = slices.shift();
    return value ? { value } : { value, done: true };
  };
  return { [Symbol.iterator]: () => ({ next }) };
}

async function send(
  url: URL,
  given: Record<string, string>,
  { body, signal, idleTimeoutMs = LIMITS.idleMs }: PostOptions,
  dispatcher: Dispatcher,
): Promise<Incoming> {
  const isForm = body instanceof URLSearchParams;
  const slices = body === undefined ? [] : isForm ? [Buffer.from(body.toString())] : await jsonSlices(body);
  const size = slices.reduce((sum, { length }) => sum + length, 0);
  const type = isForm ? 'application/x-www-form-urlencoded' : 'application/json';
  const incoming = new Incoming(signal);
  dispatcher.dispatch(
    {
      origin: url.origin,
      path: url.pathname + url.search,
      method: body === undefined ? 'GET' : 'POST',
      headers:
        body === undefined ? given : { 'content-type': type, ...given, 'content-length': String(size) },
      // The library takes any iterable, though its types name only streams. A Buffer is quicker to send.
      body: size < SMALL_BODY_BYTES ? slices[0] : (drain(slices) as unknown as Readable),
      headersTimeout: idleTimeoutMs,
      bodyTimeout: idleTimeoutMs,
    },
    incoming,
  );
  return incoming.head();
}

/** Sends the request. Any status but 2xx is thrown, and a redirect is never followed. */
export async function post(address: string | URL, accept: string, options: PostOptions): Promise<Reply> {
  const url = new URL(address);
  const sent: Record<string, string> = { accept, 'accept-encoding': 'identity', 'user-agent': 'turnout' };
  for (const [name, value] of Object.entries(options.headers ?? {})) sent[name.toLowerCase()] = value;
  const connection = await send(url, sent, options, sharedDispatcher(url)).catch((error: unknown) => {
    if (!wasStale(error)) throw error;
    // The other kept connections are as old, so the second try gets a new one.
    const fresh = newDispatcher(url);
    return send(url, sent, options, fresh).finally(() => void fresh.close().catch(ignore));
  });
  const { status, headers } = connection;
  // Some hosts compress whatever they were asked for.
  const decoder = headers['content-encoding'] && decompressor(String(headers['content-encoding']));
  const body = decoder ? pipeline(connection, decoder, ignore) : connection;
  const reply = { status, headers, body, connection, secrets: secretsIn(sent, url) };
  if (status >= 300) throw await failureOf(reply);
  options.onHeaders?.(headers);
  return reply;
}

export async function jsonOf(
  url: string | URL,
  options: PostOptions,
  isFailure: (value: unknown) => boolean,
): Promise<unknown> {
  try {
    return await readJson(await post(url, 'application/json', options), isFailure);
  } catch (error) {
    throw transportError(error);
  }
}

/** Posts, and returns the JSON of the reply. Every failure is a `GatewayError` that holds no credential. */
export function postJson(url: string | URL, options: PostOptions): Promise<unknown> {
  return jsonOf(url, options, isUsualFailure);
}
