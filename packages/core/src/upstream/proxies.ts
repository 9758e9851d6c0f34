import { GatewayError } from '../spec/errors.ts';

/** The names of this machine, as `URL` spells them. */
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[(::1?|::ffff:7f[\da-f]{2}:[\da-f]+)\])$/;
/** An entry of `NO_PROXY`: a host, and perhaps a port. An IPv6 address needs brackets to have a port. */
const WITH_PORT = /^(\[.+\]|[^:]+):(\d+)$/;

export const portOf = (url: URL): string => url.port || (url.protocol === 'https:' ? '443' : '80');

/** A host's name without the brackets of IPv6 or a final dot. */
const bareName = (host: string): string => host.replace(/^\[|[\].]$/g, '');

function isExemptedBy(entry: string, url: URL): boolean {
  const [, host = entry, port] = WITH_PORT.exec(entry) ?? [];
  if (port && port !== portOf(url)) return false;
  const [name, domain] = [bareName(url.hostname), bareName(host.replace(/^\*?\./, ''))];
  return host === '*' || name.endsWith(`.${domain}`) || (name === domain && !host.startsWith('*'));
}

/**
 * The proxy that leads to a URL, or nothing for a direct connection. A host on this machine is never proxied:
 * the proxy would read its prompts, and then call itself.
 */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv = process.env): URL | undefined {
  const read = (name: string): string => (env[name.toLowerCase()] || env[name] || '').trim();
  const name = url.protocol === 'https:' && read('HTTPS_PROXY') ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const value = read(name);
  if (!value || LOOPBACK.test(url.hostname)) return undefined;
  const exempt =
    read('NO_PROXY')
      .toLowerCase()
      .match(/[^,\s]+/g) ?? [];
  if (exempt.some((entry) => isExemptedBy(entry, url))) return undefined;
  // As in curl, a proxy with no scheme speaks HTTP.
  const proxy = URL.parse(value.includes('://') ? value : `http://${value}`);
  if (proxy && /^(https?|socks5?):$/.test(proxy.protocol)) return proxy;
  throw new GatewayError(500, `${name} is not the URL of a proxy, such as http://proxy:3128.`, {
    retryable: false,
  });
}
