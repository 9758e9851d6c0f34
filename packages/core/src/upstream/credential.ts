import { OptionsError } from '../options/options.ts';
import { GatewayError } from '../spec/errors.ts';
import type { ProviderDescription } from '../spec/provider.ts';
import type { KeyContext, ProviderOptions } from './provider-options.ts';

export interface Credential {
  /** The key for a URL, or nothing when none is needed. A missing one is a 401 that names its variable. */
  read(url: URL, context?: KeyContext): Promise<string | undefined>;
  describe(url: URL): ProviderDescription['credential'];
  /** Says how to give a key, when the default one is set but is not for this URL. */
  hint(url: URL): string | undefined;
}

const noKey = (message: string): GatewayError => new GatewayError(401, message, { code: 'api_key' });

/**
 * The key that the options name, else the one in `defaultEnv`. The operator never chose to send that one anywhere,
 * so it goes only to the origin of `home`. With neither, a provider needs no key.
 */
export function credentialOf(
  options: ProviderOptions,
  defaultEnv: string | undefined,
  home: string,
): Credential {
  const { apiKey, apiKeyEnv, headers = {} } = options;
  for (const [name, value] of Object.entries({ apiKey, apiKeyEnv })) {
    if (Array.isArray(value)) {
      throw new OptionsError('upstreamClient', name, 'expected one value, not a list');
    }
  }
  const { origin } = new URL(home);
  const inHeaders = Object.keys(headers).some((name) => /^(authorization|(x-)?api-key)$/i.test(name));
  const fallback = inHeaders || apiKey !== undefined || apiKeyEnv ? undefined : defaultEnv;
  const variableFor = (url: URL): string | undefined =>
    apiKeyEnv ?? (url.origin === origin ? fallback : undefined);
  const valueOf = (variable: string | undefined): string | undefined =>
    variable && process.env[variable]?.trim();

  return {
    async read(url, context = {}) {
      if (typeof apiKey === 'function') {
        // The key in the environment is the operator's, and must not stand in for a caller's missing one.
        const given = (await apiKey(context))?.trim();
        if (given) return given;
        throw noKey("This model needs a key, and its provider's apiKey function gave none.");
      }
      const variable = variableFor(url);
      const key = apiKey?.trim() ?? valueOf(variable);
      if (key || !variable) return key || undefined;
      throw noKey(
        `This model needs a key. Set ${variable} where the gateway runs, or give its provider an apiKey.`,
      );
    },
    describe(url) {
      if (apiKey !== undefined) return { source: 'apiKey', set: apiKey !== '' };
      const variable = variableFor(url);
      return variable ? { source: variable, set: Boolean(valueOf(variable)) } : undefined;
    },
    hint(url) {
      if (url.origin === origin || !valueOf(fallback)) return undefined;
      return `${fallback} goes only to its maker's address. To send it to this baseUrl, give the provider apiKeyEnv: ${fallback}.`;
    },
  };
}
