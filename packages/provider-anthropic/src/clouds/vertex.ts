import type { MessagesRequest } from '@turnout/core';
import { claudeId } from '../model-ids.ts';
import { type Chain, load } from './chain.ts';
import { type CloudFactory, type HeaderMap, type Outgoing, required, segmentOf, urlAt } from './cloud.ts';
import { newerVersion, RENAMED_BETAS } from './dialect.ts';

const LIBRARY = 'google-auth-library';
const VERTEX_VERSION = 'vertex-2023-10-16';

function homeOf(region: string): string {
  if (region === 'global') return 'https://aiplatform.googleapis.com';
  if (region === 'us' || region === 'eu') return `https://aiplatform.${region}.rep.googleapis.com`;
  return `https://${region}-aiplatform.googleapis.com`;
}

function googleChain(projectId: string): Chain {
  return {
    name: "Google's Application Default Credentials",
    packages: [LIBRARY],
    advice: 'run gcloud auth application-default login, or set GOOGLE_APPLICATION_CREDENTIALS',
    async open() {
      const { GoogleAuth } = await load<typeof import('google-auth-library')>(LIBRARY);
      const auth = new GoogleAuth({ projectId, scopes: 'https://www.googleapis.com/auth/cloud-platform' });
      // google-auth-library 9 gives a plain object, and later versions give Headers.
      return async () => Object.fromEntries(new Headers(await auth.getRequestHeaders()));
    },
  };
}

export const vertex: CloudFactory = (options) => {
  const region = required(options, 'region', ['CLOUD_ML_REGION', 'GOOGLE_CLOUD_LOCATION']);
  const project = required(options, 'project', [
    'ANTHROPIC_VERTEX_PROJECT_ID',
    'GOOGLE_CLOUD_PROJECT',
    'GCLOUD_PROJECT',
  ]);
  const home = homeOf(region);
  const models = `/v1/projects/${project}/locations/${region}/publishers/anthropic/models`;
  const at = (action: string): string => urlAt(options.baseUrl ?? home, `${models}/${action}`);

  function outgoing(action: string, body: MessagesRequest, asked: HeaderMap, model?: string): Outgoing {
    const { 'anthropic-version': _, ...headers } = asked;
    const anthropic_version = newerVersion(body, asked) ?? VERTEX_VERSION;
    return { url: at(action), headers, body: { anthropic_version, ...body, model } };
  }

  return {
    url: at('MODEL:streamRawPredict'),
    home,
    authorize: (token) => ({ authorization: `Bearer ${token}` }),
    chain: googleChain(project),
    renamedBetas: RENAMED_BETAS,
    modelId(id) {
      const claude = claudeId(id);
      if (!claude?.isAnthropics) return id;
      return claude.date ? `${claude.name}@${claude.date}` : claude.name;
    },
    modelAdvice:
      "Enable the model in the project's Model Garden, state another region, or give the route an upstreamModel.",
    accountNames: [project],
    stream: (body, headers) => outgoing(`${segmentOf(body.model)}:streamRawPredict`, body, headers),
    count: (body, headers) => outgoing('count-tokens:rawPredict', body, headers, body.model),
  };
};
