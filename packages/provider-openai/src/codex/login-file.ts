import { randomUUID } from 'node:crypto';
import { readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { GatewayError, type Logger } from '@turnout/core';
import writeFileAtomic from 'write-file-atomic';

export const FIX = 'Run `codex login` where the gateway runs.';

/** By file: the text that was last read from it, and the newer text that could not be written to it. */
const lastRead = new Map<string, string>();
const unsaved = new Map<string, string>();

const write = (authFile: string, text: string): Promise<void> =>
  writeFileAtomic(authFile, text, { mode: 0o600 });

function readFromDisk(authFile: string): Promise<string> {
  return readFile(authFile, 'utf8').catch((error: NodeJS.ErrnoException) => {
    throw new GatewayError(401, `The Codex login could not be read (${error.code}). ${FIX}`);
  });
}

/** The text of the login. One that is only in memory is saved as soon as it can be, unless the user has logged in anew. */
export async function readLoginFile(authFile: string): Promise<string> {
  const onDisk = await readFromDisk(authFile);
  if (onDisk !== lastRead.get(authFile)) unsaved.delete(authFile);
  lastRead.set(authFile, onDisk);
  const waiting = unsaved.get(authFile);
  if (waiting === undefined) return onDisk;
  // Once this succeeds, the next read finds another text on disk, and forgets the one in memory.
  await write(authFile, waiting).catch(() => undefined);
  return waiting;
}

/**
 * A refresh token works only once, so it is spent only if its successor can be saved. The test writes a file beside
 * the login, since writing the login itself could undo a refresh that another process has just made.
 */
export async function checkWritable(authFile: string, bytes: number): Promise<void> {
  try {
    const probe = `${await realpath(authFile)}.${randomUUID()}`;
    await writeFile(probe, Buffer.alloc(bytes)).finally(() => rm(probe, { force: true }));
  } catch (error) {
    const problem = `The Codex login was not refreshed, since it could not be saved (${(error as NodeJS.ErrnoException).code}).`;
    throw new GatewayError(500, `${problem} Make its folder writable.`, { retryable: false });
  }
}

/** If the write fails after all, the login is kept in memory. */
export async function saveLoginFile(authFile: string, text: string, log: Logger): Promise<void> {
  try {
    await write(authFile, text);
    unsaved.delete(authFile);
  } catch (error) {
    unsaved.set(authFile, text);
    log.error(
      `The refreshed Codex login could not be saved to ${authFile} (${(error as NodeJS.ErrnoException).code}). ` +
        'It is kept in memory, and each turn tries to save it. Make the file replaceable before the gateway stops.',
    );
  }
}
