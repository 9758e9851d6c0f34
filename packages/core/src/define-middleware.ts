import type { Request, RequestHandler, Response } from 'express';
import { GatewayError } from './errors.ts';
import { isRequest, middlewareFault } from './gateway/plugin-faults.ts';
import { modelMatcher } from './model-pattern.ts';
import { sendError } from './reply/send.ts';
import { readRequest } from './request/body.ts';
import { checkRequest } from './request/check.ts';
import { endpointOf } from './request/endpoint.ts';
import { exchangeOf, stateOf } from './request/state.ts';
import type { Exchange, ModelPattern, TokenCounter } from './types/exchange.ts';
import type { MessagesRequest } from './types/messages.ts';
import type { ContextFeature } from './types/provider.ts';

export interface MiddlewareContext {
  req: Request;
  res: Response;
  /** Nothing when the middleware is mounted outside a gateway. */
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
}

/** What a gateway knows of a middleware without running it. */
interface Traits extends Pick<MiddlewareDefinition, 'features' | 'count'> {
  matches(model: string): boolean;
}

const TRAITS = Symbol.for('turnout.middleware');

export function traitsOf(handlers: readonly RequestHandler[], model: string): Traits[] {
  return handlers
    .map((handler) => (handler as { [TRAITS]?: Traits })[TRAITS])
    .filter((traits): traits is Traits => traits?.matches(model) === true);
}

/**
 * Makes an Express handler that sees only Messages requests, read and checked.
 *
 * @example
 * const cold = defineMiddleware({ name: 'cold', handle: (request) => ({ ...request, temperature: 0 }) });
 */
export function defineMiddleware(definition: MiddlewareDefinition): RequestHandler {
  const { name, standalone, features, count } = definition;
  if (typeof name !== 'string' || typeof definition.handle !== 'function') {
    throw new TypeError('defineMiddleware: expected { name, handle(request, context) }');
  }
  const matches = modelMatcher(definition.models);

  async function run(context: MiddlewareContext): Promise<void> {
    const { req, res, exchange, counting } = context;
    const request = exchange ? (req.body as MessagesRequest) : await readRequest(req, res);
    if (!matches((exchange?.original ?? request).model)) return;
    const state = stateOf(req);
    if (!exchange && state.checked !== request) await checkRequest(request, counting);
    if (exchange && count) exchange.count ??= count;
    const edited = (await definition.handle(request, context)) ?? request;
    if (res.headersSent) return;
    if (!isRequest(edited))
      throw middlewareFault(name, 'returned no whole request. Return { ...request, field }, or nothing');
    req.body = state.checked = state.measured = edited;
  }

  const handler: RequestHandler = (req, res, next) => {
    const exchange = exchangeOf(req);
    const endpoint = exchange?.side ? 'messages' : endpointOf(req);
    if (!endpoint) return next();
    if (!exchange && standalone) return standalone(req, res, next);
    run({ req, res, exchange, counting: endpoint === 'count_tokens' }).then(
      () => res.headersSent || next(),
      (error: unknown) => (!exchange && error instanceof GatewayError ? sendError(res, error) : next(error)),
    );
    return undefined;
  };
  Object.defineProperty(handler, 'name', { value: name });
  return Object.assign(handler, { [TRAITS]: { matches, features, count } satisfies Traits });
}
