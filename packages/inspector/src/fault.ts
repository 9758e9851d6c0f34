import type { Fault } from './page/browser/faults.ts';
import type { Call } from './trace.ts';

const OF_GATEWAY: Record<number, Fault> = { 402: 'budget', 403: 'forbidden', 404: 'no_route' };
const OF_HOST: Record<number, Fault> = {
  401: 'key',
  402: 'credit',
  403: 'denied',
  404: 'no_model',
  408: 'silent',
  413: 'too_large',
  429: 'rate_limit',
  504: 'silent',
};
/** OpenAI reports spent credit with the status of a rate limit. */
const NO_CREDIT = /^(insufficient_quota|billing_|usage_)/;
/** The codes of Node and undici for a connection that failed. */
const NO_CONNECTION = /^(E[A-Z_]+$|UND_ERR_|proxy_refused)/;

/** The kind of a failure. A call with no target stands for a request that the gateway refused by itself. */
export function faultOf(
  { status, code = '' }: { status: number; code?: string },
  { target, passthrough, answeredAt }: Pick<Call, 'target' | 'passthrough' | 'answeredAt'>,
): Fault {
  if (target === undefined) return code === 'model_unpriced' ? 'unpriced' : (OF_GATEWAY[status] ?? 'gateway');
  if (NO_CREDIT.test(code)) return 'credit';
  if (status === 401 && passthrough) return 'login';
  const fault = OF_HOST[status];
  if (fault || status < 500) return fault ?? 'refused';
  if (answeredAt !== undefined) return 'broke_off';
  return NO_CONNECTION.test(code) ? 'unreachable' : 'down';
}
