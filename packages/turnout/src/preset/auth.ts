import { requireToken } from '@turnout/core';
import type { RequestHandler } from 'express';
import { configError, within } from '../config/schema.ts';
import type { AuthConfig } from '../config/types.ts';

/** Nothing when the config asks for no token. One that it asks for and that is missing is an error. */
export function tokenOf(auth: AuthConfig = {}): string | undefined {
  if (auth.tokenEnv !== undefined) {
    const token = process.env[auth.tokenEnv]?.trim();
    if (token) return token;
    throw configError('auth.tokenEnv', `${auth.tokenEnv} is not set. Set it to a long random string.`);
  }
  if ('token' in auth && auth.token === undefined) {
    throw configError('auth.token', 'it is undefined. Set its variable, or leave the key out for local use.');
  }
  return auth.token;
}

export function guardOf(auth: AuthConfig): RequestHandler {
  const { tokenEnv: _, ...options } = auth;
  const token = tokenOf(auth);
  return within('auth', () => requireToken(token === undefined ? options : { ...options, token }));
}
