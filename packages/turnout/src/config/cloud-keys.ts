import { lenient } from '@turnout/core/kit';
import { CREDENTIALS } from './providers.ts';
import type { TurnoutConfig } from './types.ts';

/** By preset of the `anthropic` plugin: the variable whose key is used in place of the cloud's own library. */
const USUAL_VARIABLES = new Map<unknown, string>([
  ['bedrock', 'AWS_BEARER_TOKEN_BEDROCK'],
  ['foundry', 'ANTHROPIC_FOUNDRY_API_KEY'],
]);

/**
 * The config as if each cloud with no key named its usual variable. It is for looking at a config before its `.env`
 * has been read, when such a cloud would ask for its library. Never serve with it: a named key goes to any `baseUrl`.
 */
export function withCloudKeysNamed(config: TurnoutConfig): TurnoutConfig {
  const entries = Object.entries(config.providers ?? {}).map(([name, entry]) => {
    const options = lenient.record(entry);
    const apiKeyEnv = options.plugin === 'anthropic' && USUAL_VARIABLES.get(options.preset);
    const hasKey = CREDENTIALS.some((key) => options[key] !== undefined);
    return [name, apiKeyEnv && !hasKey ? { ...entry, apiKeyEnv } : entry] as const;
  });
  return { ...config, providers: Object.fromEntries(entries) };
}
