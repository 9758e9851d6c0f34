import { type Capture, capture } from '@turnout/capture';
import type { GatewayOptions, Logger } from '@turnout/core';
import { type InspectorOptions, inspector } from '@turnout/inspector';
import { type LedgerOptions, ledger } from '@turnout/ledger';
import { openaiEndpoints } from '@turnout/openai-endpoints';
import { telemetry } from '@turnout/telemetry';
import type { RequestHandler } from 'express';
import { Instances } from '../config/instances.ts';
import { migrated } from '../config/migrations.ts';
import { handlersOf, passthroughOf, routesOf } from '../config/routes.ts';
import { checkConfig, within } from '../config/schema.ts';
import type { TurnoutConfig } from '../config/types.ts';
import { checkClaudeRoutes } from '../config/warnings.ts';
import { guardOf, needsToken } from './auth.ts';
import { ledgerOptionsOf, pricingOf } from './billing.ts';
import { loggingOf } from './logging.ts';
import { checkSideModels, middlewaresOf, optionsOf } from './middlewares.ts';
import { guardWithoutAuth } from './no-auth.ts';
import { noRoute } from './no-route.ts';
import { requestLog } from './request-log.ts';

/** Who gets in: those with a token, this machine, or all whom the app lets through. */
export type Admission = 'token' | 'local' | 'everyone';

/** A config, checked and made ready to serve. Making one changes nothing, so a bad config cannot be half applied. */
export interface Plan {
  config: TurnoutConfig;
  instances: Instances;
  admission: Admission;
  log: Logger | undefined;
  /** The handlers that each request passes first. The last one is the guard. */
  entrance: RequestHandler[];
  /** It is among those handlers too. Nothing when it is off. */
  capture: Capture | undefined;
  /** The handler for what no route takes. */
  rest: RequestHandler;
  /** The options of the pieces that outlive a config. Nothing for one that is off. */
  gateway: GatewayOptions;
  ledger: LedgerOptions | undefined;
  inspector: InspectorOptions | undefined;
}

function admissionOf({ auth }: TurnoutConfig): Admission {
  if (auth === false) return 'everyone';
  return needsToken(auth) ? 'token' : 'local';
}

/** Each provider and middleware of the `earlier` plan whose settings are unchanged is kept. */
export function planOf(given: TurnoutConfig, earlier?: Plan): Plan {
  const config = migrated(given);
  checkConfig(config);
  const { auth, pingIntervalMs, cooldownMs, idleTimeoutMs, maxInFlightBytes, signal } = config;
  const { log, logTurn } = loggingOf(config);
  const instances = new Instances(earlier?.instances);
  const relay = passthroughOf(config, instances);
  const routes = routesOf(config, relay, instances);
  const before = handlersOf('before', config.before);
  const use = [...handlersOf('use', config.use), ...middlewaresOf(config.middlewares ?? {}, instances)];
  const limits = { pingIntervalMs, cooldownMs, idleTimeoutMs, maxInFlightBytes };
  checkClaudeRoutes(config);
  checkSideModels(routes, config);

  const pricing = pricingOf(config);
  const billing = ledgerOptionsOf(config, { log, ...pricing });
  const watching = config.inspector ? { log, ...pricing, ...optionsOf(config.inspector) } : undefined;
  // These two are made only to check their options. Neither opens anything.
  if (billing) within('ledger', () => ledger(billing));
  if (watching) within('inspector', () => inspector(watching));

  const tracing = optionsOf(config.telemetry);
  const keeping = optionsOf(config.capture);
  const recorder = keeping && within('capture', () => capture({ log, ...keeping }));
  return {
    config,
    instances,
    admission: admissionOf(config),
    log,
    entrance: [
      ...(config.openaiEndpoints ? [openaiEndpoints()] : []),
      ...(recorder ? [recorder] : []),
      ...(tracing ? [within('telemetry', () => telemetry(tracing))] : []),
      ...(logTurn ? [requestLog(logTurn)] : []),
      auth ? guardOf(auth) : guardWithoutAuth(config),
    ],
    capture: recorder,
    rest: config.passthrough === false ? noRoute : relay,
    gateway: { routes, before, use, log, signal, ...limits },
    ledger: billing,
    inspector: watching,
  };
}
