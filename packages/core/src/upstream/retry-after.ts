import { recordOf, recordsOf, stringOf, type Wire } from '../helpers/lenient.ts';

const SECONDS_IN: Record<string, number> = {
  ms: 0.001,
  millisecond: 0.001,
  s: 1,
  sec: 1,
  second: 1,
  m: 60,
  min: 60,
  minute: 60,
  h: 3600,
  hour: 3600,
  d: 86_400,
  day: 86_400,
};
const ASKS_TO_WAIT =
  /(?:(?:try again|retry|resets?|available) (?:in|after)|\bwait(?: for)?) ((?:\d[\d.]{0,11} ?[a-z]{1,12} ?(?:and )?){1,4})/i;
const LONGEST_SECONDS = 366 * 86_400;

/** The seconds of a duration such as `41s`, `1m2.5s` or `20 seconds`. */
function secondsOf(duration = ''): number {
  const terms = Array.from(
    duration.slice(0, 80).matchAll(/([\d.]+) ?([a-z]+)/g),
    ([, amount, unit = '']) =>
      Number(amount) * Number(SECONDS_IN[unit] ?? SECONDS_IN[unit.replace(/s$/, '')]),
  );
  return terms.length > 0 ? terms.reduce((sum, term) => sum + term) : Number.NaN;
}

const numberOf = (value: unknown): number =>
  Number(typeof value === 'number' ? value : stringOf(value) || undefined);

/** The seconds until a time, which is a date in words, or seconds since 1970. */
const secondsUntil = (time: unknown): number =>
  ((numberOf(time) * 1000 || Date.parse(stringOf(time))) - Date.now()) / 1000;

/** The `retry-after` of a failure, from its headers or else its error. Claude Code reads only whole seconds. */
export function waitOf(headers: Wire, error: Wire): string | undefined {
  const retryInfo = recordsOf(error.details).find(({ retryDelay }) => retryDelay);
  const wait = [
    numberOf(headers['retry-after']),
    secondsUntil(headers['retry-after']),
    numberOf(headers['retry-after-ms']) / 1000,
    numberOf(error.resets_in_seconds ?? error.retry_after_seconds ?? error.retry_after ?? error.retryAfter),
    numberOf(error.retry_after_ms) / 1000,
    numberOf(recordOf(error.metadata).retry_after_seconds),
    secondsUntil(error.resets_at),
    secondsOf(stringOf(retryInfo?.retryDelay)),
    secondsOf(ASKS_TO_WAIT.exec(stringOf(error.message))?.[1]),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : String(Math.min(Math.max(0, Math.ceil(wait)), LONGEST_SECONDS));
}
