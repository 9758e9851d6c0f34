import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { lenient, type Wire } from '@turnout/core/kit';
import { parse } from 'smol-toml';
import type { Env } from '../claude-code/variables.ts';

/** What the user has told Codex, by its arguments or its config. */
export interface Choices {
  model: string | undefined;
  /** Whether the user has stated the window, or a catalog that has it. */
  setsWindow: boolean;
  /** An argument or a file that outranks the gateway's settings, and leads elsewhere. */
  detour: string | undefined;
}

/** With any of these, Codex does not use the provider that it is given. */
const DETOURS = ['oss', 'local-provider', 'cloud', 'remote'];

/** A file that is missing or wrong counts as empty. Codex reports a wrong one itself. */
function settingsIn(file: string): Promise<Wire> {
  return readFile(file, 'utf8')
    .then(parse)
    .catch(() => ({}));
}

/** Codex reads the value of `-c key=value` as TOML, or else as plain text. */
function settingOf(override: string): Wire {
  try {
    return parse(override);
  } catch {
    const [key = '', ...value] = override.split('=');
    return { [key.trim()]: value.join('=').trim() };
  }
}

/** The folders from the root of the repository down to `cwd`. Outside a repository, only `cwd`. */
function projectFolders(cwd: string): string[] {
  const folders: string[] = [];
  for (let folder = cwd; !folders.includes(folder); folder = dirname(folder)) {
    folders.unshift(folder);
    if (existsSync(join(folder, '.git'))) return folders;
  }
  return [cwd];
}

/** Codex reads a project's settings only when the user trusts the project. */
function projectSettings(cwd: string, { projects }: Wire, isTrustedNow: boolean): Promise<Wire[]> {
  const folders = projectFolders(cwd);
  const levels = folders.map((folder) => lenient.record(lenient.record(projects)[folder]).trust_level);
  const trusted = isTrustedNow || levels.findLast(Boolean) === 'trusted' ? folders : [];
  return Promise.all(trusted.map((folder) => settingsIn(join(folder, '.codex', 'config.toml'))));
}

const merged = (layers: Wire[]): Wire => Object.assign({}, ...layers) as Wire;
const leadsAway = ({ model_provider: provider = 'turnout' }: Wire): boolean => provider !== 'turnout';

/** In Codex's order, the strongest first: managed settings, arguments, project, profile, user, system. */
export async function choicesOf(args: readonly string[], env: Env, system = '/etc/codex'): Promise<Choices> {
  const { values } = parseArgs({
    args: [...args],
    strict: false,
    options: {
      model: { type: 'string', short: 'm' },
      profile: { type: 'string', short: 'p' },
      config: { type: 'string', short: 'c', multiple: true },
      cd: { type: 'string', short: 'C' },
    },
  });
  const home = env.CODEX_HOME || join(homedir(), '.codex');
  const profile = values.profile ? [`${String(values.profile)}.config.toml`] : [];
  const own = values['ignore-user-config'] ? [] : ['config.toml', ...profile];
  const files = [join(system, 'config.toml'), ...own.map((name) => join(home, name))];
  const saved = merged(await Promise.all(files.map(settingsIn)));
  const project = await projectSettings(resolve(lenient.string(values.cd)), saved, values.trust === true);
  const given = merged((values.config ?? []).map((override) => settingOf(String(override))));
  const managedFile = join(system, 'managed_config.toml');
  const managed = await settingsIn(managedFile);
  const settings = merged([saved, ...project, given, managed]);
  const detours = [
    ...DETOURS.filter((name) => name in values).map((name) => `--${name}`),
    ...(leadsAway(given) ? ['-c model_provider'] : []),
    ...(leadsAway(managed) ? [`model_provider in ${managedFile}`] : []),
  ];
  return {
    model: lenient.string(values.model ?? settings.model) || undefined,
    setsWindow: 'model_context_window' in settings || 'model_catalog_json' in settings,
    detour: detours[0],
  };
}
