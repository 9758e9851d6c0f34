import type { AttributionStripperOptions } from '@turnout/attribution-stripper';
import type { CompactorOptions } from '@turnout/compactor';
import type { ContextEditorOptions } from '@turnout/context-editor';
import type { ContextAwarenessOptions, WindowGuardOptions } from '@turnout/context-window';
import type { GatewayOptions, Logger, Provider, RequireTokenOptions, Route, Target } from '@turnout/core';
import type { CountTokensOptions } from '@turnout/count-tokens';
import type { EffortMapperOptions } from '@turnout/effort-mapper';
import type { InspectorOptions } from '@turnout/inspector';
import type { OverflowRewriterOptions } from '@turnout/overflow-rewriter';
import type { PassthroughOptions } from '@turnout/passthrough';

/** A plugin and its options. */
export interface PluginEntry {
  /** A built-in name. Through `loadConfig`, also a package name or a path such as `./my-provider.js`. */
  plugin: string;
  [option: string]: unknown;
}

export interface TargetConfig extends Omit<Target, 'provider'> {
  /** A key of `providers`, or the provider itself. */
  provider: string | Provider;
}

export interface RouteConfig extends TargetConfig, Pick<Route, 'model' | 'use' | 'displayName'> {
  fallbacks?: readonly TargetConfig[];
}

/** Each is on, off or its options. All but `contextAwareness` are on by default. */
export interface MiddlewaresConfig {
  attributionStripper?: boolean | AttributionStripperOptions;
  effortMapper?: boolean | EffortMapperOptions;
  compactor?: boolean | CompactorOptions;
  contextEditor?: boolean | ContextEditorOptions;
  contextAwareness?: boolean | ContextAwarenessOptions;
  windowGuard?: boolean | WindowGuardOptions;
  overflowRewriter?: boolean | OverflowRewriterOptions;
  countTokens?: boolean | CountTokensOptions;
}

export interface AuthConfig extends RequireTokenOptions {
  /** The environment variable that holds the token. */
  tokenEnv?: string;
}

export interface ServerConfig {
  /** Default: 3001. `--port` and `PORT` come first. */
  port?: number;
  /** Default: 127.0.0.1. Any address but a loopback one needs a token. */
  host?: string;
  /** How long an idle connection is kept. Default: 620000, so that a load balancer closes first. */
  keepAliveTimeoutMs?: number;
  /** How long open requests may go on after SIGTERM. Default: 25000. */
  shutdownTimeoutMs?: number;
}

export type LogLevel = 'debug' | 'info' | 'warn' | 'error' | 'silent';

/**
 * What `turnout()` takes, and what a config file holds.
 *
 * @example
 * export default { routes: [{ model: 'gpt-*', provider: openaiResponses() }] } satisfies TurnoutConfig;
 */
export interface TurnoutConfig extends Pick<GatewayOptions, 'pingIntervalMs' | 'cooldownMs'> {
  providers?: Record<string, PluginEntry | Provider>;
  /** The first match wins. Default: `gpt-*` goes to OpenAI, and `demo` answers offline. */
  routes?: readonly RouteConfig[];
  middlewares?: MiddlewaresConfig;
  /** Your own middlewares for mapped requests. They run before the preset's. */
  use?: GatewayOptions['use'];
  /** Where unmapped models go. Default: Anthropic. With `false` they get a 404. */
  passthrough?: boolean | PassthroughOptions;
  /** Guards every request that reaches the router. */
  auth?: AuthConfig;
  /** Adds `/inspector/` and `/metrics`. Default: on under `turnout serve`, and otherwise off. */
  inspector?: boolean | InspectorOptions;
  /** A level for the console, or a logger. `info` has a line per request, and is the default of `serve`. */
  log?: LogLevel | Logger;
  /** Read only by the `turnout` command. */
  server?: ServerConfig;
}
