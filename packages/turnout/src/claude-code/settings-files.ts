import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isRecord, lenient } from '@turnout/core/kit';
import type { Env } from './variables.ts';

/** One of Claude Code's sources of settings. */
export interface SettingsFile {
  path: string;
  /** Who wrote it. `flag` is the user's `--settings`, and `managed` the machine's administrator. */
  scope: 'user' | 'project' | 'flag' | 'managed';
  settings: Record<string, unknown>;
  /** Its `env`, which outranks the shell's variables. */
  env: Env;
}

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

/** Where an option stands among Claude Code's arguments. What follows `--` is no option. */
function placesOf(args: readonly string[], name: string): number[] {
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return options.flatMap((arg, at) => (arg === name || arg.startsWith(`${name}=`) ? [at] : []));
}

/** The value of the last use of an option. */
export function optionIn(args: readonly string[], name: string): string | undefined {
  const at = placesOf(args, name).at(-1);
  if (at === undefined) return undefined;
  return args[at] === name ? args[at + 1] : args[at]?.slice(name.length + 1);
}

export function withoutOption(args: readonly string[], name: string): string[] {
  const taken = placesOf(args, name).flatMap((at) => (args[at] === name ? [at, at + 1] : [at]));
  return args.filter((_, at) => !taken.includes(at));
}

/** A file, or the JSON that `--settings` may hold in its place. Claude Code itself reports a broken file of its own. */
async function read(source: string, scope: SettingsFile['scope']): Promise<SettingsFile> {
  const isInline = source.trimStart().startsWith('{');
  const text = isInline ? source : new TextDecoder().decode(await readFile(source).catch(() => undefined));
  const path = isInline ? '--settings' : source;
  const content = lenient.json(text);
  if (scope === 'flag' && !isRecord(content)) {
    throw new Error(`${path} could not be read as Claude Code's settings, which are one JSON object.`);
  }
  const settings = lenient.record(content);
  const variables = Object.entries(lenient.record(settings.env)).map(([name, value]) => [
    name,
    String(value),
  ]);
  return { path, scope, settings, env: Object.fromEntries(variables) as Env };
}

/** The settings that Claude Code will read. Each outranks those before it. */
export async function settingsFiles(
  args: readonly string[],
  env: Env,
  managedFolder = MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code',
): Promise<SettingsFile[]> {
  const home = env.HOME ?? env.USERPROFILE;
  const folder = env.CLAUDE_CONFIG_DIR || (home && join(home, '.claude'));
  const given = optionIn(args, '--settings');
  const dropIns = await readdir(join(managedFolder, 'managed-settings.d')).catch(() => []);
  const managed = [
    'managed-settings.json',
    ...dropIns.filter((name) => name.endsWith('.json')).map((name) => `managed-settings.d/${name}`),
  ];
  return Promise.all([
    ...(folder ? [read(join(folder, 'settings.json'), 'user')] : []),
    read('.claude/settings.json', 'project'),
    read('.claude/settings.local.json', 'project'),
    ...(given === undefined ? [] : [read(given, 'flag')]),
    ...managed.map((name) => read(join(managedFolder, name), 'managed')),
  ]);
}

/** These variables with the `env` of the files over them, as Claude Code will see them. */
export function envWith(env: Env, files: readonly SettingsFile[]): Env {
  return Object.assign({}, env, ...files.map((file) => file.env)) as Env;
}
