// The tables are a stored format. A change needs a new FORMAT, a step that upgrades the one before, and a new fixture.
import type { Row } from '../row.ts';

export const FORMAT = 2;

/** The column types that the two databases spell differently. */
export interface Types {
  name: string;
  time: string;
}

const COUNT = 'bigint NOT NULL';

function callColumns({ name, time }: Types): Record<keyof Row, string> {
  return {
    call_id: `${name} NOT NULL PRIMARY KEY`,
    ended_at: `${time} NOT NULL`,
    day: `${name} NOT NULL`,
    caller: `${name} NOT NULL`,
    model: `${name} NOT NULL`,
    provider: name,
    target: name,
    request_id: name,
    upstream_request_id: name,
    side: 'boolean NOT NULL',
    partial: 'boolean NOT NULL',
    estimated: 'boolean NOT NULL',
    calls: COUNT,
    input: COUNT,
    cache_read: COUNT,
    cache_write: COUNT,
    cache_write_1h: COUNT,
    output: COUNT,
    searches: COUNT,
    cost: 'double precision',
    currency: `${name} NOT NULL`,
  };
}

export const CALL_COLUMNS = Object.keys(callColumns({ name: '', time: '' }));

/** Each sum of `turnout_days`, and what the row `new` of `turnout_calls` adds to it. */
const DAY_SUMS = {
  calls: 'new.calls',
  input: 'new.input',
  cache_read: 'new.cache_read',
  cache_write: 'new.cache_write',
  output: 'new.output',
  cost: 'coalesce(new.cost, 0)',
  unpriced: 'CASE WHEN new.cost IS NULL THEN new.calls ELSE 0 END',
};
/** The sum that format 2 added: the part of `cost` that is an estimate. */
const ESTIMATED_SUM = { estimated: 'CASE WHEN new.estimated THEN coalesce(new.cost, 0) ELSE 0 END' };
const ESTIMATED_COLUMN = 'estimated double precision NOT NULL DEFAULT 0';
const DAY_KEY = ['day', 'caller', 'model', 'currency'];

/** Reports and budgets read only `turnout_days`, so their time does not grow with the number of calls. */
export function createTables(types: Types, daysOptions = ''): string {
  const calls = Object.entries(callColumns(types)).map(([column, type]) => `${column} ${type}`);
  const days = [
    ...DAY_KEY.map((column) => `${column} ${types.name} NOT NULL`),
    ...Object.keys(DAY_SUMS).map(
      (column) => `${column} ${column === 'cost' ? 'double precision NOT NULL' : COUNT}`,
    ),
    ESTIMATED_COLUMN,
  ];
  return `
    CREATE TABLE IF NOT EXISTS turnout_calls (${calls.join(', ')});
    CREATE TABLE IF NOT EXISTS turnout_days (${days.join(', ')}, PRIMARY KEY (${DAY_KEY.join(', ')})) ${daysOptions};
    CREATE TABLE IF NOT EXISTS turnout_format (version integer NOT NULL);
    INSERT INTO turnout_format SELECT ${FORMAT} WHERE NOT EXISTS (SELECT 1 FROM turnout_format);`;
}

/** Format 1 has no daily sum of estimates, so they are added up from the calls that it still has. */
const ESTIMATES_OF_FORMAT_1 = `(
  SELECT ${DAY_KEY.join(', ')}, coalesce(sum(cost), 0) AS estimated FROM turnout_calls
  WHERE estimated OR partial GROUP BY ${DAY_KEY.join(', ')}
) AS found`;

/** From format 1 to format 2. It must run in a transaction. */
export const UPGRADE = `
  ALTER TABLE turnout_days ADD COLUMN ${ESTIMATED_COLUMN};
  UPDATE turnout_days SET estimated = found.estimated FROM ${ESTIMATES_OF_FORMAT_1}
  WHERE ${DAY_KEY.map((column) => `turnout_days.${column} = found.${column}`).join(' AND ')};
  UPDATE turnout_format SET version = 2;`;

/** What a report selects from. */
export function daysIn(format: number): string {
  return format === 1
    ? `turnout_days LEFT JOIN ${ESTIMATES_OF_FORMAT_1} USING (${DAY_KEY.join(', ')})`
    : 'turnout_days';
}

/** The statement that adds calls to `turnout_days`. `select` gets the expressions for the key and for the sums. */
export function addToDays(format: number, select: (key: string, sums: string[]) => string): string {
  const sums = format === 1 ? DAY_SUMS : { ...DAY_SUMS, ...ESTIMATED_SUM };
  const columns = Object.keys(sums);
  return `
    INSERT INTO turnout_days (${[...DAY_KEY, ...columns].join(', ')})
    ${select(DAY_KEY.map((column) => `new.${column}`).join(', '), Object.values(sums))}
    ON CONFLICT (${DAY_KEY.join(', ')}) DO UPDATE
    SET ${columns.map((column) => `${column} = turnout_days.${column} + excluded.${column}`).join(', ')}`;
}
