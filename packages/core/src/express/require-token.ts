import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Request, RequestHandler, Response } from 'express';
import * as v from 'valibot';
import { checkOptions, optionsSchema, secretSchema } from '../options/options.ts';
import type { Caller } from '../spec/caller.ts';
import { GatewayError } from '../spec/errors.ts';
import { callerOf } from './accessors.ts';
import {
  CREDENTIAL_HEADERS,
  guard,
  inTime,
  isAnthropicCredential,
  lookupTimeoutSchema,
  removeHeaders,
  setCaller,
  type Verdict,
} from './identify.ts';
import { originGuard, originSchema } from './origins.ts';
import { hostnameOf, isTooShort, LEAST_TOKEN_LENGTH, strangerRefusal } from './access.ts';

export interface RequireTokenOptions {
  /**
   * The operator's token. From another machine it is taken only if it has 16 characters or more.
   * With none and no `verify`, only this machine is served.
   */
  token?: string;
  /** Gives the caller who holds a token, or nothing for a wrong one. */
  verify?: (token: string, req: Request) => Verdict | Promise<Verdict>;
  /** How long `verify` may take. Default: 10000. */
  verifyTimeoutMs?: number;
  /** Origins of web pages that may call the gateway, beside its own. */
  allowedOrigins?: readonly string[];
  /** With no token, whoever reaches the gateway by one of these host names is served too. */
  allowedHosts?: readonly string[];
}

const schema = optionsSchema({
  token: v.optional(v.pipe(secretSchema, v.nonEmpty('the token is empty'))),
  verify: v.optional(v.function('expected a function: (token, req) => caller')),
  verifyTimeoutMs: lookupTimeoutSchema,
  allowedOrigins: v.optional(v.array(originSchema), []),
  allowedHosts: v.optional(v.array(v.pipe(v.string(), v.transform(hostnameOf))), []),
});

const TOKEN_HEADERS = ['x-turnout-token', ...CREDENTIAL_HEADERS];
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

/** Removes the headers that hold a token of the gateway, so that none goes upstream. With none, it is a 401. */
function takeTokens(req: Request, holders: readonly string[]): void {
  if (holders.length > 0) return removeHeaders(req, [...holders, 'x-turnout-token']);
  // Any short secret gets this message, right or wrong, so it confirms no guess.
  const isShort = TOKEN_HEADERS.some(
    (name) => req.headers[name] && isTooShort(offered(req.headers, name), req),
  );
  const rule = isShort
    ? ` From another machine, a token needs at least ${LEAST_TOKEN_LENGTH} characters.`
    : '';
  const isWrong = TOKEN_HEADERS.map((name) => offered(req.headers, name)).some(
    (secret) => secret && !isAnthropicCredential(secret),
  );
  const cause = isWrong && !isShort ? 'That token is wrong, or has been revoked. ' : '';
  throw new GatewayError(
    401,
    `${cause}Send the gateway's token in x-api-key, Authorization or x-turnout-token. In a browser, give it as the password, with any user name.${rule}`,
    {
      headers: { 'www-authenticate': 'Basic realm="Turnout", charset="UTF-8"' },
    },
  );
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
  const { token, verifyTimeoutMs, allowedOrigins, allowedHosts } = checkOptions(
    'requireToken',
    schema,
    given,
  );
  const { verify } = given;
  const serveOrigin = originGuard(allowedOrigins);
  // Hashes have one length, so the comparison does not leak the token's.
  const expected = token === undefined ? undefined : hash('sha256', token, 'buffer');
  const isOperators = (secret: string, req: Request): boolean =>
    expected !== undefined &&
    timingSafeEqual(hash('sha256', secret, 'buffer'), expected) &&
    !isTooShort(secret, req);

  async function findCaller(req: Request): Promise<void> {
    const verdicts = new Map<string, Verdict>([['', undefined]]);
    const holders: string[] = [];
    let caller: Caller | undefined;
    for (const name of TOKEN_HEADERS) {
      const secret = offered(req.headers, name);
      // Beside a valid token, this is the caller's own Anthropic key for passthrough, so `verify` does not get it.
      if (caller && !verdicts.has(secret) && isAnthropicCredential(secret)) continue;
      if (!verdicts.has(secret)) {
        const asked = isOperators(secret, req) ? OPERATOR : verify?.(secret, req);
        verdicts.set(secret, await inTime(asked, verifyTimeoutMs, 'verify'));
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
    serveOrigin(req, res);
    if (res.writableEnded) return undefined;
    if (verify) return findCaller(req);
    if (expected) {
      return takeTokens(
        req,
        TOKEN_HEADERS.filter((name) => isOperators(offered(req.headers, name), req)),
      );
    }
    const refusal = !callerOf(req) && strangerRefusal(req, allowedHosts);
    if (refusal) throw refusal;
    return undefined;
  });
}
