import { isRecord } from '../values.ts';

/** An input item, an output item, a tool or an event. Nothing that the upstream sends is trusted. */
export type Wire = Record<string, unknown>;

const NOTHING: Wire = Object.freeze({});

export const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '');
export const recordOf = (value: unknown): Wire => (isRecord(value) ? value : NOTHING);
export const recordsOf = (value: unknown): Wire[] => (Array.isArray(value) ? value.map(recordOf) : []);
