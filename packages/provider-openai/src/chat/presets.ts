import type { Effort } from '@turnout/core';

/** What differs between the hosts of Chat Completions, and cannot be learnt from their replies. */
export interface ChatDialect {
  /** The name of the output cap. Default: `max_completion_tokens` for OpenAI's models, else `max_tokens`. */
  maxTokensField?: 'max_tokens' | 'max_completion_tokens';
  /**
   * How the host's own reasoning goes back to it: in the field that it came in (`auto`), as `reasoning_content`
   * on every assistant message (`always`), between `<think>` tags in the text (`inline`), or not at all.
   */
  replayReasoning?: 'auto' | 'always' | 'inline' | 'never';
  /** The field that carries effort. `thinking` and `chat_template_kwargs` only turn reasoning on or off. */
  effortField?: 'reasoning_effort' | 'reasoning' | 'thinking' | 'chat_template_kwargs' | 'none';
  /** The role of a `role: "system"` entry in the middle of a conversation. */
  lateSystem?: 'user' | 'system' | 'developer';
  /** How `output_config.format` is asked for. The last two put the schema in the system text. */
  structuredOutput?: 'json_schema' | 'json_object' | 'prompt';
  /** The header of the key. `authorization` sends it as a bearer token. */
  keyHeader?: 'authorization' | 'api-key';
  /** Whether the host takes PDF files. If not, the model gets a placeholder. */
  pdf?: boolean;
  /** Whether to send a `prompt_cache_key` for each conversation. */
  promptCacheKey?: boolean;
  /** Whether to ask for usage with `stream_options`. */
  streamUsage?: boolean;
  /** Whether a tool's `strict` is passed on. */
  strictTools?: boolean;
  /** Mistral's rules: call ids of nine letters and digits, and no user message right after a tool's. */
  mistralTurns?: boolean;
}

export interface Preset extends ChatDialect {
  baseUrl?: string;
  apiKeyEnv?: string;
  /** The levels of a model of which nothing else is known. */
  efforts?: Effort[];
  /** Stands in on a call that the host did not sign, and would refuse. */
  unsignedCall?: object;
}

export const DEFAULTS: Required<Omit<ChatDialect, 'maxTokensField'>> = {
  replayReasoning: 'auto',
  effortField: 'reasoning_effort',
  lateSystem: 'user',
  structuredOutput: 'json_schema',
  keyHeader: 'authorization',
  pdf: true,
  promptCacheKey: false,
  streamUsage: true,
  strictTools: false,
  mistralTurns: false,
};

const TO_HIGH: Effort[] = ['low', 'medium', 'high'];
const OPENAI: Preset = {
  maxTokensField: 'max_completion_tokens',
  replayReasoning: 'never',
  lateSystem: 'system',
  strictTools: true,
};
/** For hosts where only some models take an effort and the others refuse it: a route states `efforts`. */
const EFFORT_BY_ROUTE: Preset = { efforts: [] };

export type PresetName =
  | 'openai'
  | 'azure'
  | 'vllm'
  | 'llama.cpp'
  | 'ollama'
  | 'lmstudio'
  | 'deepseek'
  | 'openrouter'
  | 'groq'
  | 'cerebras'
  | 'mistral'
  | 'moonshot'
  | 'xai'
  | 'gemini';

export const PRESETS: Record<PresetName, Preset> = {
  openai: {
    ...OPENAI,
    baseUrl: 'https://api.openai.com/v1',
    apiKeyEnv: 'OPENAI_API_KEY',
    promptCacheKey: true,
  },
  azure: { ...OPENAI, apiKeyEnv: 'AZURE_OPENAI_API_KEY', keyHeader: 'api-key' },
  vllm: { baseUrl: 'http://127.0.0.1:8000/v1', effortField: 'chat_template_kwargs', pdf: false },
  'llama.cpp': { baseUrl: 'http://127.0.0.1:8080/v1', effortField: 'chat_template_kwargs', pdf: false },
  ollama: { ...EFFORT_BY_ROUTE, baseUrl: 'http://127.0.0.1:11434/v1', pdf: false },
  lmstudio: { ...EFFORT_BY_ROUTE, baseUrl: 'http://127.0.0.1:1234/v1', pdf: false },
  deepseek: {
    baseUrl: 'https://api.deepseek.com/v1',
    apiKeyEnv: 'DEEPSEEK_API_KEY',
    replayReasoning: 'always',
    effortField: 'thinking',
    structuredOutput: 'json_object',
    pdf: false,
  },
  openrouter: {
    baseUrl: 'https://openrouter.ai/api/v1',
    apiKeyEnv: 'OPENROUTER_API_KEY',
    effortField: 'reasoning',
  },
  groq: {
    ...EFFORT_BY_ROUTE,
    baseUrl: 'https://api.groq.com/openai/v1',
    apiKeyEnv: 'GROQ_API_KEY',
    maxTokensField: 'max_completion_tokens',
    replayReasoning: 'never',
    structuredOutput: 'json_object',
    pdf: false,
  },
  cerebras: {
    ...EFFORT_BY_ROUTE,
    baseUrl: 'https://api.cerebras.ai/v1',
    apiKeyEnv: 'CEREBRAS_API_KEY',
    maxTokensField: 'max_completion_tokens',
    replayReasoning: 'never',
    pdf: false,
  },
  mistral: {
    ...EFFORT_BY_ROUTE,
    baseUrl: 'https://api.mistral.ai/v1',
    apiKeyEnv: 'MISTRAL_API_KEY',
    mistralTurns: true,
    streamUsage: false,
    pdf: false,
  },
  moonshot: {
    baseUrl: 'https://api.moonshot.ai/v1',
    apiKeyEnv: 'MOONSHOT_API_KEY',
    replayReasoning: 'always',
    effortField: 'thinking',
    structuredOutput: 'json_object',
    pdf: false,
  },
  xai: {
    ...EFFORT_BY_ROUTE,
    baseUrl: 'https://api.x.ai/v1',
    apiKeyEnv: 'XAI_API_KEY',
    replayReasoning: 'never',
    pdf: false,
  },
  gemini: {
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    apiKeyEnv: 'GEMINI_API_KEY',
    efforts: TO_HIGH,
    pdf: false,
    unsignedCall: { google: { thought_signature: 'skip_thought_signature_validator' } },
  },
};
