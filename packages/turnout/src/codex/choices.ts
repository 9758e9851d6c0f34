import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { lenient, type Wire } from '@turnout/core/kit';
import { parse } from 'smol-toml';
import type { Env } from '../claude-code/variables.ts';

/** What the user has told Codex, by its arguments or its config. */
export interface Choices {
  model: string | undefined;
  /** Whether the user has stated the window, or a catalog that has it. */
  setsWindow: boolean;
}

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

/** In Codex's order: the arguments, then the profile, then `config.toml`. */
export async function choicesOf(args: readonly string[], env: Env): Promise<Choices> {
  const { values } = parseArgs({
    args: [...args],
    strict: false,
    options: {
      model: { type: 'string', short: 'm' },
      profile: { type: 'string', short: 'p' },
      config: { type: 'string', short: 'c', multiple: true },
    },
  });
  const home = env.CODEX_HOME || join(homedir(), '.codex');
  const profile = values.profile ? [`${String(values.profile)}.config.toml`] : [];
  const files = values['ignore-user-config'] ? [] : ['config.toml', ...profile];
  const saved = await Promise.all(files.map((name) => settingsIn(join(home, name))));
  const given = (values.config ?? []).map((override) => settingOf(String(override)));
  const settings = Object.assign({}, ...saved, ...given) as Wire;
  return {
    model: lenient.string(values.model ?? settings.model) || undefined,
    setsWindow: 'model_context_window' in settings || 'model_catalog_json' in settings,
  };
}
