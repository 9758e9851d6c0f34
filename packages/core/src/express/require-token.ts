import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Request, RequestHandler, Response } from 'express';
import * as v from 'valibot';
import { checkOptions, optionsSchema, secretSchema } from '../options/options.ts';
import type { Caller } from '../spec/caller.ts';
import { GatewayError } from '../spec/errors.ts';
import {
  CREDENTIAL_HEADERS,
  guard,
  isAnthropicCredential,
  removeHeaders,
  setCaller,
  type Verdict,
} from './identify.ts';
import { originSchema, serveOrigin } from './origins.ts';

export interface RequireTokenOptions {
  /** The operator's token. With none and no `verify`, only requests to a loopback name or `allowedHosts` pass. */
  token?: string;
  /** Gives the caller who holds a token, or nothing for a wrong one. */
  verify?: (token: string, req: Request) => Verdict | Promise<Verdict>;
  /** Origins of web pages that may call the gateway, beside its own. */
  allowedOrigins?: readonly string[];
  /** Host names that may be used when there is no token, beside the loopback ones. */
  allowedHosts?: readonly string[];
}

/** People also write an allowed host with its port or its scheme. Only its name is compared. */
const hostnameOf = (host: string): string =>
  URL.parse(`http://${host.replace(/^https?:\/\//i, '')}`)?.hostname ?? host;

const schema = optionsSchema({
  token: v.optional(v.pipe(secretSchema, v.nonEmpty('the token is empty'))),
  verify: v.optional(v.function('expected a function: (token, req) => caller')),
  allowedOrigins: v.optional(v.array(originSchema), []),
  allowedHosts: v.optional(v.array(v.pipe(v.string(), v.transform(hostnameOf))), []),
});

const TOKEN_HEADERS = ['x-turnout-token', ...CREDENTIAL_HEADERS];
const LOOPBACK_NAME = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** Who holds `token`, where there are other callers too. */
const OPERATOR: Caller = Object.freeze({ id: 'operator', admin: true });

/** The secret in a header: its value, a Bearer token or a Basic password. */
function offered(headers: IncomingHttpHeaders, name: string): string {
  const value = String(headers[name] ?? '');
  if (name !== 'authorization') return value;
  const [, scheme = '', credential = ''] = /^(bearer|basic) +(\S.*)$/i.exec(value) ?? [];
  if (scheme.toLowerCase() === 'bearer') return credential;
  const pair = Buffer.from(credential, 'base64').toString();
  return pair.slice(pair.indexOf(':') + 1);
}

function checkHost({ headers: { host = '' } }: Request, allowed: readonly string[]): void {
  const name = URL.parse(`http://${host}`)?.hostname ?? '';
  if (LOOPBACK_NAME.test(name) || allowed.includes(name)) return;
  throw new GatewayError(403, 'With no token the gateway answers only to a loopback Host. Set a token.');
}

/** Removes the headers that hold a token of the gateway, so that none goes upstream. With none, it is a 401. */
function takeTokens(req: Request, holders: readonly string[]): void {
  if (holders.length > 0) return removeHeaders(req, [...holders, 'x-turnout-token']);
  throw new GatewayError(401, "Send the gateway's token in x-api-key, Authorization or x-turnout-token.", {
    headers: { 'www-authenticate': 'Basic realm="Turnout", charset="UTF-8"' },
  });
}

/**
 * Keeps strangers from spending the gateway's keys: other machines by a token, and web pages by their `Origin`
 * and `Host`. The token is removed, so that it never goes upstream. Mount it before the gateway.
 *
 * @example app.use('/llm', requireToken({ token: process.env.TURNOUT_TOKEN }), gateway({ routes }));
 */
export function requireToken(options: RequireTokenOptions | string | undefined): RequestHandler {
  const given: RequireTokenOptions = typeof options === 'object' ? options : { token: options };
  // Anyone can forge a Host, so an unset variable must not quietly leave only that check.
  if ('token' in given && given.token === undefined) {
    throw new TypeError('requireToken: token: it is undefined. Set its variable, or pass {} for local use.');
  }
  const { token, allowedOrigins, allowedHosts } = checkOptions('requireToken', schema, given);
  const { verify } = given;
  // Hashes have one length, so the comparison does not leak the token's.
  const expected = token === undefined ? undefined : hash('sha256', token, 'buffer');
  const isOperators = (secret: string): boolean =>
    expected !== undefined && timingSafeEqual(hash('sha256', secret, 'buffer'), expected);

  async function findCaller(req: Request): Promise<void> {
    const verdicts = new Map<string, Verdict>([['', undefined]]);
    const holders: string[] = [];
    let caller: Caller | undefined;
    for (const name of TOKEN_HEADERS) {
      const secret = offered(req.headers, name);
      // Beside a valid token, this is the caller's own key for passthrough, and `verify` has no business with it.
      if (caller && !verdicts.has(secret) && isAnthropicCredential(secret)) continue;
      if (!verdicts.has(secret)) {
        verdicts.set(secret, isOperators(secret) ? OPERATOR : await verify?.(secret, req));
      }
      const verdict = verdicts.get(secret);
      if (!verdict) continue;
      holders.push(name);
      caller ??= verdict;
    }
    takeTokens(req, holders);
    setCaller(req, caller as Caller, 'verify');
  }

  return guard('requireToken', (req) => {
    const res = req.res as Response;
    serveOrigin(req, res, allowedOrigins);
    if (res.writableEnded) return undefined;
    if (verify) return findCaller(req);
    if (!expected) return checkHost(req, allowedHosts);
    return takeTokens(
      req,
      TOKEN_HEADERS.filter((name) => isOperators(offered(req.headers, name))),
    );
  });
}
