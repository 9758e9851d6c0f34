import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listening {
  url: string;
  /** Also drops the connections that are still open. */
  close(): Promise<void>;
}

export async function listen(listener: RequestListener): Promise<Listening> {
  // On a busy machine, Node's 5 seconds would close a pooled connection just as a client reuses it.
  const server = createServer({ keepAliveTimeout: 120_000 }, listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
