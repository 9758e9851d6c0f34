// The first half of a YAML file or of a `.env` is valid by itself, so a write that broke off needs other signs.
import { isModule } from '../config/read-file.ts';
import type { Sources } from './settings.ts';

/** Whether a text ends with no line break, in what was only the start of a line before. */
export function breaksOff(text: string, earlier: string): boolean {
  const last = text.slice(text.lastIndexOf('\n') + 1).trimEnd();
  const lines = earlier
    .split('\n')
    .slice(0, -1)
    .map((line) => line.trimEnd());
  return last !== '' && !lines.includes(last) && lines.some((line) => line.startsWith(last));
}

function textsOf({ texts, dotenv }: Sources): Map<string, string> {
  return new Map(texts).set(dotenv.file, dotenv.text);
}

/** Throws when a file looks as if its writer had not finished. */
export function checkWhole(earlier: Sources, next: Sources): void {
  const { file: dotenv, text: variables } = next.dotenv;
  if (!variables.trim() && Object.keys(earlier.dotenv.variables).length > 0) {
    throw new Error(`${dotenv} is empty or gone. To drop all its variables, leave a comment in it.`);
  }
  // The default routes would send prompts to hosts that the config never named.
  if (earlier.config.routes && !next.config.routes) {
    throw new Error(
      `${next.file} has no routes any more. If the default routes are meant, restart the gateway.`,
    );
  }
  const before = textsOf(earlier);
  for (const [file, text] of textsOf(next)) {
    if (isModule(file) || !breaksOff(text, before.get(file) ?? '')) continue;
    throw new Error(`${file} breaks off in the middle of a line. If it is whole, end it with a line break.`);
  }
}
