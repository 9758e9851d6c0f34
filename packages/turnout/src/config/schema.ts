import { checkOptions, isRecord, OptionsError, optionsSchema, schemas } from '@turnout/core/kit';
import * as v from 'valibot';
import type { MiddlewaresConfig, TurnoutConfig } from './types.ts';

// Only the outline is checked here. The factory that takes a value checks the rest, through `within`.
const later = v.optional(v.unknown());
const isPromise = (value: unknown): boolean => isRecord(value) && typeof value.then === 'function';
export const mapping = (message: string): v.GenericSchema<Record<string, unknown>> =>
  v.custom<Record<string, unknown>>(
    (value) => isRecord(value) && !isPromise(value),
    ({ input }) => (isPromise(input) ? 'it is a promise. Await it first.' : message),
  );
const toggle = v.optional(v.union([v.boolean(), mapping('')], 'expected true, false or a map of options'));
const timeout = v.optional(v.pipe(schemas.positiveInteger, v.maxValue(2 ** 31 - 1)));

// A pattern with spaces or curly quotes around it would never match, and its requests would pass through unnoticed.
const model = v.custom<unknown>(
  (value) => typeof value !== 'string' || !/^[\s“‘]|\s$/.test(value),
  'remove the spaces or the curly quotes around it',
);
const HANDLER = 'expected an Express handler, or an entry such as { plugin: ./redact.mjs }';
const handlers = v.optional(
  v.array(
    v.union([v.function(), mapping('')], HANDLER),
    'expected a list of Express handlers or plugin entries',
  ),
);
const target = mapping('expected a map with the keys provider and upstreamModel');
const route = v.pipe(
  mapping('expected a map with the keys model and provider'),
  v.looseObject({
    model: v.optional(model),
    use: handlers,
    fallbacks: v.optional(v.array(target, 'expected a list')),
  }),
);

const middlewares = optionsSchema({
  attributionStripper: toggle,
  effortMapper: toggle,
  media: toggle,
  compactor: toggle,
  contextEditor: toggle,
  contextAwareness: toggle,
  windowGuard: toggle,
  overflowRewriter: toggle,
  guarantees: toggle,
  replyRepair: toggle,
  toolSearch: toggle,
  webSearch: toggle,
  countTokens: toggle,
} satisfies Record<keyof MiddlewaresConfig, unknown>);

const providers = v.pipe(
  mapping('expected a map of names to providers, not a list'),
  v.record(
    v.string(),
    // `passthrough()` is a function as well as a provider.
    v.lazy((entry) =>
      typeof entry === 'function' && 'stream' in entry
        ? v.unknown()
        : mapping('expected a map such as { plugin: openai-chat }'),
    ),
  ),
);

// These messages quote nothing: a value that stands here by mistake is likely to be the token.
const tokenEnv = v.exactOptional(
  v.message(schemas.envName, 'expected the name of a variable, such as TURNOUT_TOKEN'),
);
const tokenHash = v.exactOptional(
  v.message(
    v.pipe(v.string(), v.regex(/^sha256:[\da-fA-F]{64}$/)),
    'expected sha256: and 64 hex digits, as turnout token prints them',
  ),
);
const tokenKeysIn = (given: object): number =>
  ['token', 'tokenEnv', 'tokenHash'].filter((key) => key in given).length;
const ONE_TOKEN = 'give token or tokenEnv or tokenHash, and only one of them';

const budget = v.pipe(
  mapping('expected a map such as { limit: 200, per: month }'),
  optionsSchema({
    limit: v.pipe(v.number('expected a plain number, with no currency or quotes'), v.minValue(0)),
    per: v.picklist(['day', 'week', 'month'], 'expected day, week or month'),
  }),
);

