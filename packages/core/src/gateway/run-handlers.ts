import { ServerResponse } from 'node:http';
import type { Request, RequestHandler, Response } from 'express';
import { traitsOf } from '../define-middleware.ts';
import { GatewayError } from '../errors.ts';
import { forkRequest, stateOf } from '../request/state.ts';
import type { MessagesRequest } from '../types/messages.ts';
import type { Attempt, Turn } from './attempt.ts';
import { middlewareFault } from './plugin-faults.ts';

/** Thrown when there is nothing left to do: a handler has answered, or the client has left. */
export const ANSWERED = new Error('The request has been answered.');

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

/** Runs Express handlers in order, starting from the client's request, and returns the edited one. */
export function runHandlers(
  turn: Turn,
  attempt: Attempt,
  handlers: readonly RequestHandler[],
): Promise<MessagesRequest> {
  const req = attempt.side ? forkRequest(turn.req) : turn.req;
  req.body = { ...turn.request };
  stateOf(req).exchange = attempt;
  attempt.count = traitsOf(handlers, turn.request.model).find((traits) => traits.count)?.count;

  return new Promise((resolve, reject) => {
    const settle = (error?: unknown): void => {
      turn.res.off('close', onClose);
      if (error) reject(error);
      else resolve(req.body as MessagesRequest);
    };
    const onClose = (): void => settle(ANSWERED);
    const res = attempt.side || turn.committed() ? detachedResponse(req, turn.res, settle) : turn.res;
    let index = 0;
    const next = (error?: unknown): void => {
      const handler = handlers[index++];
      if (turn.res.destroyed || turn.res.writableEnded) return settle(ANSWERED);
      if (error === 'route' || error === 'router') return settle();
      if (error || !handler) return settle(error);
      attempt.handlerName = handler.name;
      try {
        // Express 4 would lose the rejection of an async handler.
        const result: unknown = handler(req, res, next);
        if (typeof result === 'function' && !res.headersSent)
          throw middlewareFault(handler.name, 'returned a function. Call it, and put its result in use');
        if (result)
          Promise.resolve(result).catch((reason: unknown) => settle(reason ?? new Error('Rejected')));
      } catch (thrown) {
        settle(thrown);
      }
    };
    turn.res.once('close', onClose);
    next();
  });
}
