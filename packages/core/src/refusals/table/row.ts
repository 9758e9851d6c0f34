/** Why a host refuses a call, as far as its words say. */
export type Cause =
  // The account or the service, which no change of the request cures.
  | 'no-credit'
  | 'too-costly'
  | 'rate-limit'
  | 'above-rate-limit'
  | 'bad-key'
  | 'outage'
  | 'no-model'
  | 'no-tools'
  | 'flagged'
  | 'overflow'
  // The request is at fault, and the host does not say more than the name of a field, if that.
  | 'invalid'
  | 'template'
  | 'unsupported'
  // Settings.
  | 'fixed-value'
  | 'bad-value'
  | 'cap-too-high'
  | 'cap-too-low'
  | 'effort'
  | 'no-thinking'
  | 'no-encrypted-reasoning'
  | 'no-reasoning-summary'
  | 'beta'
  | 'no-output-format'
  // Tools.
  | 'grammar-schema'
  | 'typed-schema'
  | 'tool-description'
  | 'named-tool-choice'
  | 'forced-tool'
  // The history.
  | 'late-system'
  | 'strict-turns'
  | 'call-id'
  | 'empty-content'
  | 'reasoning-wanted'
  | 'earlier-reasoning'
  // Files.
  | 'no-images'
  | 'too-many-images'
  | 'bad-image'
  | 'no-pdf'
  | 'bad-pdf';

/** A regular expression, or a check that needs more than one. It gets the words in lower case. */
export interface Pattern {
  test(words: string): boolean;
}

/** One way in which a host words a cause. Add a row only for a refusal that somebody has seen. */
export interface Row {
  cause: Cause;
  /** Each must match. */
  says: readonly Pattern[];
  /** Words that show the refusal to be about something else. */
  unless?: Pattern;
  host: string;
  /** What that host sent. The tests send it through every provider. The status is 400 unless it is given. */
  example: string;
  status?: number;
  code?: string;
}
