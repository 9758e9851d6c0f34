import http, { type ClientRequest, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { GatewayError } from '@turnout/core';
import { isRecord, LIMITS, sendError, stateOf } from '@turnout/core/internal';
import type { NextFunction, Request, Response } from 'express';
import { createProxyMiddleware, type Plugin, proxyEventsPlugin } from 'http-proxy-middleware';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import { isEventStream, prepareRequestHeaders, removeHopByHop } from './headers.ts';
import { watchReply } from './watch-reply.ts';

export type Relay = (
  req: Request,
  res: Response,
  next: NextFunction,
  body: Buffer | undefined,
) => Promise<void>;

/** Our own agent, since the library's default one queues the 257th stream. */
function agentFor(target: string): http.Agent {
  const proxyUrl = getProxyForUrl(target);
  // With a timeout, the agent drops an idle socket before the server's announced one runs out.
  const options = { keepAlive: true, timeout: 60_000 };
  if (proxyUrl) return new HttpsProxyAgent(proxyUrl, options);
  return target.startsWith('https:') ? new https.Agent(options) : new http.Agent(options);
}

function setTimeouts(upstream: ClientRequest, idleTimeoutMs: number): void {
  // A request's timeout starts only once it is connected.
  if (upstream.socket?.connecting) upstream.socket.setTimeout(LIMITS.connectMs);
  upstream.setTimeout(idleTimeoutMs, () => {
    upstream.destroy(
      new GatewayError(504, "Anthropic did not connect, or was silent past passthrough's idleTimeoutMs."),
    );
  });
}

function onReply(reply: IncomingMessage, req: Request, res: Response): void {
  removeHopByHop(reply.headers);
  watchReply(req, reply);
  reply.once('aborted', () => {
    if (!res.destroyed) stateOf(req).outcome = { status: 502, errorType: 'api_error' };
  });
  if (!isEventStream(reply.headers)) return;
  // `compression()` adds `flush`, and would hold the events back.
  if ('flush' in res)
    reply.headers['cache-control'] = `${reply.headers['cache-control'] ?? 'no-cache'}, no-transform`;
  process.nextTick(() => res.headersSent || res.flushHeaders());
}

function onError(error: unknown, res: Response): void {
  const code = isRecord(error) && typeof error.code === 'string' ? error.code : 'no answer';
  const message = `The connection to Anthropic failed (${code}). If this goes on, check passthrough's baseUrl and HTTPS_PROXY.`;
  sendError(res, error instanceof GatewayError ? error : new GatewayError(502, message));
}

/** Relays a request to `target`, with `body` in place of its stream when that has been read. */
export function createRelay(target: string, idleTimeoutMs: number): Relay {
  const bodies = new WeakMap<Request, Buffer>();
  const proxy = createProxyMiddleware<Request, Response>({
    target,
    changeOrigin: true,
    agent: agentFor(target),
    // The default plugins write to the host's console.
    ejectPlugins: true,
    plugins: [proxyEventsPlugin as unknown as Plugin<Request, Response>],
    on: {
      proxyReq(upstream, req) {
        setTimeouts(upstream, idleTimeoutMs);
        const body = bodies.get(req);
        if (body) upstream.write(body);
        bodies.delete(req);
      },
      proxyRes: onReply,
      error: (error, _req, res) => onError(error, res as Response),
    },
  });
  return async (req, res, next, body) => {
    // The library would not notice that the client has left already.
    if (res.destroyed) return;
    prepareRequestHeaders(req.headers, body);
    if (body) bodies.set(req, body);
    await proxy(req, res, next);
  };
}
