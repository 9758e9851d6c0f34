import { isRecord } from '@turnout/core/kit';

type Data = Record<string, unknown>;

/** A key of an earlier release, and where its value belongs today. */
interface Migration {
  /** The path of the old key. A `*` stands for any one key. */
  from: string;
  /** The path of the new key, whose `*`s are those of `from`. A value that stands there already wins. */
  to: string;
  /** Limits the row to the maps, among those that hold the old key, for which this holds. */
  only?: (holder: Data) => boolean;
}

/** The one place that knows old config keys. The rows run in order. */
const MIGRATIONS: readonly Migration[] = [
  { from: 'ledger.prices', to: 'prices' },
  { from: 'ledger.currency', to: 'currency' },
  { from: 'ledger.cacheRates', to: 'cacheRates' },
  { from: 'inspector.prices', to: 'prices' },
  { from: 'inspector.currency', to: 'currency' },
  { from: 'inspector.cacheRates', to: 'cacheRates' },
  {
    from: 'providers.*.mistralTurns',
    to: 'providers.*.strictTurns',
    only: ({ plugin }) => plugin === 'openai-chat',
  },
];

/** The paths in `data` that match a pattern and hold a value. */
function pathsIn(data: unknown, [key, ...rest]: readonly string[]): string[][] {
  if (key === undefined) return data === undefined ? [] : [[]];
  if (!isRecord(data)) return [];
  const keys = key === '*' ? Object.keys(data) : [key];
  return keys.flatMap((name) => pathsIn(data[name], rest).map((path) => [name, ...path]));
}

function valueAt(data: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (isRecord(value) ? value[key] : undefined), data);
}

/** A copy with this value at the path, or without the key when there is no value. A YAML alias may share the original. */
function withValue(data: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const { [key]: old, ...others } = isRecord(data) ? data : {};
  const inner = withValue(old, rest, value);
  return inner === undefined ? others : { ...(data as Data), [key]: inner };
}

/** Two maps are joined, with the entries of the current one first, since the first match prices a model. */
function joined(current: unknown, old: unknown): unknown {
  return isRecord(current) && isRecord(old) ? { ...current, ...old, ...current } : (current ?? old);
}

/** A config in today's keys. The original is not changed. */
export function migrated<T>(config: T): T {
  let data: unknown = config;
  for (const { from, to, only } of MIGRATIONS) {
    for (const path of pathsIn(data, from.split('.'))) {
      if (only && !only(valueAt(data, path.slice(0, -1)) as Data)) continue;
      const target = to.split('.').map((key, at) => (key === '*' ? (path[at] as string) : key));
      const value = joined(valueAt(data, target), valueAt(data, path));
      data = withValue(withValue(data, path, undefined), target, value);
    }
  }
  return data as T;
}
