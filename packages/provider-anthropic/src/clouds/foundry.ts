import type { MessagesRequest } from '@turnout/core';
import { claudeId } from '../model-ids.ts';
import { type Chain, load } from './chain.ts';
import { type CloudFactory, type HeaderMap, type Outgoing, required, urlAt } from './cloud.ts';
import { FIRST_VERSION, newerVersion } from './dialect.ts';

const LIBRARY = '@azure/identity';
/** Entra's access tokens are JWTs, and Foundry's API keys have no dot. */
const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

const ENTRA: Chain = {
  name: "Microsoft Entra's default credential",
  packages: [LIBRARY],
  advice: 'run az login, give the service a managed identity, or name an API key in apiKeyEnv',
  async open() {
    const { DefaultAzureCredential, getBearerTokenProvider } =
      await load<typeof import('@azure/identity')>(LIBRARY);
    const token = getBearerTokenProvider(new DefaultAzureCredential(), 'https://ai.azure.com/.default');
    return async () => ({ authorization: `Bearer ${await token()}` });
  },
};

function stream(body: MessagesRequest, headers: HeaderMap): Outgoing {
  return { body, headers: { ...headers, 'anthropic-version': newerVersion(body, headers) ?? FIRST_VERSION } };
}

export const foundry: CloudFactory = (options) => {
  const needsResource = options.baseUrl === undefined || options.resource !== undefined;
  const resource = needsResource ? required(options, 'resource', ['ANTHROPIC_FOUNDRY_RESOURCE']) : undefined;
  const base = options.baseUrl ?? `https://${resource}.services.ai.azure.com`;
  const { hostname } = new URL(base);
  return {
    url: urlAt(base, '/anthropic/v1/messages'),
    home: hostname.endsWith('.services.ai.azure.com')
      ? `https://${hostname}`
      : 'https://services.ai.azure.com',
    apiKeyEnv: 'ANTHROPIC_FOUNDRY_API_KEY',
    authorize: (key): HeaderMap =>
      JWT.test(key) ? { authorization: `Bearer ${key}` } : { 'x-api-key': key },
    chain: ENTRA,
    // A deployment is named after its model, with no date, unless the operator chose another name.
    modelId: (id, stated) => (stated ? id : (claudeId(id)?.name ?? id)),
    modelAdvice: "Give the route an upstreamModel: the name of the model's deployment.",
    accountNames: resource ? [resource] : [],
    stream,
    count: (body, headers) => ({
      ...stream(body, headers),
      url: urlAt(base, '/anthropic/v1/messages/count_tokens'),
    }),
  };
};
