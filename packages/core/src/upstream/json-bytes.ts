import { setImmediate as nextTurn } from 'node:timers/promises';
import { isRecord } from '../values.ts';

const SLICE_BYTES = 1024 * 1024;

/** The JSON text of a body in pieces: one for each item of its lists. */
function* piecesOf(body: unknown): Generator<string> {
  if (!isRecord(body) || 'toJSON' in body) return yield JSON.stringify(body) ?? '';
  let separator = '';
  yield '{';
  for (const [key, value] of Object.entries(body)) {
    const isList = Array.isArray(value);
    const opening: string | undefined = isList ? '[' : JSON.stringify(value);
    if (opening === undefined) continue;
    yield `${separator}${JSON.stringify(key)}:${opening}`;
    separator = ',';
    if (!isList) continue;
    for (let at = 0; at < value.length; at++) {
      if (at > 0) yield ',';
      yield JSON.stringify(value[at]) ?? 'null';
    }
    yield ']';
  }
  yield '}';
}

/**
 * The same bytes as `JSON.stringify`, at a third of the cost for a conversation: as one string, a single wide
 * character would double the size of all of it. A large body also leaves gaps for other requests.
 */
export async function jsonBytes(body: unknown): Promise<Buffer> {
  const slices: Buffer[] = [];
  let pieces: string[] = [];
  let size = 0;
  const encode = (): void => {
    const slice = Buffer.allocUnsafe(size);
    let at = 0;
    for (const piece of pieces) at += slice.write(piece, at);
    slices.push(slice);
    pieces = [];
    size = 0;
  };
  for (const piece of piecesOf(body)) {
    pieces.push(piece);
    size += Buffer.byteLength(piece);
    if (size < SLICE_BYTES) continue;
    encode();
    await nextTurn();
  }
  encode();
  return slices.length > 1 ? Buffer.concat(slices) : (slices[0] as Buffer);
}
