import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '@turnout/core';
import { within } from '@turnout/core/kit';
import { Backlog } from './backlog.ts';
import type { Store } from './database/store.ts';
import type { Settings } from './options.ts';
import { type Row, rounded, storable } from './row.ts';
import { Spending } from './spending.ts';

/** How long a row waits for others to share its write. */
const WRITE_AFTER_MS = 200;
/** How often budgets are read, and how often a database that is away is tried. */
const ROUND_MS = 800;
const ROWS_PER_WRITE = 1000;
/** How long anyone waits for a round. The database's own time limits end one sooner, unless the disk hangs. */
const LONGEST_ROUND_MS = 15_000;
const LAST_WRITE_MS = 5000;

/**
 * Moves rows to the database and spending from it, in the background. A round writes and then reads, and rounds
 * never overlap, so each call is counted once: either in what was read, or in the backlog.
 */
export class Bookkeeper {
  /** As of the last read, with this process's calls since then. */
  spending = new Spending();
  log: Logger;
  readonly #store: Store;
  readonly #backlog: Backlog;
  readonly #currency: string;
  /** A round belongs to no turn, so its queries must not join the trace of the turn that set its timer. */
  readonly #outsideTurns = AsyncLocalStorage.snapshot();
  #lastRound: Promise<unknown> = Promise.resolve();
  #nextRound: Promise<Error | undefined> | undefined;
  #writeTimer: NodeJS.Timeout | undefined;
  #roundTimer: NodeJS.Timeout | undefined;
  #firstRead: Promise<unknown> | undefined;
  #readAt: number | undefined;
  /** What has been logged of the present outage. */
  readonly #told = new Set<string>();
  #closed = false;

  constructor(store: Store, { maxWaitingRows, prices, log }: Settings) {
    this.#store = store;
    this.#backlog = new Backlog(maxWaitingRows);
    this.#currency = storable(prices.currency);
    this.log = log;
  }

  /** Until the database has been read once, nothing is known of what has been spent. */
  get hasRead(): boolean {
    return this.#readAt !== undefined;
  }

  add(row: Row): void {
    if (this.#closed) {
      return this.#tellOnce('error', 'A call ended after the ledger was closed, and is not in the bill.');
    }
    this.spending.add(row);
    const fate = this.#backlog.add(row);
    if (fate === 'summed') {
      this.#tellOnce('warn', "The ledger's maxWaitingRows is reached. Further calls wait as sums.");
    }
    if (fate === 'lost') {
      this.#tellOnce(
        'error',
        'The ledger has no room for more sums. Some calls will be missing from the bill.',
      );
    }
    // A database that is away is tried by the rounds alone.
    if (this.#told.has('away')) return;
    // This timer keeps the process alive, so one that ends by itself still stores its rows.
    this.#writeTimer ??= setTimeout(() => void this.round(), WRITE_AFTER_MS);
  }

  /** Keeps `spending` up to date from here on. A ledger with no budgets makes no query while it is idle. */
  follow(): Promise<unknown> {
    return (this.#firstRead ??= this.catchUp());
  }

  /** Waits until the rows so far are stored, or until that has failed. */
  catchUp(): Promise<unknown> {
    return within(LONGEST_ROUND_MS, this.round());
  }

  /** Runs a round that starts after this call. It never rejects, and resolves to its failure if it had one. */
  round(): Promise<Error | undefined> {
    this.#nextRound ??= this.#lastRound.then(() => {
      this.#nextRound = undefined;
      return this.#outsideTurns(() => this.#run());
    });
    this.#lastRound = this.#nextRound;
    return this.#nextRound;
  }

  async close(): Promise<void> {
    const deadline = performance.now() + LAST_WRITE_MS;
    while (this.#backlog.size > 0 && performance.now() < deadline) {
      if (await within(deadline - performance.now(), this.round())) await sleep(WRITE_AFTER_MS);
    }
    this.#closed = true;
    clearTimeout(this.#writeTimer);
    clearTimeout(this.#roundTimer);
    const left = this.#backlog.all();
    if (left.length === 0) return;
    const sum = (column: 'calls' | 'cost'): number =>
      left.reduce((total, row) => total + (row[column] ?? 0), 0);
    this.log.error(
      `The ledger closed with calls that it could not store: ${sum('calls')}, worth ${rounded(sum('cost'))} ${this.#currency}.`,
    );
  }

  async #run(): Promise<Error | undefined> {
    if (this.#closed) return new Error('The ledger has been closed.');
    clearTimeout(this.#writeTimer);
    clearTimeout(this.#roundTimer);
    this.#writeTimer = undefined;
    let failure: Error | undefined;
    try {
      // Read before anything can go wrong with a write, so that budgets hold from the start.
      if (this.#readAt === undefined) await this.#read();
      await this.#write();
      if (this.#told.has('away') || this.#isReadDue()) await this.#read();
      if (this.#told.size > 0) {
        this.log.warn("The ledger's database is back, and the rows that waited are stored.");
      }
      this.#told.clear();
    } catch (error) {
      failure = error as Error;
      if (this.#closed) return failure;
      const served = this.hasRead
        ? 'Turns go on'
        : 'Callers with a budget get a 503 until the ledger has been read. Other turns go on';
      this.#tellOnce('warn', `${failure.message} ${served}, and their rows wait in memory.`, 'away');
    }
    if (!this.#closed && (failure || this.#firstRead || this.#backlog.size > 0)) {
      this.#roundTimer = setTimeout(() => void this.round(), ROUND_MS).unref();
    }
    return failure;
  }

  /** Writes the rows that are waiting. Those that come meanwhile are for the next round, so this one ends. */
  async #write(): Promise<void> {
    for (let left = this.#backlog.size; left > 0; ) {
      const rows = this.#backlog.peek(ROWS_PER_WRITE);
      await this.#store.use((database) => database.insert(JSON.stringify(rows)));
      this.#backlog.remove(rows.length);
      left -= rows.length;
    }
  }

  /** Under load there are several rounds a second, and not each of them needs to read. */
  #isReadDue(): boolean {
    return this.#firstRead !== undefined && performance.now() - (this.#readAt ?? 0) >= ROUND_MS / 2;
  }

  async #read(): Promise<void> {
    const startedAt = performance.now();
    const spending = await this.#store.use((database) => Spending.read(database, this.#currency, Date.now()));
    for (const row of this.#backlog.all()) spending.add(row);
    this.spending = spending;
    this.#readAt = startedAt;
  }

  #tellOnce(level: 'warn' | 'error', message: string, topic = message): void {
    if (!this.#told.has(topic)) this.log[level](message);
    this.#told.add(topic);
  }
}
