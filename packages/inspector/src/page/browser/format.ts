// The server words its advice with these too, so they avoid Intl, whose locale data would cost it megabytes.

function trimmed(value: number): string {
  return String(Number(value.toPrecision(3)));
}

/** 950, 12.3k, 1.2M, 3B. */
export function short(value: number): string {
  if (value >= 999_500_000) return `${trimmed(value / 1e9)}B`;
  if (value >= 999_500) return `${trimmed(value / 1e6)}M`;
  return value >= 1000 ? `${trimmed(value / 1000)}k` : String(Math.round(value));
}

/** Only nothing reads 0%, and only the whole reads 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return '<1%';
  return `${Math.min(Math.round(share * 100), share < 1 ? 99 : Infinity)}%`;
}

export function money(value: number, currency: string): string {
  if (value === 0) return `0 ${currency}`;
  if (value < 0.0001) return `<0.0001 ${currency}`;
  return `${value.toFixed(value < 0.01 ? 4 : value < 1 ? 3 : 2)} ${currency}`;
}

/** A sum of `count` things. It marks an estimate, and never passes off the `unpriced` ones as free. */
export function priced(
  { cost, estimated, unpriced }: { cost: number; estimated: number; unpriced: number },
  count: number,
  currency: string,
): string {
  if (unpriced > 0 && unpriced >= count) return 'No price';
  return `${estimated > 0 ? '≈' : ''}${money(cost, currency)}${unpriced > 0 ? ' + ?' : ''}`;
}

/** How much of a budget is spent. A limit of zero is used up from the start. */
export const usedShare = ({ spent, limit }: { spent: number; limit: number }): number =>
  limit > 0 ? spent / limit : 1;

/** An id that is short enough for a row. Ids often share their start, so a long one also keeps its end. */
export const shortId = (id: string): string => (id.length <= 16 ? id : `${id.slice(0, 8)}…${id.slice(-4)}`);

/** 4:07, or 23 h for a long time. */
export function clock(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds > 2 * 3600) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** 30 seconds, 5 minutes, 3 hours. */
export function duration(ms: number): string {
  if (ms < 60_000) return plural(Math.ceil(ms / 1000), 'second');
  const minutes = Math.round(ms / 60_000);
  return minutes < 120 ? plural(minutes, 'minute') : plural(Math.floor(minutes / 60), 'hour');
}

export function ago(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return 'just now';
  return minutes < 120 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** a, b and c. */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A date and time in the reader's zone. Only the page uses it. */
export const moment = (time: number): string =>
  new Date(time).toLocaleString(undefined, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
