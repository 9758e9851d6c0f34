import { dirname, isAbsolute, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { defineProvider, type Provider, pool } from '@turnout/core';
import { isRecord, lenient } from '@turnout/core/kit';
import type { RequestHandler } from 'express';
import type { Instances } from './instances.ts';
import { BUILT_IN, BUILT_IN_NAMES, isProvider, optionsByKey, placeOf } from './providers.ts';
import { configError, placed } from './schema.ts';
import type { HandlersConfig, PluginEntry, RouteConfig, TurnoutConfig } from './types.ts';

/** One reading of a config file. A plugin's name or path is resolved from that file. */
interface Reading {
  file: string;
  instances: Instances;
}

/** What a plugin of one kind must look like. */
interface Kind<T> {
  noun: string;
  shape: string;
  /** The advice for a name that is no installed package. */
  unknownName: string;
  /** Throws when the factory's result is not of this kind. */
  accept(made: unknown): T;
}

const PROVIDER: Kind<Provider> = {
  noun: 'provider',
  shape: 'export default (options) => defineProvider({ name, async *stream() {} })',
  unknownName: `Install it there, begin a file's path with ./, or use one of ${BUILT_IN_NAMES}.`,
  accept: (made) => defineProvider(made as Provider),
};

const MIDDLEWARE: Kind<RequestHandler> = {
  noun: 'middleware',
  shape: 'export default (options) => defineMiddleware({ name, handle(request) {} })',
  unknownName: "Install it there, or begin a file's path with ./.",
  accept(made) {
    if (typeof made !== 'function') throw new TypeError('expected an Express handler');
    return made as RequestHandler;
  },
};

async function urlOf(plugin: string, configFile: string, fix: string): Promise<string> {
  if (plugin.startsWith('.') || isAbsolute(plugin)) {
    return pathToFileURL(resolve(dirname(configFile), plugin)).href;
  }
  // Node's own `import.meta.resolve` can start only from this module.
  const resolver = await import('import-meta-resolve');
  try {
    return resolver.resolve(plugin, pathToFileURL(configFile).href);
  } catch (error) {
    if (!isRecord(error) || error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new Error(`no such package is installed beside the config file. ${fix}`);
  }
}

async function defaultExportOf(plugin: string, configFile: string, fix: string): Promise<unknown> {
  const url = await urlOf(plugin, configFile, fix);
  const module = (await import(url).catch((error: unknown) => {
    if (!isRecord(error) || error.url !== url) throw error;
    throw new Error(
      "there is no such file. A path starts at the config file's folder, and has its extension.",
    );
  })) as { default?: unknown };
  // TypeScript compiles `export default` for CommonJS to `exports.default`.
  return isRecord(module.default) && module.default.__esModule ? module.default.default : module.default;
}

/** Loads the plugin of the entry at `path`, and calls its factory with the entry's options. */
async function load<T>(kind: Kind<T>, path: string, entry: PluginEntry, configFile: string): Promise<T> {
  const { plugin, ...options } = entry;
  const fault = (problem: string): Error => configError(`${path}.plugin`, `"${plugin}" ${problem}`);

  const factory = await defaultExportOf(plugin, configFile, kind.unknownName).catch((error: unknown) => {
    throw fault(`could not be loaded: ${lenient.message(error)}`);
  });
  if (typeof factory !== 'function') {
    throw fault(`has no function as its default export. Write: ${kind.shape}`);
  }
  // No factory takes `req`, `res` and `next`.
  if (kind === MIDDLEWARE && factory.length === 3) {
    if (Object.keys(options).length === 0) return kind.accept(factory);
    throw fault(`exports a handler, which takes no options. Write: ${kind.shape}`);
  }

  let made: unknown;
  try {
    made = await (factory as (options: object) => unknown)(options);
  } catch (error) {
    const refusal = placed(path, error);
    throw refusal === error ? fault(`failed to start: ${lenient.message(error)}`) : refusal;
  }
  try {
    return kind.accept(made);
  } catch (error) {
    const cause = lenient.message(error).replace('defineProvider: ', '');
    throw fault(`returned no ${kind.noun} (${cause}). Write: ${kind.shape}`);
  }
}

/** A provider from a package or a file. Other entries stay as they are, for `turnout()` to make or to refuse. */
async function loadProvider(
  path: string,
  entry: PluginEntry | Provider,
  { file, instances }: Reading,
): Promise<PluginEntry | Provider> {
  if (isProvider(entry)) return entry;
  const { plugin } = entry;
  if (typeof plugin !== 'string' || plugin === '' || BUILT_IN.has(plugin)) return entry;
  const build = (options: Record<string, unknown>): Promise<Provider> =>
    instances.get(placeOf(path, options), options, () => load(PROVIDER, path, { ...options, plugin }, file));
  const members = optionsByKey(path, entry);
  return members ? pool(await Promise.all(members.map(build))) : build(entry);
}

async function loadHandlers(
  path: string,
  entries: HandlersConfig,
  { file, instances }: Reading,
): Promise<RequestHandler[]> {
  const handlers: RequestHandler[] = [];
  for (const [at, entry] of entries.entries()) {
    const place = `${path}.${at}`;
    if (typeof entry === 'function') handlers.push(entry);
    else if (typeof entry.plugin !== 'string' || entry.plugin === '') {
      throw configError(`${place}.plugin`, 'expected a package name or a ./file');
    } else handlers.push(await instances.get(place, entry, () => load(MIDDLEWARE, place, entry, file)));
  }
  return handlers;
}

/** The same config, with a provider or a middleware in place of each entry that names a package or a file. */
export async function withPlugins(content: TurnoutConfig, reading: Reading): Promise<TurnoutConfig> {
  const providers: [string, PluginEntry | Provider][] = [];
  for (const [name, entry] of Object.entries(content.providers ?? {})) {
    providers.push([name, await loadProvider(`providers.${name}`, entry, reading)]);
  }
  const config: TurnoutConfig = { ...content, providers: Object.fromEntries(providers) };
  if (content.before) config.before = await loadHandlers('before', content.before, reading);
  if (content.use) config.use = await loadHandlers('use', content.use, reading);
  const loadRoute = async (route: RouteConfig, at: number): Promise<RouteConfig> =>
    route.use ? { ...route, use: await loadHandlers(`routes.${at}.use`, route.use, reading) } : route;
  if (content.routes) config.routes = await Promise.all(content.routes.map(loadRoute));
  return config;
}