const caller = v.pipe(
  mapping('expected a map such as { tokenEnv: ANN_TOKEN }'),
  optionsSchema({
    token: v.exactOptional(v.pipe(schemas.secret, v.nonEmpty('the token is empty'))),
    tokenEnv,
    tokenHash,
    models: v.optional(
      v.array(
        v.pipe(
          model,
          v.check(
            (pattern) =>
              typeof pattern === 'string' ? pattern !== '' : isRecord(pattern) && 'exec' in pattern,
            'expected a model id or a glob',
          ),
        ),
        'expected a list, such as [gpt-*]',
      ),
    ),
    budget: v.optional(budget),
    admin: v.optional(v.boolean('expected true or false')),
  }),
  v.check((given) => tokenKeysIn(given) > 0, 'give it a tokenEnv, or a tokenHash from turnout token'),
  v.check((given) => tokenKeysIn(given) < 2, ONE_TOKEN),
);

export const callerIdSchema = v.pipe(
  v.string(),
  v.nonEmpty('expected a name'),
  v.maxLength(256),
  v.notValue('operator', 'this name belongs to whoever holds auth.tokenEnv. Choose another.'),
);

export const authSchema = v.pipe(
  mapping('expected a map such as { tokenEnv: TURNOUT_TOKEN }'),
  optionsSchema({
    token: later,
    tokenEnv,
    tokenHash,
    callers: v.optional(
      v.pipe(mapping('expected a map of names to callers, not a list'), v.record(callerIdSchema, caller)),
    ),
    verify: v.optional(v.function('expected a function: (token, req) => caller')),
    verifyTimeoutMs: later,
    allowedOrigins: later,
    allowedHosts: later,
  }),
  v.check((given) => tokenKeysIn(given) < 2, ONE_TOKEN),
);

export const logLevelSchema = v.picklist(
  ['debug', 'info', 'warn', 'error', 'silent'],
  'expected debug, info, warn, error, silent, a map of level and format, or a logger',
);
export const logSettingsSchema = optionsSchema({
  level: v.optional(logLevelSchema),
  format: v.optional(v.picklist(['text', 'json'], 'expected text or json')),
});
const log = v.lazy((given) => {
  if (!isRecord(given)) return logLevelSchema;
  return 'info' in given ? schemas.logger : logSettingsSchema;
});

const PORT = 'expected a port number from 0 to 65535';
export const portSchema = v.pipe(
  v.number(PORT),
  v.integer(PORT),
  v.minValue(0, PORT),
  v.maxValue(65_535, PORT),
);

export const configSchema = v.pipe(
  mapping('expected a map with keys such as providers and routes'),
  optionsSchema({
    providers: v.optional(providers),
    routes: v.optional(v.array(route, 'expected a list, such as [{ model: gpt-*, provider: openai }]')),
    middlewares: v.optional(v.pipe(mapping('expected a map such as { compactor: false }'), middlewares)),
    before: handlers,
    use: handlers,
    passthrough: toggle,
    openaiEndpoints: v.optional(v.boolean('expected true or false')),
    auth: v.optional(v.lazy((given) => (given === false ? v.literal(false) : authSchema))),
    inspector: toggle,
    ledger: toggle,
    telemetry: toggle,
    capture: toggle,
    prices: later,
    currency: later,
    cacheRates: later,
    log: v.optional(log),
    server: v.optional(
      optionsSchema({
        port: v.optional(portSchema),
        host: v.optional(v.pipe(v.string(), v.nonEmpty('expected an address'))),
        keepAliveTimeoutMs: timeout,
        shutdownTimeoutMs: timeout,
      }),
    ),
    pingIntervalMs: later,
    cooldownMs: later,
    idleTimeoutMs: later,
    maxInFlightBytes: later,
    signal: later,
    $schema: later,
  } satisfies Record<keyof TurnoutConfig, unknown>),
);

export function checkConfig(config: unknown): asserts config is TurnoutConfig {
  checkOptions('turnout', configSchema, config);
}

export function configError(path: string, problem: string): OptionsError {
  return new OptionsError('turnout', path, problem);
}

/** A factory's refusal of its options, with their place in the config in front. Other errors stay as they are. */
export function placed(path: string, error: unknown): unknown {
  // Not `instanceof`: a plugin may bring its own copy of the core.
  if (!isRecord(error) || typeof error.path !== 'string' || typeof error.problem !== 'string') return error;
  return configError([path, error.path].filter(Boolean).join('.'), error.problem);
}

export function within<T>(path: string, build: () => T): T {
  try {
    return build();
  } catch (error) {
    throw placed(path, error);
  }
}
