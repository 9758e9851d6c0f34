import type { RequestHandler } from 'express';
import { answer, countTokens, jobOf } from '../engine/dispatch.ts';
import type { Engine, Job } from '../engine/job.ts';
import { type Line, lineFor } from '../engine/routes.ts';
import { Watchdog } from '../engine/watchdog.ts';
import { redact } from '../helpers/redact.ts';
import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { Logger } from '../spec/provider.ts';
import { defined, isRecord, messageOf, stackOf } from '../spec/values.ts';
import { foldReply } from '../messages/fold.ts';
import { StreamedReply } from '../messages/stream.ts';
import { EventStream } from './event-stream.ts';
import type { HttpTurn } from './http-turn.ts';
import { runHandlers } from './run-handlers.ts';

export interface Settings extends Engine {
  before: readonly RequestHandler[];
  pingIntervalMs: number;
}

/** What the client may know of an error. The stack of an unexpected one goes to the log alone. */
export function toGatewayError(error: unknown, log: Logger): GatewayError {
  if (error instanceof GatewayError) return error;
  const { status } = isRecord(error) ? error : {};
  // The convention of Express middlewares for a refusal.
  if (typeof status === 'number' && status >= 400 && status < 500) {
    return new GatewayError(status, messageOf(error));
  }
  log.error(redact(stackOf(error)));
  return new GatewayError(500, "A middleware of the gateway failed. The gateway's log has the cause.");
}

/** Runs `before`, and finds the route. Both may run the operator's code, so the wait for them is bounded. */
async function route(turn: HttpTurn, settings: Settings): Promise<[MessagesRequest, Line | undefined]> {
  const { before, lines, idleTimeoutMs } = settings;
  turn.inBefore = before.length > 0;
  let request = await turn.read();
  const progress = { handlerName: 'when' };
  const runsPlugins = turn.inBefore || lines.some((line) => line.holds);
  const suspect = (): string => `The middleware "${progress.handlerName}"`;
  const watchdog = runsPlugins ? new Watchdog(turn, idleTimeoutMs, suspect) : undefined;
  const bounded = <T>(work: Promise<T>): Promise<T> => watchdog?.watch(work) ?? work;
  try {
    if (turn.inBefore) {
      await bounded(runHandlers(turn, before, progress));
      request = await turn.read();
      turn.announce(request);
    }
    turn.admit(turn.askedModel ?? request.model);
    progress.handlerName = 'when';
    return [request, await bounded(lineFor(lines, request, turn))];
  } finally {
    watchdog?.close();
    turn.inBefore = false;
    // Observers hear of a request that `before` refused, too.
    turn.announce(request);
  }
}

/** Sets the reply's headers, and gives the fields that replace those of its message. */
function commit(turn: HttpTurn): object {
  const { exchange, requestId, askedModel } = turn;
  if (!turn.res.headersSent) turn.setHeaders({ 'request-id': requestId, ...exchange?.replyHeaders });
  return {
    model: askedModel,
    ...defined({ id: exchange?.replyFields.id, model: exchange?.replyFields.model }),
  };
}

async function serveJob(turn: HttpTurn, job: Job, pingIntervalMs: number): Promise<void> {
  const { request } = job;
  if (job.counting) {
    const count = await countTokens(job);
    commit(turn);
    return turn.send(200, count);
  }
  if (!request.stream) {
    const reply = await foldReply(answer(job), request);
    turn.outcome = { stopReason: reply.stop_reason ?? undefined };
    return turn.send(200, { ...reply, ...commit(turn) });
  }
  const events = new EventStream(turn.res, pingIntervalMs, () => reply.ping());
  const reply = new StreamedReply(events, request, () => commit(turn));
  turn.events = events;
  turn.outcome = { stopReason: await reply.write(answer(job)) };
  events.end();
}

/** Serves a Messages request. Resolves to false when no route matches it, and it is for the next handler. */
export async function serveTurn(turn: HttpTurn, settings: Settings): Promise<boolean> {
  const { req } = turn;
  const asHostLeftIt: unknown = req.readableEnded && settings.before.length === 0 ? req.body : undefined;
  const [request, line] = await route(turn, settings);
  if (!line) {
    req.body = asHostLeftIt ?? request;
    return false;
  }
  if (turn.res.destroyed) return true;
  if (!line.targets.some((ways) => ways.some((way) => way.relay))) turn.body.dropBytes();
  await serveJob(turn, jobOf(settings, turn, line, request), settings.pingIntervalMs);
  return true;
}
