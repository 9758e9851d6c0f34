import { posix } from 'node:path';
import { unescape } from 'node:querystring';

export type Endpoint = 'messages' | 'count_tokens';

const PLAIN_PATH = /^(\/[a-z\d_-]+)+$/;

/** A URL's path in the one spelling that a lenient server would take it for, so that no spelling slips past. */
export function canonicalPath(url: string): string {
  const path = url.split(/[?#]/, 1)[0] ?? '';
  if (PLAIN_PATH.test(path)) return path;
  return posix.normalize(unescape(path).toLowerCase().replaceAll('\\', '/')).replace(/(.)\/$/, '$1');
}

/** Which Messages endpoint a request is for, under whatever path it is mounted. */
export function endpointOf(method: string, url: string): Endpoint | undefined {
  if (method !== 'POST') return undefined;
  const path = canonicalPath(url);
  if (path.endsWith('/v1/messages')) return 'messages';
  return path.endsWith('/v1/messages/count_tokens') ? 'count_tokens' : undefined;
}
