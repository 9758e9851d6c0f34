import { unescape } from 'node:querystring';
import express, { type RequestHandler, type Router } from 'express';
import * as v from 'valibot';
import { describeModel, listModels, usualRoute } from '../engine/models.ts';
import { admitModel } from '../engine/permissions.ts';
import { inherit } from '../engine/route.ts';
import { failTurn, findRoute, serveRoute } from '../engine/serve.ts';
import { DEFAULT_SETTINGS, type Settings } from '../engine/settings.ts';
import { explain, type TargetsOptions, targetsOf } from '../engine/status.ts';
import { type Turn, turnOf } from '../engine/turn.ts';
import { loggerOf } from '../options/logger.ts';
import {
  checkOptions,
  loggerSchema,
  millisecondsSchema,
  optionsSchema,
  positiveInteger,
} from '../options/options.ts';
import { GatewayError } from '../spec/errors.ts';
import { LONGEST_TIMER_MS } from '../spec/limits.ts';
import type { Logger } from '../spec/provider.ts';
import type { Route, RouteExplanation, RouteQuestion, TargetStatus } from '../spec/routes.ts';
import { defined } from '../spec/values.ts';
import { OpenTurns } from './open-turns.ts';
import { handlersSchema, routeOf, routeSchema } from './route-options.ts';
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
  /** How long a failing target is on cooldown when it names no `retry-after`. Default: 30000. */
  cooldownMs?: number;
  /** How long a middleware or a provider may be silent. Default: 15 minutes. */
  idleTimeoutMs?: number;
  /** The request bodies to hold at once. Past it, new requests get a 529. Default: an eighth of the heap's limit. */
  maxInFlightBytes?: number;
  /** Abort it to end every open turn with an `overloaded_error`, as when a server has run out of time to shut down. */
  signal?: AbortSignal;
}

export interface Gateway extends Router {
  /** Each target of each route, with its facts, its cooldowns and what has been learnt of it. */
  targets(options?: TargetsOptions): Promise<TargetStatus[]>;
}

export interface GatewayControls {
  /** Which route and targets would serve a request, and why. `before` does not run. */
  explain(question: RouteQuestion): Promise<RouteExplanation>;
  /** Swaps the options in one step, or throws and changes nothing. Open turns finish as they began, and `signal` stays. */
  reload(options: GatewayOptions): void;
  /** Resolves when every open turn has sent its `end` event. */
  idle(): Promise<void>;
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

function settingsOf(options: GatewayOptions): Settings {
  checkOptions('gateway', schema, options);
  const { routes, before, use = [], pingIntervalMs, cooldownMs, idleTimeoutMs, maxInFlightBytes } = options;
  const ping = pingIntervalMs && Math.min(pingIntervalMs, LONGEST_TIMER_MS);
  return {
    ...DEFAULT_SETTINGS,
    ...defined({ before, cooldownMs, idleTimeoutMs, maxInFlightBytes, pingIntervalMs: ping }),
    routes: routes.map((route) => routeOf(route, use)),
    log: loggerOf(options.log),
  };
}

async function serveTurn(turn: Turn): Promise<boolean> {
  const { req, body, settings } = turn;
  const asAppLeftIt: unknown = body.isRead && settings.before.length === 0 ? req.body : undefined;
  const route = await findRoute(turn);
  if (route) await serveRoute(turn, route);
  else {
    req.body = turn.isTranslated ? turn.request : (asAppLeftIt ?? turn.request);
    body.offer({ toParsers: false });
  }
  return route !== undefined;
}

async function serveModels(turn: Turn, id?: string): Promise<boolean> {
  const { req, caller, settings } = turn;
  const send = (body: Record<string, unknown>): void => turn.send(200, turn.editModels?.(body) ?? body);
  if (id === undefined) {
    send(await listModels(settings.routes, new URLSearchParams(req.url.split('?')[1]), caller));
    return true;
  }
  admitModel(caller, id);
  const route = usualRoute(settings.routes, id);
  if (route) send(await describeModel(route, id));
  return route !== undefined;
}

/** Resolves to whether the request was served. `undefined` for a path that the gateway does not handle. */
function serve(turn: Turn): Promise<boolean> | undefined {
  const { path, req } = turn;
  if (turn.isTranslated || (req.method === 'POST' && /^\/v1\/messages(\/count_tokens)?$/.test(path))) {
    return serveTurn(turn);
  }
  if (req.method === 'GET' && path === '/v1/models') return serveModels(turn);
  // The id keeps its case, so it is read from the path as it came.
  const id = req.method === 'GET' && /^\/+v1\/+models\/+(.{1,256}?)\/?$/i.exec(req.path)?.[1];
  if (id) return serveModels(turn, unescape(id));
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
export function gateway(options: GatewayOptions): Gateway & GatewayControls {
  let settings = settingsOf(options);
  const open = new OpenTurns(options.signal);

  const router = express.Router().use(function gateway(req, _res, next) {
    const turn = turnOf(req);
    turn.gateways.push(settings);
    turn.body.claim.limit = settings.maxInFlightBytes;
    const serving = serve(turn);
    if (!serving) return next();
    open.add(turn);
    serving.then(
      (served) => served || next(),
      (error: unknown) => failTurn(turn, error),
    );
  });
  return Object.assign(standaloneRouter(router), {
    targets: (given?: TargetsOptions) => targetsOf(settings.routes, given),
    explain: (question: RouteQuestion) => explain(settings.routes, question),
    reload(given: GatewayOptions) {
      const next = settingsOf(given);
      inherit(next.routes, settings.routes);
      settings = next;
    },
    idle: () => open.idle(),
  });
}
