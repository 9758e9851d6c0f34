import { GatewayError } from '@turnout/core';

export interface OpenaiError {
  message: string;
  type: string;
  param: string | null;
  code: string | null;
}

/** Codex gives up on a 429 that names no time to wait. */
const DEFAULT_WAIT_SECONDS = '2';
const CODE_BY_STATUS: Record<number, string> = {
  401: 'invalid_api_key',
  404: 'model_not_found',
  429: 'rate_limit_exceeded',
};

/** The 400 for a field that the gateway cannot serve. */
export function refusal(field: string, reason: string): GatewayError {
  return new GatewayError(400, `${field}: ${reason}`);
}

const isSpent = ({ status, retryable }: GatewayError): boolean =>
  status === 402 || (status === 429 && !retryable);

const waitOf = ({ headers }: GatewayError): string => headers['retry-after'] ?? DEFAULT_WAIT_SECONDS;

/** The error in OpenAI's fields, with the codes that its clients act on. */
export function openaiError(error: GatewayError): OpenaiError {
  const { status, message } = error;
  if (isSpent(error)) return { message, type: 'insufficient_quota', param: null, code: 'insufficient_quota' };
  // The gateway's own refusals begin with the field that they are about.
  const field = status === 400 && error.body === undefined ? /^([a-z][\w.]*): /.exec(message)?.[1] : null;
  return {
    message,
    type: status >= 500 ? 'server_error' : error.type,
    param: field ?? null,
    code: error.overflow ? 'context_length_exceeded' : (CODE_BY_STATUS[status] ?? null),
  };
}

/** The reply for a failure that comes before the first byte. */
export function errorReply(error: GatewayError): {
  status: number;
  body: { error: OpenaiError };
  headers?: Record<string, string>;
} {
  const body = { error: openaiError(error) };
  // Codex retries a 402, and stops at this code in a 429. The SDK stops at the header.
  if (isSpent(error)) return { status: 429, body, headers: { 'x-should-retry': 'false' } };
  if (error.overflow) return { status: 400, body };
  if (error.status === 429) return { status: 429, body, headers: { 'retry-after': waitOf(error) } };
  return { status: error.status === 529 ? 503 : error.status, body };
}

/** The error that ends a Responses stream. With no status to go by, Codex retries by the code, and waits by the words. */
export function streamError(error: GatewayError): OpenaiError {
  const fields = openaiError(error);
  if (isSpent(error) || error.overflow) return fields;
  if (!error.retryable) return { ...fields, code: 'invalid_prompt' };
  if (error.status !== 429) return { ...fields, code: 'server_error' };
  return { ...fields, message: `${error.message} Please try again in ${waitOf(error)}s.` };
}
