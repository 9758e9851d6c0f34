import { setImmediate as nextTurn } from 'node:timers/promises';
import { JsonScanner } from '../helpers/json-scanner.ts';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';

const SLICE_BYTES = 512 * 1024;

/** Refuses a body by its depth and its number of JSON values. */
export function checkTotals(depth: number, values: number): void {
  if (depth > LIMITS.nesting) {
    throw new GatewayError(400, `The request body is nested more than ${LIMITS.nesting} levels deep.`);
  }
  if (values > LIMITS.values) {
    throw new GatewayError(413, `The request body holds more than ${LIMITS.values} JSON values.`);
  }
}

/** Checks the limits before a parse: a few megabytes of brackets would take a gigabyte as objects. */
export async function checkBytes(bytes: Buffer): Promise<void> {
  const scanner = new JsonScanner();
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    scanner.push(bytes.toString('latin1', at, at + SLICE_BYTES));
    checkTotals(scanner.deepest, scanner.values);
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
