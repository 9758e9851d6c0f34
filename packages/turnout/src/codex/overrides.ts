import { isRecord, type Wire } from '@turnout/core/kit';

/** JSON's strings, numbers and booleans are TOML's too. Only a table is written otherwise. */
function toToml(value: unknown): string {
  if (!isRecord(value)) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${fields.map(([key, item]) => `${key}=${toToml(item)}`).join(',')}}`;
}

/** The arguments that give Codex these settings for one run, so that none of its files changes. */
export function overrides(settings: Wire): string[] {
  return Object.entries(settings).flatMap(([key, value]) => ['-c', `${key}=${toToml(value)}`]);
}

/** The settings that send Codex to the Responses endpoint below `url`. */
export function providerAt(url: string, fields?: Wire): Wire {
  return {
    model_provider: 'turnout',
    'model_providers.turnout': { name: 'Turnout', base_url: `${url}/v1`, wire_api: 'responses', ...fields },
  };
}
