import type { LanguageModelV4, LanguageModelV4CallOptions, SharedV4ProviderOptions } from '@ai-sdk/provider';
import type { MessagesRequest, ProviderContext } from '@turnout/core';
import { mayCallTools, outputSchemaOf, withEffort, withSchemaShown } from '@turnout/core/kit';
import { callOptions, merged } from './cache.ts';
import { thinkingOf } from './thinking.ts';

type Settings = Omit<LanguageModelV4CallOptions, 'prompt'>;

/** The packages whose hosts show the model an output schema, and still let it call tools. */
const NATIVE_FORMAT = /^(openai|azure)\.responses$|(^|\.)anthropic(\.|$)/;

/** Other hosts make a grammar of the schema, which the model cannot read, and which rules out every call. */
export function withFormat(
  { provider }: LanguageModelV4,
  request: MessagesRequest,
): { prompt: MessagesRequest; responseFormat?: Settings['responseFormat'] } {
  const schema = outputSchemaOf(request);
  if (!schema) return { prompt: request };
  const responseFormat = { type: 'json', schema } as const;
  if (NATIVE_FORMAT.test(provider)) return { prompt: request, responseFormat };
  if (mayCallTools(request)) return { prompt: withSchemaShown(request) };
  return { prompt: withSchemaShown({ ...request, tools: undefined }), responseFormat };
}

export function capOf({ max_tokens }: MessagesRequest, { facts }: ProviderContext): number {
  return Math.max(1, Math.min(max_tokens ?? 1, facts.maxOutputTokens ?? Infinity));
}

/** All of a call that comes from the request, but for the prompt, the tools and the format. */
export function callSettings(
  model: LanguageModelV4,
  request: MessagesRequest,
  context: ProviderContext,
  stated: SharedV4ProviderOptions | undefined,
): Settings {
  const cap = capOf(request, context);
  const thinking = thinkingOf(model, request, context, { cap, stated });
  // A model of specification v3 takes no `reasoning`.
  const isSent = !thinking.reasoning || model.specificationVersion === 'v4';
  context.willSend(withEffort(request, isSent ? thinking.effort : undefined));
  const given = callOptions(model, request, context.conversationId, stated);
  return {
    maxOutputTokens: cap - (thinking.addedTokens ?? 0),
    temperature: request.temperature ?? undefined,
    topP: request.top_p ?? undefined,
    topK: typeof request.top_k === 'number' ? request.top_k : undefined,
    reasoning: thinking.reasoning,
    providerOptions: thinking.providerOptions ? merged(given ?? {}, thinking.providerOptions) : given,
  };
}
