/** What differs between the hosts of Chat Completions in what they take. Each is an option of `openaiChat`. */
export interface ChatDialect {
  /** The name of the output cap. Default: `max_completion_tokens` for OpenAI's models, else `max_tokens`. */
  maxTokensField?: 'max_tokens' | 'max_completion_tokens';
  /**
   * How the host's own reasoning goes back to it: in the field that it came in (`auto`), as `reasoning_content`
   * on every assistant message (`always`), between `<think>` tags in the text (`inline`), or not at all.
   */
  replayReasoning?: 'auto' | 'always' | 'inline' | 'never';
  /** The field that carries effort. `thinking`, `enable_thinking` and `chat_template_kwargs` are only switches. */
  effortField?:
    | 'reasoning_effort'
    | 'reasoning'
    | 'thinking'
    | 'enable_thinking'
    | 'chat_template_kwargs'
    | 'none';
  /** The role of a `role: "system"` entry in the middle of a conversation. */
  lateSystem?: 'user' | 'system' | 'developer';
  /** How `output_config.format` is asked for. All but OpenAI's models also get the schema in the system text. */
  structuredOutput?: 'json_schema' | 'json_object' | 'prompt';
  /** The header of the key. `authorization` sends it as a bearer token. */
  keyHeader?: 'authorization' | 'api-key';
  /** Whether to send a `prompt_cache_key` for each conversation. */
  promptCacheKey?: boolean;
  /** Whether to pass on the client's `cache_control` marks, for a host that caches only with them. */
  cacheControl?: boolean;
  /** Whether to ask for usage with `stream_options`. */
  streamUsage?: boolean;
  /** Whether a tool's `strict` is passed on. */
  strictTools?: boolean;
  /** Whether `tool_choice` may name a tool. If not, the choice is `required`, and only that tool is listed. */
  namedToolChoice?: boolean;
  /** Whether `parallel_tool_calls: false` is sent when the client asks for one call at a time. */
  singleToolCall?: boolean;
  /** Whether an assistant message with only calls has `content: null`. Some templates need the empty string. */
  nullContent?: boolean;
}

/** The facts that an option of `openaiChat`, or a preset, states for every model of the host. */
export interface HostFacts {
  /** Whether the host takes PDF files. Default: as the model's `vision`. */
  pdf?: boolean;
  /** Mistral's rules: call ids of nine letters and digits, and no user message right after a tool's. */
  strictTurns?: boolean;
}

/** What only a preset sets. */
export interface Quirks {
  /** Beside a switch, the host also takes the level in `reasoning_effort`. */
  levelBesideSwitch?: boolean;
  /** Many of the host's models refuse the switch, so it is turned on only when someone asks. */
  switchOnRequest?: boolean;
  /** The host refuses `temperature` and `top_p` together with an effort. */
  samplingOrEffort?: boolean;
  /** The host shows the model the schema in `response_format`, and still lets it call tools. */
  nativeFormat?: boolean;
  /** The host documents that it enforces a forced `tool_choice`. */
  enforcesChoice?: boolean;
  /** The host documents that it enforces a `json_schema` that is sent with `strict`. */
  enforcesSchema?: boolean;
  /** The host's `cache_control` has no `ttl`. */
  oneCacheLife?: boolean;
  /** The header that keeps a conversation on the server that has its cache. */
  sessionHeader?: string;
  /** How the host is told to continue the last assistant message. With `prefix`, its reply repeats that message. */
  prefill?: 'prefix' | 'partial' | 'continue_final_message';
  /** A dummy signature for a tool call that the host did not sign, and would otherwise refuse. */
  unsignedCall?: object;
  /** Fields of every body. */
  fields?: object;
}

export const DEFAULTS: Required<Omit<ChatDialect, 'maxTokensField'>> = {
  replayReasoning: 'auto',
  effortField: 'reasoning_effort',
  lateSystem: 'user',
  structuredOutput: 'json_schema',
  keyHeader: 'authorization',
  promptCacheKey: false,
  cacheControl: false,
  streamUsage: true,
  strictTools: false,
  namedToolChoice: true,
  singleToolCall: true,
  nullContent: false,
};

export type Dialect = ChatDialect & Quirks & typeof DEFAULTS;
