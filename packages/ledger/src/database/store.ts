import { type Database, LedgerError, type Location } from './database.ts';
import { serversOf } from './postgres-url.ts';
import { FORMAT } from './schema.ts';

/** Loads the driver that a location needs, and no other. */
async function connect(location: Location): Promise<Database> {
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
  #closing: Promise<unknown> | undefined;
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
      const { message, permanent = false } = cause as Partial<LedgerError>;
      throw new LedgerError(`The ledger cannot use ${nameOf(this.#location)}: ${message}.`, {
        permanent,
        cause,
      });
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#release();
    await this.#closing;
  }

  #release(): void {
    if (!this.#opening) return;
    this.#closing = this.#opening.then(({ database }) => database.close()).catch(() => undefined);
    this.#opening = undefined;
  }
}
