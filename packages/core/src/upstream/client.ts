import { shownUrl } from '../helpers/redact.ts';
import { GatewayError } from '../spec/errors.ts';
import type { ProviderContext, ProviderDescription } from '../spec/provider.ts';
import { credentialOf } from './credential.ts';
import { jsonBytes } from './json-bytes.ts';
import type { KeyContext, ProviderOptions } from './provider-options.ts';
import {
  type FrameReader,
  readBytes,
  readEvents,
  readJson,
  type SseEvent,
  type StreamedCall,
} from './read-reply.ts';
import type { Reply, ReplyHeaders } from './reply.ts';
import { send, type UpstreamRequest } from './send.ts';
import { requestIdIn } from './upstream-error.ts';

type HeaderMap = Record<string, string>;

/** What a provider knows of its host. */
export interface UpstreamHost {
  /** Where calls go. */
  url: string;
  /** The variable that holds the key when the options name none. Without it, no key is needed. */
  apiKeyEnv?: string;
  /** The address of that key's maker. The key of `apiKeyEnv` goes to no other origin. Default: `url`. */
  home?: string;
  /** The headers that carry a key. Default: `Authorization: Bearer`. */
  authorize?(key: string): HeaderMap;
  /** Gives more headers for a request that is otherwise complete, such as a signature of its bytes. */
  sign?(request: UpstreamRequest, context: KeyContext): HeaderMap | Promise<HeaderMap>;
  /** Gives the error to throw in place of a failure, such as one with advice or without the operator's account. */
  explain?(error: GatewayError): GatewayError;
}

export interface UpstreamCall {
  /** Another endpoint of the same host. Default: the host's `url`. */
  url?: string | URL;
  /** The operator's `headers` replace these. */
  headers?: HeaderMap;
  /** Called with the headers of a 2xx reply, before its body is read. */
  onHeaders?(headers: ReplyHeaders): void;
  /** Says that no model answers this request, so it is no `call` event and is never billed. */
  lookup?: boolean;
  /** For `events`: reads a stream that is neither server-sent events nor JSON lines. */
  frames?: FrameReader;
}

/** A provider's context will do. */
export type UpstreamContext = KeyContext & Partial<Pick<ProviderContext, 'signal' | 'heard' | 'sending'>>;

/**
 * A body is sent as JSON, but `URLSearchParams` as a form, and a `Uint8Array` as it is.
 * Every failure is thrown as a `GatewayError` that holds no credential, also one that comes inside a 200.
 */
export interface UpstreamClient {
  /** Posts a body, and yields the events of the reply. A reply with no event is a failure. */
  events(body: unknown, context: UpstreamContext, call?: UpstreamCall): AsyncGenerator<SseEvent>;
  /** Posts a body, and returns the JSON of the reply. */
  json(body: unknown, context: UpstreamContext, call?: UpstreamCall): Promise<unknown>;
  /** Posts a body, and yields the bytes of a 2xx reply as they come. They are decompressed, and not looked into. */
  bytes(body: unknown, context: UpstreamContext, call?: UpstreamCall): AsyncGenerator<Buffer>;
  /** Looks up the JSON at another URL of the host, such as its list of models. */
  get(url: string | URL, context?: UpstreamContext): Promise<unknown>;
  /** The key, for a call that is made some other way. Nothing when none is needed, and a 401 when it is missing. */
  key(context?: KeyContext): Promise<string | undefined>;
  describe(this: void): ProviderDescription;
}

const bearer = (key: string): HeaderMap => ({ authorization: `Bearer ${key}` });

async function encoded(body: unknown): Promise<{ type?: string; bytes?: Uint8Array }> {
  if (body === undefined) return {};
  if (body instanceof URLSearchParams) {
    return { type: 'application/x-www-form-urlencoded', bytes: Buffer.from(body.toString()) };
  }
  if (ArrayBuffer.isView(body)) return { type: 'application/octet-stream', bytes: body as Uint8Array };
  return { type: 'application/json', bytes: await jsonBytes(body) };
}

/**
 * A client for one host, which honours the options that all providers share: the key, the headers and the timeout.
 *
 * @example
 * const url = endpointUrl(options.baseUrl ?? ACME, '/generate');
 * const upstream = upstreamClient(options, { url, apiKeyEnv: 'ACME_API_KEY', home: ACME });
 * for await (const { data } of upstream.events(body, context)) yield toPart(data);
 */
export function upstreamClient(options: ProviderOptions, host: UpstreamHost): UpstreamClient {
  const hostUrl = new URL(host.url);
  const credential = credentialOf(options, host.apiKeyEnv, host.home ?? host.url);

  async function requestOf(
    accept: string,
    body: unknown,
    context: KeyContext,
    call: UpstreamCall,
  ): Promise<UpstreamRequest> {
    const url = new URL(call.url ?? hostUrl);
    const key = await credential.read(url, context);
    const auth = key ? (host.authorize?.(key) ?? bearer(key)) : undefined;
    const { type, bytes } = await encoded(body);
    const headers: HeaderMap = { accept, 'accept-encoding': 'identity', 'user-agent': 'turnout' };
    if (type) headers['content-type'] = type;
    for (const [name, value] of Object.entries({ ...auth, ...call.headers, ...options.headers })) {
      headers[name.toLowerCase()] = value;
    }
    return { method: bytes ? 'POST' : 'GET', url, headers, body: bytes };
  }

  async function open(
    accept: string,
    body: unknown,
    context: UpstreamContext,
    call: UpstreamCall,
  ): Promise<Reply> {
    const request = await requestOf(accept, body, context, call);
    const turn: UpstreamContext = call.lookup ? {} : context;
    const reply = await send(request, {
      signal: context.signal,
      idleTimeoutMs: options.idleTimeoutMs,
      sign: host.sign && ((unsigned) => host.sign?.(unsigned, context) ?? {}),
      sending: () => turn.sending?.(),
    });
    const { headers } = reply;
    turn.heard?.(requestIdIn(headers));
    call.onHeaders?.(headers);
    return reply;
  }

  function explained(error: unknown): unknown {
    if (!(error instanceof GatewayError)) return error;
    const hint = error.status === 401 && credential.hint(hostUrl);
    if (hint) return new GatewayError(401, `${error.message} ${hint}`, error);
    return host.explain?.(error) ?? error;
  }

  function streamed(
    accept: string,
    body: unknown,
    context: UpstreamContext,
    call: UpstreamCall,
  ): StreamedCall {
    return {
      open: () => open(accept, body, context, call),
      onBytes: () => (call.lookup ? undefined : context.heard?.()),
      explained,
    };
  }

  async function json(body: unknown, context: UpstreamContext, call: UpstreamCall = {}): Promise<unknown> {
    try {
      return await readJson(await open('application/json', body, context, call));
    } catch (error) {
      throw explained(error);
    }
  }

  return {
    events: (body, context, call = {}) =>
      readEvents(streamed('text/event-stream', body, context, call), call.frames),
    bytes: (body, context, call = {}) => readBytes(streamed('*/*', body, context, call)),
    json,
    get: (url, context = {}) => json(undefined, context, { url, lookup: true }),
    key: (context) => credential.read(hostUrl, context),
    describe: () => ({ url: shownUrl(host.url), credential: credential.describe(hostUrl) }),
  };
}
