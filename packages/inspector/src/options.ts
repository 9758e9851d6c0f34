import type { Caller, Logger, ModelPattern, TargetStatus } from '@turnout/core';
import { loggerOf, modelMatcher } from '@turnout/core/internal';
import { checkOptions, optionsSchema, schemas } from '@turnout/core/kit';
import { type PriceList, type PriceOptions, priceList } from '@turnout/prices';
import { priceEntries } from '@turnout/prices/internal';
import * as v from 'valibot';
import type { BudgetReport, LedgerRow, ReloadReport } from './report/types.ts';
import type { TurnRecord } from './types.ts';

export interface SpendingQuery {
  by: string;
  from?: string;
  to?: string;
  caller?: string;
}

/** The part of `ledger()` that the inspector reads. */
export interface SpendingSource {
  usage(query: SpendingQuery): Promise<{ currency: string; rows: readonly LedgerRow[] }>;
  spreadsheet(query: SpendingQuery): Promise<string>;
  budgetOf(caller: Caller | undefined): Promise<BudgetReport | undefined>;
  budgets(): Promise<readonly BudgetReport[]>;
}

export interface InspectorOptions extends PriceOptions {
  /** Only requests for these models, by the id that the client asked for. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
  /** Gets each turn's record, after its reply has ended. An error in it is logged and goes no further. */
  onTurn?: (turn: TurnRecord) => unknown;
  /** What `ledger()` returned. The Overview's spending then comes from it. */
  ledger?: SpendingSource;
  /** A function such as `gateway.targets`. The page then shows each target's health to admins. */
  targets?: () => readonly TargetStatus[] | Promise<readonly TargetStatus[]>;
  /** How the last reload of the config went, which the page shows to admins. */
  lastReload?: () => ReloadReport | undefined;
  /** Windows by upstream model id or glob, for models whose route or provider states none. */
  contextWindows?: Readonly<Record<string, number>>;
  /** How many minutes an unused prompt stays cached, by upstream model id or glob. Default: by the model. */
  cacheMinutes?: Readonly<Record<string, number>>;
  /** How many threads are kept. Default: 200. */
  maxThreads?: number;
  /** How many of a thread's latest turns are kept. Default: 200. */
  maxTurns?: number;
  /** Default: warnings go to the console. */
  log?: Logger;
}

export interface Settings extends Pick<InspectorOptions, 'onTurn' | 'ledger' | 'targets' | 'lastReload'> {
  matches(model: string): boolean;
  prices: PriceList;
  windowOf(model: string): number | undefined;
  cacheMinutesOf(model: string): number | undefined;
  maxThreads: number;
  maxTurns: number;
  log: Logger;
}

const isLedger = (value: unknown): boolean =>
  (['usage', 'spreadsheet', 'budgetOf', 'budgets'] as const).every(
    (method) => typeof (value as Partial<SpendingSource> | null)?.[method] === 'function',
  );

const schema = optionsSchema({
  ...priceEntries,
  models: schemas.models,
  onTurn: v.optional(v.function()),
  ledger: v.optional(v.custom(isLedger, 'expected what ledger() returns')),
  targets: v.optional(v.function('expected a function, such as gateway.targets')),
  lastReload: v.optional(v.function()),
  contextWindows: v.optional(v.record(v.string(), schemas.positiveInteger), {}),
  cacheMinutes: v.optional(v.record(v.string(), schemas.positiveInteger), {}),
  maxThreads: v.optional(schemas.positiveInteger, 200),
  maxTurns: v.optional(schemas.positiveInteger, 200),
  log: v.optional(
    v.object({ debug: v.function(), info: v.function(), warn: v.function(), error: v.function() }),
  ),
});

function byModel<T>(table: Record<string, T>): (model: string) => T | undefined {
  const rows = Object.entries(table).map(([pattern, value]) => ({ matches: modelMatcher(pattern), value }));
  return (model) => rows.find((row) => row.matches(model))?.value;
}

export function settingsOf(options: InspectorOptions): Settings {
  const checked = checkOptions('inspector', schema, options);
  const { prices, currency, cacheRates } = checked;
  return {
    onTurn: options.onTurn,
    ledger: options.ledger,
    targets: options.targets,
    lastReload: options.lastReload,
    matches: modelMatcher(checked.models),
    prices: priceList({ prices, currency, cacheRates }),
    windowOf: byModel(checked.contextWindows),
    cacheMinutesOf: byModel(checked.cacheMinutes),
    maxThreads: checked.maxThreads,
    maxTurns: checked.maxTurns,
    log: loggerOf(options.log),
  };
}
