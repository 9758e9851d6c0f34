import { hash, randomUUID } from 'node:crypto';
import { type Caller, type RequireTokenOptions, requireToken } from '@turnout/core';
import { isTooShort } from '@turnout/core/internal';
import { checkOptions, schemas } from '@turnout/core/kit';
import type { RequestHandler } from 'express';
import { configError, within } from '../config/schema.ts';
import type { AuthConfig, TokenConfig, TurnoutConfig } from '../config/types.ts';

/** Where the command looks for a token when the config names no variable. */
export const DEFAULT_TOKEN_ENV = 'TURNOUT_TOKEN';

/** A token as `tokenHash` holds it. */
export function hashOf(token: string): string {
  return `sha256:${hash('sha256', token)}`;
}

/** Nothing when the config holds no token, or only its hash. One that it asks for and that is missing is an error. */
export function tokenOf(source: TokenConfig, path: string): string | undefined {
  const { tokenEnv } = source;
  if (tokenEnv === undefined && !('token' in source)) return undefined;
  const [key, token] = tokenEnv === undefined ? ['token', source.token] : ['tokenEnv', process.env[tokenEnv]];
  if (tokenEnv !== undefined && !token?.trim()) {
    throw configError(`${path}.${key}`, `${tokenEnv} is not set. Set it to a long random string.`);
  }
  if (token === undefined) {
    throw configError(
      `${path}.${key}`,
      'it is undefined. Set its variable, or leave the key out for local use.',
    );
  }
  return within(`${path}.${key}`, () => checkOptions('token', schemas.secret, token));
}

/** The operator and each caller, by their paths in the config. */
export function holdersOf(auth: AuthConfig): [string, TokenConfig][] {
  const callers = Object.entries(auth.callers ?? {});
  return [
    ['auth', auth],
    ...callers.map(([id, entry]): [string, TokenConfig] => [`auth.callers.${id}`, entry]),
  ];
}

/** Whether a client has to show a token: the operator's or a caller's. */
export function needsToken(auth: TurnoutConfig['auth']): boolean {
  const { token, tokenEnv, tokenHash, callers, verify } = auth || {};
  return [token, tokenEnv, tokenHash, callers, verify].some((setting) => setting !== undefined);
}

/** The same settings with a random token in place of each variable, so that they can be checked anywhere. */
export function withoutTokens(auth: AuthConfig): AuthConfig {
  const standIn = <T extends TokenConfig>({ tokenEnv, ...rest }: T): Omit<T, 'tokenEnv'> =>
    tokenEnv === undefined ? rest : { ...rest, token: randomUUID() };
  const callers = Object.entries(auth.callers ?? {}).map(([id, caller]) => [id, standIn(caller)] as const);
  return { ...standIn(auth), ...(auth.callers && { callers: Object.fromEntries(callers) }) };
}

/** Everyone who holds a token, by its hash. The time of a look-up in this table tells nothing of a token. */
function callersByHash(auth: AuthConfig): Map<string, Caller> {
  const byHash = new Map<string, Caller>();
  const add = (path: string, source: TokenConfig, caller: Caller): void => {
    const token = tokenOf(source, path);
    const key = token === undefined ? source.tokenHash?.toLowerCase() : hashOf(token);
    if (key === undefined) return;
    const twin = byHash.get(key)?.id.replace(/^operator$/, 'the operator');
    if (twin) throw configError(path, `it has the same token as ${twin}. Give each caller its own.`);
    byHash.set(key, Object.freeze(caller));
  };
  add('auth', auth, { id: 'operator', admin: true });
  for (const [id, entry] of Object.entries(auth.callers ?? {})) {
    const { token: _token, tokenEnv: _tokenEnv, tokenHash: _tokenHash, ...limits } = entry;
    add(`auth.callers.${id}`, entry, { id, ...limits });
  }
  return byHash;
}

function verifierOf(auth: AuthConfig): RequireTokenOptions['verify'] {
  const { callers, tokenHash, verify } = auth;
  if (!callers && tokenHash === undefined) return verify;
  const byHash = callersByHash(auth);
  return (token, req) => {
    const caller = byHash.get(hashOf(token));
    return caller && !isTooShort(token, req) ? caller : verify?.(token, req);
  };
}

export function guardOf(auth: AuthConfig): RequestHandler {
  const { allowedOrigins, allowedHosts, verifyTimeoutMs } = auth;
  const token = tokenOf(auth, 'auth');
  const options = { allowedOrigins, allowedHosts, verifyTimeoutMs, verify: verifierOf(auth) };
  return within('auth', () => requireToken(token === undefined ? options : { ...options, token }));
}
