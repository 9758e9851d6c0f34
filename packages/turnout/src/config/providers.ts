import { defineProvider, type Provider } from '@turnout/core';
import { anthropic } from '@turnout/provider-anthropic';
import { codex, openaiChat, openaiResponses } from '@turnout/provider-openai';
import { demo } from './demo.ts';
import { configError, within } from './schema.ts';
import type { PluginEntry } from './types.ts';

/** Each checks its own options. */
export const BUILT_IN = new Map<string, (options: never) => Provider>([
  ['openai-responses', openaiResponses],
  ['openai-chat', openaiChat],
  ['codex', codex],
  ['anthropic', anthropic],
  ['demo', demo],
]);

export const BUILT_IN_NAMES = [...BUILT_IN.keys()].join(', ');

export function isProvider(entry: PluginEntry | Provider): entry is Provider {
  return typeof entry.stream === 'function';
}

/** The provider of an entry that needs no loading. */
export function providerOf(name: string, entry: PluginEntry | Provider): Provider {
  const path = `providers.${name}`;
  if (isProvider(entry)) return within(path, () => defineProvider(entry));
  const { plugin, ...options } = entry;
  if (typeof plugin !== 'string' || plugin === '') {
    throw configError(`${path}.plugin`, `expected ${BUILT_IN_NAMES}, a package name or a ./file`);
  }
  const factory = BUILT_IN.get(plugin);
  if (!factory) {
    const fix = 'Load the config with loadConfig(), or import the plugin and pass its provider.';
    throw configError(`${path}.plugin`, `"${plugin}" is none of ${BUILT_IN_NAMES}. ${fix}`);
  }
  return within(path, () => factory(options as never));
}
