import { EventEmitter } from 'node:events';
import type { ClientRequest, IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { PassThrough, type Readable } from 'node:stream';
import { GatewayError } from '@turnout/core';
import { agentFor, silenceError, type Turn, transportError, wasStale } from '@turnout/core/internal';
import { createProxyMiddleware, proxyEventsPlugin } from 'http-proxy-middleware';

export interface Outgoing {
  headers: IncomingHttpHeaders;
  /** Without it, the request's own stream is piped. */
  body: Buffer | undefined;
  /** The path and the query. */
  url: string;
}

/** Sends a turn's request, and resolves when the head of the reply has come. It rejects with a `GatewayError`. */
export type Send = (turn: Turn, outgoing: Outgoing) => Promise<IncomingMessage>;

/**
 * One try, as http-proxy-middleware sees it: it stands in for the client's response. The proxy ends the response that
 * it is given when a try fails, but the real one may still be needed for a retry or a fallback.
 */
class Try extends EventEmitter {
  upstream: ClientRequest | undefined;
  /** Tells the proxy that there is nothing for it to destroy. */
  readonly destroyed = true;
}

const OWNER = "passthrough's";

/** The client's request as the proxy should send it. The real one keeps its headers, for a fallback. */
function requestOf({ req }: Turn, { headers, body, url }: Outgoing): IncomingMessage {
  const stream: Readable = body ? new PassThrough().end(body) : req.pipe(new PassThrough());
  const fields = {
    method: req.method,
    url,
    headers,
    httpVersionMajor: 1,
    socket: { writable: true },
  };
  return Object.assign(stream, fields) as unknown as IncomingMessage;
}

export function createSender(target: string, idleTimeoutMs: number): Send {
  const tryOf = (res: unknown): Try => res as Try;
  const proxy = createProxyMiddleware({
    target,
    changeOrigin: true,
    agent: agentFor(new URL(target)),
    selfHandleResponse: true,
    // The default plugins write to the host's console.
    ejectPlugins: true,
    plugins: [proxyEventsPlugin],
    on: {
      proxyReq: (upstream, _req, res) => void tryOf(res).emit('request', upstream),
      proxyRes: (reply, _req, res) => void tryOf(res).emit('reply', reply),
      error: (error, _req, res) => void tryOf(res).emit('failure', error),
    },
  });

  function once(turn: Turn, request: IncomingMessage, attempt: Try): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      let reply: IncomingMessage | undefined;
      const close = (): void => {
        withdraw();
        // http-proxy-middleware takes `close` for a client that has left, and aborts the upstream request.
        if (!reply?.complete) attempt.emit('close');
      };
      const fail = (error: unknown): void => {
        if (reply) return void reply.destroy(transportError(error, OWNER));
        reject(error);
        close();
      };
      const withdraw = turn.stopper.onStop((reason) => queueMicrotask(() => reply || fail(reason)));

      attempt.on('failure', fail);
      attempt.once('request', (upstream: ClientRequest) => {
        attempt.upstream = upstream;
        upstream.setTimeout(idleTimeoutMs, () => fail(silenceError(OWNER)));
        upstream.once('upgrade', (_reply, socket: Readable) => {
          socket.destroy();
          fail(
            new GatewayError(502, 'Anthropic answered with a change of protocol, which nobody asked for.'),
          );
        });
      });
      attempt.once('reply', (incoming: IncomingMessage) => {
        const status = incoming.statusCode ?? 0;
        if (status < 200 || status > 599) {
          return fail(
            new GatewayError(502, `Anthropic answered with the status ${status}, which HTTP does not have.`),
          );
        }
        reply = incoming.once('close', close);
        resolve(reply);
      });
      if (!turn.stopped) proxy(request, attempt as unknown as ServerResponse, fail).catch(fail);
    });
  }

  return async (turn, outgoing) => {
    for (let retried = false; ; retried = true) {
      const attempt = new Try();
      try {
        return await once(turn, requestOf(turn, outgoing), attempt);
      } catch (error) {
        if (turn.stopped) throw turn.stopped;
        const canRepeat = outgoing.body !== undefined || turn.req.method === 'GET';
        if (retried || !canRepeat || !wasStale(error, attempt.upstream)) throw transportError(error, OWNER);
      }
    }
  };
}
