import { defineProvider, type Provider, pool } from '@turnout/core';
import { passthrough } from '@turnout/passthrough';
import { anthropic } from '@turnout/provider-anthropic';
import { codex, openaiChat, openaiResponses } from '@turnout/provider-openai';
import { demo } from './demo.ts';
import type { Instances } from './instances.ts';
import { configError, within } from './schema.ts';
import type { PluginEntry } from './types.ts';

/** Each checks its own options. */
export const BUILT_IN = new Map<string, (options: never) => Provider>([
  ['openai-responses', openaiResponses],
  ['openai-chat', openaiChat],
  ['codex', codex],
  ['anthropic', anthropic],
  ['passthrough', passthrough],
  ['demo', demo],
]);

export const BUILT_IN_NAMES = [...BUILT_IN.keys()].join(', ');

export function isProvider(entry: PluginEntry | Provider): entry is Provider {
  return typeof entry.stream === 'function';
}

/** The options that hold a credential. A list in one of them makes a pool. */
export const CREDENTIALS = ['apiKeyEnv', 'apiKey', 'authFile'];

/** The options of an entry, once for each key when it lists several. */
export function optionsByKey(
  path: string,
  options: Record<string, unknown>,
): Record<string, unknown>[] | undefined {
  const [name, other] = CREDENTIALS.filter((key) => Array.isArray(options[key]));
  if (name === undefined) return undefined;
  const keys = options[name] as unknown[];
  if (other) throw configError(path, `list the keys in ${name} or in ${other}, not in both`);
  if (keys.length === 0) throw configError(`${path}.${name}`, 'expected at least one entry');
  if (new Set(keys).size < keys.length) throw configError(`${path}.${name}`, 'it lists one entry twice');
  return keys.map((key) => ({ ...options, [name]: key }));
}

/** Names a provider, or one member of its pool, whatever the order of its keys. */
export function placeOf(path: string, options: Record<string, unknown>): string {
  return JSON.stringify([path, ...CREDENTIALS.map((key) => options[key])]);
}

/** The provider that an earlier config made of these options, if its key is the same too. Otherwise the new one. */
export function reused<T extends Provider>(instances: Instances, path: string, options: object, made: T): T {
  const key = process.env[made.describe?.().credential?.source ?? ''];
  return instances.get(placeOf(path, { ...options }), [options, key], () => made);
}

/** The provider of an entry that needs no loading. */
export function providerOf(name: string, entry: PluginEntry | Provider, instances: Instances): Provider {
  const path = `providers.${name}`;
  if (isProvider(entry)) {
    if (typeof entry === 'function') return entry;
    return within(path, () => defineProvider(entry));
  }
  const { plugin, ...options } = entry;
  if (typeof plugin !== 'string' || plugin === '') {
    throw configError(`${path}.plugin`, `expected ${BUILT_IN_NAMES}, a package name or a ./file`);
  }
  const factory = BUILT_IN.get(plugin);
  if (!factory) {
    const fix = 'Load the config with loadConfig(), or import the plugin and pass its provider.';
    throw configError(`${path}.plugin`, `"${plugin}" is none of ${BUILT_IN_NAMES}. ${fix}`);
  }
  const build = (given: object): Provider =>
    reused(
      instances,
      path,
      { plugin, ...given },
      within(path, () => factory(given as never)),
    );
  const members = optionsByKey(path, options);
  return members ? pool(members.map(build)) : build(options);
}
