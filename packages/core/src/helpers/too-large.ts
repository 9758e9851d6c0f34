import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';

/** The error for a reply that has grown past `LIMITS.replyBytes`. A retry would only pay for it again. */
export function replyTooLarge(): GatewayError {
  return new GatewayError(502, `The answer is larger than ${LIMITS.replyBytes >> 20} MB.`, {
    retryable: false,
  });
}
