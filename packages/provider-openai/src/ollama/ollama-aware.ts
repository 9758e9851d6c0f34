import type { Provider, ProviderOptions } from '@turnout/core';
import { recovering, upstreamClient } from '@turnout/core/kit';
import { chatProvider } from '../chat/openai-chat.ts';
import { serverAt } from '../discovery/server.ts';

/**
 * Adds discovery to a provider of another protocol, whose calls go to `url`. If the host turns out to be Ollama, its
 * turns go to Ollama's own API instead: its Responses and Messages endpoints cut a long prompt, and answer with a 200.
 *
 * @example
 * return ollamaAware(defineProvider({ name: 'acme', stream }), options, `${baseUrl}/v1/messages`);
 */
export function ollamaAware(provider: Provider, options: ProviderOptions, url: string): Provider {
  // The operator's `body` is left out, since it is written for the other protocol.
  const { apiKey, apiKeyEnv, headers, effort, countTokens, models, idleTimeoutMs } = options;
  const shared = { apiKey, apiKeyEnv, headers, effort, countTokens, models, idleTimeoutMs };
  const server = serverAt(upstreamClient(shared, { url }), url, undefined, shared);
  const native = chatProvider(
    { ...shared, preset: 'ollama', baseUrl: server.lookup.urlOf('/v1').href },
    server,
  );
  // Turns off the features of the other protocol that Ollama's native API lacks.
  const nativeFacts = { ...native.defaults, toolSearch: false, toolChanges: false };
  const { discover } = server;

  return {
    ...provider,
    discover:
      discover &&
      (async (model, asked) => {
        const facts = await discover(model, asked);
        return server.kind() === 'ollama' ? { ...nativeFacts, ...facts } : facts;
      }),
    describe() {
      const isOllama = server.kind() === 'ollama';
      return (isOllama ? native : provider).describe?.() ?? {};
    },
    // `recovering` is used only to await the choice of provider. Unlike a generator, it adds no cost per part.
    stream: (request, context) =>
      recovering(
        async () =>
          ((await server.kindFor(context)) === 'ollama' ? native : provider).stream(request, context),
        () => undefined,
      ),
  };
}
