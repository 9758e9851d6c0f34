import type { Effort, MessagesRequest, RedactedThinkingBlock, ThinkingBlock } from './messages.ts';
import type { Part } from './parts.ts';

/** `console` and most loggers fit. */
export interface Logger {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}

/** `summarize` is compaction on demand. */
export type ContextFeature =
  | 'clear_tool_uses_20250919'
  | 'clear_thinking_20251015'
  | 'compact_20260112'
  | 'summarize'
  | 'context_awareness';

/** What is known of a model. An absent fact is unknown. */
export interface ModelFacts {
  contextWindow?: number;
  maxOutputTokens?: number;
  /** The levels that the model accepts. Empty when it has no effort setting. */
  efforts?: readonly Effort[];
  vision?: boolean;
  /** The provider's own choice of effort. */
  effort?: Effort;
  /** `estimate` answers `count_tokens` with a 501, so that the client estimates by itself. */
  countTokens?: 'tiktoken' | 'estimate' | 'upstream';
  /** The features that the upstream has itself. Middlewares leave those to it. */
  native?: readonly ContextFeature[];
  /** Whether the upstream runs `web_search_*` tools. */
  webSearch?: boolean;
  /** Whether the provider sends this block upstream. Absent means all of them. */
  keepsThinking?: (block: ThinkingBlock | RedactedThinkingBlock) => boolean;
}

export interface ProviderContext {
  /** The upstream's id of the model. */
  model: string;
  facts: ModelFacts;
  /** The same on every turn of a conversation. At most 64 characters, and safe in a header. */
  conversationId: string;
  /** The client's `anthropic-*` headers, and no others. */
  headers: Readonly<Record<string, string>>;
  log: Logger;
  /** Aborted when the rest of the answer is no longer wanted. */
  signal: AbortSignal;
}

export interface TokenCount {
  input_tokens: number;
  [field: string]: unknown;
}

type Counted = number | TokenCount | undefined;

export interface ProviderDescription {
  /** The URL that a call goes to. */
  url?: string;
  /** Where the credential comes from, such as the name of a variable, and whether it is there. */
  credential?: { source: string; set: boolean };
}

export interface Provider {
  name: string;
  /** Answers one request. Throw a `GatewayError` to fail with a status of your choice. */
  stream(request: MessagesRequest, context: ProviderContext): AsyncIterable<Part>;
  /** The facts of a model, or nothing for an unknown id. */
  model?(id: string): ModelFacts | undefined;
  /** Facts that hold for every model, also an unknown one. */
  defaults?: ModelFacts;
  /** Answers `count_tokens`. Return nothing to leave it to the gateway's counter. */
  count?(request: MessagesRequest, context: ProviderContext): Counted | Promise<Counted>;
  /** What `turnout check` prints. It must hold no secret. */
  describe?(): ProviderDescription;
}
