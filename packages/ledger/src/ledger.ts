import { EventEmitter, once } from 'node:events';
import { beforeCall, type Caller, callerOf, GatewayError, observe } from '@turnout/core';
import { within } from '@turnout/core/kit';
import type { Request, RequestHandler, Router } from 'express';
import { Bookkeeper } from './bookkeeper.ts';
import { type BudgetStatus, Budgets } from './budgets.ts';
import { spreadsheetOf } from './csv.ts';
import { Store } from './database/store.ts';
import { type LedgerOptions, needingRestart, settingsOf, type Terms } from './options.ts';
import { usageRouter } from './router.ts';
import { Tab } from './tab.ts';
import {
  type CheckedQuery,
  checkQuery,
  readUsage,
  reportOf,
  type UsageQuery,
  type UsageReport,
} from './usage.ts';

export interface Ledger extends RequestHandler {
  /** Serves `/usage.json` and `/usage.csv`. It checks no token: mount it after what identifies the caller. */
  readonly router: Router;
  /** The bill. It throws a `GatewayError`: 400 for a wrong query, and 503 while the database is away. */
  usage(query?: UsageQuery): Promise<UsageReport>;
  /** The same as a CSV file for a spreadsheet, whose rows also name the currency and the period. */
  spreadsheet(query?: UsageQuery): Promise<string>;
  /** How a caller stands against its budget. Nothing when it has none. */
  budgetOf(caller?: Caller): Promise<BudgetStatus | undefined>;
  /** The same for every caller with a budget that this process has seen. */
  budgets(): Promise<BudgetStatus[]>;
  /**
   * Opens the database and checks that it takes rows. Without it, the first turn does so. It rejects with a
   * `LedgerError`, whose `permanent` says that waiting will not help.
   */
  ready(): Promise<void>;
  /**
   * Takes up new prices, a new budget and a new log in one step. Open turns finish as they began. It returns the
   * changed options that need a restart, and changes nothing when it throws.
   */
  reload(options: LedgerOptions): string[];
  /** Stores the rows that are waiting, and closes the database. Call it when the server has stopped. */
  close(): Promise<void>;
}

/** How long a shutdown waits for something that may be stuck. */
const PATIENCE_MS = 2000;

function refuseLateTurn(): never {
  const message =
    'The ledger does not see every turn: mount ledger() before the gateway, not after it or in its use.';
  throw new GatewayError(500, message, { code: 'ledger_mounted_late', retryable: false });
}

/**
 * Keeps a row for each call, and refuses the turns of a caller whose budget is spent.
 * Mount it before the gateway and passthrough.
 *
 * @example
 * const bill = ledger({ budget: { limit: 200, per: 'month' } });
 * app.use(requireToken({ verify }), bill, bill.router, gateway({ routes }), passthrough());
 */
export function ledger(options: LedgerOptions = {}): Ledger {
  const settings = settingsOf(options);
  const { currency } = settings.prices;
  const store = new Store(settings.location);
  const bookkeeper = new Bookkeeper(store, settings);
  const budgets = new Budgets(bookkeeper);
  const seen = new WeakSet<Request>();
  const openTabs = new Set<Tab>();
  const events = new EventEmitter();
  let terms: Terms = settings;
  let closing: Promise<void> | undefined;

  const handler: RequestHandler = function ledger(req, _res, next) {
    // A ledger that a turn passes twice still counts it once.
    if (seen.has(req)) return next();
    seen.add(req);
    const tab = new Tab(bookkeeper, budgets, terms);
    observe(req, (event) => {
      tab.add(event, callerOf(req));
      if (event.type === 'request') openTabs.add(tab);
      if (event.type === 'end' && openTabs.delete(tab) && openTabs.size === 0) events.emit('idle');
    });
    const isInTime = beforeCall(req, (call) => tab.check(call));
    // Serving this turn would hide that others go unbilled.
    if (!isInTime) beforeCall(req, refuseLateTurn);
    next();
  };

  async function read(query: CheckedQuery): Promise<UsageReport> {
    // The report includes the calls that this process has just served.
    await bookkeeper.catchUp();
    const rows = await store
      .use((database, format) => readUsage(database, format, query, currency))
      .catch((cause: Error) => {
        throw new GatewayError(503, cause.message, { type: 'api_error', cause });
      });
    return reportOf(rows, query, currency);
  }

  function reload(given: LedgerOptions): string[] {
    const next = settingsOf(given);
    // Amounts in another currency cannot be compared with what has been spent.
    if (next.prices.currency === currency) terms = next;
    bookkeeper.log = next.log;
    return needingRestart(settings, next);
  }

  async function close(): Promise<void> {
    // A turn's last `usage` may come a moment after its reply has ended.
    if (openTabs.size > 0) await within(PATIENCE_MS, once(events, 'idle'));
    await bookkeeper.close();
    const failure = await within(PATIENCE_MS, store.close());
    if (failure) bookkeeper.log.warn(failure.message);
  }

  return Object.assign(handler, {
    router: usageRouter(read),
    usage: async (query: UsageQuery = {}) => read(checkQuery(query)),
    async spreadsheet(query: UsageQuery = {}) {
      const checked = checkQuery(query);
      return spreadsheetOf(await read(checked), checked.by);
    },
    budgetOf: (caller?: Caller) => budgets.of(caller, terms.budget),
    budgets: () => budgets.all(terms.budget),
    async ready() {
      await store.use((database) => database.insert('[]'));
      await bookkeeper.catchUp();
    },
    reload,
    close: () => (closing ??= close()),
  });
}
