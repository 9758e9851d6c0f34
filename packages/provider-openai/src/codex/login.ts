import { GatewayError, type Logger } from '@turnout/core';
import { lenient, upstreamClient, type Wire } from '@turnout/core/kit';
import { checkWritable, FIX, readLoginFile, saveLoginFile } from './login-file.ts';

/** The public OAuth client of the Codex CLI, to which the saved tokens were issued. */
const CLIENT_ID = 'app_EMoamEEZ73f0CkXaXp7hrann';
const EARLY_MS = 5 * 60_000;
const REFRESH_TIMEOUT_MS = 30_000;
/** After an early refresh has failed, turns go on with the old token for this long before the next try. */
const PAUSE_MS = 30_000;

export interface LoginPlace {
  /** An absolute path. */
  authFile: string;
  tokenUrl: string;
}

export interface Login {
  accessToken: string;
  accountId: string;
  /** The region of a workspace with data residency. */
  residency: string;
  isFedramp: boolean;
}

interface SavedLogin extends Login {
  expiresAt: number;
  file: Wire;
  tokens: Wire;
}

/** Refreshes in progress. They are keyed by file, and shared by providers, since a refresh token works only once. */
const refreshes = new Map<string, Promise<Login>>();
const pausedUntil = new Map<string, number>();

function claimsOf(jwt: unknown): Wire {
  return lenient.record(
    lenient.json(Buffer.from(lenient.string(jwt).split('.')[1] ?? '', 'base64url').toString()),
  );
}

export function loginOf(accessToken: string, tokens: Wire = {}): Login {
  const [access, identity] = [accessToken, tokens.id_token].map((jwt) =>
    lenient.record(claimsOf(jwt)['https://api.openai.com/auth']),
  );
  const claim = (name: string): unknown => access?.[name] || identity?.[name];
  const residency = lenient.string(claim('chatgpt_data_residency') || claim('chatgpt_compute_residency'));
  return {
    accessToken,
    accountId: lenient.string(tokens.account_id || claim('chatgpt_account_id')),
    residency: residency === 'no_constraint' ? '' : residency,
    isFedramp: claim('chatgpt_account_is_fedramp') === true,
  };
}

async function readLogin(authFile: string): Promise<SavedLogin> {
  const text = await readLoginFile(authFile);
  const file = lenient.record(lenient.json(text.replace(/^\uFEFF/, '')));
  const tokens = lenient.record(file.tokens);
  const accessToken = lenient.string(tokens.access_token);
  if (!accessToken) {
    const advice = file.OPENAI_API_KEY ? ' For an API key, use the provider openai-responses.' : '';
    throw new GatewayError(401, `The Codex login file holds no ChatGPT login. ${FIX}${advice}`);
  }
  const { exp } = claimsOf(accessToken);
  const expiresAt = typeof exp === 'number' ? exp * 1000 : Infinity;
  return { ...loginOf(accessToken, tokens), expiresAt, file, tokens };
}

/** The server's own message is left out, since it may quote the refresh token. */
function refreshFailure(error: unknown): GatewayError {
  const { status = 502, code } = error instanceof GatewayError ? error : {};
  const cause =
    code && /^[a-zA-Z]+(_[a-zA-Z]+)*$/.test(code.slice(0, 64)) ? code.slice(0, 64) : `status ${status}`;
  const problem = `The Codex login could not be refreshed (${cause}).`;
  return status < 500 && status !== 429
    ? new GatewayError(401, `${problem} ${FIX}`)
    : new GatewayError(502, `${problem} If this goes on, run \`codex login\` where the gateway runs.`);
}

/** Exchanges the refresh token. It takes no abort signal, since a cancelled exchange would lose the new token. */
async function requestTokens(tokenUrl: string, refreshToken: string): Promise<Wire> {
  if (!refreshToken) throw new GatewayError(401, 'No refresh token.', { code: 'no_refresh_token' });
  const form = { grant_type: 'refresh_token', refresh_token: refreshToken, client_id: CLIENT_ID };
  const answer = lenient.record(
    await upstreamClient({ idleTimeoutMs: REFRESH_TIMEOUT_MS }, { url: tokenUrl }).json(
      new URLSearchParams(form),
      {},
      { lookup: true },
    ),
  );
  if (!lenient.string(answer.access_token)) {
    throw new GatewayError(502, 'No token.', { code: 'no_access_token' });
  }
  const issued = ['id_token', 'access_token', 'refresh_token'].filter((key) => lenient.string(answer[key]));
  return Object.fromEntries(issued.map((key) => [key, answer[key]]));
}

async function refresh({ authFile, tokenUrl }: LoginPlace, stale: string, log: Logger): Promise<Login> {
  // The CLI and other replicas share the file, so it is read again before and after the exchange.
  const before = await readLogin(authFile);
  if (before.accessToken !== stale && before.expiresAt > Date.now()) return before;
  await checkWritable(authFile, JSON.stringify(before.file).length);
  const issued = await requestTokens(tokenUrl, lenient.string(before.tokens.refresh_token)).catch(
    refreshFailure,
  );
  // The new tokens must not be lost to a file that another process is writing just now.
  const after = await readLogin(authFile).catch(() => before);
  if (after.accessToken !== before.accessToken) return after;
  if (issued instanceof GatewayError) throw issued;

  const tokens = { ...after.tokens, ...issued };
  const file = { ...after.file, tokens, last_refresh: new Date().toISOString() };
  await saveLoginFile(authFile, `${JSON.stringify(file, null, 2)}\n`, log);
  return loginOf(lenient.string(issued.access_token), tokens);
}

/** Replaces an access token that has expired or was refused. Callers at the same time share one refresh. */
export function renewLogin(place: LoginPlace, stale: string, log: Logger): Promise<Login> {
  let running = refreshes.get(place.authFile);
  if (!running) {
    running = refresh(place, stale, log).finally(() => refreshes.delete(place.authFile));
    refreshes.set(place.authFile, running);
  }
  return running;
}

/** The saved login, refreshed when it is about to expire. The file is read each time, so a new login holds at once. */
export async function currentLogin(place: LoginPlace, log: Logger): Promise<Login> {
  const saved = await readLogin(place.authFile);
  const isValid = (): boolean => saved.expiresAt > Date.now();
  const isPaused = (pausedUntil.get(place.authFile) ?? 0) > Date.now();
  if (saved.expiresAt - Date.now() > EARLY_MS || (isPaused && isValid())) return saved;
  try {
    return await renewLogin(place, saved.accessToken, log);
  } catch (error) {
    if (!isValid()) throw error;
    log.warn(lenient.message(error));
    pausedUntil.set(place.authFile, Date.now() + PAUSE_MS);
    return saved;
  }
}
