import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Request, RequestHandler } from 'express';
import * as v from 'valibot';
import { GatewayError } from './errors.ts';
import { checkOptions, optionsSchema, secretSchema } from './options.ts';
import { sendError } from './reply/send.ts';

export interface RequireTokenOptions {
  /** The gateway's token. With none, only requests addressed to a loopback name or `allowedHosts` pass. */
  token?: string;
  /** Origins of web pages that may call the gateway, beside its own. */
  allowedOrigins?: readonly string[];
  /** Host names that may be used when there is no token, beside the loopback ones. */
  allowedHosts?: readonly string[];
}

const schema = optionsSchema({
  token: v.optional(v.pipe(secretSchema, v.nonEmpty('the token is empty'))),
  allowedOrigins: v.optional(
    v.array(
      v.pipe(
        v.string(),
        v.check(
          (text) => Boolean(URL.parse(text)?.host),
          'expected an origin, such as http://localhost:5173',
        ),
        // Not `url.origin`: for an extension's scheme that is "null", which any sandboxed page can send.
        v.transform((text) => `${new URL(text).protocol}//${new URL(text).host}`),
      ),
    ),
    [],
  ),
  allowedHosts: v.optional(v.array(v.pipe(v.string(), v.toLowerCase())), []),
});

const TOKEN_HEADERS = ['x-turnout-token', 'x-api-key', 'authorization'];
const LOOPBACK_NAME = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The secret in a header: its value, a Bearer token or a Basic password. */
function offered(headers: IncomingHttpHeaders, name: string): string {
  const value = String(headers[name] ?? '');
  if (name !== 'authorization') return value;
  const [, scheme = '', credential = ''] = /^(bearer|basic) +(\S.*)$/i.exec(value) ?? [];
  if (scheme.toLowerCase() === 'bearer') return credential;
  const pair = Buffer.from(credential, 'base64').toString();
  return pair.slice(pair.indexOf(':') + 1);
}

function removeHeaders(req: Request, names: readonly string[]): void {
  for (const name of names) delete req.headers[name];
  req.rawHeaders = req.rawHeaders.filter(
    (_, at, raw) => !names.includes(raw[at - (at % 2)]?.toLowerCase() ?? ''),
  );
}

/**
 * Keeps strangers from spending the gateway's keys: other machines by a token, and web pages by their `Origin`
 * and `Host`. The token is removed, so that it never goes upstream. Mount it before the gateway.
 *
 * @example app.use('/llm', requireToken({ token: process.env.TURNOUT_TOKEN }), gateway({ routes }));
 */
export function requireToken(options: RequireTokenOptions | string | undefined): RequestHandler {
  const given = typeof options === 'object' ? options : { token: options };
  // Anyone can forge a Host, so an unset variable must not quietly leave only that check.
  if ('token' in given && given.token === undefined) {
    throw new TypeError('requireToken: token: it is undefined. Set its variable, or pass {} for local use.');
  }
  const { token, allowedOrigins, allowedHosts } = checkOptions('requireToken', schema, given);
  // Hashes have one length, so the comparison does not leak the token's.
  const expected = token === undefined ? undefined : hash('sha256', token, 'buffer');

  function refusal(req: Request): GatewayError | undefined {
    const { origin, host = '' } = req.headers;
    if (
      origin !== undefined &&
      URL.parse(origin)?.host !== host.toLowerCase() &&
      !allowedOrigins.includes(origin)
    ) {
      return new GatewayError(
        403,
        'A page of this Origin may not call the gateway. Add it to allowedOrigins.',
      );
    }
    if (!expected) {
      const name = URL.parse(`http://${host}`)?.hostname ?? '';
      if (LOOPBACK_NAME.test(name) || allowedHosts.includes(name)) return undefined;
      return new GatewayError(403, 'With no token the gateway answers only to a loopback Host. Set a token.');
    }
    const holders = TOKEN_HEADERS.filter((name) =>
      timingSafeEqual(hash('sha256', offered(req.headers, name), 'buffer'), expected),
    );
    if (holders.length === 0) {
      const message = "Send the gateway's token in x-api-key, Authorization or x-turnout-token.";
      return new GatewayError(401, message, {
        headers: { 'www-authenticate': 'Basic realm="Turnout", charset="UTF-8"' },
      });
    }
    removeHeaders(req, [...holders, 'x-turnout-token']);
    return undefined;
  }

  return function requireToken(req, res, next) {
    const error = refusal(req);
    if (error) sendError(res, error);
    else next();
  };
}
