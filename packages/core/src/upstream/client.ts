import type { ProviderContext, ProviderDescription } from '../spec/provider.ts';
import { isFailure } from './failures.ts';
import { jsonOf, type PostOptions } from './post.ts';
import { eventsOf, type SseEvent } from './post-sse.ts';
import { credentialOf, type KeyContext, type ProviderOptions } from './provider-options.ts';
import { shownUrl } from '../helpers/redact.ts';

type HeaderMap = Record<string, string>;

/** What a provider knows of its host. */
export interface UpstreamHost {
  /** Where calls go. */
  url: string;
  /** The variable that holds the key when the options name none. Without it, no key is needed. */
  apiKeyEnv?: string;
  /** The headers that carry a key. Default: `Authorization: Bearer`. */
  authorize?(key: string): HeaderMap;
}

export interface UpstreamCall extends Pick<PostOptions, 'onHeaders'> {
  /** Another endpoint of the same host. Default: the host's `url`. */
  url?: string | URL;
  /** The operator's `headers` replace these. */
  headers?: HeaderMap;
}

/** A provider's context will do. */
export type UpstreamContext = KeyContext & Partial<Pick<ProviderContext, 'signal' | 'heard'>>;

/** Every failure is thrown as a `GatewayError` that holds no credential, also one that comes inside a 200. */
export interface UpstreamClient {
  /** Posts a body as JSON, and yields the events of the reply. */
  events(body: unknown, context: UpstreamContext, call?: UpstreamCall): AsyncGenerator<SseEvent>;
  /** Posts a body as JSON, and returns the JSON of the reply. */
  json(body: unknown, context: UpstreamContext, call?: UpstreamCall): Promise<unknown>;
  /** Gets the JSON at another URL of the host, such as its list of models. */
  get(url: string | URL, context?: UpstreamContext): Promise<unknown>;
  /** The key, for a call that is made some other way. Nothing when none is needed, and a 401 when it is missing. */
  key(context?: KeyContext): Promise<string | undefined>;
  describe(this: void): ProviderDescription;
}

const bearer = (key: string): HeaderMap => ({ authorization: `Bearer ${key}` });

/**
 * A client for one host, which honours the options that all providers share: the key, the headers and the timeout.
 *
 * @example
 * const upstream = upstreamClient(options, { url: endpointUrl(baseUrl, '/generate'), apiKeyEnv: 'ACME_API_KEY' });
 * for await (const { data } of upstream.events(body, context)) yield toPart(data);
 */
export function upstreamClient(options: ProviderOptions, host: UpstreamHost): UpstreamClient {
  const credential = credentialOf(options, host.apiKeyEnv);

  async function optionsOf(
    body: unknown,
    context: UpstreamContext,
    call: UpstreamCall,
  ): Promise<PostOptions> {
    const key = await credential.read(context);
    const auth = key ? (host.authorize?.(key) ?? bearer(key)) : undefined;
    return {
      headers: { ...auth, ...call.headers, ...options.headers },
      body,
      signal: context.signal,
      idleTimeoutMs: options.idleTimeoutMs,
      onBytes: context.heard,
      onHeaders(headers) {
        context.heard?.((headers['request-id'] ?? headers['x-request-id'])?.toString());
        call.onHeaders?.(headers);
      },
    };
  }

  return {
    events: (body, context, call = {}) =>
      eventsOf(call.url ?? host.url, () => optionsOf(body, context, call), true),
    json: async (body, context, call = {}) =>
      jsonOf(call.url ?? host.url, await optionsOf(body, context, call), isFailure),
    get: async (url, context = {}) => jsonOf(url, await optionsOf(undefined, context, {}), isFailure),
    key: (context) => credential.read(context),
    describe: () => ({ url: shownUrl(host.url), credential: credential.describe() }),
  };
}
