import type { Cost } from '../../types.ts';

// No Intl here: the server words its advice with these too, and loading locale data costs it megabytes.
function trimmed(value: number): string {
  return String(Number(value.toPrecision(3)));
}

/** 950, 12.3k, 1.2M. */
export function short(value: number): string {
  if (value >= 999_500) return `${trimmed(value / 1e6)}M`;
  return value >= 1000 ? `${trimmed(value / 1000)}k` : String(Math.round(value));
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function money(value: number, currency: string): string {
  if (value > 0 && value < 0.0001) return `${value.toPrecision(1)} ${currency}`;
  return `${value.toFixed(value < 0.01 ? 4 : value < 1 ? 3 : 2)} ${currency}`;
}

/** A cost in money where the model has a price, else in units. */
export function amount(cost: Cost, currency: string): string {
  return cost.money === undefined ? `${short(cost.units)} units` : money(cost.money, currency);
}

/** 4:07. */
export function clock(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function ago(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return 'just now';
  return minutes < 120 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
