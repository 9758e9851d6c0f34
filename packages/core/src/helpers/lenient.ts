import { isRecord, messageOf, parseJson } from '../spec/values.ts';

/** An object of an upstream's protocol. Nothing in it is trusted. */
export type Wire = Record<string, unknown>;

const NOTHING: Wire = Object.freeze({});

export const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '');
export const recordOf = (value: unknown): Wire => (isRecord(value) ? value : NOTHING);
export const recordsOf = (value: unknown): Wire[] => (Array.isArray(value) ? value.map(recordOf) : []);

/**
 * Reads values that nobody has checked. A value of the wrong type reads as an empty one, and nothing throws.
 *
 * @example const text = lenient.string(lenient.record(event.delta).content);
 */
export const lenient = {
  string: stringOf,
  record: recordOf,
  records: recordsOf,
  /** The value of a JSON text, or `undefined` when it is not one. Long integers keep their digits. */
  json: parseJson,
  message: messageOf,
} as const;
