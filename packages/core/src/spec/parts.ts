import type { StopReason, Usage } from './messages.ts';

/** Optional, and may come more than once. It does not commit the 200, so a call can still be retried. */
export interface StartPart {
  type: 'start';
  usage?: Partial<Usage>;
  /** The message's id, when it must be the upstream's own. Default: a new one. */
  id?: string;
  /** Headers of the reply, such as `request-id`. They are lost if the 200 has gone out already. */
  headers?: Record<string, string>;
  /** The host was sent no output cap, so `guarantees()` ends the answer at `max_tokens`. */
  uncapped?: boolean;
  /**
   * What this call's host is known to enforce: the forced tool, and the output schema as it was sent.
   * `guarantees()` then neither waits for that nor checks it. The last start part that has this field counts.
   */
  enforces?: { toolChoice?: boolean; schema?: unknown };
  /** Extra fields of the message in `message_start`. */
  fields?: Record<string, unknown>;
}

/** Fields and deltas that a provider of the Messages protocol passes through without interpreting them. */
interface Raw {
  /** Extra fields of the block, used when it starts. */
  fields?: Record<string, unknown>;
  /** Deltas of other types, written to the block as they are. */
  deltas?: BlockPart['deltas'];
}

export interface TextPart extends Raw {
  type: 'text';
  text: string;
  citations?: Record<string, unknown>[];
  /** A new id starts a new block. */
  id?: string;
}

export interface ThinkingPart extends Raw {
  type: 'thinking';
  text?: string;
  /** What the provider needs back on the next turn. Make it with `signatures().seal`, which guards the text too. */
  signature?: string;
  /** A new id starts a new block. With no id, a signature ends the block. */
  id?: string;
}

/** A fragment of a call. Fragments with one `id` are joined, and calls may interleave. */
export interface ToolCallPart extends Raw {
  type: 'tool_call';
  id: string;
  /** Needed on one fragment at least. */
  name?: string;
  /**
   * The next piece of the JSON text of the arguments. None at all means `{}`. Pass on what the model wrote: an
   * object with a slip of syntax reaches the client, and one that breaks off fails the turn.
   */
  arguments?: string;
}

/** Any other content block, as `content_block_start` carries it, and the deltas that follow. */
export interface BlockPart {
  type: 'block';
  block: { type: string; [field: string]: unknown };
  deltas?: { type: string; [field: string]: unknown }[];
}

/** The last part. A stream that ends without it has failed. */
export interface FinishPart {
  type: 'finish';
  /** `end_turn` becomes `tool_use` after a whole tool call, and the reverse when there is none. */
  reason: StopReason;
  usage?: Partial<Usage>;
  /** Extra fields beside `stop_reason`, such as `stop_sequence`. A `stop_reason` here is sent uncorrected. */
  delta?: Record<string, unknown>;
  /** Extra fields at the top level of `message_delta`, such as `context_management`. */
  fields?: Record<string, unknown>;
}

export type ContentPart = TextPart | ThinkingPart | ToolCallPart | BlockPart;
export type Part = StartPart | ContentPart | FinishPart;
