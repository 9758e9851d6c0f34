import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, request } from 'node:http';
import type { Socket } from 'node:net';
import { type Duplex, duplexPair, Readable } from 'node:stream';
import express, { type RequestHandler } from 'express';
import { decompressor } from '../upstream/decompressor.ts';
import { standaloneRouter } from './standalone.ts';

const BODILESS = new Set([204, 205, 304]);

/** Two ends of a connection in memory, with as much of a socket's interface as HTTP needs. */
function connection(): [Socket, Socket] {
  const [client, server] = duplexPair();
  const asSocket = (end: Duplex, other: Duplex): Socket => {
    const self = (): Duplex => end;
    // What was written before a close is still read, as on a real connection.
    end.on('error', self).once('close', () => other.destroyed || other.push(null));
    const stubs = { setTimeout: self, setNoDelay: self, setKeepAlive: self, remoteAddress: '127.0.0.1' };
    return Object.assign(end, stubs) as unknown as Socket;
  };
  client.once('close', () => server.destroy());
  return [asSocket(client, server), asSocket(server, client)];
}

function toResponse(reply: IncomingMessage, method: string): Response {
  const { statusCode: status = 502, statusMessage: statusText, rawHeaders } = reply;
  const headers = new Headers();
  for (let at = 0; at < rawHeaders.length; at += 2) {
    headers.append(rawHeaders[at] ?? '', rawHeaders[at + 1] ?? '');
  }
  if (BODILESS.has(status) || method === 'HEAD') {
    reply.resume();
    return new Response(null, { status, statusText, headers });
  }
  const encoding = reply.headers['content-encoding'];
  const inflater = encoding === undefined ? undefined : decompressor(encoding);
  const body = inflater ? reply.compose(inflater) : reply;
  return new Response(Readable.toWeb(body) as ReadableStream, { status, statusText, headers });
}

/**
 * A `fetch` that calls a gateway, or a whole app, in this process. Replies stream, and no socket is opened.
 * Only the URL's path and query are used.
 *
 * @example const client = new Anthropic({ apiKey: 'unused', fetch: fetchOf(turnout({ routes })) });
 */
export function fetchOf(handler: RequestHandler | readonly RequestHandler[]): typeof fetch {
  const listener = standaloneRouter(express.Router().use([handler].flat()));
  const server = createServer(listener as unknown as RequestListener);

  return async (input, init) => {
    const asked = new Request(input, init);
    const { pathname, search } = new URL(asked.url);
    const body = asked.body ? Buffer.from(await asked.arrayBuffer()) : undefined;
    // Not `asked.signal`, which stops following the caller's once `asked` is collected.
    const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
    signal?.throwIfAborted();

    const [clientEnd, serverEnd] = connection();
    server.emit('connection', serverEnd);
    const headers = { ...Object.fromEntries(asked.headers), host: 'localhost', connection: 'close' };
    const outgoing = request({
      method: asked.method,
      path: pathname + search,
      headers,
      createConnection: () => clientEnd,
    });
    let reply: IncomingMessage | undefined;
    const abort = (): void => void (reply ?? outgoing).destroy(signal?.reason as Error);
    signal?.addEventListener('abort', abort);
    outgoing.on('error', () => {}).once('close', () => signal?.removeEventListener('abort', abort));
    [reply] = (await once(outgoing.end(body), 'response')) as [IncomingMessage];
    return toResponse(reply, asked.method);
  };
}
