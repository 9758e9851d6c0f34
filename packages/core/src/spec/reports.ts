import type { GatewayError } from './errors.ts';

export interface AppliedEdit {
  type: string;
  cleared_input_tokens: number;
  [field: string]: unknown;
}

/** How many of each kind were left out of a prompt, such as `{ image: 2, pdf: 1 }`. */
export type Omitted = Record<string, number>;

/** What a plugin can report. */
export type ExchangeEvent =
  | { type: 'edit'; edits: AppliedEdit[] }
  | { type: 'compaction' }
  | { type: 'overflow'; tokens?: number; limit?: number }
  /** A host refused a call, and the call is made again with one change. */
  | { type: 'remedy'; remedy: string; setting?: string; refusal?: GatewayError }
  /** Content that the model does not get, counted by kind. A provider's reports hold for its next call. */
  | { type: 'omitted'; omitted: Omitted }
  /** A fault in the model's output was repaired. */
  | { type: 'repair'; repair: string };
