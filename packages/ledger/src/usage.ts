import { GatewayError } from '@turnout/core';
import { optionsSchema, pacedMap } from '@turnout/core/kit';
import * as v from 'valibot';
import type { Database } from './database/database.ts';
import { daysIn } from './database/schema.ts';
import { rounded, storable } from './row.ts';

export const KEYS = ['caller', 'model', 'day'] as const;
export const FIGURES = [
  'calls',
  'input',
  'cacheRead',
  'cacheWrite',
  'output',
  'cost',
  'unpriced',
  'estimated',
] as const;

export type UsageKey = (typeof KEYS)[number];

export interface UsageQuery {
  /** One key or several, as a list or with commas. Default: `caller`. */
  by?: UsageKey | readonly UsageKey[] | (string & {});
  /** The first day, as `YYYY-MM-DD` in UTC. */
  from?: string;
  /** The last day, which is included. */
  to?: string;
  /** Only this caller's calls. */
  caller?: string;
}

/** A row has the keys that were asked for. `model` is the upstream's id. */
export interface UsageRow extends Partial<Record<UsageKey, string>> {
  calls: number;
  /** Prompt tokens that were neither read from the cache nor written to it. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  /** What the calls with a price cost. */
  cost: number;
  /** How many of the calls had no price. */
  unpriced: number;
  /** The part of `cost` that is an estimate, since the counts or the price had to be guessed. */
  estimated: number;
}

export interface UsageReport {
  currency: string;
  /** The period, as far as the query named it. */
  from?: string;
  to?: string;
  rows: UsageRow[];
}

const MOST_ROWS = 100_000;
const NO_DAY = 'expected a day in UTC, such as 2026-01-31';
const NO_KEY = 'expected caller, model or day, or several with commas';

const daySchema = v.pipe(
  v.string(NO_DAY),
  v.isoDate(NO_DAY),
  v.check((day) => new Date(day).toJSON()?.startsWith(day), 'that month has no such day'),
);
const querySchema = optionsSchema({
  by: v.pipe(
    v.optional(v.union([v.string(), v.array(v.string())], NO_KEY), 'caller'),
    v.transform((by) => [
      ...new Set(
        String(by)
          .split(',')
          .map((key) => key.trim()),
      ),
    ]),
    v.array(v.picklist(KEYS, NO_KEY)),
  ),
  from: v.optional(daySchema),
  to: v.optional(daySchema),
  caller: v.optional(v.pipe(v.string(), v.transform(storable))),
});

export type CheckedQuery = v.InferOutput<typeof querySchema>;

export function checkQuery(query: UsageQuery): CheckedQuery {
  const { success, output, issues } = v.safeParse(querySchema, query, { abortEarly: true });
  if (!success) {
    throw new GatewayError(
      400,
      `${v.getDotPath(issues[0])?.split('.')[0] ?? 'query'}: ${issues[0].message}.`,
    );
  }
  const { from, to } = output;
  if (from && to && from > to) throw new GatewayError(400, 'from: it is later than to.');
  return output;
}

/** Calls that were priced in another currency count as unpriced, since their costs cannot be added. */
function sqlFor({ by, caller }: CheckedQuery, format: number): string {
  const keys = by.join(', ');
  return `
    SELECT ${keys}, sum(calls) AS calls, sum(input) AS input, sum(cache_read) AS "cacheRead",
      sum(cache_write) AS "cacheWrite", sum(output) AS output,
      sum(CASE WHEN currency = $1 THEN cost ELSE 0 END) AS cost,
      sum(CASE WHEN currency = $1 THEN unpriced ELSE calls END) AS unpriced,
      sum(CASE WHEN currency = $1 THEN coalesce(estimated, 0) ELSE 0 END) AS estimated
    FROM ${daysIn(format)} WHERE day >= $2 AND day <= $3 ${caller === undefined ? '' : 'AND caller = $4'}
    GROUP BY ${keys} ORDER BY ${keys} LIMIT ${MOST_ROWS + 1}`;
}

export async function readUsage(
  database: Database,
  format: number,
  query: CheckedQuery,
  currency: string,
): Promise<UsageRow[]> {
  const { from = '0001-01-01', to = '9999-12-31', caller } = query;
  const values = [storable(currency), from, to, ...(caller === undefined ? [] : [caller])];
  const rows = await database.query(sqlFor(query, format), values);
  // PostgreSQL gives large integers as text.
  return pacedMap(rows, (row) => ({
    ...Object.fromEntries(query.by.map((key) => [key, row[key]])),
    calls: Number(row.calls),
    input: Number(row.input),
    cacheRead: Number(row.cacheRead),
    cacheWrite: Number(row.cacheWrite),
    output: Number(row.output),
    cost: rounded(Number(row.cost)),
    unpriced: Number(row.unpriced),
    estimated: rounded(Number(row.estimated)),
  }));
}

export function reportOf(rows: UsageRow[], { from, to }: CheckedQuery, currency: string): UsageReport {
  if (rows.length <= MOST_ROWS) return { currency, ...(from && { from }), ...(to && { to }), rows };
  throw new GatewayError(400, `The report has more than ${MOST_ROWS} rows. Narrow it with from and to.`);
}
