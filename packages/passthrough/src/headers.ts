import type { IncomingHttpHeaders } from 'node:http';
import { isAnthropicCredential } from '@turnout/core/internal';
import { betasIn } from '@turnout/core/kit';

export const ANTHROPIC_URL = 'https://api.anthropic.com';

const HOP_BY_HOP = [
  'connection',
  'keep-alive',
  'proxy-authenticate',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'upgrade',
];
/** Headers of the app, its load balancer or its login proxy, which are not sent to Anthropic. */
const HOST_ONLY = new RegExp(
  `^(${[
    'api-key|openai-.*|cookie|expect|forwarded|via|x-forwarded-.*|x-original-.*|x-real-ip|true-client-ip|x-turnout-.*',
    'cf-.*|x-amzn-(oidc|ava)-.*|x-goog-(iap|authenticated)-.*|x-ms-(token|client-principal).*',
    'x-(auth|authentik|pomerium|vouch|webauth|remote|teleport|userinfo|consumer)(-.*)?|(remote|tailscale|oidc)[-_].*',
    // Any other proxy's tokens, by their usual names.
    '(?!anthropic-).*(jwt|(access|id|refresh|csrf|xsrf)[-_]?token).*',
  ].join('|')})$`,
);
const CREDENTIALS = ['x-api-key', 'authorization'];

export function removeHopByHop(headers: IncomingHttpHeaders): void {
  const named = (headers.connection ?? '').split(',').map((name) => name.trim().toLowerCase());
  // Without its length, a body would run on into the next request of the connection.
  const droppable = named.filter((name) => name !== 'content-length' && name !== 'transfer-encoding');
  for (const name of [...HOP_BY_HOP, ...droppable]) delete headers[name];
}

/** The headers to relay for a client of another protocol. Its key is sent only if it looks like Anthropic's. */
export function translatedHeaders(given: IncomingHttpHeaders): IncomingHttpHeaders {
  const headers = Object.fromEntries(Object.entries(given).filter(([name]) => name.startsWith('anthropic-')));
  const credential = [given['x-api-key'], given.authorization].find(isAnthropicCredential);
  if (!credential) return headers;
  // Such a client sends every key as a bearer token.
  const token = String(credential).replace(/^bearer +/i, '');
  return {
    ...headers,
    ...(token.startsWith('sk-ant-oat') ? { authorization: `Bearer ${token}` } : { 'x-api-key': token }),
  };
}

/** The headers for Anthropic at `url`. `key` is sent in place of the caller's credential. */
export function upstreamHeaders(
  url: string,
  given: IncomingHttpHeaders,
  key: string | undefined,
): IncomingHttpHeaders {
  const headers = { ...given };
  removeHopByHop(headers);
  for (const name of Object.keys(headers)) if (HOST_ONLY.test(name)) delete headers[name];
  // Any other `Authorization` is the login of the app that the gateway is mounted in.
  if (!isAnthropicCredential(headers.authorization)) delete headers.authorization;
  // So is any other key, unless `baseUrl` names a relay, which may have keys of its own.
  if (url === ANTHROPIC_URL && !isAnthropicCredential(headers['x-api-key'])) delete headers['x-api-key'];
  if (key !== undefined) {
    for (const name of CREDENTIALS) delete headers[name];
    headers['x-api-key'] = key;
    // An `oauth-` beta says that the credential is a login's token, which the gateway's key is not.
    const betas = betasIn(headers['anthropic-beta']?.toString()).filter((beta) => !beta.startsWith('oauth-'));
    if (betas.length > 0) headers['anthropic-beta'] = betas.join(',');
    else delete headers['anthropic-beta'];
  }
  return headers;
}

/** The same headers, for when `body` is sent in place of the request's own stream. */
export function bodyHeaders(headers: IncomingHttpHeaders, body: Buffer | undefined): IncomingHttpHeaders {
  if (!body) return headers;
  const { 'transfer-encoding': _transfer, 'content-encoding': _content, ...rest } = headers;
  return { ...rest, 'content-length': String(body.length) };
}

export function credentialsIn(headers: IncomingHttpHeaders): Record<string, string> {
  return Object.fromEntries(
    CREDENTIALS.flatMap((name) => (headers[name] ? [[name, String(headers[name])]] : [])),
  );
}

export function isEventStream(headers: IncomingHttpHeaders): boolean {
  return headers['content-type']?.startsWith('text/event-stream') === true;
}
