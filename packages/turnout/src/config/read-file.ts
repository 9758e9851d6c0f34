import { realpath } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isRecord, lenient } from '@turnout/core/kit';
import type { Loader, PublicExplorer } from 'cosmiconfig';
import { isFile } from './places.ts';

export interface ConfigFile {
  file: string;
  content: unknown;
  /** The text of that file and of each one that it names in `$import`, by path. */
  texts: Map<string, string>;
}

/** cosmiconfig's own YAML loader takes no merge keys (`<<: *base`). */
async function loadYaml(_file: string, text: string): Promise<unknown> {
  const { load, CORE_SCHEMA, mergeTag } = await import('js-yaml');
  return load(text, { schema: CORE_SCHEMA.withTags(mergeTag) });
}

/** `JSON.parse` keeps the last of two equal keys in silence. JSON is also YAML, whose parser refuses them. */
async function loadJson(file: string, text: string): Promise<unknown> {
  const json = text.trimStart();
  const content: unknown = JSON.parse(json);
  if (basename(file) !== 'package.json' || lenient.record(content).turnout) {
    await loadYaml(file, text.replaceAll('\t', ' '));
  }
  return content;
}

const timesLoaded = new Map<string, number>();

/** Node runs a module once for each URL, so a second load of a file gets a query of its own. */
async function loadModule(file: string): Promise<unknown> {
  const path = await realpath(file);
  const times = timesLoaded.get(path) ?? 0;
  timesLoaded.set(path, times + 1);
  if (times > 0) delete createRequire(path).cache[path];
  const module = (await import(pathToFileURL(path).href + (times > 0 ? `?load=${times}` : ''))) as {
    default?: unknown;
  };
  return module.default;
}

export function isModule(file: string): boolean {
  return /\.[cm]?[jt]s$/.test(file);
}

function loaderFor(file: string): Loader {
  if (isModule(file)) return loadModule;
  return /\.json$/i.test(file) ? loadJson : loadYaml;
}

/** A parser's message quotes the text around a fault, which may hold a key. This keeps the line and the reason. */
function causeOf(error: unknown, file: string): string {
  const { code, name, reason, mark } = lenient.record(error);
  const message = lenient.message(error);
  if (code === 'ENOENT') return 'there is no such file';
  if (code === 'EISDIR') return 'this is a folder, not a file';
  if (name === 'TypeError' && !isModule(file)) return 'a file that it names in $import holds no settings';
  if (name === 'YAMLException') {
    return `${isRecord(mark) ? `line ${Number(mark.line) + 1}: ` : ''}${String(reason)}`;
  }
  if (name !== 'SyntaxError' || loaderFor(file) !== loadJson) return message;
  const line = /\(line (\d+) column \d+\)$/.exec(message)?.[1];
  const fix = 'It takes straight double quotes, and no comments or trailing commas. YAML allows comments.';
  return `${line ? `line ${line}: ` : ''}not valid JSON. ${fix}`;
}

/** Reads one config file, with what it names in `$import`. */
export async function readConfigFile(path: string): Promise<ConfigFile> {
  // The function `cosmiconfig()` first runs any `.config/config.js` of the working directory. Its class does not.
  const { Explorer } = (await import('cosmiconfig/dist/Explorer.js')) as unknown as {
    Explorer: new (options: object) => Pick<PublicExplorer, 'load'>;
  };
  const texts = new Map<string, string>();
  const load: Loader = (file, text): unknown => {
    texts.set(file, text);
    return loaderFor(file)(file, text);
  };
  const explorer = new Explorer({
    moduleName: 'turnout',
    searchPlaces: [],
    mergeImportArrays: true,
    loaders: { default: load },
    transform: (result: unknown) => result,
  });
  try {
    return { file: resolve(path), content: (await explorer.load(path))?.config, texts };
  } catch (error) {
    const { filepath, path: missing } = lenient.record(error);
    const file = lenient.string(filepath ?? missing) || path;
    throw Object.assign(new Error(`${file}: ${causeOf(error, file)}`), { file });
  }
}

/** The first of these files that exists. A `package.json` counts only if it has the key `turnout`. None is run. */
export async function firstConfigIn(places: readonly string[]): Promise<string | undefined> {
  for (const place of places.filter(isFile)) {
    if (basename(place) !== 'package.json' || (await readConfigFile(place)).content != null) return place;
  }
  return undefined;
}
