// `@turnout/core/middleware`: the little that a middleware needs, so that a piece mounted alone loads no gateway.
export { defineMiddleware, type MiddlewareContext } from './express/define-middleware.ts';
export { GatewayError } from './spec/errors.ts';
