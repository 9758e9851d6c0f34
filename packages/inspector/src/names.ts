const MAX_NAME = 96;

/** A name from a client or an upstream, cut to a length that is safe to keep. */
export function nameOf(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  if (value.length <= MAX_NAME) return value;
  // A plain slice would keep the whole of the long string alive.
  return Buffer.from(`${value.slice(0, MAX_NAME - 1)}…`).toString();
}
