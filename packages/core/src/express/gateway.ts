import { unescape } from 'node:querystring';
import express, { type RequestHandler, type Router } from 'express';
import * as v from 'valibot';
import { describeModel, listModels, usualLine } from '../engine/models.ts';
import { Rests } from '../engine/rests.ts';
import { type TargetsOptions, targetsOf } from '../engine/status.ts';
import { ANSWERED } from '../engine/turn.ts';
import { loggerOf } from '../options/logger.ts';
import {
  checkOptions,
  loggerSchema,
  millisecondsSchema,
  optionsSchema,
  positiveInteger,
} from '../options/options.ts';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS, LONGEST_TIMER_MS } from '../spec/limits.ts';
import type { Logger } from '../spec/provider.ts';
import type { Route, TargetStatus } from '../spec/routes.ts';
import { type HttpTurn, PING_MS, turnOf } from './http-turn.ts';
import { handlersSchema, lineOf, routeSchema } from './lines.ts';
import { type Settings, serveTurn, toGatewayError } from './serve-turn.ts';
import { standaloneRouter } from './standalone.ts';

export interface GatewayOptions {
  /** The first route that matches a request serves it. */
  routes: readonly Route[];
  /** Middlewares that run once for every turn and count, mapped or passed through, before a route is matched. */
  before?: readonly RequestHandler[];
  /** Middlewares for mapped requests. They run once per attempt, in order. */
  use?: readonly RequestHandler[];
  /** Default: warnings and errors go to the console, and the rest with `NODE_DEBUG=turnout`. */
  log?: Logger;
  /** The longest wait for the first part, and the silence between pings. Default: 15000. */
  pingIntervalMs?: number;
  /** How long a failing target rests when it names no `retry-after`. Default: 30000. */
  cooldownMs?: number;
  /** How long a middleware or a provider may be silent. Default: 15 minutes. */
  idleTimeoutMs?: number;
  /** The request bodies to hold at once. Past it, new requests get a 529. Default: an eighth of the heap's limit. */
  maxInFlightBytes?: number;
  /** Abort it to end every open turn with an `overloaded_error`, as when a server has run out of time to shut down. */
  signal?: AbortSignal;
}

export interface Gateway extends Router {
  /** Each target of each route, with its facts, its rests and what has been learnt of it. */
  targets(options?: TargetsOptions): Promise<TargetStatus[]>;
}

const schema = optionsSchema({
  routes: v.array(routeSchema),
  before: handlersSchema,
  use: handlersSchema,
  log: v.optional(loggerSchema),
  pingIntervalMs: v.optional(positiveInteger),
  cooldownMs: v.optional(v.pipe(v.number(), v.minValue(0))),
  idleTimeoutMs: v.optional(millisecondsSchema),
  maxInFlightBytes: v.optional(positiveInteger),
  signal: v.optional(v.instance(AbortSignal)),
});

async function serveModels(turn: HttpTurn, id: string | undefined, { lines }: Settings): Promise<boolean> {
  if (id === undefined) {
    turn.send(200, await listModels(lines, new URLSearchParams(turn.req.url.split('?')[1]), turn));
    return true;
  }
  turn.admit(id);
  const line = usualLine(lines, id);
  if (line) turn.send(200, await describeModel(line, id));
  return line !== undefined;
}

/** Resolves to whether the request was served. Nothing for a request that is none of the gateway's business. */
function serve(turn: HttpTurn, settings: Settings): Promise<boolean> | undefined {
  const { path, req } = turn;
  if (req.method === 'POST' && /^\/v1\/messages(\/count_tokens)?$/.test(path)) {
    return serveTurn(turn, settings);
  }
  if (req.method === 'GET' && path === '/v1/models') return serveModels(turn, undefined, settings);
  // The id keeps its case, so it is read from the path as it came.
  const id = req.method === 'GET' && /^\/+v1\/+models\/+(.{1,256}?)\/?$/i.exec(req.path)?.[1];
  if (id) return serveModels(turn, unescape(id), settings);
  if (!/^\/v1\/v1\/(messages|models)/.test(path)) return undefined;
  return Promise.reject(
    new GatewayError(404, "The path has /v1 twice. Remove /v1 from the client's base URL."),
  );
}

/** Gives a function that enrols a turn, to be stopped if the signal is aborted while it is open. */
function stopperOf(signal: AbortSignal): (turn: HttpTurn) => void {
  const open = new Set<HttpTurn>();
  const stop = (turn: HttpTurn): void =>
    turn.stop(new GatewayError(529, 'The gateway is shutting down. Try again.', { code: 'shutdown' }));
  signal.addEventListener('abort', () => open.forEach(stop));
  return (turn) => {
    if (signal.aborted || turn.res.closed) return stop(turn);
    open.add(turn);
    turn.res.once('close', () => open.delete(turn));
  };
}

/**
 * Serves the Messages API for the models that `routes` map. Every other request goes to the next handler.
 *
 * @example
 * app.use('/llm', gateway({ routes: [{ model: 'gpt-*', provider: openaiResponses() }] }), passthrough());
 */
export function gateway(options: GatewayOptions): Gateway {
  checkOptions('gateway', schema, options);
  const { routes, before = [], use = [], maxInFlightBytes, signal } = options;
  const log = loggerOf(options.log);
  const settings: Settings = {
    lines: routes.map((route) => lineOf(route, use)),
    before,
    log,
    rests: new Rests(options.cooldownMs ?? 30_000),
    pingIntervalMs: Math.min(options.pingIntervalMs ?? PING_MS, LONGEST_TIMER_MS),
    idleTimeoutMs: options.idleTimeoutMs ?? LIMITS.idleMs,
  };
  const enrol = signal && stopperOf(signal);
  const isMapped = (model: string): boolean =>
    settings.lines.some((line) => line.matches(model) && !line.targets[0]?.[0]?.relay);

  const router = express.Router().use(function gateway(req, _res, next) {
    const turn = turnOf(req);
    const earlier = turn.isMapped;
    turn.isMapped = earlier ? (model) => earlier(model) || isMapped(model) : isMapped;
    turn.guarded ||= before.length > 0;
    turn.body.claim.limit = maxInFlightBytes;
    const serving = serve(turn, settings);
    if (!serving) return next();
    enrol?.(turn);
    serving.then(
      (served) => served || next(),
      (error: unknown) => error === ANSWERED || turn.res.destroyed || turn.fail(toGatewayError(error, log)),
    );
  });
  return Object.assign(standaloneRouter(router), {
    targets: (given?: TargetsOptions) => targetsOf(settings, given),
  });
}
