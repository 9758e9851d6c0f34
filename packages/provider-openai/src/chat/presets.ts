import type { Effort, ModelFacts } from '@turnout/core';
import { makerPreset } from '@turnout/core/kit';
import { OPENAI_ORIGINS, OPENAI_URL } from '../shared/openai-host.ts';
import type { ChatDialect, HostFacts, Quirks } from './dialect.ts';

/** How a host, or one family of its models, wants to be called. */
export interface Manner extends ChatDialect, Quirks {
  facts?: ModelFacts;
}

export interface Preset extends Manner, HostFacts {
  baseUrl?: string;
  apiKeyEnv?: string;
  /** The maker's origins beside that of `baseUrl`. The key in `apiKeyEnv` goes to no others. */
  origins?: RegExp;
  modelFacts?: (id: string) => ModelFacts | undefined;
  /** What differs for some of the host's models. Every row whose pattern matches the id applies, in order. */
  families?: [ids: RegExp, manner: Manner][];
}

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
  | 'gemini'
  | 'zai'
  | 'qwen';

const TO_HIGH: Effort[] = ['low', 'medium', 'high'];
const LOW_HIGH_MAX: Effort[] = ['low', 'high', 'max'];
/** For a host where some models refuse an effort: none is sent until the levels of the model are known. */
const NO_EFFORT: ModelFacts = { efforts: [] };
const GPT_OSS: ModelFacts = { efforts: TO_HIGH, vision: false, contextWindow: 131_072 };
const OPENAI: Manner = {
  maxTokensField: 'max_completion_tokens',
  replayReasoning: 'never',
  lateSystem: 'system',
  strictTools: true,
  samplingOrEffort: true,
  nativeFormat: true,
  enforcesSchema: true,
};

