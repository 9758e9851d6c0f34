import type { JSONObject, SharedV4ProviderOptions } from '@ai-sdk/provider';
import type { MessagesRequest } from '@turnout/core';
import { isRecord, lenient } from '@turnout/core/kit';

interface Named {
  provider: string;
  modelId: string;
}

/** How a model's package is told what to cache. */
export interface Caching {
  /** Whether its upstream caches only up to a mark. Then the place of a mark inside the system text matters. */
  needsMarks: boolean;
  /** Carries the `cache_control` of a block or a tool over to what was made of it. */
  mark(target: { providerOptions?: SharedV4ProviderOptions } | undefined, source: object | undefined): void;
}

export function merged(
  under: SharedV4ProviderOptions,
  over: SharedV4ProviderOptions = {},
): SharedV4ProviderOptions {
  const names = Object.keys({ ...under, ...over });
  return Object.fromEntries(names.map((name) => [name, { ...under[name], ...over[name] }]));
}

/** The mark of a block. That of a block inside a tool result counts as the result's. */
function controlOf(source: object | undefined): JSONObject | undefined {
  const { cache_control: own, content } = lenient.record(source);
  const control = own ?? lenient.records(content).findLast((inner) => inner.cache_control)?.cache_control;
  return isRecord(control) ? (control as JSONObject) : undefined;
}

export function cachingOf({ provider, modelId }: Named): Caching {
  const isClaude = /anthropic|claude/i.test(`${provider} ${modelId}`);
  function optionsFor(cacheControl: JSONObject): SharedV4ProviderOptions {
    if (provider.startsWith('alibaba')) return { alibaba: { cacheControl: { type: 'ephemeral' } } };
    if (provider === 'amazon-bedrock' && isClaude) return { bedrock: { cachePoint: { type: 'default' } } };
    // OpenRouter's package reads Anthropic's option too, and other packages ignore it.
    return { anthropic: { cacheControl } };
  }
  return {
    needsMarks: isClaude || /^(alibaba|openrouter)/.test(provider),
    mark(target, source) {
      const control = controlOf(source);
      if (target && control) target.providerOptions = merged(optionsFor(control), target.providerOptions);
    },
  };
}

/** The operator's `providerOptions`, over those that turn on a cache for the whole call. */
export function callOptions(
  { provider }: Named,
  { cache_control: control }: MessagesRequest,
  conversationId: string,
  given: SharedV4ProviderOptions | undefined,
): SharedV4ProviderOptions | undefined {
  if (provider.startsWith('openai.')) return merged({ openai: { promptCacheKey: conversationId } }, given);
  if (provider === 'mistral.chat') return merged({ mistral: { promptCacheKey: conversationId } }, given);
  return isRecord(control) ? merged({ anthropic: { cacheControl: control as JSONObject } }, given) : given;
}

/** The operator's `headers`, over the one that sends a conversation to the server that holds its cache. */
export function callHeaders(
  { provider }: Named,
  conversationId: string,
  given: Record<string, string> | undefined,
): Record<string, string> | undefined {
  if (provider.startsWith('xai.')) return { 'x-grok-conv-id': conversationId, ...given };
  return provider.startsWith('openrouter') ? { 'x-session-id': conversationId, ...given } : given;
}
