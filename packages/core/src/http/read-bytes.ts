import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { decompressor } from '../upstream/decompressor.ts';
import { GatewayError } from '../spec/errors.ts';
import { messageOf } from '../spec/values.ts';
import type { Claim } from './in-flight.ts';

/** Room for a declared size is kept this long. A slower body then counts as what has arrived, so that it blocks nobody. */
const RESERVED_MS = 1000;
/** No reservation timer is set for a smaller body, which takes no more memory than its turn does anyway. */
const WORTH_A_TIMER_BYTES = 16 * 1024;

const tooLarge = (limit: number): GatewayError =>
  new GatewayError(413, `The request body is larger than ${limit >> 20} MB.`);

const unreadable = (cause: string, status = 400): GatewayError =>
  new GatewayError(status, `The request body could not be read: ${cause}.`);

function decoded(req: IncomingMessage): Readable {
  const encoding = req.headers['content-encoding'] ?? 'identity';
  if (encoding.toLowerCase() === 'identity') return req;
  const inflater = decompressor(encoding);
  if (!inflater) throw unreadable(`unsupported content encoding ${JSON.stringify(encoding)}`, 415);
  return req.pipe(inflater);
}

/**
 * Reads a body, decompressed. Express's own reader waits for the whole of a body that it is going to refuse, and
 * cannot stop when memory runs short. This one refuses as soon as it knows, and discards what still comes.
 */
export function readBytes(req: IncomingMessage, limit: number, claim: Claim): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let claimed = Number(req.headers['content-length']) || 0;
    if (claimed > limit) throw tooLarge(limit);
    if (req.destroyed) throw unreadable('request aborted');
    claim.add(claimed);
    const source = decoded(req);
    const chunks: Buffer[] = [];
    let size = 0;
    const endReservation = (): void => {
      claim.giveBack(claimed - size);
      claimed = size;
    };
    const reservation = claimed > WORTH_A_TIMER_BYTES ? setTimeout(endReservation, RESERVED_MS) : undefined;

    // The listeners are removed, since through them the request would hold the bytes until its reply has ended.
    const detach = (): void => {
      clearTimeout(reservation);
      source.off('data', onData).off('end', onEnd);
      req.off('close', onClose);
    };
    function fail(error: unknown): void {
      detach();
      if (source !== req) source.destroy();
      req.unpipe().resume();
      reject(error);
    }
    function onData(chunk: Buffer): void {
      try {
        size += chunk.length;
        if (size > limit) throw tooLarge(limit);
        if (size > claimed) claim.add(size - claimed);
        claimed = Math.max(size, claimed);
        chunks.push(chunk);
      } catch (error) {
        fail(error);
      }
    }
    function onEnd(): void {
      detach();
      resolve(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks, size));
    }
    function onClose(): void {
      if (!req.complete) fail(unreadable('request aborted'));
    }
    source.on('data', onData).on('end', onEnd).resume();
    req.on('close', onClose);
    if (source !== req) source.on('error', (error) => fail(unreadable(messageOf(error))));
  });
}
