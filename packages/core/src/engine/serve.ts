import { redact } from '../helpers/redact.ts';
import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import { isRecord, messageOf, stackOf } from '../spec/values.ts';
import type { Attempt } from './attempt.ts';
import { partsOf } from './attempt-parts.ts';
import { tryTargets } from './attempts.ts';
import { Chain } from './chain.ts';
import { countOn } from './count.ts';
import { admitRequest } from './permissions.ts';
import { relayBytes, relayOf } from './relay.ts';
import { headersOf, ReplyWriter } from './reply.ts';
import { type Route, routeFor } from './route.ts';
import { runHandlers } from './run-handlers.ts';
import { serveWrapped } from './serve-wrapped.ts';
import { CLOSED } from './stopper.ts';
import type { Turn } from './turn.ts';
import { Watchdog } from './watchdog.ts';

/** Tells the client of whatever a turn threw. The stack of an unexpected error goes to the log alone. */
export function failTurn(turn: Turn, error: unknown): void {
  if (error === CLOSED || turn.res.destroyed) return;
  if (error instanceof GatewayError) return turn.fail(error);
  const { status } = isRecord(error) ? error : {};
  // Express middlewares refuse a request by throwing an error with a 4xx `status`.
  if (typeof status === 'number' && status >= 400 && status < 500) {
    return turn.fail(new GatewayError(status, messageOf(error)));
  }
  turn.settings.log.error(redact(stackOf(error)));
  turn.fail(new GatewayError(500, "A middleware of the gateway failed. The gateway's log has the cause."));
}

/** Reads the request, runs `before`, and finds the route. The wait for the operator's code is bounded. */
export async function findRoute(turn: Turn): Promise<Route | undefined> {
  const { before, routes, idleTimeoutMs } = turn.settings;
  let request = await turn.read();
  admitRequest(turn.caller, turn.asked ?? request);
  if (before.length === 0 && !routes.some((route) => route.options.when && route.matches(request.model))) {
    turn.announce();
    return routeFor(routes, request, turn);
  }
  const chain = (turn.chain ??= new Chain());
  const watchdog = new Watchdog(turn, idleTimeoutMs, () => `The middleware "${chain.handlerName || 'when'}"`);
  const { caller } = turn;
  turn.body.watchForEdits();
  try {
    await watchdog.watch(runHandlers(turn, before, chain));
    request = await turn.read();
    // A handler in `before` may be the one that identifies the caller.
    if (turn.caller !== caller) admitRequest(turn.caller, turn.asked ?? request);
    turn.announce();
    return await watchdog.watch(routeFor(routes, request, turn));
  } finally {
    watchdog.close();
  }
}

async function serveAttempt(attempt: Attempt, writer: ReplyWriter): Promise<void> {
  const { turn } = attempt;
  const relay = relayOf(attempt);
  writer.attempt = attempt;
  // Anthropic answers a relayed request with a status of its own, so no ping may begin the stream first.
  if (relay) turn.responder.events?.pause();
  else writer.keepAlive();
  const request = await attempt.prepare();
  if (relay) return relayBytes(attempt, relay, request);
  if (!turn.counting) return writer.write(partsOf(attempt, request));
  const count = await attempt.watchdog.watch(countOn(attempt, request));
  attempt.close();
  writer.commit();
  turn.send(200, count);
}

/** Serves a turn that has been read, on its route. */
export async function serveRoute(turn: Turn, route: Route): Promise<void> {
  const request = turn.request as MessagesRequest;
  const { chain } = turn;
  if (turn.res.destroyed) return;
  if (!route.targets.some((pool) => pool.some(({ relay }) => relay))) turn.body.dropBytes();
  const writer = new ReplyWriter(turn, request);
  try {
    if (chain?.isEmpty === false && !turn.counting) await serveWrapped(turn, route, request, writer, chain);
    else await tryTargets(turn, route, request, (attempt) => serveAttempt(attempt, writer));
  } catch (error) {
    turn.setHeaders(headersOf(writer.attempt));
    throw error;
  } finally {
    const omitted = writer.attempt?.omissions.total;
    if (omitted) turn.outcome.omitted = omitted;
  }
}
