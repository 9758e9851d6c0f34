import type { Provider } from '@turnout/core';
import { checkOptions, endpointUrl, optionsSchema, upstreamClient } from '@turnout/core/kit';
import { ollamaAware } from '../ollama/ollama-aware.ts';
import { openaiFacts } from '../shared/models.ts';
import { OPENAI_ORIGINS, OPENAI_URL } from '../shared/openai-host.ts';
import type { ResponsesOptions } from './options.ts';
import { type Host, responsesEntries, responsesProvider } from './provider.ts';

export interface OpenaiResponsesOptions extends ResponsesOptions {}

const schema = optionsSchema(responsesEntries);

/**
 * A provider for OpenAI's Responses API, and for hosts that speak it. OpenAI itself gets the key in `OPENAI_API_KEY`.
 *
 * @example
 * app.use(gateway({ routes: [{ model: 'gpt-*', provider: openaiResponses() }] }));
 */
export function openaiResponses(options: OpenaiResponsesOptions = {}): Provider {
  const { baseUrl = OPENAI_URL } = checkOptions('openaiResponses', schema, options);
  const url = endpointUrl(baseUrl, '/responses');
  const atOpenai = OPENAI_ORIGINS.test(new URL(url).origin);
  const upstream = upstreamClient(options, {
    url,
    apiKeyEnv: 'OPENAI_API_KEY',
    home: atOpenai ? url : OPENAI_URL,
  });
  const host: Host = {
    name: 'openai-responses',
    url,
    upstream,
    facts: openaiFacts,
    refuses: [],
    allowedTools: true,
    searchesTools: true,
    preset: atOpenai ? 'openai' : undefined,
    nativeFormat: atOpenai,
  };
  const provider = responsesProvider(host, options);
  return atOpenai ? provider : ollamaAware(provider, options, url);
}
