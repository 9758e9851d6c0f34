import type { Request, RequestHandler, Response } from 'express';
import { withTraits } from '../engine/traits.ts';
import { turnOf } from '../engine/turn.ts';
import { modelMatcher } from '../helpers/model-pattern.ts';
import type { ModelPattern } from '../spec/caller.ts';
import { GatewayError } from '../spec/errors.ts';
import type { Exchange, TokenCounter, Wrapper } from '../spec/exchange.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { ContextFeature } from '../spec/facts.ts';
import { checkOutline } from '../messages/check-field.ts';
import { isRequest, middlewareFault } from '../messages/plugin-faults.ts';

export interface MiddlewareContext {
  req: Request;
  res: Response;
  /** Nothing when the middleware is mounted outside a gateway, or in `before`. */
  exchange: Exchange | undefined;
  /** Whether the request is for `count_tokens`. */
  counting: boolean;
  /** Wraps the reply: in `use` that of the attempt, and in `before` that of the turn, also on passthrough. */
  wrap(this: void, wrapper: Wrapper): void;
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
  /** Says that it does nothing outside a gateway's `use`. There the request passes unread. */
  needsGateway?: boolean;
  /** The context features that this middleware gives to a model, for `/v1/models`. */
  features?: readonly ContextFeature[];
  /** Becomes `exchange.count` before any handler runs, so that earlier ones count with it too. */
  count?: TokenCounter;
  /** What `exchange.measure` counts with when no middleware gives a `count`. */
  defaultCount?: TokenCounter;
  /** Names of middlewares that must run before this one. If one stands later in `use`, this one moves behind it. */
  after?: readonly string[];
}

/**
 * Makes an Express handler that sees only Messages requests, read and checked.
 *
 * @example
 * const cold = defineMiddleware({ name: 'cold', handle: (request) => ({ ...request, temperature: 0 }) });
 */
export function defineMiddleware(definition: MiddlewareDefinition): RequestHandler {
  const { name, standalone, needsGateway, features, count, defaultCount, after } = definition;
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
    if (!exchange) turn.body.watchForEdits();
    if (exchange && count) exchange.count ??= count;
    const edited = (await definition.handle(request, context)) ?? request;
    if (res.headersSent) return;
    if (!isRequest(edited)) {
      throw middlewareFault(name, 'returned no whole request. Return { ...request, field }, or nothing');
    }
    req.body = edited;
    if (!exchange) turn.body.outlined = edited;
  }

  function noWrap(): never {
    throw middlewareFault(name, "wraps the reply outside a gateway. Put it in a gateway's before or use");
  }

  const handler: RequestHandler = (req, res, next) => {
    const turn = turnOf(req);
    const { exchange, counting, chain } = turn;
    if (!exchange && (needsGateway || !turn.endpoint)) return next();
    if (!exchange && standalone) return standalone(req, res, next);
    const before = chain?.handlerName ? chain : undefined;
    run({ req, res, exchange, counting, wrap: exchange?.wrap ?? before?.wrap ?? noWrap }).then(
      () => {
        if (res.headersSent) return;
        if (!exchange && !before) turn.body.offer();
        next();
      },
      (error: unknown) => (!exchange && error instanceof GatewayError ? turn.fail(error) : next(error)),
    );
    return undefined;
  };
  Object.defineProperty(handler, 'name', { value: name });
  return withTraits(handler, { matches, features, count, defaultCount, after });
}