/** `docs/reference/hosts.md` names the source of each. */
export const PRESETS: Record<PresetName, Preset> = {
  openai: {
    ...OPENAI,
    baseUrl: OPENAI_URL,
    origins: OPENAI_ORIGINS,
    apiKeyEnv: 'OPENAI_API_KEY',
    promptCacheKey: true,
  },
  azure: {
    ...OPENAI,
    origins: /^https:\/\/[\w.-]+\.(azure\.(com|us|cn)|azure-api\.net|api\.cognitive\.microsoft\.com)$/,
    apiKeyEnv: 'AZURE_OPENAI_API_KEY',
    keyHeader: 'api-key',
  },
  vllm: {
    baseUrl: 'http://127.0.0.1:8000/v1',
    effortField: 'chat_template_kwargs',
    levelBesideSwitch: true,
    prefill: 'continue_final_message',
    pdf: false,
    facts: { efforts: ['none', ...TO_HIGH] },
  },
  'llama.cpp': {
    baseUrl: 'http://127.0.0.1:8080/v1',
    effortField: 'chat_template_kwargs',
    namedToolChoice: false,
    pdf: false,
    facts: { schemaDialect: 'grammar' },
  },
  ollama: {
    baseUrl: 'http://127.0.0.1:11434/v1',
    pdf: false,
    facts: { ...NO_EFFORT, schemaDialect: 'inline' },
  },
  lmstudio: {
    baseUrl: 'http://127.0.0.1:1234/v1',
    enforcesChoice: true,
    namedToolChoice: false,
    pdf: false,
    facts: { ...NO_EFFORT, schemaDialect: 'grammar', cutsPrompts: true },
  },
  deepseek: {
    ...makerPreset('deepseek', '/v1'),
    enforcesChoice: true,
    replayReasoning: 'always',
    effortField: 'thinking',
    structuredOutput: 'json_object',
    pdf: false,
    families: [
      [
        /^deepseek-(v[4-9]|flash|pro)/,
        { levelBesideSwitch: true, facts: { efforts: ['none', ...LOW_HIGH_MAX] } },
      ],
    ],
  },
  openrouter: {
    baseUrl: 'https://openrouter.ai/api/v1',
    apiKeyEnv: 'OPENROUTER_API_KEY',
    effortField: 'reasoning',
    sessionHeader: 'x-session-id',
    pdf: true,
    families: [
      [/^~?anthropic\//, { cacheControl: true }],
      [/^~?qwen\//, { cacheControl: true, oneCacheLife: true }],
    ],
  },
  groq: {
    baseUrl: 'https://api.groq.com/openai/v1',
    apiKeyEnv: 'GROQ_API_KEY',
    maxTokensField: 'max_completion_tokens',
    // A model with no structured output refuses a schema, and a remedy then leaves it to the prompt.
    enforcesSchema: true,
    pdf: false,
    facts: NO_EFFORT,
    families: [
      [/^openai\/gpt-oss-/, { facts: GPT_OSS }],
      // These models accept a schema, but do not enforce it.
      [/llama-4|kimi|safeguard/, { enforcesSchema: false }],
      [
        /^qwen\/qwen3\.8-/,
        { facts: { efforts: ['none', ...TO_HIGH], contextWindow: 131_072, maxOutputTokens: 16_384 } },
      ],
    ],
  },
  cerebras: {
    baseUrl: 'https://api.cerebras.ai/v1',
    apiKeyEnv: 'CEREBRAS_API_KEY',
    maxTokensField: 'max_completion_tokens',
    promptCacheKey: true,
    pdf: false,
    facts: NO_EFFORT,
    families: [
      [/^gpt-oss-/, { facts: GPT_OSS }],
      [/^qwen-3\.8-/, { facts: { efforts: ['none', ...TO_HIGH], contextWindow: 131_072 } }],
    ],
  },
  mistral: {
    baseUrl: 'https://api.mistral.ai/v1',
    apiKeyEnv: 'MISTRAL_API_KEY',
    strictTurns: true,
    promptCacheKey: true,
    prefill: 'prefix',
    streamUsage: false,
    pdf: false,
    facts: NO_EFFORT,
    families: [
      [
        /^mistral-(small|medium)-(latest|26\d\d)/,
        { facts: { efforts: ['none', 'high'], contextWindow: 262_144 } },
      ],
      [/^mistral-large-4/, { facts: { efforts: TO_HIGH, contextWindow: 1_048_576 } }],
      [/^(mistral-5-|zai-glm-5)/, { facts: { efforts: LOW_HIGH_MAX, contextWindow: 1_048_576 } }],
      [/^codestral-/, { facts: { vision: false, contextWindow: 256_000 } }],
    ],
  },
  moonshot: {
    ...makerPreset('moonshot', '/v1'),
    enforcesChoice: true,
    enforcesSchema: true,
    replayReasoning: 'always',
    effortField: 'thinking',
    promptCacheKey: true,
    prefill: 'partial',
    pdf: false,
    families: [
      [/^moonshot-v1-/, { facts: NO_EFFORT }],
      [/^kimi-k(2\.[5-9]|[3-9])/, { facts: { omit: ['temperature', 'top_p'] } }],
      // These always think. K2.7 has no levels either.
      [/^kimi-k2\.7/, { effortField: 'none' }],
      [/^kimi-k[3-9]/, { effortField: 'reasoning_effort', facts: { efforts: LOW_HIGH_MAX } }],
    ],
  },
  xai: {
    baseUrl: 'https://api.x.ai/v1',
    apiKeyEnv: 'XAI_API_KEY',
    sessionHeader: 'x-grok-conv-id',
    pdf: false,
    facts: NO_EFFORT,
    families: [
      [/^grok-4\.3(?!\d)/, { facts: { efforts: ['none', ...TO_HIGH, 'xhigh'], contextWindow: 1_000_000 } }],
      [/^grok-4\.[5-7](?!\d)/, { facts: { efforts: [...TO_HIGH, 'xhigh'], contextWindow: 500_000 } }],
    ],
  },
  gemini: {
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    apiKeyEnv: 'GEMINI_API_KEY',
    pdf: false,
    unsignedCall: { google: { thought_signature: 'skip_thought_signature_validator' } },
    facts: { efforts: TO_HIGH },
    families: [
      [/^gemini-(2\.5|[34])[\d.]*-[a-z]/, { facts: { contextWindow: 1_048_576 } }],
      [/^gemini-2\.5-flash/, { facts: { efforts: ['none', ...TO_HIGH] } }],
      [/^gemini-3(\.[156])?-flash/, { facts: { efforts: ['minimal', ...TO_HIGH] } }],
    ],
  },
  zai: {
    ...makerPreset('zai', '/api/paas/v4'),
    effortField: 'thinking',
    structuredOutput: 'json_object',
    pdf: false,
    families: [
      // Without `tool_stream` the host is silent until a whole call is written.
      [/^glm-(4\.[6-9]|[5-9])/, { fields: { tool_stream: true } }],
      // These always think. The host forgets the reasoning of earlier turns, and with it the cache, unless told not to.
      [
        /^glm-(5\.[3-9]|[6-9])/,
        {
          effortField: 'reasoning_effort',
          fields: { tool_stream: true, thinking: { type: 'enabled', clear_thinking: false } },
          facts: { efforts: LOW_HIGH_MAX },
        },
      ],
    ],
  },
  qwen: {
    ...makerPreset('qwen', '/compatible-mode/v1'),
    effortField: 'enable_thinking',
    switchOnRequest: true,
    structuredOutput: 'json_object',
    cacheControl: true,
    oneCacheLife: true,
    prefill: 'partial',
    pdf: false,
    families: [
      // These always think, or never do.
      [/^qwq-|-thinking|-instruct|-coder/, { effortField: 'none' }],
      [/^qwen3\.[6-8]-(max|plus|flash)/, { fields: { preserve_thinking: true } }],
      [/^qwen3\.[78]-(max|plus|flash)/, { structuredOutput: 'json_schema' }],
      [
        /^qwen3\.8-(max|flash)/,
        { levelBesideSwitch: true, facts: { efforts: ['none', 'low', 'medium', 'xhigh'] } },
      ],
    ],
  },
};
