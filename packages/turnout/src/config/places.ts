import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';

const DATA = ['yaml', 'yml', 'json'];
const CODE = ['js', 'ts', 'cjs', 'mjs', 'mts'];

const named = (name: string, extensions: string[]): string[] =>
  extensions.map((extension) => `${name}.${extension}`);

/** Where a config may be in the working directory, in the order of the search. */
export function projectPlaces(): string[] {
  return [
    ...named('turnout.config', DATA),
    ...named('turnout', DATA),
    'package.json',
    ...['.turnoutrc', '.config/turnoutrc'].flatMap((name) => [name, ...named(name, [...DATA, ...CODE])]),
    ...named('turnout.config', CODE),
  ].map((name) => resolve(name));
}

/** Turnout's folder among the user's own settings. */
export function userFolder(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  // A relative path would start in the working directory, which may be someone else's project.
  const base = [XDG_CONFIG_HOME, process.platform === 'win32' ? APPDATA : undefined].find(
    (path) => path && isAbsolute(path),
  );
  return join(base ?? join(homedir(), '.config'), 'turnout');
}

export function userPlaces(): string[] {
  return named(join(userFolder(), 'config'), [...DATA, ...CODE]);
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // A folder on the way may be a file, or closed to this user, as a service's home often is.
    return false;
  }
}
