import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Provider, ProviderContext } from '@turnout/core';
import { checkOptions, optionsSchema, type Remedy, schemas, upstreamClient } from '@turnout/core/kit';
import * as v from 'valibot';
import type { ResponsesOptions } from '../responses/options.ts';
import { type Host, responsesEntries, responsesProvider } from '../responses/provider.ts';
import { codexFacts } from '../shared/models.ts';
import { currentLogin, type Login, type LoginPlace, loginOf, renewLogin } from './login.ts';

export interface CodexOptions extends ResponsesOptions {
  /** The file that `codex login` wrote. Default: `auth.json` in `CODEX_HOME`, else in `~/.codex`. */
  authFile?: string;
  /** Where the login is refreshed. Default: `https://auth.openai.com/oauth/token`. */
  tokenUrl?: string;
  /** Whether `max_tokens` goes upstream. The backend has been known to refuse it, so `guarantees()` ends the answer. Default: false. */
  sendMaxTokens?: boolean;
}

const schema = optionsSchema({
  ...responsesEntries,
  authFile: v.optional(v.pipe(v.string(), v.nonEmpty('expected a path'))),
  tokenUrl: v.optional(schemas.baseUrl),
  sendMaxTokens: v.optional(v.boolean()),
});

/** The backend offers a model only to a client that is new enough for it. */
const CLIENT_HEADERS = {
  'openai-beta': 'responses=experimental',
  originator: 'codex_cli_rs',
  version: '0.177.3',
};

/** The backend's path has no version, so `/v1` is never added. */
function responsesUrl(baseUrl: string): string {
  const url = new URL(baseUrl);
  const segments = url.pathname.split('/').filter(Boolean);
  if (segments.at(-1) === 'backend-api') segments.push('codex');
  if (segments.at(-1) !== 'responses') segments.push('responses');
  url.pathname = segments.join('/');
  return url.href;
}

function loginHeaders({ accessToken, accountId, residency, isFedramp }: Login): Record<string, string> {
  return {
    authorization: `Bearer ${accessToken}`,
    ...(accountId && { 'chatgpt-account-id': accountId }),
    ...(residency && { 'x-openai-internal-codex-residency': residency }),
    ...(isFedramp && { 'x-openai-fedramp': 'true' }),
  };
}

/**
 * A provider for the ChatGPT backend, with the login that `codex login` saved. That backend is unofficial,
 * and may change without notice.
 *
 * @example
 * app.use(gateway({ routes: [{ model: 'gpt-*', provider: codex() }] }));
 */
export function codex(options: CodexOptions = {}): Provider {
  const {
    baseUrl = 'https://chatgpt.com/backend-api/codex',
    authFile = join(process.env.CODEX_HOME || '~/.codex', 'auth.json'),
    tokenUrl = 'https://auth.openai.com/oauth/token',
    sendMaxTokens = false,
  } = checkOptions('codex', schema, options);
  const place: LoginPlace = { authFile: resolve(authFile.replace(/^~(?=[/\\])/, () => homedir())), tokenUrl };
  const url = responsesUrl(baseUrl);
  // An `apiKey` is an access token that its owner keeps fresh.
  const usesFile = !options.apiKey && !options.apiKeyEnv;
  const upstream = upstreamClient(options, { url, authorize: (key) => loginHeaders(loginOf(key)) });
  const describeFile = (): ReturnType<typeof upstream.describe> => ({
    url,
    credential: { source: place.authFile, set: existsSync(place.authFile) },
  });

  /** The token that each attempt last sent. A refresh is needed only if the file still holds that one. */
  const sentTokens = new WeakMap<object, string>();
  async function savedLogin(context: ProviderContext): Promise<Record<string, string>> {
    const login = await currentLogin(place, context.log);
    sentTokens.set(context.attempt, login.accessToken);
    return loginHeaders(login);
  }
  const renewal: Remedy<unknown, true> = {
    name: 'renew-login',
    async recognise({ status }, { context }) {
      const refused = sentTokens.get(context.attempt);
      if (status !== 401 || refused === undefined) return undefined;
      await renewLogin(place, refused, context.log);
      return true;
    },
    apply: (draft) => draft,
  };

  const host: Host = {
    name: 'codex',
    url,
    upstream: usesFile ? { ...upstream, describe: describeFile } : upstream,
    facts: codexFacts,
    refuses: ['temperature', 'top_p', 'max_tool_calls', ...(sendMaxTokens ? [] : ['max_output_tokens'])],
    // The Codex CLI searches its tools by itself and never narrows `tool_choice`, so neither is known to work.
    allowedTools: false,
    searchesTools: false,
    nativeFormat: true,
    remedies: [renewal],
    headers: async (context) => ({
      ...CLIENT_HEADERS,
      ...(usesFile && (await savedLogin(context))),
      // Versions of the backend differ in the spelling that they read.
      session_id: context.conversationId,
      'session-id': context.conversationId,
      'x-client-request-id': context.conversationId,
    }),
  };
  return responsesProvider(host, options);
}
