import { type Database, LedgerError, type Location } from './database.ts';
import { serversOf } from './postgres-url.ts';
import { FORMAT } from './schema.ts';

/** Loads the driver that a location needs, and no other. */
export async function connect(location: Location): Promise<Database> {
  return location.driver === 'sqlite'
    ? (await import('./sqlite.ts')).sqlite(location.path)
    : (await import('./postgres.ts')).postgres(location.url);
}

/** The database's name for a message, with no password. */
function nameOf(location: Location): string {
  if (location.driver === 'sqlite') return location.path;
  const hosts = serversOf(location.url).map(({ host }) => host || 'its socket');
  return `PostgreSQL at ${hosts.join(', ')}`;
}

interface Opened {
  database: Database;
  format: number;
}

async function open(location: Location): Promise<Opened> {
  const database = await connect(location);
  try {
    const format = await database.prepare();
    if (format <= FORMAT) return { database, format };
    const message = `its tables have format ${format}, and this release reads ${FORMAT}. Upgrade Turnout`;
    throw new LedgerError(message, { permanent: true });
  } catch (error) {
    await database.close().catch(() => undefined);
    throw error;
  }
}

/** A database that is opened when it is first used, and afresh after a failure: it may have been replaced. */
export class Store {
  readonly #location: Location;
  #opening: Promise<Opened> | undefined;
  #closing: Promise<LedgerError | undefined> | undefined;
  #closed = false;

  constructor(location: Location) {
    this.#location = location;
  }

  /** It throws a `LedgerError` that names the database and the cause. */
  async use<T>(work: (database: Database, format: number) => Promise<T>): Promise<T> {
    if (this.#closed) throw new LedgerError('The ledger has been closed.', { permanent: true });
    const opening = (this.#opening ??= Promise.resolve(this.#closing).then(() => open(this.#location)));
    try {
      const { database, format } = await opening;
      return await work(database, format);
    } catch (cause) {
      if (this.#opening === opening) this.#release();
      throw this.#named(cause);
    }
  }

  /** Resolves to what went wrong in closing, if anything did. */
  async close(): Promise<LedgerError | undefined> {
    this.#closed = true;
    if (!this.#opening) return undefined;
    this.#release();
    return this.#closing;
  }

  #release(): void {
    this.#closing = this.#opening
      ?.then(
        ({ database }) => database.close(),
        () => undefined,
      )
      .then(
        () => undefined,
        (cause: unknown) => this.#named(cause),
      );
    this.#opening = undefined;
  }

  #named(cause: unknown): LedgerError {
    const { message, permanent = false } = cause as Partial<LedgerError>;
    return new LedgerError(`The ledger cannot use ${nameOf(this.#location)}: ${message}.`, {
      permanent,
      cause,
    });
  }
}
