// The one adapter that lets plain Express handlers stand in `before` and `use`.
import { ServerResponse } from 'node:http';
import type { Request, RequestHandler, Response } from 'express';
import { middlewareFault } from '../messages/plugin-faults.ts';
import { GatewayError } from '../spec/errors.ts';
import type { Chain } from './chain.ts';
import { CLOSED } from './stopper.ts';
import type { Turn } from './turn.ts';

/** A dummy response, for handlers that run when they may not write to the real one. */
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

/** Runs handlers in order. `chain` is told the name of each, so that a fault or a hang can name it. */
export function runHandlers(turn: Turn, handlers: readonly RequestHandler[], chain: Chain): Promise<void> {
  const { req, res: real } = turn;
  return new Promise((resolve, reject) => {
    const settle = (error?: unknown): void => {
      real.off('close', onClose);
      chain.handlerName = '';
      if (error) reject(error);
      else resolve();
    };
    const onClose = (): void => settle(CLOSED);
    const res = turn.depth > 0 || turn.responder.events?.begun ? detachedResponse(req, real, settle) : real;
    let index = 0;
    const next = (error?: unknown): void => {
      const handler = handlers[index++];
      if (real.destroyed || real.writableEnded) return settle(CLOSED);
      if (error === 'route' || error === 'router') return settle();
      if (error || !handler) return settle(error);
      chain.handlerName = handler.name || 'anonymous';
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
