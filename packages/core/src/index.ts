export { pool } from './engine/pool.ts';
export type { TargetsOptions } from './engine/status.ts';
export {
  beforeCall,
  bodyOf,
  callerOf,
  exchangeOf,
  observe,
  observeWire,
  parserErrors,
  serveAs,
} from './express/accessors.ts';
export {
  defineMiddleware,
  type MiddlewareContext,
  type MiddlewareDefinition,
} from './express/define-middleware.ts';
export { fetchOf } from './express/fetch-of.ts';
export { type Gateway, type GatewayControls, type GatewayOptions, gateway } from './express/gateway.ts';
export { identify, type Verdict } from './express/identify.ts';
export { type RequireTokenOptions, requireToken } from './express/require-token.ts';
export { defineProvider } from './options/define-provider.ts';
export { blocksOf, textOf } from './history/blocks.ts';
export { type ClientTool, clientTools } from './history/client-tools.ts';
export { type Signatures, signatures } from './history/signatures.ts';
export { type ToolNames, toolNames } from './history/tool-names.ts';
export type { SseEvent } from './upstream/read-reply.ts';
export type { KeyContext, ProviderOptions } from './upstream/provider-options.ts';
export { upstreamError } from './upstream/upstream-error.ts';
export type * from './spec/caller.ts';
export { GatewayError, type GatewayErrorOptions, type OverflowFigures } from './spec/errors.ts';
export type * from './spec/client-protocol.ts';
export type { CallCheck, CallLabel, PlannedCall, TurnEvent, WireEvent } from './spec/events.ts';
export type * from './spec/exchange.ts';
export type * from './spec/facts.ts';
export type * from './spec/lessons.ts';
export type * from './spec/media.ts';
export type * from './spec/messages.ts';
export type * from './spec/parts.ts';
export type * from './spec/provider.ts';
export type * from './spec/reports.ts';
export type * from './spec/routes.ts';
