import * as v from 'valibot';
import { modelEntries } from '../options/facts.ts';
import {
  effortSchema,
  headersSchema,
  keySchema,
  notAVariable,
  optionsSchema,
  millisecondsSchema,
} from '../options/options.ts';
import type { Effort } from '../spec/messages.ts';
import type { ModelFacts } from '../spec/facts.ts';
import type { Provider, ProviderContext } from '../spec/provider.ts';
import { defined } from '../spec/values.ts';

/** What an `apiKey` function is told. Outside a turn, as in discovery, it is told nothing. */
export type KeyContext = Partial<Pick<ProviderContext, 'caller' | 'model' | 'conversationId'>>;

/** The options that the built-in providers share. */
export interface ProviderOptions {
  /** With or without `/v1`, a trailing slash or the endpoint's own path. */
  baseUrl?: string;
  /** A function is called for each call, so it can rotate the key, or give each caller its own. */
  apiKey?: string | ((context: KeyContext) => string | undefined | Promise<string | undefined>);
  /** The environment variable that holds the key, when there is no `apiKey`. */
  apiKeyEnv?: string;
  /** Extra headers of every upstream request. */
  headers?: Record<string, string>;
  /** Extra fields of every upstream body. They replace the provider's own. */
  body?: Record<string, unknown>;
  effort?: Effort;
  countTokens?: ModelFacts['countTokens'];
  /** Facts by upstream model id, over the built-in table. */
  models?: Record<string, Pick<ModelFacts, keyof typeof modelEntries>>;
  /** The longest wait for the next byte. Default: 15 minutes. */
  idleTimeoutMs?: number;
}

function isHttpUrl(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}

export const baseUrlSchema = v.pipe(
  v.string(),
  v.trim(),
  notAVariable,
  v.check(isHttpUrl, 'expected a URL that begins with http:// or https:// and holds no password'),
);

/** Whether a supposed variable name is really a key: it holds a long run of random letters and digits. */
function looksLikeKey(name: string): boolean {
  const isRandom = (run: string): boolean =>
    /^[\da-f]{32,}$/i.test(run) ||
    (run.length >= 20 && /[a-z]/.test(run) && (run.match(/\d+/g)?.length ?? 0) >= 2);
  return /^(gsk_|hf_|AIza)\w{30}/.test(name) || name.split('_').some(isRandom);
}

/** The name of a variable. The error does not quote the value, which may be the key itself. */
export const envNameSchema = v.pipe(
  v.string(),
  v.check(
    (name) => /^[A-Za-z_]\w*$/.test(name) && (name in process.env || !looksLikeKey(name)),
    'expected the name of an environment variable, such as OPENAI_API_KEY, not its value',
  ),
);

/** The schema of `ProviderOptions`, to spread among a provider's own entries. */
export const providerEntries = {
  baseUrl: v.optional(baseUrlSchema),
  apiKey: v.optional(v.union([keySchema, v.function()], 'expected a string or a function')),
  apiKeyEnv: v.optional(envNameSchema),
  headers: v.optional(headersSchema),
  body: v.optional(v.record(v.string(), v.unknown())),
  effort: v.optional(effortSchema),
  countTokens: v.optional(v.picklist(['tiktoken', 'estimate'])),
  models: v.optional(v.record(v.string(), optionsSchema(modelEntries))),
  idleTimeoutMs: v.optional(millisecondsSchema),
};

/**
 * Joins a base URL and an endpoint. `/v1` is added unless the base has a version, names a deployment, or already ends
 * with the endpoint. A query is kept. Equal results mean the same origin for signatures.
 */
export function endpointUrl(baseUrl: string, endpoint: string): string {
  const url = new URL(baseUrl);
  const path = url.pathname
    .split('/')
    .filter(Boolean)
    .map((segment) => `/${segment}`)
    .join('');
  if (path.endsWith(endpoint)) url.pathname = path;
  else url.pathname = `${path}${/\/(v\d\w*|deployments)(\/|$)/.test(path) ? '' : '/v1'}${endpoint}`;
  return url.href;
}

/** What the gateway asks a provider about its models, from its options over its own table. */
export function factsFrom(
  options: Pick<ProviderOptions, 'effort' | 'countTokens' | 'models' | 'apiKey' | 'idleTimeoutMs'>,
  own: ModelFacts,
  lookUp: (id: string) => ModelFacts | undefined = () => undefined,
): Required<Pick<Provider, 'model' | 'defaults' | 'stated'>> &
  Pick<Provider, 'perCaller' | 'needsOutput' | 'idleTimeoutMs'> {
  const chosen = defined({ effort: options.effort, countTokens: options.countTokens });
  const stated = new Map(Object.entries(options.models ?? {}));
  return {
    perCaller: typeof options.apiKey === 'function',
    needsOutput: true,
    idleTimeoutMs: options.idleTimeoutMs,
    defaults: { ...own, ...chosen },
    stated: (id) => ({ ...defined(stated.get(id)), ...chosen }),
    model(id) {
      const known = lookUp(id);
      return known || stated.has(id)
        ? { ...own, ...known, ...defined(stated.get(id)), ...chosen }
        : undefined;
    },
  };
}
