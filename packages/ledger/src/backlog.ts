import type { Row } from './row.ts';

const SUMMED = [
  'calls',
  'input',
  'cache_read',
  'cache_write',
  'cache_write_1h',
  'output',
  'searches',
] as const;
const NO_DETAIL = { provider: null, target: null, request_id: null, upstream_request_id: null };
/** A caller may choose the model's name, so the sums need a bound too. */
const MOST_SUMS = 10_000;

/** The rows that are not yet known to be stored, in bounded memory. */
export class Backlog {
  readonly #limit: number;
  readonly #rows: Row[] = [];
  /** The calls past the limit, summed by day, caller and model. The bill stays right, and only detail is lost. */
  readonly #sums = new Map<string, Row>();

  constructor(limit: number) {
    this.#limit = limit;
  }

  get size(): number {
    return this.#rows.length + this.#sums.size;
  }

  all(): Row[] {
    return [...this.#rows, ...this.#sums.values()];
  }

  add(row: Row): 'kept' | 'summed' | 'lost' {
    if (this.#rows.length < this.#limit) {
      this.#rows.push(row);
      return 'kept';
    }
    const key = JSON.stringify([row.day, row.caller, row.model, row.cost === null, row.estimated]);
    const sum = this.#sums.get(key);
    if (!sum) {
      if (this.#sums.size >= MOST_SUMS) return 'lost';
      this.#sums.set(key, { ...row, ...NO_DETAIL });
      return 'summed';
    }
    for (const column of SUMMED) sum[column] += row[column];
    if (sum.cost !== null) sum.cost += row.cost ?? 0;
    return 'summed';
  }

  /** The oldest rows. They stay here, unchanged, until `remove`: a write that seems to fail may have been stored. */
  peek(count: number): Row[] {
    return this.#rows.slice(0, count);
  }

  /** Forgets rows that have been stored. The sums become rows once there is room. */
  remove(count: number): void {
    this.#rows.splice(0, count);
    if (this.#rows.length >= this.#limit) return;
    this.#rows.push(...this.#sums.values());
    this.#sums.clear();
  }
}
