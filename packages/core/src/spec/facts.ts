import type { Effort, RedactedThinkingBlock, ThinkingBlock } from './messages.ts';

/** A context feature that an upstream may have itself. `summarize` is compaction on demand. */
export type NativeFeature =
  | 'clear_tool_uses_20250919'
  | 'clear_thinking_20251015'
  | 'compact_20260112'
  | 'summarize'
  | 'context_awareness';

/** What a middleware can add to a model. */
export type ContextFeature = NativeFeature | 'web_search' | 'tool_search';

/** What is known of a model. An absent fact is unknown. */
export interface ModelFacts {
  contextWindow?: number;
  maxOutputTokens?: number;
  /** The levels that the model accepts. Empty when it has no effort setting. */
  efforts?: readonly Effort[];
  /** The values of `thinking.type` that the model accepts, for `/v1/models`. Default: judged by `efforts`. */
  thinkingTypes?: readonly ('adaptive' | 'enabled' | 'disabled' | 'between_tools')[];
  vision?: boolean;
  /** Whether the model reads PDF files. Default: as `vision`. */
  pdf?: boolean;
  /** The most images that one request may hold. Older ones become placeholders. */
  maxImages?: number;
  /** The sampling fields that the model refuses. They are left out. */
  omit?: readonly ('temperature' | 'top_p' | 'top_k')[];
  /** Whether the model's template needs the user and the assistant to take turns, also after a tool result. */
  strictTurns?: boolean;
  /** The part of JSON Schema that the host takes, when that is not all of it. Schemas are widened to fit. */
  schemaDialect?: 'grammar' | 'typed' | 'inline' | 'plain';
  /** Whether the host drops part of a prompt that does not fit, and still answers with a 200. */
  cutsPrompts?: boolean;
  /** Whether the provider or its host shows the model the schema of `output_config.format`. If not, `guarantees()` does. */
  showsSchema?: boolean;
  /** `false` when the host refuses `output_config.format` and strict tools. `guarantees()` then keeps them in its place. */
  structuredOutputs?: boolean;
  /** The provider's own choice of effort. */
  effort?: Effort;
  /** `estimate` answers `count_tokens` with a 501, so that the client estimates by itself. */
  countTokens?: 'tiktoken' | 'estimate' | 'upstream';
  /** The features that the upstream has itself. Middlewares leave those to it. */
  native?: readonly NativeFeature[];
  /** Whether the upstream runs `web_search_*` tools. */
  webSearch?: boolean;
  /** Whether the upstream runs `tool_search_tool_*` tools. */
  toolSearch?: boolean;
  /**
   * Whether the provider applies `tool_addition` and `tool_removal` itself, in a way that keeps its cache. It then
   * gets an added tool as a deferred one that a block names, and a removed tool with `removed: true`.
   */
  toolChanges?: boolean;
  /** Whether the upstream is Anthropic's own API, which gets every field, tool and block as the client wrote it. */
  anthropicApi?: boolean;
  /** Set when Claude is reached through a cloud, which lacks some of Anthropic's own API. */
  cloud?: 'bedrock' | 'vertex' | 'foundry';
  /** Whether the provider sends this block upstream. Absent means all of them. */
  keepsThinking?: (block: ThinkingBlock | RedactedThinkingBlock) => boolean;
}
