import { unescape } from 'node:querystring';
import express, { type Request, type RequestHandler, type Response, type Router } from 'express';
import * as v from 'valibot';
import { GatewayError } from '../errors.ts';
import { defaultLogger } from '../logger.ts';
import { checkOptions, optionsSchema, positiveInteger } from '../options.ts';
import { sendError, sendJson } from '../reply/send.ts';
import { readRequest } from '../request/body.ts';
import { checkRequest, refuseThread } from '../request/check.ts';
import { stateOf } from '../request/state.ts';
import type { Route } from '../types/exchange.ts';
import type { Logger } from '../types/provider.ts';
import { Cooldowns } from './cooldowns.ts';
import { describeModel, listModels } from './models.ts';
import { handlersSchema, routeSchema, toLine } from './routes.ts';
import { type Settings, serveTurn, toGatewayError } from './serve-turn.ts';

export interface GatewayOptions {
  /** The first route that matches a request's model serves it. */
  routes: readonly Route[];
  /** Middlewares for mapped requests. They run once per attempt, in order. */
  use?: readonly RequestHandler[];
  /** Default: warnings and errors go to the console, and the rest with `NODE_DEBUG=turnout`. */
  log?: Logger;
  /** The longest wait for the first part, and the silence between pings. Default: 15000. */
  pingIntervalMs?: number;
  /** How long a failing target rests when it names no `retry-after`. Default: 30000. */
  cooldownMs?: number;
}

const schema = optionsSchema({
  routes: v.array(routeSchema),
  use: handlersSchema,
  log: v.optional(
    v.object({ debug: v.function(), info: v.function(), warn: v.function(), error: v.function() }),
  ),
  pingIntervalMs: v.optional(positiveInteger),
  cooldownMs: v.optional(v.pipe(v.number(), v.minValue(0))),
});

/** Resolves to whether the request was the gateway's. */
async function serveMessages(
  req: Request,
  res: Response,
  counting: boolean,
  settings: Settings,
): Promise<boolean> {
  const asHostLeftIt: unknown = req.readableEnded ? req.body : undefined;
  const request = await readRequest(req, res);
  const line = settings.lines.find((candidate) => candidate.matches(request.model));
  if (!line) {
    req.body = asHostLeftIt ?? request;
    return false;
  }
  refuseThread(request);
  if (stateOf(req).checked !== request) await checkRequest(request, counting);
  await serveTurn(req, res, line, settings);
  return true;
}

async function serveModels(
  req: Request,
  res: Response,
  id: string | undefined,
  { lines }: Settings,
): Promise<boolean> {
  const line = id === undefined ? undefined : lines.find((candidate) => candidate.matches(id));
  if (id === undefined) sendJson(res, 200, listModels(lines, new URLSearchParams(req.url.split('?')[1])));
  else if (line) sendJson(res, 200, describeModel(line, id));
  return res.writableEnded;
}

/** Nothing for a request that is none of the gateway's business. */
function serve(req: Request, res: Response, settings: Settings): Promise<boolean> | undefined {
  const { method, path } = req;
  const messages = method === 'POST' && /^\/v1\/messages(\/count_tokens)?\/?$/.exec(path);
  if (messages) return serveMessages(req, res, Boolean(messages[1]), settings);
  const models = method === 'GET' && /^\/v1\/models(?:\/(.{1,256}?))?\/?$/.exec(path);
  if (models) return serveModels(req, res, models[1] && unescape(models[1]), settings);
  if (!/^\/v1\/v1\/(messages|models)/.test(path)) return undefined;
  return Promise.reject(
    new GatewayError(404, "The path has /v1 twice. Remove /v1 from the client's base URL."),
  );
}

/**
 * Serves the Messages API for the models that `routes` map. Every other request goes to the next handler.
 *
 * @example
 * app.use('/llm', gateway({ routes: [{ model: 'gpt-*', provider: openaiResponses() }] }), passthrough());
 */
export function gateway(options: GatewayOptions): Router {
  checkOptions('gateway', schema, options);
  const { routes, use = [], log = defaultLogger, pingIntervalMs = 15_000, cooldownMs = 30_000 } = options;
  const lines = routes.map((route) => toLine(route, use));
  const settings: Settings = { lines, log, pingIntervalMs, cooldowns: new Cooldowns(cooldownMs) };

  return express.Router().use(function gateway(req, res, next) {
    const serving = serve(req, res, settings);
    if (!serving) return next();
    serving.then(
      (served) => served || next(),
      (error: unknown) => sendError(res, toGatewayError(error, log)),
    );
  });
}
