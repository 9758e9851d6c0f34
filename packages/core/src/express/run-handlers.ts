// The one adapter that lets plain Express handlers stand in `before` and `use`.
import { type IncomingMessage, ServerResponse } from 'node:http';
import type { Request, RequestHandler, Response } from 'express';
import type { OpenExchange } from '../engine/routes.ts';
import { ANSWERED } from '../engine/turn.ts';
import { GatewayError } from '../spec/errors.ts';
import type { Exchange } from '../spec/exchange.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import { middlewareFault } from '../messages/plugin-faults.ts';
import { type HttpTurn, knownTurn } from './http-turn.ts';

const SIDE_EXCHANGE = Symbol.for('turnout.sideExchange');

/** The current attempt, or nothing when the request is not on a mapped route. */
export function exchangeOf(req: IncomingMessage): Exchange | undefined {
  return (req as { [SIDE_EXCHANGE]?: Exchange })[SIDE_EXCHANGE] ?? knownTurn(req)?.exchange;
}

/** A response that leads nowhere, for handlers that run when the real one is not theirs to write. */
function detachedResponse(req: Request, real: Response, onAnswer: (error: GatewayError) => void): Response {
  const res = Object.setPrototypeOf(
    new ServerResponse(req),
    Object.getPrototypeOf(real) as object,
  ) as Response;
  res.locals = real.locals;
  res.end = (): Response => {
    onAnswer(
      new GatewayError(res.statusCode, `A middleware answered a further call with status ${res.statusCode}.`),
    );
    return res;
  };
  return res;
}

/** Runs handlers in order. `progress` is told the name of each, so that a fault or a hang can name it. */
export function runHandlers(
  turn: HttpTurn,
  handlers: readonly RequestHandler[],
  progress: { handlerName: string },
  req: Request = turn.req,
): Promise<void> {
  const real = turn.res;
  return new Promise((resolve, reject) => {
    const settle = (error?: unknown): void => {
      real.off('close', onClose);
      if (error) reject(error);
      else resolve();
    };
    const onClose = (): void => settle(ANSWERED);
    const res = req !== turn.req || turn.events?.begun ? detachedResponse(req, real, settle) : real;
    let index = 0;
    const next = (error?: unknown): void => {
      const handler = handlers[index++];
      if (real.destroyed || real.writableEnded) return settle(ANSWERED);
      if (error === 'route' || error === 'router') return settle();
      if (error || !handler) return settle(error);
      progress.handlerName = handler.name;
      try {
        // Express 4 would lose the rejection of an async handler.
        const result: unknown = handler(req, res, next);
        if (typeof result === 'function' && !res.headersSent) {
          throw middlewareFault(handler.name, 'returned a function. Call it, and put its result in use');
        }
        if (result) {
          Promise.resolve(result).catch((reason: unknown) => settle(reason || new Error('Rejected')));
        }
      } catch (thrown) {
        settle(thrown || new Error('Thrown'));
      }
    };
    real.once('close', onClose);
    next();
  });
}

/** Runs the `use` list of one attempt, and gives the request that it made. */
export async function runUse(
  handlers: readonly RequestHandler[],
  exchange: OpenExchange,
  request: MessagesRequest,
): Promise<MessagesRequest> {
  const turn = exchange.turn as HttpTurn;
  // Side calls may run at the same time, so each shows its handlers a view of `req` with a body of its own.
  const req = exchange.side
    ? (Object.create(turn.req, { [SIDE_EXCHANGE]: { value: exchange } }) as Request)
    : turn.req;
  if (!exchange.side) turn.events?.resume();
  req.body = request;
  await runHandlers(turn, handlers, exchange, req);
  return req.body as MessagesRequest;
}
