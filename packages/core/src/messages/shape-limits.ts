import { setImmediate as nextTurn } from 'node:timers/promises';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';

const [QUOTE, COMMA, BACKSLASH] = [0x22, 0x2c, 0x5c];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
const SLICE_BYTES = 2 * 1024 * 1024;

function checkTotals(depth: number, values: number): void {
  if (depth > LIMITS.nesting) {
    throw new GatewayError(400, `The request body is nested more than ${LIMITS.nesting} levels deep.`);
  }
  if (values > LIMITS.values) {
    throw new GatewayError(413, `The request body holds more than ${LIMITS.values} JSON values.`);
  }
}

/** Checks the limits before a parse: a few megabytes of brackets would take a gigabyte as objects. */
export async function checkBytes(bytes: Buffer): Promise<void> {
  let depth = 0;
  // Each value follows a comma or opens a container, which is near enough.
  let values = 0;
  let inString = false;
  let at = 0;
  while (at < bytes.length) {
    for (const end = Math.min(at + SLICE_BYTES, bytes.length); at < end; at++) {
      const byte = bytes[at];
      if (inString) {
        if (byte === BACKSLASH) at++;
        else if (byte === QUOTE) inString = false;
      } else if (byte === QUOTE) inString = true;
      else if (byte === COMMA) checkTotals(depth, ++values);
      else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) checkTotals(++depth, ++values);
      else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
    }
    await nextTurn();
  }
}

/** Checks the limits on a parsed body, or on a part of it. Returns the number of values. */
export function checkValue(root: object): number {
  let values = 0;
  const visit = (value: object, depth: number): void => {
    const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
    values += items.length;
    checkTotals(depth, values);
    for (const item of items) if (typeof item === 'object' && item !== null) visit(item, depth + 1);
  };
  visit(root, 1);
  return values;
}
