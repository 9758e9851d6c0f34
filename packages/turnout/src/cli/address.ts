import { lookup } from 'node:dns/promises';
import { isLoopback, LEAST_TOKEN_LENGTH } from '@turnout/core/internal';
import type { TurnoutConfig } from '../config/types.ts';
import { DEFAULT_TOKEN_ENV, holdersOf, needsToken, tokenOf } from '../preset/auth.ts';
import { commandName } from './shell.ts';

/** The address to listen at. A host is judged only after this look-up, since a name can stand for any address. */
export async function addressOf(host: string): Promise<string> {
  const { address } = await lookup(host).catch(() => {
    throw new Error(`The host ${host} is unknown. Give an address of this machine, such as 127.0.0.1.`);
  });
  return address;
}

/** Throws when other machines could reach this address, and get in with no token or with one that they can guess. */
export function checkExposure(address: string, auth: TurnoutConfig['auth']): void {
  if (isLoopback(address)) return;
  if (!auth || !needsToken(auth)) {
    throw new Error(
      `Anyone who reaches ${address} could spend your keys. Set a token in ${DEFAULT_TOKEN_ENV}, or use 127.0.0.1.`,
    );
  }
  for (const [path, holder] of holdersOf(auth)) {
    const token = tokenOf(holder, path);
    if (token === undefined || token.length >= LEAST_TOKEN_LENGTH) continue;
    throw new Error(
      `Anyone who reaches ${address} could guess the token in ${holder.tokenEnv ?? `${path}.token`}. It needs at least ${LEAST_TOKEN_LENGTH} characters, and ${commandName()} token NAME makes one.`,
    );
  }
}
