import type { Request } from 'express';

export type Endpoint = 'messages' | 'count_tokens';

/** Which Messages endpoint a request is for, under whatever path it is mounted. */
export function endpointOf(req: Request): Endpoint | undefined {
  if (req.method !== 'POST') return undefined;
  const match = /^[^?]*\/v1\/messages(\/count_tokens)?\/?(?:\?|$)/.exec(req.baseUrl + req.url);
  if (!match) return undefined;
  return match[1] ? 'count_tokens' : 'messages';
}
