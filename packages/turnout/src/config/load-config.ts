import { dirname, resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { loggerOf } from '@turnout/core/internal';
import { isRecord, OptionsError } from '@turnout/core/kit';
import { withoutTokens } from '../preset/auth.ts';
import { loggingOf } from '../preset/logging.ts';
import { Preset } from '../preset/preset.ts';
import { withCloudKeysNamed } from './cloud-keys.ts';
import { Instances } from './instances.ts';
import { withPlugins } from './load-plugin.ts';
import { migrated } from './migrations.ts';
import { separatorWarnings, windowWarnings } from './numbers.ts';
import { projectPlaces } from './places.ts';
import { type ConfigFile, firstConfigIn, isModule, readConfigFile } from './read-file.ts';
import { checkConfig, configError } from './schema.ts';
import type { TurnoutConfig } from './types.ts';
import { placeholderWarnings, warningsOf } from './warnings.ts';

export interface FoundConfig extends Pick<ConfigFile, 'texts'> {
  config: TurnoutConfig;
  /** Nothing when the defaults are in use. */
  file?: string;
  /** What is valid in the file, but cannot be what was meant. */
  warnings: string[];
}

/** In YAML, a section whose lines are all commented out is null. For these, that can only mean no settings. */
const MAY_BE_EMPTY = ['providers', 'middlewares', 'before', 'use', 'prices', 'server'];

/** The plugins that each file's last good load has started. */
const started = new Map<string, Instances>();

function settingsIn({ content, file }: ConfigFile): unknown {
  // The defaults would have no token, and none of the routes.
  if (content == null) {
    const problem = isModule(file)
      ? 'it has no default export. Write: export default { routes: [...] }'
      : 'it holds no settings. Add routes, or remove it to use the defaults.';
    throw configError('', problem);
  }
  if (!isRecord(content)) return content;
  const settings = Object.fromEntries(
    Object.entries(content).filter(([key, value]) => value !== null || !MAY_BE_EMPTY.includes(key)),
  );
  // Deleting the last caller's line must revoke that caller, and still ask everyone for a token.
  if (isRecord(settings.auth) && settings.auth.callers === null) {
    settings.auth = { ...settings.auth, callers: {} };
  }
  return migrated(settings);
}

/** Lets every factory check its options. No variable need be set until the real start. */
function dryRun({ auth, ledger, ...config }: TurnoutConfig): Preset {
  const hasNoUrl = typeof ledger === 'object' && ledger.url === undefined;
  return new Preset({
    ...config,
    auth: auth && withoutTokens(auth),
    ledger: hasNoUrl ? { ...ledger, urlEnv: undefined } : ledger,
  });
}

async function resolveConfig(source: ConfigFile, inApp: boolean): Promise<FoundConfig> {
  const { file, texts } = source;
  // With many callers each step is long, and on a reload streams are waiting.
  await nextTurn();
  const content = settingsIn(source);
  checkConfig(content);
  const instances = new Instances(started.get(file));
  const config = await withPlugins(content, { file, instances });
  if (config.ledger) {
    config.ledger = { directory: dirname(file), ...(config.ledger !== true && config.ledger) };
  }
  await nextTurn();
  dryRun(withCloudKeysNamed(config));
  if (config.capture) {
    const { dir = 'captures', ...options } = config.capture === true ? {} : config.capture;
    config.capture = { ...options, dir: resolve(dirname(file), dir) };
  }
  started.set(file, instances);

  // In the loaded config, a plugin's options are out of sight.
  const { providers, routes } = content;
  const warnings = [
    ...warningsOf(config, inApp),
    ...placeholderWarnings({ providers }),
    ...windowWarnings({ providers, routes }),
    ...separatorWarnings(texts.get(file) ?? ''),
  ];
  return { config, file, texts, warnings };
}

/** Loads the config at a path, or the first one among several places. With none there, it gives the defaults. */
export async function findConfig(where: string | readonly string[], inApp = false): Promise<FoundConfig> {
  const path = typeof where === 'string' ? where : await firstConfigIn(where);
  if (path === undefined) return { config: {}, texts: new Map(), warnings: [] };
  const source = await readConfigFile(path);
  return resolveConfig(source, inApp).catch((error: unknown) => {
    throw error instanceof OptionsError ? new OptionsError(source.file, error.path, error.problem) : error;
  });
}

/**
 * Reads a config file, checks it and loads its plugins. With no path it looks in the working directory, and
 * gives the defaults when it finds none. Each call reads the file anew, and keeps a plugin whose entry is unchanged.
 *
 * @example app.use('/llm', turnout(await loadConfig('gateway.yaml')));
 */
export async function loadConfig(path?: string): Promise<TurnoutConfig> {
  const { config, file, warnings } = await findConfig(path ?? projectPlaces(), true);
  const log = loggerOf(loggingOf(config).log);
  for (const warning of warnings) log.warn(`${file}: ${warning}`);
  return config;
}
