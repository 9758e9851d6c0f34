// Tells a request from this machine from a remote one.
import type { IncomingMessage } from 'node:http';
import { GatewayError } from '../spec/errors.ts';

/** A shorter token can be guessed by whoever reaches the gateway. */
export const LEAST_TOKEN_LENGTH = 16;

/** The headers in which proxies and tunnels list the addresses of the client and of earlier proxies. */
const CLIENT_HEADERS = [
  'x-forwarded-for',
  'x-original-forwarded-for',
  'x-real-ip',
  'x-client-ip',
  'x-cluster-client-ip',
  'x-envoy-external-address',
  'true-client-ip',
  'cf-connecting-ip',
  'fastly-client-ip',
  'fly-client-ip',
];

/** Whether an address or a host name, with or without its port, is this machine's loopback. */
export function isLoopback(address: string): boolean {
  const bare = /^\[(.*)\](:\d+)?$/.exec(address)?.[1] ?? address;
  return bare === '::1' || /^(localhost|(::ffff:)?127(\.\d+){3})(:\d+)?$/i.test(bare);
}

/** The name in a Host header, or in a host that was written with its scheme. */
export function hostnameOf(host: string): string {
  return URL.parse(`http://${host.replace(/^https?:\/\//i, '')}`)?.hostname ?? host;
}

/** The entries of these headers, and those of one parameter of the standard `Forwarded` header. */
function forwarded({ headers }: IncomingMessage, names: readonly string[], parameter: string): string[] {
  const listed = names.flatMap((name) => headers[name]?.toString().split(',') ?? []);
  const pairs = headers.forwarded?.split(/[,;]/).map((pair) => pair.trim().split('=')) ?? [];
  const standard = pairs.filter(([name]) => name?.toLowerCase() === parameter).map(([, value = '']) => value);
  return [...listed, ...standard].map((entry) => entry.replaceAll('"', '').trim()).filter(Boolean);
}

/** Whether the connection comes from this machine, and no proxy says that it carries another machine's request. */
function isFromThisMachine(req: IncomingMessage): boolean {
  const { remoteAddress, destroyed } = req.socket;
  // A Unix socket has no address. Nor has a TCP socket once it is closed.
  const isLocal = remoteAddress === undefined ? !destroyed : isLoopback(remoteAddress);
  return isLocal && forwarded(req, CLIENT_HEADERS, 'for').every(isLoopback);
}

/** Whether a token is too short to be taken from where this request comes from. */
export function isTooShort(token: string, req: IncomingMessage): boolean {
  return token.length < LEAST_TOKEN_LENGTH && !isFromThisMachine(req);
}

/**
 * The refusal of a request that may not be served without a token. The Host must be a loopback name too, because a
 * web page can point its own name at 127.0.0.1. A name in `allowedHosts` is served from anywhere.
 */
export function strangerRefusal(
  req: IncomingMessage,
  allowedHosts: readonly string[] = [],
): GatewayError | undefined {
  const hosts = [req.headers.host ?? '', ...forwarded(req, ['x-forwarded-host'], 'host')].map(hostnameOf);
  const foreign = hosts.filter((host) => !isLoopback(host));
  const isAllowed =
    foreign.length > 0 ? foreign.every((host) => allowedHosts.includes(host)) : isFromThisMachine(req);
  if (isAllowed) return undefined;
  return new GatewayError(
    403,
    'With no token the gateway serves only its own machine, at a loopback Host. Its operator can set a token, or auth: false if a login stands before it.',
  );
}
