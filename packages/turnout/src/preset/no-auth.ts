import { callerOf, GatewayError } from '@turnout/core';
import { strangerRefusal, turnOf } from '@turnout/core/internal';
import type { Request, RequestHandler, Response } from 'express';
import type { TurnoutConfig } from '../config/types.ts';

/** A browser posts a body of these types, or of none, to any site without asking that site first. */
const UNASKED_TYPE = /^\s*(text\/plain|application\/x-www-form-urlencoded|multipart\/form-data|$)/i;

function isForeign({ headers: { origin, host = '', 'sec-fetch-site': site } }: Request): boolean {
  // A proxy may have changed the Host, so the browser's Sec-Fetch-Site header counts too.
  return origin !== undefined && site !== 'same-origin' && URL.parse(origin)?.host !== host.toLowerCase();
}

/**
 * Refuses the two ways in which a foreign page could get in unasked: a POST that needs no preflight, and a preflight,
 * which passthrough would let Anthropic grant. A page that the app's CORS middleware or a proxy has allowed is served.
 */
function pageRefusal(req: Request, res: Response): GatewayError | undefined {
  if (!isForeign(req) || res.hasHeader('access-control-allow-origin')) return undefined;
  const isUnasked = req.method === 'POST' && UNASKED_TYPE.test(req.headers['content-type'] ?? '');
  if (!isUnasked && req.method !== 'OPTIONS') return undefined;
  const fix = "Add it to auth.allowedOrigins, or mount the app's CORS middleware before the gateway.";
  return new GatewayError(403, `A page of this Origin may not call the gateway. ${fix}`);
}

/** The paths at and below which a router with this config answers by itself. */
function ownPaths({ inspector, ledger }: TurnoutConfig): string[] {
  return [
    '/v1/messages',
    '/v1/models',
    ...(inspector ? ['/inspector', '/metrics'] : []),
    ...(ledger ? ['/usage.json', '/usage.csv'] : []),
  ];
}

/**
 * Guards a router whose config has no `auth`, or `auth: false`. A request that may not be served is refused on the
 * router's own paths. On any other it skips the whole router, so it is the app's, and nothing here can relay it.
 */
export function guardWithoutAuth(config: TurnoutConfig): RequestHandler {
  const paths = ownPaths(config);
  const isGuardedByApp = config.auth === false;
  return function guardWithoutAuth(req, res, next) {
    const isKnown = isGuardedByApp || callerOf(req) !== undefined;
    const refusal = (isKnown ? undefined : strangerRefusal(req)) ?? pageRefusal(req, res);
    if (!refusal) return next();
    const turn = turnOf(req);
    if (turn.isTranslated || paths.some((path) => `${turn.path}/`.startsWith(`${path}/`))) turn.fail(refusal);
    else next('router');
  };
}
