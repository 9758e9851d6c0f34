import { isIPv6 } from 'node:net';
import { dirname, join } from 'node:path';
import { checkOptions, schemas } from '@turnout/core/kit';
import { type FoundConfig, findConfig } from '../config/load-config.ts';
import { projectPlaces, userFolder, userPlaces } from '../config/places.ts';
import { portSchema } from '../config/schema.ts';
import type { TurnoutConfig } from '../config/types.ts';
import { DEFAULT_TOKEN_ENV } from '../preset/auth.ts';
import { givenToken, holderOf } from './client-token.ts';
import { applyDotenv, type Dotenv, readDotenv } from './dotenv.ts';

export interface Flags {
  config?: string;
  port?: string;
  host?: string;
}

/** What the config file and its `.env` hold. */
export interface Sources extends FoundConfig {
  dotenv: Dotenv;
}

/** What every command works from: the flags, then the environment, then the file. */
export interface Settings extends Sources {
  host: string;
  port: number;
}

/** Tokens that TURNOUT_TOKEN has held as a caller's. Revoking that caller must not make the token the operator's. */
const callersTokens = new Set<string>();

function portIn(source: string, text: string): number {
  return checkOptions(source, portSchema, /^\d+$/.test(text.trim()) ? Number(text) : text);
}

function portOf(flags: Flags, config: TurnoutConfig): number {
  if (flags.port !== undefined) return portIn('--port', flags.port);
  return process.env.PORT ? portIn('PORT', process.env.PORT) : (config.server?.port ?? 3001);
}

/** TURNOUT_TOKEN is the operator's, unless the config names another variable, or the token is a caller's. */
function withDefaultToken(given: TurnoutConfig['auth']): TurnoutConfig['auth'] {
  if (!process.env[DEFAULT_TOKEN_ENV]) return given ?? {};
  const auth = given || {};
  const token = givenToken({ tokenEnv: DEFAULT_TOKEN_ENV }) ?? '';
  if (holderOf(token, auth)) callersTokens.add(token);
  const isChosen = 'token' in auth || auth.tokenEnv !== undefined || auth.tokenHash !== undefined;
  return isChosen || callersTokens.has(token) ? auth : { ...auth, tokenEnv: DEFAULT_TOKEN_ENV };
}

/** Reads the files, and changes nothing. Without `readsProject`, nothing in the working directory is read unasked. */
export async function readSources(flags: Flags, { readsProject = true } = {}): Promise<Sources> {
  const places = [...(readsProject ? projectPlaces() : []), ...userPlaces()];
  const found = await findConfig(flags.config ?? (process.env.TURNOUT_CONFIG || places));
  const folder = found.file ? dirname(found.file) : readsProject ? process.cwd() : userFolder();
  return { ...found, dotenv: await readDotenv(join(folder, '.env'), found.config) };
}

/** The settings, once the variables of the `.env` have been applied. */
export function settingsFrom(sources: Sources, flags: Flags): Settings {
  const { config } = sources;
  return {
    ...sources,
    config: { ...config, auth: withDefaultToken(config.auth) },
    // An empty host would mean every address.
    host: (flags.host || config.server?.host || '127.0.0.1').replace(/^\[(.+)\]$/, '$1'),
    port: portOf(flags, config),
  };
}

export async function settingsOf(flags: Flags, options?: { readsProject: boolean }): Promise<Settings> {
  const sources = await readSources(flags, options);
  applyDotenv(sources.dotenv.variables);
  return settingsFrom(sources, flags);
}

/** Where a client on this machine reaches a gateway that listens at this address. */
export function urlOf(host: string, port: number): string {
  if (host === '0.0.0.0' || host === '::') return `http://127.0.0.1:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** The URL of a gateway that runs elsewhere, such as a team's. Claude Code adds `/v1` by itself. */
export function remoteUrlOf(flag?: string): string | undefined {
  const given = flag ?? (process.env.TURNOUT_URL || undefined);
  if (given === undefined) return undefined;
  return checkOptions(flag === undefined ? 'TURNOUT_URL' : '--url', schemas.baseUrl, given).replace(
    /(\/v1)?\/?$/,
    '',
  );
}
