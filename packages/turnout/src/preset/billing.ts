import type { Caller } from '@turnout/core';
import { checkOptions } from '@turnout/core/kit';
import type { InspectorOptions } from '@turnout/inspector';
import type { Ledger, LedgerOptions } from '@turnout/ledger';
import type { PriceOptions } from '@turnout/prices';
import { priceEntries } from '@turnout/prices/internal';
import * as v from 'valibot';
import { configError } from '../config/schema.ts';
import type { AuthConfig, TurnoutConfig } from '../config/types.ts';
import { optionsOf } from './middlewares.ts';

const schema = v.object(priceEntries);

/** One set of prices for the ledger and the inspector, so that their totals agree. */
export function pricingOf({ prices, currency, cacheRates }: TurnoutConfig): PriceOptions {
  const pricing = { prices, currency, cacheRates };
  checkOptions('turnout', schema, pricing);
  return pricing;
}

/** The options of the config's ledger, over the `shared` ones. Nothing when it has none. */
export function ledgerOptionsOf(config: TurnoutConfig, shared: LedgerOptions): LedgerOptions | undefined {
  const { callers = {} } = config.auth || {};
  const [limited] = Object.entries(callers).find(([, caller]) => caller.budget) ?? [];
  if (limited && !config.ledger) {
    throw configError(
      `auth.callers.${limited}.budget`,
      'only the ledger can hold a caller to it. Add ledger: true.',
    );
  }
  return config.ledger ? { ...shared, ...optionsOf(config.ledger) } : undefined;
}

/** The ledger as the inspector reads it. A ledger lists only the callers that it has met, so it meets the config's first. */
export function spendingOf(source: Ledger, auth: AuthConfig): InspectorOptions['ledger'] {
  const callers: Caller[] = Object.entries(auth.callers ?? {}).map(([id, { budget }]) => ({ id, budget }));
  if (auth.callers && (auth.token ?? auth.tokenEnv ?? auth.tokenHash)) callers.push({ id: 'operator' });
  return {
    usage: (query) => source.usage(query),
    spreadsheet: (query) => source.spreadsheet(query),
    budgetOf: (caller) => source.budgetOf(caller),
    async budgets() {
      await Promise.all(callers.map((caller) => source.budgetOf(caller)));
      return source.budgets();
    },
  };
}
