import { basename } from 'node:path';
import { usersOwn } from '../claude-code/earlier-eval.ts';
import type { Survey } from '../claude-code/survey.ts';
import type { Env } from '../claude-code/variables.ts';
import { isFile, projectPlaces } from '../config/places.ts';
import type { AuthConfig } from '../config/types.ts';
import { withoutTokens } from '../preset/auth.ts';
import { isLogger } from '../preset/logging.ts';
import { isRunning, surveyAt } from './ask-gateway.ts';
import { type ClientToken, requiredTokenOf } from './client-token.ts';
import { type RunningServer, startServer } from './server.ts';
import { remoteUrlOf, type Settings, settingsOf, urlOf } from './settings.ts';
import { quoted } from './shell.ts';

/** The gateway that one run of a coding agent goes through. */
export interface Session {
  url: string;
  /** What to send in `x-turnout-token`, if the gateway needs a token. */
  token: string | undefined;
  /** The user's own variables. No key from a `.env` is among them, so they can go to the agent. */
  env: Env;
  /** What to tell the user. */
  notes: string[];
  /** What the gateway offers this user for a model, or for the client's default one. */
  survey(model?: string): Promise<Survey>;
  /** Stops the gateway, if it is the session's own. */
  close(): Promise<void>;
}

/** The config's `auth` with no variable to read, since the user has only their own token. */
function authFor(auth: AuthConfig, token: ClientToken | undefined): AuthConfig {
  const { tokenHash, ...rest } = withoutTokens(auth);
  if (!token) return rest;
  if (!token.caller) return tokenHash ? { ...rest, tokenHash } : { ...rest, token: token.value };
  const { tokenHash: _hash, ...limits } = rest.callers?.[token.caller.id] ?? {};
  return { ...rest, callers: { [token.caller.id]: { ...limits, token: token.value } } };
}

function startOwn({ config }: Settings, token: ClientToken | undefined): Promise<RunningServer> {
  // No login stands before this gateway, so `auth: false` does not hold for it.
  const auth = authFor(config.auth || {}, token);
  // Log lines would tear the agent's screen.
  const log = isLogger(config.log) ? config.log : ('silent' as const);
  const settings = {
    config: { ...config, auth, log, telemetry: false, openaiEndpoints: true },
    host: '127.0.0.1',
    port: 0,
  };
  return startServer(settings, console.error);
}

/** Tells a user who may expect this folder's config to be read. Only its name is looked at. */
function unreadNote({ file }: Settings): string[] {
  const unread = projectPlaces().find((place) => basename(place) !== 'package.json' && isFile(place));
  if (!unread || unread === file || process.env.TURNOUT_CONFIG) return [];
  return [`The config in this folder is not read. If you trust it, set TURNOUT_CONFIG=${quoted(unread)}`];
}

/**
 * Finds the gateway at TURNOUT_URL, or the one that runs on this machine, or starts one in this process.
 * An agent runs in other people's projects, and a config can run code, so none is read from the working directory.
 */
export async function openSession(): Promise<Session> {
  // This copy is made before a `.env` is read.
  const env = usersOwn(process.env);
  const settings = await settingsOf({}, { readsProject: false });
  const { config, host, port } = settings;
  const token = requiredTokenOf(config.auth);
  const remote = remoteUrlOf();
  const running = remote !== undefined || (port !== 0 && (await isRunning(urlOf(host, port))));
  const own = running ? undefined : await startOwn(settings, token);
  const url = own?.url ?? remote ?? urlOf(host, port);
  return {
    url,
    token: token?.value,
    env,
    notes: own
      ? [`No gateway was running, so this session has its own at ${url}`, ...unreadNote(settings)]
      : [],
    // A running gateway is asked, since it may have been started with another config.
    survey: (model) => (own ? own.survey(model, token?.caller) : surveyAt(url, token?.value, model)),
    async close() {
      await own?.stop(0);
    },
  };
}
