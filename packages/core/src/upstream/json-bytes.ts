import { setImmediate as nextTurn } from 'node:timers/promises';
import { isRecord } from '../spec/values.ts';

const SLICE_BYTES = 1024 * 1024;
/** The most bytes that UTF-8 needs for one unit of a JavaScript string. */
const WIDEST = 3;
/** The body and its lists are always serialised member by member. A deeper value is, only if it holds a long text. */
const [ALWAYS_APART, MAY_BE_APART] = [2, 8];

const isContainer = (value: unknown): value is Record<string, unknown> | unknown[] =>
  Array.isArray(value) || (isRecord(value) && !('toJSON' in value));

function holdsLongText(value: unknown, depth: number): boolean {
  if (typeof value === 'string') return value.length > SLICE_BYTES;
  if (typeof value !== 'object' || depth >= MAY_BE_APART) return false;
  if (Array.isArray(value)) return value.some((item) => holdsLongText(item, depth + 1));
  for (const key in value) {
    if (holdsLongText((value as Record<string, unknown>)[key], depth + 1)) return isContainer(value);
  }
  return false;
}

function* slicesOf(text: string): Generator<string> {
  yield '"';
  for (let at = 0, end = 0; at < text.length; at = end) {
    end = at + SLICE_BYTES;
    // Do not cut inside a surrogate pair: `JSON.stringify` would escape each half.
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    yield JSON.stringify(text.slice(at, end)).slice(1, -1);
  }
  yield '"';
}

/** The JSON text of a value, if it is made in one go. A value that JSON leaves out has none. */
function textOrPieces(value: unknown, depth: number): string | undefined | Generator<string> {
  const apart = (depth < ALWAYS_APART && isContainer(value)) || holdsLongText(value, depth);
  if (!apart) return JSON.stringify(value);
  return isContainer(value) ? membersOf(value, depth + 1) : slicesOf(value as string);
}

function* membersOf(container: Record<string, unknown> | unknown[], depth: number): Generator<string> {
  const isList = Array.isArray(container);
  let separator = '';
  yield isList ? '[' : '{';
  for (const [key, value] of isList ? container.entries() : Object.entries(container)) {
    const member = textOrPieces(value, depth) ?? (isList ? 'null' : undefined);
    if (member === undefined) continue;
    yield isList ? separator : `${separator}${JSON.stringify(key)}:`;
    separator = ',';
    if (typeof member === 'string') yield member;
    else yield* member;
  }
  yield isList ? ']' : '}';
}

// Text is encoded here first, which saves a pass to measure it. It is empty whenever another request can run.
let scratch: Buffer | undefined;

/**
 * The same bytes as `JSON.stringify`, without making one string of them: a single wide character would double the
 * size of that string, and the time to encode it. A large body also leaves gaps for other requests.
 */
export async function jsonSlices(body: unknown): Promise<Buffer[]> {
  const buffer = (scratch ??= Buffer.allocUnsafeSlow(SLICE_BYTES));
  const slices: Buffer[] = [];
  let used = 0;
  const whole = textOrPieces(body, 0) ?? '';
  for (const piece of typeof whole === 'string' ? [whole] : whole) {
    if (used + piece.length * WIDEST <= SLICE_BYTES) {
      used += buffer.write(piece, used);
      continue;
    }
    slices.push(Buffer.from(buffer.subarray(0, used)), Buffer.from(piece));
    used = 0;
    await nextTurn();
  }
  return [...slices, Buffer.from(buffer.subarray(0, used))];
}
