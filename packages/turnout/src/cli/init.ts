import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { configJsonSchema } from '../config/json-schema.ts';
import { projectPlaces, userPlaces } from '../config/places.ts';
import { firstConfigIn } from '../config/read-file.ts';
import { isExactId } from '../config/targets.ts';
import { keyedHosts, localServers, type Upstream } from './detect.ts';
import { commandName, quoted } from './shell.ts';
import { routedGlobs, SCHEMA_FILE, starterFor } from './starter.ts';

/** What `turnout schema` prints. */
export async function schemaText(): Promise<string> {
  return `${JSON.stringify(await configJsonSchema(), null, 2)}\n`;
}

function nextSteps(
  file: string,
  isUsers: boolean,
  found: readonly Upstream[],
  globs: readonly string[],
): string[] {
  const turnout = commandName();
  const fallback = found.some(({ name }) => name === 'openai') ? 'gpt-5.6-sol' : 'demo';
  const model = quoted(found.flatMap(({ models }) => models).find(isExactId) ?? fallback);
  // `turnout claude` reads no config from the folder that it runs in.
  const variable = isUsers ? '' : `TURNOUT_CONFIG=${quoted(file)} `;
  return [
    'Next, try the model:',
    `  ${turnout} check --live ${model}`,
    'Then run Claude Code on it, in any folder:',
    `  ${variable}${turnout} claude --model ${model}`,
    'Or run the gateway for other clients:',
    `  ${turnout} serve`,
    ...(globs.length > 0
      ? [`In place of ${model}, you can name any of a host's ids that fits ${globs.join(', ')}`]
      : []),
  ];
}

/** Writes a config for what this machine has, in the working directory or as the user's own. */
export async function init({ user = false }: { user?: boolean }): Promise<void> {
  const places = user ? userPlaces() : projectPlaces();
  // A config under any other name counts too, because the new file would hide it.
  const existing = await firstConfigIn(places);
  if (existing) throw new Error(`${existing} exists already. Edit it, or remove it first.`);

  const [local, hosts] = [await localServers(), keyedHosts()];
  const file = places[0] as string;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(join(dirname(file), SCHEMA_FILE), await schemaText());
  await writeFile(file, starterFor(local, hosts), { flag: 'wx' });

  const found = [...local, ...hosts];
  const findings = found.length
    ? found.map(({ name, sign }) => `Found ${name}: ${sign}.`)
    : [
        'Found no key, such as OPENAI_API_KEY, and no local server. The config has only the offline model demo.',
      ];
  const written = `Wrote ${file}, and ${SCHEMA_FILE} for your editor.`;
  console.log(
    [...findings, written, '', ...nextSteps(file, user, found, routedGlobs(local, hosts))].join('\n'),
  );
}
