import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { parseEnv } from 'node:util';
import { lenient } from '@turnout/core/kit';
import { withCloudKeysNamed } from '../config/cloud-keys.ts';
import { passthroughOf, routesOf } from '../config/routes.ts';
import { splitByTarget } from '../config/targets.ts';
import type { TurnoutConfig } from '../config/types.ts';
import { DEFAULT_TOKEN_ENV, holdersOf } from '../preset/auth.ts';

type Variables = Record<string, string | undefined>;

export interface Dotenv {
  file: string;
  text: string;
  /** The variables that the config uses, and that the process was not started with. */
  variables: Variables;
  /** What to tell the operator. */
  notes: string[];
}

/** The variables that a `.env` has put into this process, and that the next one may replace. */
let applied: Variables = {};

/** The variables that hold this config's keys and tokens. */
function namesIn(config: TurnoutConfig): Set<unknown> {
  const providers = routesOf(withCloudKeysNamed(config))
    .flatMap((route) => splitByTarget(route).flat())
    .map(({ provider }) => provider);
  return new Set([
    DEFAULT_TOKEN_ENV,
    typeof config.ledger === 'object' && config.ledger.urlEnv,
    ...holdersOf(config.auth || {}).map(([, { tokenEnv }]) => tokenEnv),
    ...[...providers, passthroughOf(config)].map((provider) => provider.describe?.().credential?.source),
  ]);
}

/** Node takes any `#` outside quotes for the start of a comment, also one in the middle of a secret. */
function checkWhole(file: string, text: string, variables: Variables): void {
  // With an ordinary character in place of each `#` that follows no space, a value that was cut comes out longer.
  const whole = parseEnv(text.replace(/(?<=\S)#/g, '_'));
  const [cut] =
    Object.entries(variables).find(([name, value]) => whole[name]?.length !== value?.length) ?? [];
  if (cut) throw new Error(`${file}: a # cuts the value of ${cut} short. Put the value in quotes.`);
}

/** Reads the config's variables from a `.env`. It may be an app's, so others, such as PORT, are left out. */
export async function readDotenv(file: string, config: TurnoutConfig): Promise<Dotenv> {
  let bytes: Buffer;
  try {
    bytes = await readFile(file);
  } catch (error) {
    // A missing file is the usual case, and a Python project has a folder of this name.
    const isAbsent = ['ENOENT', 'ENOTDIR', 'EISDIR'].includes(lenient.string(lenient.record(error).code));
    return { file, text: '', variables: {}, notes: isAbsent ? [] : [`Warning: ${lenient.message(error)}`] };
  }
  // Node drops each CR, and so would join the lines of a file that ends them with CR alone.
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  const wanted = namesIn(config);
  const entries = Object.entries(parseEnv(text)).filter(
    ([name]) =>
      (!process.env[name] || name in applied) &&
      (wanted.has(name) || (config.telemetry && name.startsWith('OTEL_'))),
  );
  checkWhole(file, text, Object.fromEntries(entries));
  const variables = Object.fromEntries(entries.filter(([, value]) => value));
  const names = Object.keys(variables).join(', ');
  if (names) return { file, text, variables, notes: [`Read from ${file}: ${names}.`] };
  // Windows PowerShell writes UTF-16.
  const notes = isUtf8(bytes)
    ? []
    : [`Warning: ${file} gave no variable, and is not UTF-8. Save it as UTF-8.`];
  return { file, text, variables, notes };
}

/** Puts these variables in the place of those of an earlier `.env`, and returns the earlier ones. */
export function applyDotenv(variables: Variables): Variables {
  const earlier = applied;
  for (const name of Object.keys(earlier)) if (!(name in variables)) delete process.env[name];
  for (const [name, value] of Object.entries(variables)) {
    if (earlier[name] !== value) process.env[name] = value;
  }
  applied = variables;
  return earlier;
}
