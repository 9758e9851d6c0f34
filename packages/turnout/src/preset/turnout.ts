import { gateway } from '@turnout/core';
import { type InspectorOptions, inspector } from '@turnout/inspector';
import { passthrough } from '@turnout/passthrough';
import express, { type Router } from 'express';
import { routesOf } from '../config/routes.ts';
import { checkConfig, within } from '../config/schema.ts';
import type { TurnoutConfig } from '../config/types.ts';
import { guardOf } from './auth.ts';
import { consoleLogger, isLogged } from './console-logger.ts';
import { checkSummariser, middlewaresOf, piece } from './middlewares.ts';
import { noRoute } from './no-route.ts';
import { requestLog } from './request-log.ts';

/**
 * A gateway with all the pieces, and passthrough for the models that it does not map.
 *
 * @example
 * app.use('/llm', turnout({ routes: [{ model: 'gpt-*', provider: openaiResponses() }] }));
 */
export function turnout(config: TurnoutConfig = {}): Router {
  checkConfig(config);
  const { auth, pingIntervalMs, cooldownMs } = config;
  const log = typeof config.log === 'string' ? consoleLogger(config.log) : config.log;
  const routes = routesOf(config);
  const use = [...(config.use ?? []), ...middlewaresOf(config.middlewares)];
  const mapped = within('', () => gateway({ routes, use, log, pingIntervalMs, cooldownMs }));
  checkSummariser(routes, config.middlewares);
  const unmapped = piece('passthrough', config.passthrough ?? true, passthrough) ?? noRoute(routes);
  const watcher = piece('inspector', config.inspector ?? false, (options?: InspectorOptions) =>
    inspector({ log, ...options }),
  );

  const router = express.Router();
  if (log && (typeof config.log !== 'string' || isLogged('info', config.log))) router.use(requestLog(log));
  if (auth) router.use(guardOf(auth));
  if (!watcher) return router.use(mapped, unmapped);
  router.use(watcher, mapped);
  router.use('/inspector', watcher.router);
  router.get('/metrics', watcher.metrics);
  return router.use(unmapped);
}
