import type { AttributionStripperOptions } from '@turnout/attribution-stripper';
import type { CaptureOptions } from '@turnout/capture';
import type { CompactorOptions } from '@turnout/compactor';
import type { ContextEditorOptions } from '@turnout/context-editor';
import type { ContextAwarenessOptions, WindowGuardOptions } from '@turnout/context-window';
import type {
  Caller,
  GatewayOptions,
  Logger,
  PoolMember,
  Provider,
  RequireTokenOptions,
  Route,
  Target,
} from '@turnout/core';
import type { CountTokensOptions } from '@turnout/count-tokens';
import type { EffortMapperOptions } from '@turnout/effort-mapper';
import type { GuaranteesOptions } from '@turnout/guarantees';
import type { InspectorOptions } from '@turnout/inspector';
import type { LedgerOptions } from '@turnout/ledger';
import type { MediaOptions } from '@turnout/media';
import type { OverflowRewriterOptions } from '@turnout/overflow-rewriter';
import type { PassthroughOptions } from '@turnout/passthrough';
import type { PriceOptions } from '@turnout/prices';
import type { ReplyRepairOptions } from '@turnout/reply-repair';
import type { TelemetryOptions } from '@turnout/telemetry';
import type { ToolSearchOptions } from '@turnout/tool-search';
import type { WebSearchOptions } from '@turnout/web-search';
import type { RequestHandler } from 'express';

/** A plugin and its options. */
export interface PluginEntry {
  /** A built-in name. Through `loadConfig`, also a package name or a path such as `./my-provider.js`. */
  plugin: string;
  [option: string]: unknown;
}

/** A key of `providers`, the word `passthrough`, or the provider itself. */
export type ProviderChoice = string | Provider;

export interface MemberConfig extends Omit<PoolMember, 'provider'> {
  provider: ProviderChoice;
}

export interface TargetConfig extends Omit<Target, 'provider'> {
  /** A list is a pool: several ways to one model. */
  provider: ProviderChoice | readonly (ProviderChoice | MemberConfig)[];
}

/** The conditions of a route. All of them must hold. */
export interface WhenConfig {
  /** Whether one of Claude Code's subagents is asking. */
  subagent?: boolean;
  /** Whether the history holds an image. */
  images?: boolean;
  /** Whether the history holds a PDF. */
  documents?: boolean;
  /** Whether the request offers a `web_search_*` tool. */
  webSearch?: boolean;
  /** The prompt has at least this many tokens. */
  minTokens?: number;
  /** A caller's id, or a list of them. */
  caller?: string | readonly string[];
  /** Request headers, each with exactly this value. */
  header?: Record<string, string | number | boolean>;
}

/** Middlewares, in order. Through `loadConfig`, an entry may name a plugin that makes one. */
export type HandlersConfig = readonly (RequestHandler | PluginEntry)[];

export interface RouteConfig extends TargetConfig, Pick<Route, 'model' | 'displayName'> {
  when?: Route['when'] | WhenConfig;
  use?: HandlersConfig;
  fallbacks?: readonly TargetConfig[];
}

/** Each is on, off or its options. All but `contextAwareness` and `webSearch` are on by default. */
export interface MiddlewaresConfig {
  attributionStripper?: boolean | AttributionStripperOptions;
  effortMapper?: boolean | EffortMapperOptions;
  media?: boolean | MediaOptions;
  compactor?: boolean | CompactorOptions;
  contextEditor?: boolean | ContextEditorOptions;
  contextAwareness?: boolean | ContextAwarenessOptions;
  windowGuard?: boolean | WindowGuardOptions;
  overflowRewriter?: boolean | OverflowRewriterOptions;
  guarantees?: boolean | GuaranteesOptions;
  replyRepair?: boolean | ReplyRepairOptions;
  toolSearch?: boolean | ToolSearchOptions;
  /** Off by default, since it needs an engine. */
  webSearch?: false | WebSearchOptions;
  countTokens?: boolean | CountTokensOptions;
}

/** Where a token comes from. */
export interface TokenConfig {
  token?: string;
  /** The environment variable that holds the token. */
  tokenEnv?: string;
  /** `sha256:` and the token's hash in hex, as `turnout token` prints it. It is no secret. */
  tokenHash?: string;
}

export interface CallerConfig extends Omit<Caller, 'id'>, TokenConfig {}

export interface AuthConfig extends RequireTokenOptions, TokenConfig {
  /** Who may call beside the operator, by id. Each has a token of its own. */
  callers?: Record<string, CallerConfig>;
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

export interface LogConfig {
  /** Default: `info`, which has a line for each turn. `warn` has one for each turn that fails at its target. */
  level?: LogLevel;
  /** With `json`, each line is one object. Default: `text`. */
  format?: 'text' | 'json';
}

/**
 * What `turnout()` takes, and what a config file holds.
 *
 * @example
 * export default { routes: [{ model: 'gpt-*', provider: openaiResponses() }] } satisfies TurnoutConfig;
 */
export interface TurnoutConfig
  extends PriceOptions,
    Pick<GatewayOptions, 'pingIntervalMs' | 'cooldownMs' | 'idleTimeoutMs' | 'maxInFlightBytes' | 'signal'> {
  /** For editors. It is ignored. */
  $schema?: string;
  providers?: Record<string, PluginEntry | Provider>;
  /** The first match wins. Default: `gpt-*` goes to OpenAI, and `demo` answers offline. */
  routes?: readonly RouteConfig[];
  middlewares?: MiddlewaresConfig;
  /** Your own middlewares for mapped requests. They run before the preset's. */
  use?: HandlersConfig;
  /** Your own middlewares for every turn, mapped or passed through. They run once, before a route is matched. */
  before?: HandlersConfig;
  /** Serves OpenAI's Chat Completions and Responses APIs too. Default: on under `turnout serve`, and otherwise off. */
  openaiEndpoints?: boolean;
  /** Where Claude's ids go when no route takes them. Default: Anthropic. With `false` they get a 404. */
  passthrough?: boolean | PassthroughOptions;
  /**
   * Guards every request that reaches the router. When it is left out, the router's own paths are served only to this
   * machine, or to a caller that `identify()` has named. `false` says that the app guards the router itself.
   */
  auth?: AuthConfig | false;
  /** Adds `/inspector/` and `/metrics`. Default: on under `turnout serve`, and otherwise off. */
  inspector?: boolean | InspectorOptions;
  /** Keeps a row for each call, holds callers to their budgets, and adds `/usage.json` and `/usage.csv`. Default: off. */
  ledger?: boolean | LedgerOptions;
  /** Makes OpenTelemetry spans. `turnout serve` exports them, and an app does so by its own SDK. Default: off. */
  telemetry?: boolean | TelemetryOptions;
  /** Keeps the requests and replies of failed turns, or of all, in files. They hold prompts. Default: off. */
  capture?: boolean | CaptureOptions;
  /** A level for the console, or a logger. `info` has a line per request, and is the default of `serve`. */
  log?: LogLevel | LogConfig | Logger;
  /** Read only by the `turnout` command. */
  server?: ServerConfig;
}
