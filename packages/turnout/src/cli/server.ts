import { once } from 'node:events';
import { createServer, IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Caller, callerOf, GatewayError } from '@turnout/core';
import { turnOf } from '@turnout/core/internal';
import { isRecord, lenient, redact } from '@turnout/core/kit';
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import { SURVEY_PATH, type Survey, surveyOf } from '../claude-code/survey.ts';
import type { TurnoutConfig } from '../config/types.ts';
import { Preset } from '../preset/preset.ts';
import { addressOf, checkExposure } from './address.ts';
import { createDrain } from './drain.ts';
import { type Settings, urlOf } from './settings.ts';

type Place = Pick<Settings, 'config' | 'host' | 'port'>;

export interface RunningServer {
  url: string;
  port: number;
  preset: Preset;
  /** Takes up other settings, or throws and changes nothing. Returns the changed keys that need a restart. */
  reload(settings: Place): string[];
  survey(model: string | undefined, caller: Caller | undefined): Promise<Survey>;
  /** Takes no more work, gives open requests this long, and closes the gateway. Resolves to whether they all finished. */
  stop(limitMs: number): Promise<boolean>;
}

// Longer than the idle limit of common load balancers, which otherwise reuse a socket as it closes.
const KEEP_ALIVE_MS = 620_000;
// Node's default of 511 drops connections when a thousand clients arrive at once.
const BACKLOG = 4096;

const lastResort: ErrorRequestHandler = (error: unknown, _req, res, _next) => {
  const { status } = isRecord(error) ? error : {};
  if (typeof status === 'number' && status < 500) {
    return turnOf(res.req).fail(new GatewayError(status, lenient.message(error)));
  }
  console.error(redact((error instanceof Error && error.stack) || lenient.message(error)));
  turnOf(res.req).fail(new GatewayError(500, "The gateway failed. The gateway's log has the cause."));
};

/** A base URL with or without `/v1` is the usual slip, and the two kinds of client need it differently. */
function notFound({ openaiEndpoints }: TurnoutConfig): GatewayError {
  const openai = openaiEndpoints
    ? "For OpenAI's clients, the base URL ends with /v1."
    : "For OpenAI's clients, the config must turn openaiEndpoints on.";
  return new GatewayError(404, `Nothing is here. The API is at /v1/messages. ${openai}`);
}

function appOf(preset: Preset): Express {
  const survey: RequestHandler = (req, _res, next) => {
    const model = new URLSearchParams(req.url.split('?')[1]).get('model')?.slice(0, 256);
    surveyOf(preset.plan.config, model, callerOf(req), preset.gateway).then(
      (answer) => turnOf(req).send(200, answer),
      next,
    );
  };
  return express()
    .disable('x-powered-by')
    .get('/health', (_req, res) => turnOf(res.req).send(200, { status: 'ok', service: 'turnout' }))
    .use(preset.handle)
    .get(SURVEY_PATH, survey)
    .use((req) => turnOf(req).fail(notFound(preset.plan.config)))
    .use(lastResort);
}

/**
 * Express sets the prototype of every request and response, which puts V8 on its slow path for both.
 * These classes have that prototype from the start, so that setting it changes nothing.
 */
function serverOf(app: Express): Server {
  class AppRequest extends IncomingMessage {}
  class AppResponse extends ServerResponse {}
  app.request = Object.setPrototypeOf(AppRequest.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(AppResponse.prototype, app.response) as Express['response'];
  return createServer({ IncomingMessage: AppRequest, ServerResponse: AppResponse as typeof ServerResponse });
}

function listenFailure(error: unknown, { host, port }: Place): Error {
  const code = isRecord(error) ? error.code : undefined;
  if (code === 'EADDRINUSE') return new Error(`Port ${port} is in use. Choose another with --port or PORT.`);
  if (code === 'EACCES') {
    return new Error(`Port ${port} needs more rights. Choose another with --port or PORT.`);
  }
  if (code === 'EADDRNOTAVAIL') return new Error(`${host} is not an address of this machine. Change --host.`);
  return new Error(`Could not listen at ${host}:${port}: ${lenient.message(error)}`);
}

/** A database that is away is waited for while turns are served. One that can never open stops the start. */
async function openLedger(preset: Preset, warn: (message: string) => void): Promise<void> {
  try {
    await preset.ledger?.ready();
  } catch (error) {
    if (!lenient.record(error).permanent) {
      return warn(
        `${lenient.message(error)} Callers with a budget get a 503 until the ledger has been read. Other turns go on, and their rows wait in memory.`,
      );
    }
    await preset.close();
    throw error;
  }
}

/** The config with the defaults of a gateway that runs by itself. */
function served(config: TurnoutConfig): TurnoutConfig {
  const { inspector = true, openaiEndpoints = true, log = 'info' } = config;
  return { ...config, inspector, openaiEndpoints, log };
}

/** The keys that only a start reads, and that differ from those of the start. */
function needingRestart(first: Place, next: Place): string[] {
  return [
    ...(next.port === first.port ? [] : ['server.port']),
    ...(next.host === first.host ? [] : ['server.host']),
    // The exporter of traces is set up at the start.
    ...(next.config.telemetry && !first.config.telemetry ? ['telemetry'] : []),
  ];
}

export async function startServer(settings: Place, warn: (message: string) => void): Promise<RunningServer> {
  const { config } = settings;
  const host = await addressOf(settings.host);
  checkExposure(host, config.auth);
  const drain = createDrain();
  const signal = config.signal ? AbortSignal.any([config.signal, drain.signal]) : drain.signal;
  const preset = new Preset({ ...served(config), signal });
  await openLedger(preset, warn);
  const app = appOf(preset);
  const server = serverOf(app);
  server.keepAliveTimeout = config.server?.keepAliveTimeoutMs ?? KEEP_ALIVE_MS;
  drain.attach(server, app);

  server.listen({ host, port: settings.port, backlog: BACKLOG });
  await once(server, 'listening').catch((error: unknown) => {
    throw listenFailure(error, settings);
  });
  // A failed accept, as when no file descriptor is left, must not end the streams that are open.
  server.on('error', (error) => console.error(`turnout: ${error.message}`));
  // Old captures are deleted also when no request comes.
  preset.plan.capture?.start();
  const { port } = server.address() as AddressInfo;
  return {
    url: urlOf(host, port),
    port,
    preset,
    reload(next) {
      checkExposure(host, next.config.auth);
      const { needsRestart } = preset.reload(served(next.config));
      preset.plan.capture?.start();
      server.keepAliveTimeout = next.config.server?.keepAliveTimeoutMs ?? KEEP_ALIVE_MS;
      needsRestart.push(...needingRestart(settings, next));
      return needsRestart;
    },
    survey: (model, caller) => surveyOf(preset.plan.config, model, caller, preset.gateway),
    stop: (limitMs) => drain.stop(server, limitMs).finally(() => preset.close()),
  };
}
