import { GatewayError } from '@turnout/core';
import { lenient } from '@turnout/core/kit';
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
  const lacksModel = error.status === 404 || UNKNOWN_MODEL.test(error.message);
  const said = lacksModel ? `${error.message} ${cloud.modelAdvice}` : error.message;
  // Whole words only, since a project may be called "test".
  const shown = said
    .replace(ACCOUNT, HIDDEN)
    .replace(/[\w:-]*\w/g, (word) => (cloud.accountNames.includes(word) ? HIDDEN : word));
  const isCredential = error.status === 401 || error.status === 403;
  return new GatewayError(lacksModel ? 404 : error.status, shown, {
    ...Object.fromEntries(Object.entries(error)),
    type: lacksModel ? undefined : error.type,
    code: isCredential && !error.promptFault ? CREDENTIAL_CODE : error.code,
    logMessage: said,
  });
}
