import type { Socket } from 'node:net';
import { buildConnector, Dispatcher, EnvHttpProxyAgent, Pool } from 'undici';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import { ignore, isRecord, messageOf } from '../spec/values.ts';

type Connector = buildConnector.connector;
type WriteDone = (error?: NodeJS.ErrnoException | null) => void;

const CLOSED_BY_PEER = /^(EPIPE|ECONNRESET|UND_ERR_SOCKET)$/;
/** The errors of sockets that had carried a reply before they were closed. */
const staleErrors = new WeakSet<object>();
// Our own dispatchers, by protocol, so that the host's global one is neither used nor changed.
const shared = new Map<string, Dispatcher>();

/** Whether a request failed because the server closed a kept connection just as it was used again. */
export function wasStale(error: unknown): boolean {
  return isRecord(error) && staleErrors.has(error);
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

/** The library's own timeout does not cover a proxy that never answers a CONNECT. This one covers every step. */
function guarded({ connect: given }: Pool.Options): Connector {
  const connect =
    typeof given === 'function' ? given : buildConnector({ allowH2: false, timeout: LIMITS.connectMs });
  return (options, done) => {
    const late = new AbortController();
    const timer = setTimeout(() => {
      late.abort();
      done(
        Object.assign(new Error('The connection took too long.'), { code: 'UND_ERR_CONNECT_TIMEOUT' }),
        null,
      );
    }, LIMITS.connectMs);
    connect(Object.assign({ signal: late.signal }, options), (...result) => {
      const [, socket] = result;
      if (late.signal.aborted) return void socket?.on('error', ignore).destroy();
      clearTimeout(timer);
      if (socket) outliveFailedWrites(socket);
      socket?.on('error', (error: NodeJS.ErrnoException) => {
        if (socket.bytesRead > 0 && CLOSED_BY_PEER.test(error.code ?? '')) staleErrors.add(error);
      });
      done(...result);
    });
  };
}

function proxyIn(name: string): string {
  const value = (process.env[name.toLowerCase()] || process.env[name] || '').trim();
  // As in curl, a proxy with no scheme speaks HTTP.
  return value === '' || value.includes('://') ? value : `http://${value}`;
}

/** Reads only the variables of one protocol, so that a bad `HTTPS_PROXY` spares a local server. */
function agentOf(protocol: string, options: EnvHttpProxyAgent.Options): Dispatcher {
  const name = protocol === 'https:' && proxyIn('HTTPS_PROXY') ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  try {
    return new EnvHttpProxyAgent({ ...options, httpProxy: proxyIn(name), httpsProxy: '', allowH2: false });
  } catch {
    throw new GatewayError(500, `${name} is not the URL of a proxy, such as http://proxy:3128.`, {
      retryable: false,
    });
  }
}

/** A dispatcher with no open connection. Its owner closes it. */
export function newDispatcher({ protocol }: URL): Dispatcher {
  return agentOf(protocol, {
    factory: (origin, options: Pool.Options) => new Pool(origin, { ...options, connect: guarded(options) }),
  });
}

export function sharedDispatcher(url: URL): Dispatcher {
  const dispatcher = shared.get(url.protocol) ?? newDispatcher(url);
  shared.set(url.protocol, dispatcher);
  return dispatcher;
}

/** Says what went wrong on the way, without the URL or the headers. */
export function transportError(error: unknown): GatewayError {
  if (error instanceof GatewayError) return error;
  const code = isRecord(error) && typeof error.code === 'string' ? error.code : 'no answer';
  const options = { code, cause: error };
  const proxyStatus = /^Proxy [\w ]+\((\d{3})\)/.exec(messageOf(error))?.[1];
  if (proxyStatus) {
    const fix = proxyStatus === '407' ? 'Put its user and password in' : 'Check NO_PROXY and';
    return new GatewayError(
      502,
      `The proxy refused the connection (${proxyStatus}). ${fix} HTTPS_PROXY or HTTP_PROXY.`,
      options,
    );
  }
  if (code === 'UND_ERR_HEADERS_TIMEOUT' || code === 'UND_ERR_BODY_TIMEOUT') {
    return new GatewayError(
      504,
      "The upstream was silent for longer than the provider's idleTimeoutMs.",
      options,
    );
  }
  if (code === 'UND_ERR_INVALID_ARG') {
    const message = "A header of the upstream request is not valid. Check the provider's key and headers.";
    return new GatewayError(500, message, { ...options, retryable: false });
  }
  const advice = code === 'ECONNREFUSED' ? 'Nothing listens there: start the server, or' : 'If this goes on,';
  const fix = `${advice} check the provider's baseUrl and HTTPS_PROXY.`;
  return new GatewayError(502, `The connection to the upstream failed (${code}). ${fix}`, options);
}

/** The library tells which way it chose for a host only to the factory of that host's pool. So this asks as one. */
function connectorOf({ protocol, origin }: URL): Connector {
  let connector: Connector | undefined;
  const factory = (_origin: unknown, options: Pool.Options): Dispatcher => {
    connector = guarded(options);
    return Object.assign(new Dispatcher(), { dispatch: () => true });
  };
  // A request with no method is never sent.
  agentOf(protocol, { factory, proxyTunnel: true }).dispatch(
    { origin, path: '/', method: '' },
    { onResponseError: ignore },
  );
  if (connector) return connector;
  const message = 'Passthrough cannot use a SOCKS proxy. Name an HTTP proxy, or add the host to NO_PROXY.';
  throw new GatewayError(502, message, { retryable: false });
}

/** Opens sockets to a host by the way that a provider's call would take, for a client other than the kit's. */
export function socketsTo(url: URL): () => Promise<Socket> {
  const { host, protocol, port } = url;
  const hostname = url.hostname.replace(/^\[|\]$/g, '');
  let connect: Connector | undefined;
  return () =>
    new Promise((resolve, reject) => {
      connect ??= connectorOf(url);
      connect({ host, hostname, protocol, port }, (error, socket) => {
        if (socket) resolve(socket);
        else reject(messageOf(error).startsWith('Proxy ') ? transportError(error) : error);
      });
    });
}
