import { PassThrough, type Transform } from 'node:stream';
import zlib from 'node:zlib';

const FACTORIES = new Map<string, () => Transform>([
  ['identity', () => new PassThrough()],
  ['gzip', () => zlib.createGunzip()],
  ['deflate', () => zlib.createInflate()],
  ['br', () => zlib.createBrotliDecompress()],
  ['zstd', () => zlib.createZstdDecompress()],
]);

/** A stream that undoes a `content-encoding`, or nothing for an unknown one. */
export function decompressor(encoding = 'identity'): Transform | undefined {
  return FACTORIES.get(encoding.toLowerCase())?.();
}
