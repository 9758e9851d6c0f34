import { lenient } from '@turnout/core/kit';
import { optionIn, type SettingsFile } from './settings-files.ts';
import { aliasOf, TIERS } from './survey.ts';
import { type Env, tierVariable } from './variables.ts';

/**
 * The model that the user has chosen by an argument, a variable or `/model`: an id, or the name of a tier.
 * Nothing for the client's default, which is Opus. `env` has the files' variables in it.
 */
export function chosenModel(
  args: readonly string[],
  env: Env,
  files: readonly SettingsFile[],
): string | undefined {
  const model =
    optionIn(args, '--model') ||
    env.ANTHROPIC_MODEL ||
    files.map(({ settings }) => lenient.string(settings.model)).findLast(Boolean);

  const alias = aliasOf(model ?? 'default');
  const tier = TIERS.find((name) => name === alias);
  if (tier) return env[tierVariable(tier)] || (tier === 'opus' ? undefined : tier);
  if (alias === 'default') return env.ANTHROPIC_DEFAULT_MODEL || env[tierVariable('opus')] || undefined;
  return ['opusplan', 'best'].includes(alias) ? undefined : model;
}
