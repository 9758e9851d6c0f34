import { Readable } from 'node:stream';
import type { Request } from 'express';

/** These say how the client sent its body, which is no longer true of the bytes that are read again. */
const FRAMING = ['transfer-encoding', 'content-encoding', 'expect'];

function setLength(req: Request, value: string | undefined): void {
  delete req.headers['content-length'];
  if (value !== undefined) req.headers['content-length'] = value;
}

/**
 * Makes a request that has been read readable again, so that a proxy or a body parser after a middleware works as if
 * it were the first. The bytes are made only when someone asks for them or for their length, so they include the
 * edits of later handlers. Returns the function that takes the offer back, after which the stream is empty.
 */
export function reopen(req: Request, bytesOf: () => Buffer): () => void {
  const declared = req.headers['content-length'];
  let bytes: Buffer | undefined;
  let isOffered = true;
  const withdraw = (): void => {
    if (isOffered) setLength(req, bytes ? String(bytes.length) : declared);
    isOffered = false;
    bytes = undefined;
  };
  const read = (): void => {
    if (isOffered && !req.res?.closed) req.push((bytes ??= bytesOf()));
    withdraw();
    req.push(null);
  };

  for (const name of FRAMING) delete req.headers[name];
  Object.defineProperty(req.headers, 'content-length', {
    configurable: true,
    enumerable: true,
    get: () => String((bytes = bytesOf()).length),
    set(value: string) {
      setLength(req, value);
    },
  });
  // Running the constructor again is the only way to give a stream that has ended a new state.
  Reflect.apply(Readable, req, [{ read }]);
  return withdraw;
}
