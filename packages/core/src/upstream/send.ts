import type { Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
import { scrubbed, secretsIn } from '../helpers/redact.ts';
import { GatewayError } from '../spec/errors.ts';
import type { WireEvent } from '../spec/events.ts';
import { LIMITS } from '../spec/limits.ts';
import { ignore, parseJson } from '../spec/values.ts';
import { newDispatcher, sharedDispatcher } from './connections.ts';
import { Reply } from './reply.ts';
import { wasStale } from './sockets.ts';
import { transportError } from './transport-error.ts';
import { upstreamError } from './upstream-error.ts';
import { wireTap } from './wire-tap.ts';

/** A request as it goes to an upstream. The names of its headers are in lower case. */
export interface UpstreamRequest {
  method: 'GET' | 'POST';
  url: URL;
  headers: Record<string, string>;
  body?: Uint8Array;
}

export interface SendOptions {
  signal?: AbortSignal;
  /** The longest wait for the next byte, also for the first. Default: 15 minutes. */
  idleTimeoutMs?: number;
  /** Gives the headers that sign the request. */
  sign?(request: UpstreamRequest): Record<string, string> | Promise<Record<string, string>>;
  /** Called just before the request leaves. It may return a function to tell of the bytes. */
  sending?(): ((event: WireEvent) => void) | undefined;
}

/** How long the body of a failure is waited for. Another target may be ready, and a status is enough to fail over. */
export const [OUTAGE_BODY_MS, REFUSAL_BODY_MS] = [500, 5000];
const SMALL_BODY_BYTES = 32 * 1024;

/**
 * undici keeps a Buffer until the reply has ended, but nothing that it has taken from an iterator. Small bodies
 * are sent as a Buffer, which is quicker. Large ones go through an iterator, so that their memory is freed early.
 */
function releasedOnceSent(body: Uint8Array | undefined): Uint8Array | Readable | undefined {
  if (!body || body.length < SMALL_BODY_BYTES) return body;
  const unsent = [body];
  const next = (): IteratorResult<Uint8Array | undefined> => ({
    done: unsent.length === 0,
    value: unsent.pop(),
  });
  // undici takes any iterable, though its types name only streams.
  return { [Symbol.iterator]: () => ({ next }) } as unknown as Readable;
}

function requestOn(
  dispatcher: Dispatcher,
  { method, url, headers, body }: UpstreamRequest,
  { signal, idleTimeoutMs = LIMITS.idleMs }: SendOptions,
): Promise<Dispatcher.ResponseData> {
  return dispatcher.request({
    origin: url.origin,
    path: url.pathname + url.search,
    method,
    headers: body ? { ...headers, 'content-length': String(body.length) } : headers,
    body: releasedOnceSent(body),
    signal,
    headersTimeout: idleTimeoutMs,
    bodyTimeout: idleTimeoutMs,
  });
}

async function responseTo(request: UpstreamRequest, options: SendOptions): Promise<Dispatcher.ResponseData> {
  try {
    return await requestOn(await sharedDispatcher(request.url), request, options);
  } catch (error) {
    if (!wasStale(error)) throw error;
  }
  // The other idle connections are probably stale too, so the retry opens a new one.
  const fresh = await newDispatcher(request.url);
  try {
    return await requestOn(fresh, request, options);
  } finally {
    fresh.close().catch(ignore);
  }
}

async function failureOf(reply: Reply): Promise<GatewayError> {
  const { status, headers, secrets } = reply;
  const chunks: Buffer[] = [];
  const waitMs = status >= 500 || status === 429 || status === 402 ? OUTAGE_BODY_MS : REFUSAL_BODY_MS;
  // After a stall of this process the timer fires first, so the bytes that are waiting get one more turn.
  const timer = setTimeout(() => setImmediate(() => reply.drop()), waitMs);
  await reply.readUpTo(LIMITS.errorBodyBytes, chunks).catch(ignore);
  clearTimeout(timer);
  if (status < 400) {
    const message = `The upstream answered with a redirect (${status}). Set the provider's baseUrl to the final address.`;
    return new GatewayError(502, message, { retryable: false });
  }
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  const json = parseJson(text);
  const error = upstreamError(scrubbed(json ?? text, secrets), { status, headers });
  // A missing model comes as JSON. Anything else is likely a server that does not know the path.
  if (status !== 404 || json !== undefined) return error;
  const message = `Check the provider's baseUrl. The upstream knows no such path: ${error.message}`;
  return new GatewayError(404, message, error);
}

/**
 * Sends one request to an upstream, and resolves when the headers of a 2xx reply have come. Any other status is thrown,
 * as a `GatewayError` that holds no credential. Redirects are never followed.
 */
export async function send(unsigned: UpstreamRequest, options: SendOptions = {}): Promise<Reply> {
  const request = { ...unsigned, headers: { ...unsigned.headers } };
  const signature = options.sign ? await options.sign(unsigned) : {};
  for (const [name, value] of Object.entries(signature)) request.headers[name.toLowerCase()] = value;
  let reply: Reply;
  try {
    options.signal?.throwIfAborted();
    const tell = options.sending?.();
    const tap = tell && wireTap(tell, request);
    const { statusCode, headers, body } = await responseTo(request, options);
    tap?.response(statusCode, headers);
    reply = new Reply(statusCode, headers, body, secretsIn(request.headers, request.url), tap);
  } catch (error) {
    throw transportError(error);
  }
  if (reply.status >= 300) throw await failureOf(reply);
  return reply;
}
