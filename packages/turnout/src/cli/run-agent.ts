import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { isRecord, lenient } from '@turnout/core/kit';

export interface AgentOptions extends Pick<SpawnOptions, 'env' | 'stdio'> {
  /** The command that installs the program. */
  install: string;
  /** Lines for the user, printed once the program has started. Entries that are no text are skipped. */
  notes?: readonly (string | false | undefined)[];
}

/** Runs a coding agent in this terminal, and resolves to its exit status as a shell would give it. */
export async function runAgent(
  program: string,
  args: readonly string[],
  { env, stdio = 'inherit', install, notes = [] }: AgentOptions,
): Promise<number> {
  const child = spawn(program, args, { env, stdio }).once('spawn', () => {
    for (const note of notes) if (note) console.error(note);
  });
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  // The terminal sends Ctrl-C to the child too, where a second one would mean "quit".
  const ignore = (): void => {};
  process.on('SIGINT', ignore).on('SIGTERM', forward).on('SIGHUP', forward);
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } catch (error) {
    if (isRecord(error) && error.code === 'ENOENT') {
      throw new Error(`There is no ${program} on PATH. Install it: ${install}`);
    }
    throw new Error(`Could not run ${program}: ${lenient.message(error)}`);
  } finally {
    process.off('SIGINT', ignore).off('SIGTERM', forward).off('SIGHUP', forward);
  }
}
