// The settings that would take a session's prompts somewhere other than the gateway.
import { isLoopback } from '@turnout/core/internal';
import type { SettingsFile } from './settings-files.ts';
import { type Env, isOn } from './variables.ts';

const BASE_URL = 'ANTHROPIC_BASE_URL';

/** With any of these on, Claude Code does not go by the base URL. */
const SWITCHES = [
  'CLAUDE_CODE_USE_BEDROCK',
  'CLAUDE_CODE_USE_MANTLE',
  'CLAUDE_CODE_USE_VERTEX',
  'CLAUDE_CODE_USE_FOUNDRY',
  'CLAUDE_CODE_USE_ANTHROPIC_AWS',
  'CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD',
  'CLAUDE_CODE_USE_GATEWAY',
  'ANTHROPIC_UNIX_SOCKET',
];

/** An empty value for each switch. A settings file cannot unset a variable in any other way. */
export const SWITCHES_OFF: Env = Object.fromEntries(SWITCHES.map((name) => [name, '']));

function isSameUrl(saved: string, url: string): boolean {
  const plain = (text: string): string => text.replace('//localhost', '//127.0.0.1').replace(/\/+$/, '');
  return plain(saved) === plain(url);
}

export function switchesOn(env: Env): string[] {
  return SWITCHES.filter((name) => isOn(env[name]));
}

/** The variables among these that lead away from the gateway at `url`. */
export function detoursIn(env: Env, url: string): string[] {
  const saved = env[BASE_URL];
  return [...(saved !== undefined && !isSameUrl(saved, url) ? [BASE_URL] : []), ...switchesOn(env)];
}

/** Throws when one of these files, which cannot be outranked, leads away from the gateway. */
export function refuseDetours(files: readonly SettingsFile[], url: string, fix: string): void {
  for (const { path, env } of files) {
    const [name] = detoursIn(env, url);
    if (name) throw new Error(`${path} sets ${name}, so Claude Code would not use the gateway. ${fix}`);
  }
}

/** Empty values for the credentials that were saved with another host's address. They must not reach Anthropic. */
export function foreignCredentials(files: readonly SettingsFile[], url: string): Env {
  const names = files
    .filter(({ env }) => env[BASE_URL] && detoursIn(env, url).includes(BASE_URL))
    .flatMap(({ env }) =>
      ['ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_API_KEY'].filter(
        (name) => env[name]?.startsWith('sk-ant-') === false,
      ),
    );
  return Object.fromEntries(names.map((name) => [name, '']));
}

/** Claude Code sends even a loopback request to a proxy, which would read the prompts and could not pass them on. */
export function proxyExemption(env: Env, url: string): Env {
  const { hostname } = new URL(url);
  const hasProxy = Object.entries(env).some(([name, value]) => value && /^(https?|all)_proxy$/i.test(name));
  const exempt = env.no_proxy || env.NO_PROXY || '';
  if (!hasProxy || !isLoopback(hostname) || exempt === '*' || exempt.split(/[\s,]+/).includes(hostname)) {
    return {};
  }
  const list = exempt ? `${exempt},${hostname}` : hostname;
  return { NO_PROXY: list, no_proxy: list };
}
