import http from 'node:http';
import https from 'node:https';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { buildConnector, Dispatcher, Pool } from 'undici';
import { proxyFor } from './proxies.ts';
import { guarded, openSocket, socketOf } from './sockets.ts';

type Connector = buildConnector.connector;

// Our own dispatchers, by origin, so that the app's global one is neither used nor changed.
const shared = new Map<string, Promise<Dispatcher>>();

const asConnector =
  (open: (options: buildConnector.Options) => Promise<Socket>): Connector =>
  (options, done) =>
    void open(options).then(
      (socket) => done(null, socket),
      (error: Error) => done(error, null),
    );

/** A dispatcher for one origin, with no open connection. Its owner closes it. */
export async function newDispatcher(url: URL): Promise<Dispatcher> {
  // Loaded at the first call, so that an app which mounts only a middleware never pays for it.
  const undici = await import('undici');
  const proxy = proxyFor(url);
  const decompress = undici.interceptors.decompress({ skipErrorResponses: false });
  if (!proxy || (url.protocol === 'https:' && !proxy.protocol.startsWith('socks'))) {
    const connect = asConnector(({ servername }) => openSocket(url, servername));
    return new undici.Pool(url.origin, { allowH2: false, connect }).compose(decompress);
  }
  // undici speaks SOCKS, and gives plain HTTP to a proxy with no tunnel, which many proxies allow only for TLS.
  const factory = (origin: string | URL, options: Pool.Options): Dispatcher => {
    const connect = asConnector((to) => guarded(() => socketOf(options.connect as Connector, to)));
    return new undici.Pool(origin, { ...options, connect });
  };
  return new undici.ProxyAgent({ uri: proxy.href, allowH2: false, factory }).compose(decompress);
}

export function sharedDispatcher(url: URL): Promise<Dispatcher> {
  const dispatcher = shared.get(url.origin) ?? newDispatcher(url);
  shared.set(url.origin, dispatcher);
  return dispatcher;
}

/** A `node:http` agent for one origin, whose sockets are opened as those of `send` are. */
export function agentFor(url: URL): http.Agent {
  // With a timeout, the agent drops an idle socket before the server's announced one runs out.
  const agent = new (url.protocol === 'https:' ? https : http).Agent({ keepAlive: true, timeout: 60_000 });
  agent.createConnection = (_options, done) => {
    const finish = done as (error: Error | null, socket?: Duplex) => void;
    openSocket(url).then((socket) => finish(null, socket), finish);
    return undefined;
  };
  return agent;
}
