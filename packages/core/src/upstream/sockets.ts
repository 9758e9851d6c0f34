import { once } from 'node:events';
import http, { type ClientRequest, type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { Socket } from 'node:net';
import { unescape } from 'node:querystring';
import type { buildConnector } from 'undici';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import { ignore, isRecord } from '../spec/values.ts';
import { portOf, proxyFor } from './proxies.ts';
import { proxyRefusal } from './transport-error.ts';

type WriteDone = (error?: NodeJS.ErrnoException | null) => void;

const CLOSED_BY_PEER = /^(EPIPE|ECONNRESET|UND_ERR_SOCKET)$/;
/** The errors of sockets that had carried a reply before they were closed. */
const staleErrors = new WeakSet<object>();
/** One for all hosts, since it keeps their TLS sessions. */
let connector: buildConnector.connector | undefined;

/**
 * Whether a request failed because the server closed a kept connection just as it was used again. The server has
 * then not seen the request, so it can be sent once more. With `node:http`, give the request too.
 */
export function wasStale(error: unknown, request?: ClientRequest): boolean {
  if (!isRecord(error)) return false;
  return request ? request.reusedSocket && CLOSED_BY_PEER.test(String(error.code)) : staleErrors.has(error);
}

/**
 * A server that refuses a large body may answer and close before it has read it. The next write then fails, and
 * Node would destroy the socket with the answer unread. So only the reading side may end this socket.
 */
function outliveFailedWrites(socket: Socket): void {
  const forgiving =
    (done: WriteDone): WriteDone =>
    (error) =>
      done(CLOSED_BY_PEER.test(error?.code ?? '') ? undefined : error);
  const write = socket._write.bind(socket);
  const writev = socket._writev?.bind(socket);
  socket._write = (chunk, encoding, done) => write(chunk, encoding, forgiving(done));
  if (writev) socket._writev = (chunks, done) => writev(chunks, forgiving(done));
}

/** Gives all the steps of `open` one time limit, and prepares its socket for a server that closes early. */
export async function guarded(open: (late: AbortSignal) => Promise<Socket>): Promise<Socket> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), LIMITS.connectMs);
  const socket = await new Promise<Socket>((resolve, reject) => {
    late.signal.addEventListener('abort', () =>
      reject(Object.assign(new Error('The connection took too long.'), { code: 'UND_ERR_CONNECT_TIMEOUT' })),
    );
    open(late.signal).then(
      (opened) => (late.signal.aborted ? opened.on('error', ignore).destroy() : resolve(opened)),
      reject,
    );
  }).finally(() => clearTimeout(timer));
  const readWhileOpening = socket.bytesRead;
  outliveFailedWrites(socket);
  return socket.on('error', (error: NodeJS.ErrnoException) => {
    if (socket.bytesRead > readWhileOpening && CLOSED_BY_PEER.test(error.code ?? '')) staleErrors.add(error);
  });
}

/** Asks an HTTP proxy for a tunnel to the host of `url`. */
async function tunnel(proxy: URL, url: URL, signal: AbortSignal): Promise<Socket> {
  if (proxy.protocol.startsWith('socks')) {
    const message = 'Passthrough cannot use a SOCKS proxy. Name an HTTP proxy, or add the host to NO_PROXY.';
    throw new GatewayError(502, message, { retryable: false });
  }
  const path = `${url.hostname}:${portOf(url)}`;
  const login = Buffer.from(unescape(`${proxy.username}:${proxy.password}`)).toString('base64');
  const request = (proxy.protocol === 'https:' ? https : http).request(proxy.origin, {
    method: 'CONNECT',
    path,
    headers: { host: path, ...(proxy.username && { 'proxy-authorization': `Basic ${login}` }) },
    // Node would check the proxy's certificate against the `host` header. An address has no server name.
    servername: /^[\d.]+$|^\[/.test(proxy.hostname) ? '' : proxy.hostname,
    agent: false,
    signal,
  });
  const [{ statusCode, statusMessage }, socket] = (await once(request.end(), 'connect')) as [
    IncomingMessage,
    Socket,
  ];
  if (statusCode === 200) return socket;
  socket.on('error', ignore).destroy();
  throw proxyRefusal(statusCode, new Error(statusMessage));
}

/** Opens a connection to the host of `url`: through its proxy if it has one, and with TLS for `https:`. */
export async function openSocket(url: URL, servername?: string): Promise<Socket> {
  const { buildConnector } = await import('undici');
  const connect = (connector ??= buildConnector({ allowH2: false, timeout: LIMITS.connectMs }));
  const { host, protocol, port } = url;
  const hostname = url.hostname.replace(/^\[|\]$/g, '');
  const proxy = proxyFor(url);
  return guarded(async (late) => {
    const httpSocket = proxy && (await tunnel(proxy, url, late));
    if (httpSocket && protocol === 'http:') return httpSocket;
    return socketOf(connect, { host, hostname, protocol, port, servername, httpSocket });
  });
}

export function socketOf(
  connect: buildConnector.connector,
  options: buildConnector.Options,
): Promise<Socket> {
  return new Promise((resolve, reject) =>
    connect(options, (error, socket) => (socket ? resolve(socket) : reject(error))),
  );
}
