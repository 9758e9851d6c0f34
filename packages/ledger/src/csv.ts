import { createRequire } from 'node:module';
import { pacedMap } from '@turnout/core/kit';
import type * as CsvStringify from 'csv-stringify/sync';
import { FIGURES, KEYS, type UsageKey, type UsageReport } from './usage.ts';

const BYTE_ORDER_MARK = '\uFEFF';
const ROWS_PER_PAGE = 200;

/** A name that a spreadsheet would run as a formula gets an apostrophe in front. */
function linesOf(rows: object[], columns: readonly string[], header: boolean): string {
  const { stringify } = createRequire(import.meta.url)('csv-stringify/sync') as typeof CsvStringify;
  // Some spreadsheets also split at a semicolon or a tab, and would start a cell there.
  return stringify(rows, { header, columns, escape_formulas: true, quoted_match: /[;\t\r]/ });
}

function keysIn(row: object = {}): UsageKey[] {
  return Object.keys(row).filter((key): key is UsageKey => KEYS.includes(key as UsageKey));
}

/** A report as CSV, in one step. `keys` gives the first columns, which an empty report cannot tell. */
export function usageCsv({ rows }: UsageReport, keys: readonly UsageKey[] = keysIn(rows[0])): string {
  return linesOf(rows, [...keys, ...FIGURES], true);
}

/** As `usageCsv`, but turns go on while it works. `constants` are further columns, the same in every row. */
export async function pacedCsv(
  { rows }: UsageReport,
  keys: readonly UsageKey[],
  constants: Record<string, string | undefined> = {},
): Promise<string> {
  const columns = [...keys, ...FIGURES, ...Object.keys(constants)];
  const starts = Array.from(
    { length: Math.ceil(rows.length / ROWS_PER_PAGE) },
    (_, page) => page * ROWS_PER_PAGE,
  );
  const pages = await pacedMap(starts, (start) => {
    const page = rows.slice(start, start + ROWS_PER_PAGE).map((row) => ({ ...row, ...constants }));
    return linesOf(page, columns, false);
  });
  return linesOf([], columns, true) + pages.join('');
}

/** CSV that explains itself once it is saved. Excel needs the byte-order mark to read it as UTF-8. */
export async function spreadsheetOf(report: UsageReport, keys: readonly UsageKey[]): Promise<string> {
  const { currency, from, to } = report;
  return BYTE_ORDER_MARK + (await pacedCsv(report, keys, { currency, from, to }));
}
