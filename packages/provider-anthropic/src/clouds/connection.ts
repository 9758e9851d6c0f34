import {
  GatewayError,
  type MessagesRequest,
  type ProviderDescription,
  type ProviderOptions,
} from '@turnout/core';
import { type Remedy, type UpstreamHost, upstreamClient } from '@turnout/core/kit';
import { CREDENTIAL_CODE, type OpenChain, openChain } from './chain.ts';
import type { Cloud, Connection } from './cloud.ts';
import { cloudError } from './errors.ts';

const KEY_HEADER = /^(authorization|(x-)?api-key)$/i;
/** A client chooses the id under a route with a glob, and it may become part of a path. */
const MODEL_ID = /^\w[\w.:@/-]{0,2047}$/;

/** Whether the operator gave a key, or one is in the cloud's usual variable and may go to this address. */
function hasKey(options: ProviderOptions, host: UpstreamHost): boolean {
  const { apiKey, apiKeyEnv, headers = {} } = options;
  if ((apiKey ?? apiKeyEnv) !== undefined || Object.keys(headers).some((name) => KEY_HEADER.test(name))) {
    return true;
  }
  return upstreamClient(options, host).describe().credential?.set === true;
}

/** Renews a credential that was revoked before its stated expiry, and retries. */
function renewing(chain: OpenChain): Remedy<unknown, true> {
  return {
    name: 'credential',
    recognise({ code, status, message, body }) {
      const isRefused = code === CREDENTIAL_CODE && body !== undefined;
      return (isRefused && (status === 401 || /security token/i.test(message)) && chain.renew()) || undefined;
    },
    apply: (draft) => draft,
  };
}

/**
 * Validates the model id, and spells it as the cloud does in case a wrapping plugin has hidden `modelId` from the
 * gateway.
 */
function withCloudId(body: MessagesRequest, cloud: Cloud): MessagesRequest {
  if (MODEL_ID.test(body.model)) return { ...body, model: cloud.modelId(body.model, true) };
  throw new GatewayError(
    404,
    `model: ${JSON.stringify(body.model.slice(0, 100))} is no id of this cloud. ${cloud.modelAdvice}`,
  );
}

export function cloudConnection(cloud: Cloud, options: ProviderOptions, host: UpstreamHost): Connection {
  const chain = hasKey(options, host) ? undefined : openChain(cloud.chain);
  const upstream = upstreamClient(options, {
    ...(chain ? { url: host.url, sign: chain.sign } : host),
    explain: (error) => cloudError(error, cloud),
  });
  const credential: ProviderDescription['credential'] = { source: cloud.chain.name };
  return {
    events(request, context, { headers, onHeaders }) {
      const { body, ...call } = cloud.stream(withCloudId(request, cloud), headers);
      return upstream.events(body, context, { ...call, onHeaders });
    },
    async count(request, context, headers) {
      if (!cloud.count) return undefined;
      const { body, ...call } = cloud.count(withCloudId(request, cloud), headers);
      return upstream.json(body, context, { ...call, lookup: true });
    },
    describe: () => ({ ...upstream.describe(), ...(chain && { credential }) }),
    remedies: chain ? [renewing(chain)] : [],
  };
}
