import { GatewayError, type MessagesRequest } from '@turnout/core';
import { claudeId, isAtLeast } from '../model-ids.ts';
import { awsChain } from './aws-chain.ts';
import { type CloudFactory, type HeaderMap, type Outgoing, required, segmentOf, urlAt } from './cloud.ts';
import { FIRST_VERSION, newerVersion, RENAMED_BETAS, withMarkOnLastBlock } from './dialect.ts';
import { eventStreamReader } from './event-stream.ts';

const INVOKE_VERSION = 'bedrock-2023-05-31';

/** The inference profile that keeps a region's prompts within its geography. The first match wins. */
const GEOGRAPHIES: [RegExp, string][] = [
  [/^us-gov-/, 'us-gov'],
  [/^us-/, 'us'],
  [/^eu-/, 'eu'],
  [/^ap-northeast-[13]$/, 'jp'],
  [/^ap-southeast-[24]$/, 'au'],
];

/** Only from Claude 4.7 does Bedrock have the newer API versions and the top-level cache mark. */
const isRecent = (model: string): boolean => isAtLeast(model, 4, 7);

function runtimeId(id: string, profile: string | undefined): string {
  const claude = claudeId(id);
  if (!claude?.isAnthropics || !profile) return id;
  const { name, date } = claude;
  const suffix = date ? `-${date}-v1:0` : name === 'claude-opus-4-6' ? '-v1' : '';
  return `${profile}.anthropic.${name}${suffix}`;
}

function mantleId(id: string): string {
  const claude = claudeId(id);
  return claude?.isAnthropics ? `anthropic.${claude.name}` : id;
}

export const bedrock: CloudFactory = (options) => {
  const { api = 'messages' } = options;
  const region = required(options, 'region', ['AWS_REGION', 'AWS_DEFAULT_REGION']);
  const profile = options.inferenceProfile ?? GEOGRAPHIES.find(([regions]) => regions.test(region))?.[1];
  const isMantle = api === 'mantle';
  const home = isMantle
    ? `https://bedrock-mantle.${region}.api.aws`
    : `https://bedrock-runtime.${region}.amazonaws.com`;
  const at = (path: string): string => urlAt(options.baseUrl ?? home, path);
  const invokeUrl = (model: string): string => at(`/model/${segmentOf(model)}/invoke-with-response-stream`);
  const url = api === 'invoke' ? invokeUrl('MODEL') : at('/anthropic/v1/messages');

  function stream(given: MessagesRequest, headers: HeaderMap): Outgoing {
    const { model } = given;
    if (claudeId(model)?.isAnthropics) {
      const message = `Bedrock has no inference profile that is known to stay near ${region}. Give the provider inferenceProfile: global, or the route an upstreamModel.`;
      throw new GatewayError(404, message);
    }
    const body = isRecent(model) ? given : withMarkOnLastBlock(given);
    const version = isRecent(model) ? newerVersion(body, headers) : undefined;
    if (api !== 'invoke') {
      return { body, headers: { ...headers, 'anthropic-version': version ?? FIRST_VERSION } };
    }
    const { 'anthropic-version': _, 'anthropic-beta': betas, ...others } = headers;
    return {
      url: invokeUrl(model),
      headers: { ...others, accept: 'application/json' },
      body: {
        anthropic_version: version ?? INVOKE_VERSION,
        anthropic_beta: betas?.split(','),
        ...body,
        model: undefined,
        stream: undefined,
      },
      frames: eventStreamReader(),
    };
  }

  return {
    url,
    home,
    apiKeyEnv: 'AWS_BEARER_TOKEN_BEDROCK',
    authorize: (key): HeaderMap =>
      api === 'messages' ? { 'x-api-key': key } : { authorization: `Bearer ${key}` },
    chain: awsChain(isMantle ? 'bedrock-mantle' : 'bedrock', region, options.profile),
    facts: { webSearch: false },
    renamedBetas: RENAMED_BETAS,
    modelId: (id) => (isMantle ? mantleId(id) : runtimeId(id, profile)),
    modelAdvice: isMantle
      ? "Give the route an upstreamModel: Mantle's id of a model that it serves in this region."
      : 'Give the route an upstreamModel (the id or the ARN of an inference profile), or the provider another inferenceProfile, such as global.',
    accountNames: [],
    stream,
    // The runtime's Messages endpoint cannot count, and its CountTokens refuses the current models.
    count: isMantle
      ? (body, headers) => ({ ...stream(body, headers), url: at('/anthropic/v1/messages/count_tokens') })
      : undefined,
  };
};
