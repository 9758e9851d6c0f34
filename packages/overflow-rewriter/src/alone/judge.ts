import zlib from 'node:zlib';
import type { GatewayError } from '@turnout/core';
import { eventReader, isRecord, LIMITS, lenient, upstreamError } from '@turnout/core/overflow';

/** Gives the error that replaces an overflow, and nothing for any other error. */
export type Rewrite = (error: GatewayError) => GatewayError | undefined;

/** `error` has an error status. `json` and `events` are successes, which may still hold an error. */
export type Kind = 'error' | 'json' | 'events';

export interface Head {
  kind: Kind;
  status: number;
  encoding: string;
}

export type Verdict = 'wait' | 'pass' | GatewayError;

/** Events that come before the first content, and that a client can do without. */
const PREAMBLE = /^(message_start|ping|response\.(created|queued|in_progress))$/;
const ANSWER_FIELD = /"(content|choices|candidates|input_tokens)"\s{0,8}:/;

// The decoders accept an incomplete body. They are synchronous, so that `res.end()` stays synchronous.
const bound = { maxOutputLength: LIMITS.errorBodyBytes };
const unzip = (bytes: Buffer): Buffer =>
  zlib.unzipSync(bytes, { ...bound, finishFlush: zlib.constants.Z_SYNC_FLUSH });
const DECODERS = new Map<string, (bytes: Buffer) => Buffer>([
  ['identity', (bytes) => bytes],
  ['gzip', unzip],
  ['deflate', unzip],
  [
    'br',
    (bytes) =>
      zlib.brotliDecompressSync(bytes, { ...bound, finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH }),
  ],
  ['zstd', (bytes) => zlib.zstdDecompressSync(bytes, { ...bound, finishFlush: zlib.constants.ZSTD_e_flush })],
]);

function decode(bytes: Buffer, encoding: string): Buffer | undefined {
  try {
    return DECODERS.get(encoding)?.(bytes);
  } catch {
    // Too large or broken: the client gets it as it is.
    return undefined;
  }
}

function holdsError(body: unknown): boolean {
  const value: unknown = Array.isArray(body) ? body[0] : body;
  if (!isRecord(value)) return false;
  const { error, type, object, response } = value;
  return Boolean(error || type === 'error' || object === 'error' || (isRecord(response) && response.error));
}

/** The error that an event carries, if any. */
export function errorOfEvent({ event, data }: { event?: string; data: string }): GatewayError | undefined {
  const body = lenient.json(data) ?? data;
  return event === 'error' || holdsError(body) ? upstreamError(body) : undefined;
}

function judgeEvents(bytes: Buffer, ended: boolean, rewrite: Rewrite): Verdict {
  // Some servers leave out the blank line after their last event.
  for (const event of eventReader()(ended ? Buffer.concat([bytes, Buffer.from('\n\n')]) : bytes)) {
    const error = errorOfEvent(event);
    if (error) return rewrite(error) ?? 'pass';
    const body = lenient.json(event.data);
    const type = isRecord(body) && typeof body.type === 'string' ? body.type : event.event;
    if (!PREAMBLE.test(type ?? '')) return 'pass';
  }
  return ended ? 'pass' : 'wait';
}

function judgeBody(text: string, { kind, status }: Head, rewrite: Rewrite): Verdict {
  const body = lenient.json(text) ?? text;
  if (kind === 'json' && !holdsError(body)) return 'pass';
  const rewritten = rewrite(upstreamError(body, { status }));
  if (!rewritten) return 'pass';
  // Anthropic's own refusal keeps its other fields, such as the request id.
  const { type, message } = isRecord(body) && body.type === 'error' && isRecord(body.error) ? body.error : {};
  return status === 400 && type === rewritten.type && message === rewritten.message ? 'pass' : rewritten;
}

/** What to do with a reply, from its first bytes. Once it has ended, the verdict is never `wait`. */
export function judge(head: Head, held: Buffer, ended: boolean, rewrite: Rewrite): Verdict {
  const bytes = held.length > LIMITS.errorBodyBytes ? undefined : decode(held, head.encoding);
  if (!bytes) return 'pass';
  if (head.kind === 'events') return judgeEvents(bytes, ended, rewrite);
  const text = new TextDecoder().decode(bytes);
  if (ended) return judgeBody(text, head, rewrite);
  return head.kind === 'json' && ANSWER_FIELD.test(text) && !text.includes('"error"') ? 'pass' : 'wait';
}
