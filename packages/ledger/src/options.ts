import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Budget, Logger } from '@turnout/core';
import { loggerOf } from '@turnout/core/internal';
import { checkOptions, OptionsError, optionsSchema, schemas } from '@turnout/core/kit';
import { type PriceList, type PriceOptions, priceList } from '@turnout/prices';
import { priceEntries } from '@turnout/prices/internal';
import * as v from 'valibot';
import type { Location } from './database/database.ts';
import { serversOf } from './database/postgres-url.ts';
import { PERIODS } from './periods.ts';

export interface LedgerOptions extends PriceOptions {
  /** `sqlite:PATH`, `sqlite::memory:` or `postgres://…`. Default: `sqlite:./turnout.db`. */
  url?: string;
  /** The environment variable that holds `url`. */
  urlEnv?: string;
  /** Where a relative SQLite path starts. Default: the working directory. */
  directory?: string;
  /** The budget of each caller that has none of its own. With no callers, it is the whole gateway's. */
  budget?: Budget;
  /** How many rows wait in memory while the database is away. Later calls wait as sums. Default: 50000. */
  maxWaitingRows?: number;
  /** Default: warnings and errors go to the console. */
  log?: Logger;
}

/** What a turn is billed and limited by. It keeps those that it began with. */
export interface Terms {
  budget: Budget | undefined;
  prices: PriceList;
}

export interface Settings extends Terms {
  location: Location;
  maxWaitingRows: number;
  log: Logger;
}

const schema = optionsSchema({
  ...priceEntries,
  url: v.optional(v.pipe(v.string('expected a string'), v.trim())),
  urlEnv: v.optional(schemas.envName),
  directory: v.optional(v.string(), '.'),
  budget: v.optional(optionsSchema({ limit: v.pipe(v.number(), v.minValue(0)), per: v.picklist(PERIODS) })),
  maxWaitingRows: v.optional(schemas.positiveInteger, 50_000),
  log: v.optional(schemas.logger),
});

/** The errors do not quote the URL, since it may hold a password. */
function locationOf(url: string, directory: string, key: string): Location {
  if (/\$\{\w+/.test(url)) {
    throw new OptionsError(
      'ledger',
      key,
      'variables are not expanded here. Put the whole URL in one, and name it in urlEnv.',
    );
  }
  const path = /^sqlite:(?:\/\/)?(.+)$/i.exec(url)?.[1];
  if (path === ':memory:') return { driver: 'sqlite', path };
  if (path) return { driver: 'sqlite', path: resolve(directory, path.replace(/^~(?=\/)/, homedir)) };
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new OptionsError(
      'ledger',
      key,
      'expected sqlite:./turnout.db or postgres://user:password@host/database',
    );
  }
  try {
    serversOf(url);
  } catch (error) {
    throw new OptionsError('ledger', key, (error as Error).message);
  }
  return { driver: 'postgres', url };
}

function urlIn(variable: string): string {
  const url = process.env[variable]?.trim();
  // Replicas that fell back to SQLite would each keep a bill of their own.
  if (!url) throw new OptionsError('ledger', 'urlEnv', `the variable ${variable} is not set`);
  return url;
}

export function settingsOf(options: LedgerOptions): Settings {
  const checked = checkOptions('ledger', schema, options);
  const { url, urlEnv, directory, budget, maxWaitingRows, prices, currency, cacheRates } = checked;
  if (url !== undefined && urlEnv) throw new OptionsError('ledger', 'urlEnv', 'give url or urlEnv, not both');
  return {
    location: urlEnv
      ? locationOf(urlIn(urlEnv), directory, 'urlEnv')
      : locationOf(url ?? 'sqlite:./turnout.db', directory, 'url'),
    budget,
    prices: priceList({ prices, currency, cacheRates }),
    maxWaitingRows,
    log: loggerOf(options.log),
  };
}

/** The options that have changed, and that a running ledger cannot take up. */
export function needingRestart(before: Settings, after: Settings): string[] {
  const changed = {
    url: !isDeepStrictEqual(before.location, after.location),
    currency: before.prices.currency !== after.prices.currency,
    maxWaitingRows: before.maxWaitingRows !== after.maxWaitingRows,
  };
  return Object.entries(changed).flatMap(([name, differs]) => (differs ? [name] : []));
}
