const MB = 1024 * 1024;

/** Every bound on input, in one place. `docs/reference/limits.md` explains them. */
export const LIMITS = {
  bodyBytes: 32 * MB,
  nesting: 256,
  values: 250_000,
  schemaValues: 20_000,
  toolChanges: 10_000,
  stopSequences: 64,
  stopSequenceLength: 1024,
  sideCallDepth: 8,
  eventBytes: 16 * MB,
  errorBodyBytes: 64 * 1024,
  replyBytes: 32 * MB,
  connectMs: 10_000,
  idleMs: 15 * 60_000,
  batchBytes: 256 * MB,
} as const;

/** The usual length of a token, for estimates where nothing counts. */
export const CHARS_PER_TOKEN = 4;

/** The longest delay that `setTimeout` takes. Node fires a longer one at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
