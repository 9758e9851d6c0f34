import type { Request, RequestHandler, Response } from 'express';
import type { Traits } from '../engine/routes.ts';
import { modelMatcher } from '../helpers/model-pattern.ts';
import type { ModelPattern } from '../spec/caller.ts';
import { GatewayError } from '../spec/errors.ts';
import type { Exchange, TokenCounter } from '../spec/exchange.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { ContextFeature } from '../spec/facts.ts';
import { checkOutline } from '../messages/check.ts';
import { isRequest, middlewareFault } from '../messages/plugin-faults.ts';
import { turnOf } from './http-turn.ts';
import { exchangeOf } from './run-handlers.ts';

export interface MiddlewareContext {
  req: Request;
  res: Response;
  /** Nothing when the middleware is mounted outside a gateway, or in `before`. */
  exchange: Exchange | undefined;
  /** Whether the request is for `count_tokens`. */
  counting: boolean;
}

export interface MiddlewareDefinition {
  name: string;
  /** Only requests for these models, by the id that the client asked for. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
  /** Returns a new request, or nothing to keep it. It may also answer through `res`, or throw. */
  handle(
    request: MessagesRequest,
    context: MiddlewareContext,
  ): MessagesRequest | Response | void | Promise<MessagesRequest | Response | void>;
  /** Runs in place of `handle` outside a gateway, with the body unread and `models` not applied. */
  standalone?: RequestHandler;
  /** The context features that this middleware gives to a model, for `/v1/models`. */
  features?: readonly ContextFeature[];
  /** Becomes `exchange.count` before any handler runs, so that earlier ones count with it too. */
  count?: TokenCounter;
  /** What `exchange.measure` counts with when no middleware gives a `count`. */
  defaultCount?: TokenCounter;
  /** Names of middlewares that must run before this one. If one stands later in `use`, this one moves behind it. */
  after?: readonly string[];
}

const TRAITS = Symbol.for('turnout.middleware');

export function traitsOf(
  handler: RequestHandler,
): (Traits & Pick<MiddlewareDefinition, 'after'>) | undefined {
  return (handler as { [TRAITS]?: Traits })[TRAITS];
}

/**
 * Makes an Express handler that sees only Messages requests, read and checked.
 *
 * @example
 * const cold = defineMiddleware({ name: 'cold', handle: (request) => ({ ...request, temperature: 0 }) });
 */
export function defineMiddleware(definition: MiddlewareDefinition): RequestHandler {
  const { name, standalone, features, count, defaultCount, after } = definition;
  if (typeof name !== 'string' || typeof definition.handle !== 'function') {
    throw new TypeError('defineMiddleware: expected { name, handle(request, context) }');
  }
  const matches = modelMatcher(definition.models);

  async function run(context: MiddlewareContext): Promise<void> {
    const { req, res, exchange } = context;
    const turn = turnOf(req);
    const request = exchange ? (req.body as MessagesRequest) : await turn.read();
    if (!matches((exchange?.original ?? request).model)) return;
    if (!exchange && turn.body.outlined !== request) checkOutline(request);
    if (exchange && count) exchange.count ??= count;
    const edited = (await definition.handle(request, context)) ?? request;
    if (res.headersSent) return;
    if (!isRequest(edited)) {
      throw middlewareFault(name, 'returned no whole request. Return { ...request, field }, or nothing');
    }
    req.body = edited;
    if (!exchange) turn.body.outlined = edited;
  }

  const handler: RequestHandler = (req, res, next) => {
    const exchange = exchangeOf(req);
    const turn = turnOf(req);
    if (!exchange && !turn.endpoint) return next();
    if (!exchange && standalone) return standalone(req, res, next);
    const counting = exchange ? turn.counting && !exchange.side : turn.endpoint === 'count_tokens';
    run({ req, res, exchange, counting }).then(
      () => res.headersSent || next(),
      (error: unknown) => (!exchange && error instanceof GatewayError ? turn.fail(error) : next(error)),
    );
    return undefined;
  };
  Object.defineProperty(handler, 'name', { value: name });
  return Object.assign(handler, { [TRAITS]: { matches, features, count, defaultCount, after } });
}
