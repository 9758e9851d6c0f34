import { APICallError } from '@ai-sdk/provider';
import { GatewayError, upstreamError } from '@turnout/core';
import { isRecord, lenient, LIMITS, redact } from '@turnout/core/kit';

/** The errors that the SDK raises before any call. A retry cures none of them. */
const STATUS_BY_NAME = new Map<unknown, number>([
  ['AI_LoadAPIKeyError', 401],
  ['AI_LoadSettingError', 500],
  ['AI_NoSuchModelError', 404],
  ['AI_InvalidArgumentError', 400],
  ['AI_InvalidPromptError', 400],
  ['AI_UnsupportedFunctionalityError', 400],
]);
/** AI SDK errors whose messages quote the upstream's whole event, and so are not passed on. */
const UNREADABLE = new Set<unknown>([
  'AI_JSONParseError',
  'AI_TypeValidationError',
  'AI_InvalidResponseDataError',
]);

export type Sent = Record<string, string> | undefined;

const ABOUT_A_KEY = /\bkey\b|api.?key|credential|bearer|authoriz|authenticat/i;

/** Removes every word that could be a key. The AI SDK model hides its key, so it cannot be redacted by value. */
function withoutKeys(text: string, status: unknown, sent: Sent): string {
  const known = redact(text, sent);
  if (status !== 401 && status !== 403 && !ABOUT_A_KEY.test(known)) return known;
  return known.replace(/[\w+=-]{16,}/g, (word) => (/\d/.test(word) ? '[redacted]' : word));
}

/** A copy of a JSON value, with `withoutKeys` applied to each of its texts. */
export function withoutKeysIn(value: unknown, status: unknown, sent: Sent): unknown {
  const scrub = (_key: string, item: unknown): unknown =>
    typeof item === 'string' ? withoutKeys(item, status, sent) : item;
  return lenient.json(JSON.stringify(value, scrub));
}

/** What the upstream said when it refused a call, as JSON or else as text. */
export function errorBodyOf(error: APICallError, sent: Sent): unknown {
  const text = (error.responseBody || error.message).slice(0, LIMITS.errorBodyBytes);
  return withoutKeysIn(lenient.json(text) ?? text, error.statusCode, sent);
}

function networkCode(error: unknown, depth = 0): string | undefined {
  if (!isRecord(error) || depth > 4) return undefined;
  return typeof error.code === 'string' ? error.code : networkCode(error.cause, depth + 1);
}

/** Gives only the code, since the message of a network failure names the upstream's address. */
function connectionError(code = 'no answer'): GatewayError {
  const silent = code === 'UND_ERR_HEADERS_TIMEOUT' || code === 'UND_ERR_BODY_TIMEOUT';
  const advice = code === 'ECONNREFUSED' ? 'Nothing listens there: start the server, or' : 'If this goes on,';
  const fix = `${advice} check the baseURL of the model's provider.`;
  return new GatewayError(silent ? 504 : 502, `The connection to the upstream failed (${code}). ${fix}`, {
    code,
  });
}

function fromCall(error: APICallError, sent: Sent): GatewayError {
  const { statusCode: status = 0 } = error;
  if (status < 400) return connectionError(networkCode(error));
  return upstreamError(errorBodyOf(error, sent), { status, headers: error.responseHeaders });
}

/**
 * Converts whatever a model throws or streams as an error. The SDK's error holds the prompt, so it is not kept as a
 * cause.
 */
export function toGatewayError(error: unknown, sent: Sent): GatewayError {
  if (error instanceof GatewayError) return error;
  if (APICallError.isInstance(error)) return fromCall(error, sent);
  const fields = isRecord(error) ? error : {};
  if (UNREADABLE.has(fields.name)) {
    return new GatewayError(502, 'The upstream sent an event that the AI SDK could not read.');
  }
  // This is how `fetch` itself fails.
  if (fields.name === 'TypeError' && fields.cause) return connectionError(networkCode(fields.cause));
  const status = typeof fields.statusCode === 'number' ? fields.statusCode : undefined;
  const inner = isRecord(fields.error) ? fields.error : fields;
  const message = withoutKeys(lenient.message('message' in inner ? inner : error), status, sent);
  const own = STATUS_BY_NAME.get(fields.name);
  if (own) return new GatewayError(own, message, { retryable: false });
  return upstreamError({ message, code: inner.code, type: inner.type }, { status });
}
