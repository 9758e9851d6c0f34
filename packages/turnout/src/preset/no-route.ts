import { noRouteFor, turnOf } from '@turnout/core/internal';
import type { RequestHandler } from 'express';

/** Stands after the gateway in place of passthrough. */
export const noRoute: RequestHandler = function noRoute(req, _res, next) {
  const turn = turnOf(req);
  const model = turn.request?.model ?? (req.method === 'GET' && /^\/v1\/models\/(.+)/.exec(req.path)?.[1]);
  if (model) turn.fail(noRouteFor(turn, model));
  else next();
};
