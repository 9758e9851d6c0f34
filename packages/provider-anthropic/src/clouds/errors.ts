import { GatewayError } from '@turnout/core';
import { hasCause, lenient } from '@turnout/core/kit';
import { CREDENTIAL_CODE } from './chain.ts';
import type { Cloud } from './cloud.ts';

/** What names the operator's account: an ARN, an AWS account, a Google project or login, an Azure resource or id. */
const ACCOUNT = new RegExp(
  [
    /\barn:aws[\w-]*:[^\s'"`,]*[^\s'"`,.]/,
    /\b\d{12}\b/,
    /\b(?:projects\/|project(?:_number)?[:=]|project #?(?=\d))[\w.:-]*\w/,
    /[\w.+-]{1,64}@[a-z][\w-]{0,62}(?:\.[\w-]{1,63})+/,
    /\/subscriptions\/[^\s'"`]+/,
    /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);
const HIDDEN = '[hidden]';
/** Bedrock answers an id that it cannot serve with a 400. */
const UNKNOWN_MODEL = /model identifier is invalid|with on-demand throughput isn.t supported/;

/** Bedrock gives these statuses to a model's timeout and to its failure, which another target may not have. */
const OUTAGES = new Map([
  [408, 504],
  [424, 502],
]);

/** The status that Anthropic's own API would give, which failover goes by. AWS may throttle or deny with a 400. */
function statusOf(error: GatewayError): number {
  if (error.status !== 400) return OUTAGES.get(error.status) ?? error.status;
  if (UNKNOWN_MODEL.test(error.message)) return 404;
  if (hasCause(error, 'bad-key')) return 401;
  return hasCause(error, 'rate-limit') ? 429 : 400;
}

/** The error as a caller may see it. The log keeps the cloud's own words. */
export function cloudError(error: GatewayError, cloud: Cloud): GatewayError {
  if (error.body === undefined) return error;
  // Bedrock answers a path that it does not know with this, even inside a 200.
  if (
    lenient
      .string(lenient.record(lenient.record(error.body).Output).__type)
      .endsWith('UnknownOperationException')
  ) {
    const message = "The upstream knows no such path. Check the provider's baseUrl, or give it api: invoke.";
    return new GatewayError(502, message, { retryable: false });
  }
  const status = statusOf(error);
  const said = status === 404 ? `${error.message} ${cloud.modelAdvice}` : error.message;
  // Whole words only, since a project may be called "test".
  const shown = said
    .replace(ACCOUNT, HIDDEN)
    .replace(/[\w:-]*\w/g, (word) => (cloud.accountNames.includes(word) ? HIDDEN : word));
  const isCredential = status === 401 || status === 403;
  return new GatewayError(status, shown, {
    ...Object.fromEntries(Object.entries(error)),
    ...(status !== error.status && { type: undefined, retryable: undefined }),
    code: isCredential && !error.promptFault ? CREDENTIAL_CODE : error.code,
    logMessage: said,
  });
}
