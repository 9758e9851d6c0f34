import type { IncomingHttpHeaders } from 'node:http';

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
/** What belongs to the host or its load balancer, and is none of Anthropic's business. */
const HOST_ONLY = /^(cookie|expect|forwarded|via|x-forwarded-.*|x-real-ip|x-turnout-token)$/;

export function removeHopByHop(headers: IncomingHttpHeaders): void {
  const named = (headers.connection ?? '').split(',').map((name) => name.trim().toLowerCase());
  // Without its length, a body would run on into the next request of the connection.
  const droppable = named.filter((name) => name !== 'content-length' && name !== 'transfer-encoding');
  for (const name of [...HOP_BY_HOP, ...droppable]) delete headers[name];
}

/** `body` is what will be sent in place of the request's own stream, if that has been read. */
export function prepareRequestHeaders(headers: IncomingHttpHeaders, body: Buffer | undefined): void {
  removeHopByHop(headers);
  for (const name of Object.keys(headers)) if (HOST_ONLY.test(name)) delete headers[name];
  if (!body) return;
  delete headers['transfer-encoding'];
  delete headers['content-encoding'];
  headers['content-length'] = String(body.length);
}

export function isEventStream(headers: IncomingHttpHeaders): boolean {
  return headers['content-type']?.startsWith('text/event-stream') === true;
}
