// The `gen_ai.*` names are those of OpenTelemetry's conventions for generative AI. Our own begin with `turnout.`.
import type { Attributes } from '@opentelemetry/api';
import type { CallLabel, MessagesRequest, Usage } from '@turnout/core';
import { promptTokens } from '@turnout/core/kit';

/** The conventions' names for the companies, by their hosts. */
const PROVIDER_BY_HOST: readonly [RegExp, string][] = [
  [/\.services\.ai\.azure\.com$/, 'azure.ai.inference'],
  [/\.azure\.com$/, 'azure.ai.openai'],
  [/^bedrock-.*\.(amazonaws\.com|api\.aws)$/, 'aws.bedrock'],
  [/^generativelanguage\.googleapis\.com$/, 'gcp.gemini'],
  [/aiplatform\.(\w+\.rep\.)?googleapis\.com$/, 'gcp.vertex_ai'],
  [/^api\.deepseek\.com$/, 'deepseek'],
  [/^api\.groq\.com$/, 'groq'],
  [/^api\.mistral\.ai$/, 'mistral_ai'],
  [/^api\.x\.ai$/, 'x_ai'],
];

/** A client or an upstream chose the text, so its length is bounded here. */
export function short(text: string): string {
  return text.slice(0, 256);
}

/** On passthrough nothing has checked the request, so a field may hold anything. */
const numeric = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

export function requestAttributes(request: MessagesRequest): Attributes {
  return {
    'gen_ai.request.max_tokens': numeric(request.max_tokens),
    'gen_ai.request.temperature': numeric(request.temperature),
    'gen_ai.request.top_p': numeric(request.top_p),
    'gen_ai.request.top_k': numeric(request.top_k),
    'gen_ai.request.stream': request.stream === true,
    'gen_ai.output.type': (request.output_config?.format ?? request.output_format) ? 'json' : undefined,
  };
}

export function callAttributes({
  callId,
  target,
  provider,
  model,
  host,
  url: address,
}: CallLabel): Attributes {
  const url = URL.parse(address ?? `https://${host ?? ''}`);
  const byHost = url && PROVIDER_BY_HOST.find(([pattern]) => pattern.test(url.hostname))?.[1];
  return {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': byHost ?? (/^(openai-|codex$)/.test(provider) ? 'openai' : provider),
    'gen_ai.request.model': short(model),
    'server.address': url?.hostname,
    'server.port': url ? Number(url.port || (url.protocol === 'http:' ? 80 : 443)) : undefined,
    'turnout.call.id': callId,
    'turnout.target': target,
  };
}

/** Unlike Anthropic's `input_tokens`, the conventions' includes the cached tokens. */
export function usageAttributes(usage: Usage): Attributes {
  return {
    'gen_ai.usage.input_tokens': promptTokens(usage),
    'gen_ai.usage.output_tokens': usage.output_tokens,
    'gen_ai.usage.cache_read.input_tokens': usage.cache_read_input_tokens,
    // The conventions have two names for the tokens written to the cache, and a backend may know only one.
    'gen_ai.usage.cache_write.input_tokens': usage.cache_creation_input_tokens,
    'gen_ai.usage.cache_creation.input_tokens': usage.cache_creation_input_tokens,
  };
}
