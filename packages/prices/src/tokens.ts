import type { MessagesRequest, Usage } from '@turnout/core';
import { isRecord } from '@turnout/core/kit';
import type { Price } from './options.ts';

/** What a call is charged for. `input` leaves out the cached tokens. */
export interface Tokens {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that went to the 1-hour cache. */
  cacheWrite1h: number;
  output: number;
  searches: number;
}

/** No call is this large. An upstream that says otherwise must not overflow a sum. */
const MOST_TOKENS = 2 ** 31 - 1;

function countIn(group: unknown, key: string): number | undefined {
  const value = isRecord(group) ? group[key] : undefined;
  return Number.isInteger(value) ? Math.min(Math.max(value as number, 0), MOST_TOKENS) : undefined;
}

/** Whether a request's last cache breakpoint, which decides where its new tokens go, asks for an hour. */
function asksForAnHour(request: MessagesRequest): boolean {
  // On passthrough nothing has checked the request's shape.
  const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  const blocks = listOf(request.messages).flatMap((message) =>
    isRecord(message) ? listOf(message.content) : [],
  );
  const marks = [...listOf(request.tools), ...listOf(request.system), ...blocks, request].map(
    (holder) => isRecord(holder) && holder.cache_control,
  );
  return marks.findLast(isRecord)?.ttl === '1h';
}

/**
 * The counts of one `usage` event. `usage.iterations` is not read: work that the top-level counts leave out has
 * events of its own. `request` is read only when the upstream does not say which cache it wrote to.
 */
export function tokensOf(usage: Usage, request?: MessagesRequest): Tokens {
  const cacheWrite = Math.min(usage.cache_creation_input_tokens, MOST_TOKENS);
  const toHourCache =
    countIn(usage.cache_creation, 'ephemeral_1h_input_tokens') ??
    (cacheWrite > 0 && request && asksForAnHour(request) ? cacheWrite : 0);
  return {
    input: Math.min(usage.input_tokens, MOST_TOKENS),
    cacheRead: Math.min(usage.cache_read_input_tokens, MOST_TOKENS),
    cacheWrite,
    cacheWrite1h: Math.min(toHourCache, cacheWrite),
    output: Math.min(usage.output_tokens, MOST_TOKENS),
    searches: countIn(usage.server_tool_use, 'web_search_requests') ?? 0,
  };
}

/** What the counts cost, once the tier and every rate are settled. The multiplier leaves searches alone. */
export function costAt(price: Required<Omit<Price, 'tiers'>>, tokens: Tokens, multiplier: number): number {
  const perMillion =
    tokens.input * price.input +
    tokens.cacheRead * price.cacheRead +
    (tokens.cacheWrite - tokens.cacheWrite1h) * price.cacheWrite +
    tokens.cacheWrite1h * price.cacheWrite1h +
    tokens.output * price.output;
  return (perMillion * multiplier) / 1e6 + (tokens.searches * price.webSearch) / 1000;
}
