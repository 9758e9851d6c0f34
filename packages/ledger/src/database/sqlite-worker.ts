// node:sqlite is synchronous. In this thread, a lock, a slow disk or a large query holds up no turn.
import { mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { parentPort, workerData } from 'node:worker_threads';
import type { Value } from './database.ts';

/** One statement with its values, a script of several, or `close`. */
export type Job = { sql: string; values: readonly Value[] } | { script: string } | 'close';
/** The rows come as pages of JSON, so that the main thread can read a large result a little at a time. */
export type Result = { pages: string[] } | { error: string; permanent: boolean };

const ROWS_PER_PAGE = 500;
/** SQLite's result codes for faults that may pass: BUSY, LOCKED, NOMEM, IOERR, FULL and PROTOCOL. */
const PASSING_CODES = [5, 6, 7, 10, 13, 15];

const path = workerData as string;
mkdirSync(dirname(path), { recursive: true });
const database = new DatabaseSync(path);
database.exec('PRAGMA busy_timeout = 1000');

function identityOf(file: string): string | undefined {
  const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

/** The files that are open, by path. SQLite opens its write-ahead log and that log's index at the first statement. */
const openFiles = new Map([[path, identityOf(path)]]);
const LOG_FILES = [`${path}-wal`, `${path}-shm`];

/** SQLite would go on writing to a file that has lost its name, where nobody finds the rows. */
function checkFiles(): void {
  if ([...openFiles].every(([file, identity]) => identityOf(file) === identity)) return;
  // The newest rows are still in the log, which a move leaves behind.
  database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  for (const file of LOG_FILES) {
    // The next file at this path must not share a log with the old one, which another process may still have open.
    if (identityOf(file) === openFiles.get(file)) rmSync(file, { force: true });
  }
  throw new Error(
    'the file was deleted, moved or replaced. The bill and the budgets now go by the file at this path, or by a new one',
  );
}

function run(job: Job): unknown[] {
  checkFiles();
  if (job === 'close') database.close();
  else if ('script' in job) database.exec(job.script);
  else {
    const named = Object.fromEntries(job.values.map((value, index) => [`$${index + 1}`, value]));
    return database.prepare(job.sql).all(named);
  }
  return [];
}

function resultOf(job: Job): Result {
  try {
    const rows = run(job);
    for (const file of LOG_FILES.filter((name) => !openFiles.has(name))) {
      const identity = identityOf(file);
      if (identity) openFiles.set(file, identity);
    }
    const pages = Array.from({ length: Math.ceil(rows.length / ROWS_PER_PAGE) }, (_, page) =>
      JSON.stringify(rows.slice(page * ROWS_PER_PAGE, (page + 1) * ROWS_PER_PAGE)),
    );
    return { pages };
  } catch (error) {
    if (database.isOpen && database.isTransaction) database.exec('ROLLBACK');
    const { message, errcode } = error as Error & { errcode?: number };
    // The low byte of an extended code is its primary code.
    return { error: message, permanent: errcode !== undefined && !PASSING_CODES.includes(errcode & 0xff) };
  }
}

parentPort?.on('message', (job: Job) => parentPort?.postMessage(resultOf(job), []));
