import { resolve } from 'node:path';
import { isRecord, messageOf } from '@turnout/core/internal';

const DATA_FILES = ['turnout.config', 'turnout'].flatMap((name) =>
  ['yaml', 'yml', 'json'].map((extension) => `${name}.${extension}`),
);

/** A parser's message quotes the text around a fault, which may hold a key. This keeps the cause and the place. */
function causeOf(error: unknown): string {
  const { code, name, reason, mark } = isRecord(error) ? error : {};
  const message = messageOf(error);
  if (code === 'ENOENT') return 'there is no such file';
  if (code === 'EISDIR') return 'this is a folder, not a file';
  if (message.startsWith('No loader')) return 'expected a name that ends with .yaml, .json, .js or .ts';
  if (name === 'YAMLException') {
    const place = isRecord(mark) ? `line ${Number(mark.line) + 1}: ` : '';
    const fix = /alias|tag/.test(String(reason)) ? ' Put a value that begins with * or ! in quotes.' : '';
    return `${place}not valid YAML: ${String(reason)}.${fix}`;
  }
  if (!message.startsWith('JSON Error')) return message;
  const line = /\(line (\d+) column \d+\)$/.exec(message)?.[1];
  const fix = 'It takes straight double quotes, and no comments or trailing commas. YAML allows comments.';
  return `${line ? `line ${line}: ` : ''}not valid JSON. ${fix}`;
}

/** The content of the given config file, or of the one in the working directory. Nothing when there is none. */
export async function readConfigFile(path?: string): Promise<{ file: string; content: unknown } | undefined> {
  // Not at the top: an app that passes `turnout()` an object has no use for it.
  const { cosmiconfig, getDefaultSearchPlaces } = await import('cosmiconfig');
  try {
    const explorer = cosmiconfig('turnout', {
      searchPlaces: [...DATA_FILES, ...getDefaultSearchPlaces('turnout'), 'turnout.config.mts'],
      ignoreEmptySearchPlaces: false,
    });
    const found = await (path === undefined ? explorer.search() : explorer.load(path));
    if (!found) return path === undefined ? undefined : { file: resolve(path), content: {} };
    if (found.isEmpty && /\.[cm]?[jt]s$/.test(found.filepath)) {
      const message = 'it has no default export. Write: export default { routes: [...] }';
      throw Object.assign(new Error(message), { filepath: found.filepath });
    }
    return { file: found.filepath, content: found.config ?? {} };
  } catch (error) {
    const file = isRecord(error) ? (error.filepath ?? error.path) : undefined;
    throw new Error(`${typeof file === 'string' ? file : (path ?? 'config')}: ${causeOf(error)}`);
  }
}
