import { crc32 } from 'node:zlib';
import { GatewayError } from '@turnout/core';
import { type Frame, type FrameReader, LIMITS, lenient } from '@turnout/core/kit';

// A frame is: its length, the length of its headers, a CRC of those two, the headers, the payload, a CRC of it all.
const [PRELUDE_BYTES, CRC_BYTES] = [12, 4];
/** The size of a header's value, by its type. Bytes and strings, which have none here, begin with their length. */
const VALUE_BYTES = [0, 0, 1, 2, 4, 8, undefined, undefined, 8, 16];

/** An exception comes inside a 200. These are the statuses that AWS gives the same ones before a stream. */
const STATUS_OF_EXCEPTION = new Map([
  ['throttlingexception', 429],
  ['validationexception', 400],
  ['modeltimeoutexception', 504],
  ['serviceunavailableexception', 503],
  ['internalserverexception', 500],
]);

const broken = (): GatewayError =>
  new GatewayError(
    502,
    "The upstream's reply is not a valid AWS event stream. If this goes on, check the provider's baseUrl.",
  );

function headersIn(bytes: Buffer): Map<string, string> {
  const headers = new Map<string, string>();
  for (let at = 0; at < bytes.length; ) {
    const typeAt = at + 1 + (bytes[at] ?? 0);
    const fixed = VALUE_BYTES[bytes[typeAt] ?? -1];
    const start = typeAt + (fixed === undefined ? 3 : 1);
    if (start > bytes.length) throw broken();
    const end = start + (fixed ?? bytes.readUInt16BE(typeAt + 1));
    headers.set(bytes.toString('utf8', at + 1, typeAt), bytes.toString('utf8', start, end));
    at = end;
  }
  return headers;
}

/** The Messages event or the error in a frame. Other kinds of frame give nothing. */
function eventIn(frame: Buffer): Frame | undefined {
  const end = frame.length - CRC_BYTES;
  const payloadAt = PRELUDE_BYTES + frame.readUInt32BE(4);
  if (payloadAt > end || crc32(frame.subarray(0, end)) !== frame.readUInt32BE(end)) throw broken();
  const headers = headersIn(frame.subarray(PRELUDE_BYTES, payloadAt));
  const text = frame.toString('utf8', payloadAt, end);
  const payload = lenient.record(lenient.json(text));
  if (headers.get(':message-type') === 'event') {
    if (headers.get(':event-type') !== 'chunk') return undefined;
    if (typeof payload.bytes !== 'string') throw broken();
    return { data: Buffer.from(payload.bytes, 'base64').toString() };
  }
  const type = headers.get(':exception-type') ?? headers.get(':error-code') ?? 'exception';
  const message = payload.message ?? payload.Message ?? headers.get(':error-message') ?? text;
  const status = STATUS_OF_EXCEPTION.get(type.toLowerCase()) ?? 502;
  return { event: 'error', data: JSON.stringify({ error: { type, status, message } }) };
}

/** The length of the frame that `bytes` begin with. */
function lengthOf(bytes: Buffer): number {
  const length = bytes.readUInt32BE(0);
  const isSound = crc32(bytes.subarray(0, 8)) === bytes.readUInt32BE(8);
  if (!isSound || length < PRELUDE_BYTES + CRC_BYTES || length > LIMITS.eventBytes) throw broken();
  return length;
}

/** Reads one reply of InvokeModel, however its bytes are cut. */
export function eventStreamReader(): FrameReader {
  let held: Buffer[] = [];
  let size = 0;
  let needed = PRELUDE_BYTES;
  return function* read(chunk) {
    held.push(chunk);
    size += chunk.length;
    if (size < needed) return;
    let bytes = Buffer.concat(held);
    for (;;) {
      needed = bytes.length < PRELUDE_BYTES ? PRELUDE_BYTES : lengthOf(bytes);
      if (bytes.length < needed) break;
      const event = eventIn(bytes.subarray(0, needed));
      bytes = bytes.subarray(needed);
      if (event) yield event;
    }
    held = [bytes];
    size = bytes.length;
  };
}
