export type { BudgetStatus } from './budgets.ts';
export { usageCsv } from './csv.ts';
export { LedgerError } from './database/database.ts';
export { type Ledger, ledger } from './ledger.ts';
export type { LedgerOptions } from './options.ts';
export type { UsageKey, UsageQuery, UsageReport, UsageRow } from './usage.ts';
