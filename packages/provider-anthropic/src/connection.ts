import { type UpstreamHost, upstreamClient } from '@turnout/core/kit';
import type { Connection } from './clouds/cloud.ts';
import { cloudConnection } from './clouds/connection.ts';
import type { AnthropicOptions, Host } from './options.ts';

const AUTHORIZERS: Record<NonNullable<Host['keyHeader']>, UpstreamHost['authorize']> = {
  'x-api-key': (key) => ({ 'x-api-key': key }),
  authorization: (key) => ({ authorization: `Bearer ${key}` }),
};

/** Takes requests in the form of Anthropic's own API to a host. */
export function connectionTo(host: Host, options: AnthropicOptions): Connection {
  const { url, home, apiKeyEnv, cloud, keyHeader } = host;
  const authorize = keyHeader ? AUTHORIZERS[keyHeader] : cloud?.authorize;
  if (cloud) return cloudConnection(cloud, options, { url, home, apiKeyEnv, authorize });
  const upstream = upstreamClient(options, { url, home, apiKeyEnv, authorize });
  const countUrl = new URL(url);
  countUrl.pathname += '/count_tokens';
  return {
    events: (body, context, call) => upstream.events(body, context, call),
    count: (body, context, headers) => upstream.json(body, context, { url: countUrl, headers, lookup: true }),
    describe: upstream.describe,
    remedies: [],
  };
}
