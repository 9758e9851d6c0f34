import { type Gateway, gateway } from '@turnout/core';
import { standaloneRouter } from '@turnout/core/internal';
import { within as atMost } from '@turnout/core/kit';
import { type InspectorOptions, inspector } from '@turnout/inspector';
import type { Ledger } from '@turnout/ledger';
import { openaiEndpoints } from '@turnout/openai-endpoints';
import { telemetry } from '@turnout/telemetry';
import express from 'express';
import { Instances } from '../config/instances.ts';
import { handlersOf, passthroughOf, routesOf } from '../config/routes.ts';
import { checkConfig, within } from '../config/schema.ts';
import type { TurnoutConfig } from '../config/types.ts';
import { guardOf } from './auth.ts';
import { ledgerOf, pricingOf, spendingOf } from './billing.ts';
import { loggingOf } from './logging.ts';
import { checkSideModels, middlewaresOf, piece } from './middlewares.ts';
import { guardWithoutAuth } from './no-auth.ts';
import { noRoute } from './no-route.ts';
import { requestLog } from './request-log.ts';

/** A turn that is stuck must not hold up a shutdown. */
const LAST_TURNS_MS = 3000;

export interface Turnout extends Gateway {
  /** Nothing unless the config has a `ledger`. */
  readonly ledger: Ledger | undefined;
  /** Lets the last turns report their end, and then closes the ledger. Call it when the server has stopped. */
  close(): Promise<void>;
}

/**
 * A gateway with all the pieces, and passthrough for the models that it does not map.
 *
 * @example
 * app.use('/llm', turnout({ routes: [{ model: 'gpt-*', provider: openaiResponses() }] }));
 */
export function turnout(config: TurnoutConfig = {}): Turnout {
  checkConfig(config);
  const { auth, pingIntervalMs, cooldownMs, idleTimeoutMs, maxInFlightBytes, signal } = config;
  const { log, logTurn } = loggingOf(config.log);
  const relay = passthroughOf(config);
  const routes = routesOf(config, relay);
  const before = handlersOf('before', config.before);
  const use = [...handlersOf('use', config.use), ...middlewaresOf(config.middlewares ?? {}, new Instances())];
  const limits = { pingIntervalMs, cooldownMs, idleTimeoutMs, maxInFlightBytes };
  const mapped = within('', () => gateway({ routes, before, use, log, signal, ...limits }));
  checkSideModels(routes, config);
  const targets: Gateway['targets'] = (options) => mapped.targets(options);
  const pricing = pricingOf(config);
  const ledger = ledgerOf(config, log);
  const tracer = piece('telemetry', config.telemetry ?? false, telemetry);
  const watcher = piece('inspector', config.inspector ?? false, (options?: InspectorOptions) =>
    inspector({ log, targets, ledger: ledger && spendingOf(ledger, auth || {}), ...pricing, ...options }),
  );

  const router = express.Router();
  if (config.openaiEndpoints) router.use(openaiEndpoints());
  if (tracer) router.use(tracer);
  if (logTurn) router.use(requestLog(logTurn));
  router.use(auth ? guardOf(auth) : guardWithoutAuth(config));
  if (watcher) router.use(watcher);
  if (ledger) router.use(ledger);
  router.use(mapped);
  if (ledger) router.use(ledger.router);
  if (watcher) router.use('/inspector', watcher.router).get('/metrics', watcher.metrics);
  router.use(config.passthrough === false ? noRoute : relay);
  return Object.assign(standaloneRouter(router), {
    targets,
    ledger,
    async close() {
      await atMost(LAST_TURNS_MS, mapped.idle());
      await ledger?.close();
    },
  });
}
