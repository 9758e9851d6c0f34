import { setImmediate as nextTurn } from 'node:timers/promises';
import { isOverdue } from '../helpers/pace.ts';
import { isRecord } from '../spec/values.ts';

/** Reading the clock costs as much as serialising a short message, so it is read only after this much text. */
const SLICE_CHARS = 64 * 1024;

/** The JSON text of a body in pieces: one for each field, and one for each item of a field that is a list. */
function* piecesOf(body: unknown): Generator<string> {
  if (!isRecord(body) || 'toJSON' in body) return yield JSON.stringify(body);
  let separator = '';
  yield '{';
  for (const [name, value] of Object.entries(body)) {
    const text = Array.isArray(value) ? '[' : JSON.stringify(value);
    if (text === undefined) continue;
    yield `${separator}${JSON.stringify(name)}:${text}`;
    separator = ',';
    if (!Array.isArray(value)) continue;
    for (const [index, item] of value.entries()) {
      if (index > 0) yield ',';
      yield JSON.stringify(item) ?? 'null';
    }
    yield ']';
  }
  yield '}';
}

/**
 * A body as JSON, serialised one message at a time. In one string, a single wide character would double the size
 * and the time to encode it. Between messages, a large body also lets other requests run.
 */
export async function jsonBytes(body: unknown): Promise<Buffer> {
  let unpaced = 0;
  function needsGap(piece: string): boolean {
    if ((unpaced += piece.length) < SLICE_CHARS) return false;
    unpaced = 0;
    return isOverdue();
  }
  const pieces: string[] = [];
  let size = 0;
  for (const piece of piecesOf(body)) {
    pieces.push(piece);
    size += Buffer.byteLength(piece);
    if (needsGap(piece)) await nextTurn();
  }
  const bytes = Buffer.allocUnsafe(size);
  let written = 0;
  for (const piece of pieces) {
    written += bytes.write(piece, written);
    if (needsGap(piece)) await nextTurn();
  }
  return bytes;
}
