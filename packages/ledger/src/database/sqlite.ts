import { extname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { pacedMap } from '@turnout/core/kit';
import { type Database, LedgerError, type Value } from './database.ts';
import { addToDays, CALL_COLUMNS, createTables, FORMAT, UPGRADE } from './schema.ts';
import type { Job, Result } from './sqlite-worker.ts';

const TRIGGER = `
  DROP TRIGGER IF EXISTS turnout_add_to_days;
  CREATE TRIGGER turnout_add_to_days AFTER INSERT ON turnout_calls BEGIN
    ${addToDays(FORMAT, (key, sums) => `VALUES (${key}, ${sums.join(', ')})`)};
  END;`;

const CREATE = createTables({ name: 'text', time: 'text' }, 'WITHOUT ROWID');

// Without a WHERE, SQLite would read ON as the start of a join.
const INSERT = `
  INSERT INTO turnout_calls (${CALL_COLUMNS.join(', ')})
  SELECT ${CALL_COLUMNS.map((column) => `value ->> '${column}'`).join(', ')} FROM json_each($1) WHERE true
  ON CONFLICT DO NOTHING`;

const CREATE_TRIES = 5;

export function sqlite(path: string): Database {
  // The extension is `.ts` when the tests run the sources.
  const worker = new Worker(new URL(`sqlite-worker${extname(import.meta.url)}`, import.meta.url), {
    workerData: path,
    execArgv: ['--disable-warning=ExperimentalWarning'],
  });
  /** The thread answers in the order in which it was asked. */
  const waiting: ((result: Result) => void)[] = [];
  let ended: Result | undefined;

  function end(error: string, permanent: boolean): void {
    ended ??= { error, permanent };
    for (const answer of waiting.splice(0)) answer(ended);
  }
  // The thread fails as a whole only when it cannot open the file.
  worker.on('error', (error) => end(error.message, true)).on('exit', () => end('it has been closed', false));
  worker.on('message', (result: Result) => {
    waiting.shift()?.(result);
    // An idle ledger must not keep its process alive.
    if (waiting.length === 0) worker.unref();
  });

  async function run(job: Job): Promise<Record<string, Value>[]> {
    const result =
      ended ??
      (await new Promise<Result>((resolve) => {
        waiting.push(resolve);
        worker.ref();
        worker.postMessage(job, []);
      }));
    if ('error' in result) throw new LedgerError(result.error, result);
    return (await pacedMap(result.pages, (page) => JSON.parse(page) as Record<string, Value>[])).flat();
  }

  const query: Database['query'] = (sql, values = []) => run({ sql, values });

  async function formatOf(): Promise<number> {
    const tables = await query("SELECT 1 FROM sqlite_schema WHERE name = 'turnout_format'");
    return tables.length > 0 ? Number((await query('SELECT version FROM turnout_format'))[0]?.version) : 0;
  }

  /** The format is read again under the lock, since another process may have been first. */
  async function createOrUpgrade(): Promise<number> {
    // In WAL mode a reader, such as `turnout usage`, and a writer do not wait for each other.
    await run({ script: 'PRAGMA journal_mode = WAL; BEGIN IMMEDIATE' });
    const found = await formatOf();
    if (found < FORMAT) await run({ script: (found ? UPGRADE : CREATE) + TRIGGER });
    await run({ script: 'COMMIT' });
    return Math.max(found, FORMAT);
  }

  async function prepare(tries = CREATE_TRIES): Promise<number> {
    try {
      const found = await formatOf();
      return found < FORMAT ? await createOrUpgrade() : found;
    } catch (error) {
      // When two processes switch a file to WAL at once, one is refused with no wait.
      if (tries === 1 || !String(error).includes('locked')) throw error;
      await sleep(50);
      return prepare(tries - 1);
    }
  }

  return {
    query,
    prepare,
    insert: (rows) => query(INSERT, [rows]),
    async close() {
      await run('close').finally(() => worker.terminate());
    },
  };
}
