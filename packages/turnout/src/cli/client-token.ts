import type { Caller } from '@turnout/core';
import type { AuthConfig, TokenConfig, TurnoutConfig } from '../config/types.ts';
import { DEFAULT_TOKEN_ENV, hashOf, needsToken } from '../preset/auth.ts';

/** The token that a client on this machine shows. */
export interface ClientToken {
  /** The variable that holds it, or that should. */
  variable: string;
  value?: string;
  /** Its holder, when that is one of the config's callers. */
  caller?: Caller;
}

export function givenToken({ token, tokenEnv }: TokenConfig): string | undefined {
  return (tokenEnv === undefined ? token : process.env[tokenEnv])?.trim() || undefined;
}

/** The one of the config's callers whose token this is. */
export function holderOf(token: string, { callers = {} }: AuthConfig): Caller | undefined {
  const hash = hashOf(token);
  const [id, entry] =
    Object.entries(callers).find(
      ([, caller]) => givenToken(caller) === token || caller.tokenHash?.toLowerCase() === hash,
    ) ?? [];
  return id ? { id, models: entry?.models } : undefined;
}

/** The first of these that is set: the operator's variable, TURNOUT_TOKEN, or the variable of one caller. */
export function clientTokenOf(auth: TurnoutConfig['auth']): ClientToken | undefined {
  if (!auth || !needsToken(auth)) return undefined;
  const callers = Object.values(auth.callers ?? {});
  const present = callers.filter((entry) => entry.tokenEnv && givenToken(entry));
  const shared: TokenConfig = { tokenEnv: DEFAULT_TOKEN_ENV };
  const source = [auth, shared].find(givenToken) ?? (present.length === 1 ? present[0] : undefined);
  const value = source && givenToken(source);
  if (!value) return { variable: callers.length ? DEFAULT_TOKEN_ENV : (auth.tokenEnv ?? DEFAULT_TOKEN_ENV) };
  return { variable: source.tokenEnv ?? DEFAULT_TOKEN_ENV, value, caller: holderOf(value, auth) };
}

/** Like `clientTokenOf`, but it throws when the gateway needs a token and none is set. */
export function requiredTokenOf(auth: TurnoutConfig['auth']): ClientToken | undefined {
  const token = clientTokenOf(auth);
  if (token && !token.value) {
    throw new Error(`${token.variable} is not set. Set it to your token for the gateway.`);
  }
  return token;
}
