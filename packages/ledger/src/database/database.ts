export type Location = { driver: 'sqlite'; path: string } | { driver: 'postgres'; url: string };

export type Value = string | number | null;

/** What differs between SQLite and PostgreSQL. Parameters are written `$1`, `$2` for both. */
export interface Database {
  query(sql: string, values?: readonly Value[]): Promise<Record<string, Value>[]>;
  /** Creates or upgrades the tables, and gives the format that they now have. Several processes may do so at once. */
  prepare(): Promise<number>;
  /** Stores a JSON list of rows and adds them to the daily sums, all or none. It skips a `call_id` that is stored. */
  insert(rows: string): Promise<unknown>;
  close(): Promise<void>;
}

/** A failure of the database. */
export class LedgerError extends Error {
  override name = 'LedgerError';
  /** Waiting will not help, as with a wrong password or a file that is no database. */
  readonly permanent: boolean;

  constructor(message: string, { permanent, cause }: { permanent: boolean; cause?: unknown }) {
    super(message, { cause });
    this.permanent = permanent;
  }
}
