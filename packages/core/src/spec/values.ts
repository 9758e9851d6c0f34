import { hash, randomUUID } from 'node:crypto';
import { isNativeError } from 'node:util/types';
// Every entry of the core loads this module early, so the check of Node's version is made here.
import './refuse-old-node.ts';
import { LIMITS } from './limits.ts';

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
/** Only ASCII is allowed in a header value, since clients disagree on how to encode anything else. */
export const HEADER_VALUE = /^[\t -~]*$/;

export function isPromise(value: unknown): boolean {
  return isRecord(value) && typeof value.then === 'function';
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isLongInteger(value);
}

/** The value of a JSON text, or `undefined` when it is not one. Long integers keep their digits. */
export function parseJson(text: string): unknown {
  try {
    return parseExact(text);
  } catch {
    return undefined;
  }
}

/** The first `length` hex digits of the SHA-256 of `text`. Stored signatures depend on it. */
export function digest(text: string, length = 32): string {
  return hash('sha256', text, 'hex').slice(0, length);
}

export function newId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll('-', '')}`;
}

/** The message of anything thrown. Errors from another realm are not `instanceof Error`. */
export function messageOf(error: unknown): string {
  try {
    return isRecord(error) && typeof error.message === 'string' ? error.message : String(error);
  } catch {
    // An object with no prototype has no text, and a getter may throw.
    return 'a value that is no Error';
  }
}

export function stackOf(error: unknown): string {
  return isNativeError(error) && typeof error.stack === 'string' ? error.stack : messageOf(error);
}

export function ignore(): void {}

/** Calls a user's function without waiting for it. What it throws, or rejects with, goes to `onError`. */
export function callSafely<T>(
  call: (value: T) => unknown,
  value: T,
  onError: (error: unknown) => void,
): void {
  try {
    const result = call(value);
    if (isPromise(result)) Promise.resolve(result).catch(onError);
  } catch (error) {
    onError(error);
  }
}

/** A copy without the `undefined` fields, so that spreading it overrides nothing by accident. */
export function defined<T extends object>(value: T | undefined): Partial<T> {
  return Object.fromEntries(
    Object.entries(value ?? {}).filter(([, item]) => item !== undefined),
  ) as Partial<T>;
}

// A JavaScript number holds 53 bits, so `JSON.parse` would turn the id 9007199254740993 into its neighbour.

/** An integer that is too long for a number, as `JSON.rawJSON` makes it. `JSON.stringify` writes its digits. */
export interface LongInteger {
  readonly rawJSON: string;
}

/** `JSON.rawJSON` and the reviver's source text, which Node has had since version 21 and the ES2023 types lack. */
interface JsonWithSource {
  parse(
    text: string,
    reviver: (key: string, value: unknown, context: { source: string }) => unknown,
  ): unknown;
  rawJSON(text: string): LongInteger;
  isRawJSON(value: unknown): value is LongInteger;
}

const json = JSON as unknown as JsonWithSource;

export function isLongInteger(value: unknown): value is LongInteger {
  // This runs on every object of a request, and reading the field is cheaper than calling `JSON.isRawJSON`.
  return (value as Partial<LongInteger> | undefined)?.rawJSON !== undefined && json.isRawJSON(value);
}

const isUnsafe = (value: unknown): boolean =>
  typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;

/** Nothing has checked the depth of the value yet, so the search stops where a request would be refused anyway. */
function holdsUnsafeNumber(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return isUnsafe(value);
  if (depth > LIMITS.nesting) return false;
  if (Array.isArray(value)) {
    for (const item of value) if (holdsUnsafeNumber(item, depth + 1)) return true;
  } else {
    for (const key in value) if (holdsUnsafeNumber(value[key as keyof object], depth + 1)) return true;
  }
  return false;
}

function keepDigits(_key: string, value: unknown, { source }: { source: string }): unknown {
  return isUnsafe(value) && String(value) !== source && /^-?\d+$/.test(source) ? json.rawJSON(source) : value;
}

/**
 * `JSON.parse`, but an integer whose digits a number would change becomes a `LongInteger`. A reviver is several
 * times slower than a plain parse, so it runs only on a text that has such a number.
 */
export function parseExact(text: string): unknown {
  const value: unknown = JSON.parse(text);
  return holdsUnsafeNumber(value, 1) ? json.parse(text, keepDigits) : value;
}
