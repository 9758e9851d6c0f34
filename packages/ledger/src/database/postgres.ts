import pg from 'pg';
import { type Database, LedgerError, type Value } from './database.ts';
import { type Server, serversOf } from './postgres-url.ts';
import { addToDays, CALL_COLUMNS, createTables, FORMAT, UPGRADE } from './schema.ts';

/** The id of the lock under which the tables are created or upgraded. Every release must use the same number. */
const CREATION_LOCK = 7_486_688;
const CONNECT_MS = 5000;
const LOCK_MS = 3000;
const STATEMENT_MS = 8000;
/** An upgrade reads every call. */
const UPGRADE_MS = 300_000;

const NO_PRIVILEGE = '42501';
/** SQLSTATE classes: a refused login, an unknown database or schema, and a missing table or privilege. */
const PERMANENT_CODES = /^(28|3D|3F|42)/;
const TLS_FAILURE = /\b(SSL|TLS)\b|certificate|sslrootcert/i;
const NO_PASSWORD = /password must be|SASL/;

// Replicas lock the daily sums in one order, so they cannot deadlock.
const insertFor = (format: number): string => `
  WITH new AS (
    INSERT INTO turnout_calls (${CALL_COLUMNS.join(', ')})
    SELECT ${CALL_COLUMNS.join(', ')} FROM json_populate_recordset(NULL::turnout_calls, $1)
    ON CONFLICT DO NOTHING RETURNING *
  )
  ${addToDays(format, (key, sums) => `SELECT ${key}, ${sums.map((sum) => `sum(${sum})`).join(', ')} FROM new GROUP BY ${key} ORDER BY ${key}`)}`;

function failureOf(cause: unknown): LedgerError {
  if (cause instanceof LedgerError) return cause;
  // A connection that was refused at several addresses has only a code.
  const { message, code = '', syscall } = cause as NodeJS.ErrnoException;
  const isAboutTls = TLS_FAILURE.test(message) && code !== 'ECONNRESET';
  const lacksCertificateFile = syscall === 'open';
  const permanent =
    PERMANENT_CODES.test(code) || isAboutTls || lacksCertificateFile || NO_PASSWORD.test(message);
  return new LedgerError(message || code, { permanent, cause });
}

async function connectedPool(url: string, mustWrite: boolean): Promise<pg.Pool> {
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: 'turnout',
    max: 4,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: CONNECT_MS,
    allowExitOnIdle: true,
  });
  // A connection broke. The pool drops it, and the next query reports the cause.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  try {
    const { rows } = await pool.query<{ standby: boolean }>('SELECT pg_is_in_recovery() AS standby');
    if (mustWrite && rows[0]?.standby) throw new Error('it is a standby, which takes no rows');
    return pool;
  } catch (error) {
    void pool.end();
    throw error;
  }
}

/** Connects to the first server that answers. As in psql, a server that refuses one SSL mode is asked with the next. */
async function firstPool(servers: readonly Server[]): Promise<pg.Pool> {
  const failures: LedgerError[] = [];
  for (const { urls } of servers) {
    for (const url of urls) {
      try {
        return await connectedPool(url, servers.length > 1);
      } catch (error) {
        failures.push(failureOf(error));
        if (!failures.at(-1)?.permanent) break;
      }
    }
  }
  const reasons = new Set(failures.map(({ message }) => message));
  // That a server has no SSL is no reason, where the URL allows that.
  if (reasons.size > 1) reasons.delete('The server does not support SSL connections');
  const permanent = failures.every((failure) => failure.permanent);
  throw new LedgerError([...reasons].join('; '), { permanent, cause: failures.at(-1) });
}

/**
 * Runs statements that the server itself ends when they wait too long. pg's `query_timeout` only stops waiting, and
 * would leave a blocked backend behind. The limits are set in the transaction, since PgBouncer refuses them at login.
 */
async function transaction<T>(
  pool: pg.Pool,
  limitMs: number,
  work: (query: Database['query']) => Promise<T>,
): Promise<T> {
  let client: pg.PoolClient | undefined;
  try {
    const connected = (client = await pool.connect());
    const query: Database['query'] = async (text, values = []) => {
      const config = { text, values: [...values], query_timeout: limitMs + 2000 };
      return (await connected.query<Record<string, Value>>(config)).rows;
    };
    await query(`BEGIN; SET LOCAL lock_timeout = ${LOCK_MS}; SET LOCAL statement_timeout = ${limitMs};
      SET LOCAL idle_in_transaction_session_timeout = ${STATEMENT_MS}`);
    const result = await work(query);
    await query('COMMIT');
    client.release();
    return result;
  } catch (error) {
    // Closing the connection rolls its transaction back.
    client?.release(true);
    throw failureOf(error);
  }
}

async function formatOf(query: Database['query']): Promise<number> {
  const [found] = await query(
    "SELECT count(*) AS tables FROM pg_class WHERE relname = 'turnout_format' AND pg_table_is_visible(oid)",
  );
  return Number(found?.tables) ? Number((await query('SELECT version FROM turnout_format'))[0]?.version) : 0;
}

/** The format is read again under the lock, since another replica may have been first. */
async function createOrUpgrade(query: Database['query']): Promise<number> {
  await query(`SELECT pg_advisory_xact_lock(${CREATION_LOCK})`);
  const found = await formatOf(query);
  if (found >= FORMAT) return found;
  await query(found ? UPGRADE : createTables({ name: 'text COLLATE "C"', time: 'timestamptz' }));
  return FORMAT;
}

export async function postgres(url: string): Promise<Database> {
  const pool = await firstPool(serversOf(url));
  const query: Database['query'] = (sql, values) =>
    transaction(pool, STATEMENT_MS, (run) => run(sql, values));
  let format = 0;

  return {
    query,
    async prepare() {
      const encoding = (await query('SHOW server_encoding'))[0]?.server_encoding;
      if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII') {
        const message = `its encoding is ${encoding}, which cannot hold every name. Create it as UTF8`;
        throw new LedgerError(message, { permanent: true });
      }
      format = await transaction(pool, STATEMENT_MS, formatOf);
      if (format >= FORMAT) return format;
      format = await transaction(pool, UPGRADE_MS, createOrUpgrade).catch((error: LedgerError) => {
        // A role that may not alter the tables uses them as they are.
        if (format > 0 && (error.cause as pg.DatabaseError).code === NO_PRIVILEGE) return format;
        throw error;
      });
      return format;
    },
    insert: (rows) => query(insertFor(format), [rows]),
    close: () => pool.end(),
  };
}
