import { bodyOf, GatewayError, type ModelPattern, type Provider, type ProviderOptions } from '@turnout/core';
import {
  admitRequest,
  failTurn,
  knownTurn,
  noRouteFor,
  type Relay,
  Route,
  serveRoute,
  type Turn,
  turnOf,
} from '@turnout/core/internal';
import { checkOptions, digest, LIMITS, optionsSchema, schemas, upstreamClient } from '@turnout/core/kit';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { hasDotSegment, isAnthropics, isGuarded, isListed, isVisible } from './endpoints.ts';
import { ANTHROPIC_URL, credentialsIn } from './headers.ts';
import { checkModels, isMapped, type ModelTest, modelTest } from './models.ts';
import { namedModels } from './named-models.ts';
import { partsOf } from './parts.ts';
import { createSender } from './proxy.ts';
import { type Anthropic, relay, sendModels, toSend } from './relay.ts';

/** `apiKey` or `apiKeyEnv` gives a key to send in place of the caller's credential. */
export interface PassthroughOptions extends Pick<ProviderOptions, 'apiKey' | 'apiKeyEnv'> {
  /** With or without `/v1`. Default: `https://api.anthropic.com`. */
  baseUrl?: string;
  /**
   * The paths to relay, below the mount path. A final `*` matches the rest. Default: Anthropic's own endpoints,
   * but only messages, counting and models when there is a key, a `before`, callers or a ledger.
   */
  paths?: readonly string[];
  /** The model ids that go to Anthropic when no route takes them. Default: those that contain "claude". */
  models?: ModelPattern | readonly ModelPattern[];
  /** The longest wait for the next byte. Default: 15 minutes. */
  idleTimeoutMs?: number;
}

/** A handler to mount after the gateway, and a provider to name in a route. */
export type Passthrough = RequestHandler & Provider & { takes: ModelTest };

const schema = optionsSchema({
  baseUrl: v.optional(schemas.baseUrl, ANTHROPIC_URL),
  paths: v.optional(v.array(v.pipe(v.string(), v.regex(/^\/[^*]*\*?$/, 'expected a path such as /v1/*')))),
  models: schemas.models,
  apiKey: schemas.provider.apiKey,
  apiKeyEnv: schemas.provider.apiKeyEnv,
  idleTimeoutMs: v.optional(schemas.positiveInteger, LIMITS.idleMs),
});

/** Relays a request that is no turn. */
async function serveOther(anthropic: Anthropic, turn: Turn, takes: ModelTest): Promise<void> {
  const { req, path, caller } = turn;
  turn.watchClose();
  if (caller?.models && req.method === 'GET' && path === '/v1/models') return sendModels(anthropic, turn);
  await checkModels(turn, takes);
  (await relay(anthropic, turn, { body: bodyOf(req) })).deliver();
}

/** Serves a turn that no route took. */
async function serveTurn(anthropic: Anthropic, turn: Turn, takes: ModelTest, route: Route): Promise<void> {
  const request = await turn.read().catch(async (error: unknown) => {
    // Anthropic reports the errors in a body itself, unless a guard here has to read it.
    const { bytes } = turn.body;
    const mayRelay = bytes && !anthropic.readKey && !isGuarded(turn) && !turn.isTranslated;
    const [model] = mayRelay && !(error as GatewayError).retryable ? await namedModels(bytes, 1) : [];
    if (!model || !takes(model, isMapped(model, turn))) throw error;
    (await relay(anthropic, turn, { body: bytes })).deliver();
  });
  if (!request) return;
  admitRequest(turn.caller, turn.asked ?? request);
  turn.announce();
  if (!takes(request.model, isMapped(request.model, turn))) throw noRouteFor(turn, request.model);
  await serveRoute(turn, route);
}

/**
 * Relays requests for Claude to Anthropic as they came, with the caller's own credential.
 *
 * @example
 * app.use(gateway({ routes }), passthrough());
 * const route = { model: 'claude-*', provider: passthrough(), fallbacks: [{ provider: gpt, upstreamModel: 'gpt-5.6-sol' }] };
 */
export function passthrough(options: PassthroughOptions = {}): Passthrough {
  const { baseUrl, paths, models, idleTimeoutMs: given } = checkOptions('passthrough', schema, options);
  // Node fires a longer timer at once.
  const idleTimeoutMs = Math.min(given, 2 ** 31 - 1);
  const url = baseUrl.replace(/(\/v1(\/messages)?)?\/?$/, '');
  const { apiKey, apiKeyEnv } = options;
  const hasKey = apiKey !== undefined || apiKeyEnv !== undefined;
  const keyed = upstreamClient({ apiKey, apiKeyEnv }, { url });
  const takes = modelTest(models);
  const anthropic: Anthropic = {
    url,
    idleTimeoutMs,
    send: createSender(url, idleTimeoutMs),
    client: upstreamClient({ idleTimeoutMs }, { url }),
    readKey: hasKey ? (context) => keyed.key(context) : undefined,
  };

  const handler: RequestHandler = function passthrough(req, _res, next) {
    const turn = turnOf(req);
    const isOurs = paths ? isListed(req.path, paths) : isAnthropics(turn);
    if (!turn.isTranslated && (!isOurs || hasDotSegment(req.path))) return next();
    if (!turn.isTranslated && !paths && (hasKey || isGuarded(turn)) && !isVisible(turn)) {
      const why =
        'The gateway relays only messages, counting and models, since it could not check or bill anything else.';
      return turn.fail(new GatewayError(403, `${why} Its operator can name more in passthrough's paths.`));
    }
    const serving = turn.endpoint
      ? serveTurn(anthropic, turn, takes, route)
      : serveOther(anthropic, turn, takes);
    serving.catch((error: unknown) => failTurn(turn, error));
  };

  const target: Omit<Provider, 'name'> & { relay: Relay } = {
    describe: keyed.describe,
    stream: (request, context) => partsOf(anthropic, knownTurn(context.attempt) as Turn, request, context),
    relay: {
      accountOf(turn) {
        if (!hasKey) return digest(JSON.stringify(credentialsIn(turn.req.headers)));
        return typeof apiKey === 'function' ? turn.caller?.id : undefined;
      },
      send: (turn, request, call, hasFallback) =>
        relay(anthropic, turn, { body: turn.body.serialise(toSend(request)), call, hasFallback }),
    },
  };
  const provider = Object.assign(handler, target, { takes });
  const route = new Route({ model: 'passthrough', provider });
  return provider;
}
