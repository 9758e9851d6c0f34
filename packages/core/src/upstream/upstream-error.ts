import { type Failure, hasCause, overflowOf } from '../refusals/diagnose.ts';
import type { Cause } from '../refusals/table/row.ts';
import { GatewayError, type OverflowFigures, type PromptFault } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import { defined, isRecord, parseJson } from '../spec/values.ts';
import { recordOf } from '../helpers/lenient.ts';
import { redact } from '../helpers/redact.ts';
import { waitOf } from './retry-after.ts';

type HeaderValues = Record<string, string | string[] | undefined>;

/** An error inside a 200 has no status of its own, so its code and type choose one. The first match wins. */
const STATUS_BY_CODE: [RegExp, number][] = [
  [/rate_?limit|quota|usage_limit|usage_not|resource_exhausted/i, 429],
  [/overloaded/i, 529],
  [/unavailable/i, 503],
  [/authenticat|api_key/i, 401],
  [/permission/i, 403],
  [/(?<!image_file_)not_found/i, 404],
  [/timeout/i, 504],
  [/invalid|context|bad_?request|validation|policy|image|mismatch/i, 400],
];
/** Hosts whose codes are their own still say these things in words. */
const STATUS_BY_CAUSE: [Cause, number][] = [
  ['rate-limit', 429],
  ['bad-key', 401],
  ['invalid', 400],

  ['flagged', 400],
];
const PROMPT_FAULTS: [Cause, PromptFault][] = [
  ['too-costly', 'price'],
  ['overflow', 'size'],
  ['above-rate-limit', 'size'],
  ['flagged', 'content'],
  ['template', 'content'],
];
const INCURABLE = /insufficient_quota|usage_not_included|usage_limit_reached/;
const MESSAGE_FIELDS = [
  'message',
  'error',
  'detail',
  'msg',
  'status_msg',
  'error_msg',
  'error_message',
  'errorMessage',
  'errmsg',
  'Message',
];
const KEPT_HEADER = /^(retry-after-ms|anthropic-ratelimit-.*|x-ratelimit-.*|x-codex-.*)$/;

/** Hosts nest the error in an array, in a field such as `error`, or as JSON text in `metadata.raw`. */
function innermost(body: unknown, depth = 0): unknown {
  if (depth > 6) return body;
  if (Array.isArray(body)) return innermost(body[0], depth + 1);
  if (!isRecord(body)) return body;
  if (recordOf(body.base_resp).status_code && !body.error) return body.base_resp;
  const raw = isRecord(body.metadata) ? body.metadata.raw : undefined;
  if (typeof raw === 'string' && raw) {
    const inner = innermost(parseJson(raw.slice(0, LIMITS.errorBodyBytes)) ?? raw, depth + 1);
    return { ...body, ...(isRecord(inner) ? inner : { message: raw }) };
  }
  const nested = [
    body.error,
    body.response,
    recordOf(body.Response).Error,
    recordOf(body.header).code && body.header,
    recordOf(body.detail).message && body.detail,
    Array.isArray(body.errors) && body.errors[0],
  ].find(isRecord);
  return nested ? innermost(nested, depth + 1) : body;
}

function messageIn(error: unknown): string | undefined {
  if (typeof error === 'string') return error.trimStart().startsWith('<') ? undefined : error.trim();
  if (!isRecord(error)) return undefined;
  const message = MESSAGE_FIELDS.map((field) => error[field]).find(Boolean);
  return typeof message === 'string' || message === undefined ? message : JSON.stringify(message);
}

/** Not `instanceof Headers`: each copy of fetch has a class of its own. */
function plain(headers: HeaderValues | Headers): HeaderValues {
  return Symbol.iterator in headers ? Object.fromEntries(headers) : headers;
}

function keptHeaders(headers: HeaderValues): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const [name, value] of Object.entries(headers)) {
    if (typeof value === 'string' && KEPT_HEADER.test(name)) kept[name] = value;
  }
  return kept;
}

/** The id that a host gives a request, by which its support finds it. */
export function requestIdIn(headers: HeaderValues): string | undefined {
  return (headers['request-id'] ?? headers['x-request-id'] ?? headers['x-amzn-requestid'])?.toString();
}

/** Anthropic's support asks for the id of a failed request. Only Anthropic's envelope has it in this form. */
function anthropicRequestId(body: unknown): string | undefined {
  const { type, request_id: id } = recordOf(body);
  return type === 'error' && typeof id === 'string' && /^req_\w{1,64}$/.test(id) ? id : undefined;
}

/**
 * The status that a failure should have had. Some hosts send a 400 for spent credit or an outage, and a 413 for a rate
 * limit.
 */
function statusOf(stated: number | undefined, failure: Failure, label: string): number {
  if (stated === 413 && hasCause(failure, 'rate-limit')) return 429;
  // A spent quota that comes as an event keeps the 429 that it has as a reply.
  const byCode = STATUS_BY_CODE.find(([pattern]) => pattern.test(label));
  const mayBeCredit = stated === undefined ? byCode?.[1] !== 429 : stated === 400 || stated === 403;
  if (mayBeCredit && hasCause(failure, 'no-credit')) return 402;
  if ((stated ?? 400) === 400 && hasCause(failure, 'outage')) return 503;
  return stated ?? (byCode ?? STATUS_BY_CAUSE.find(([cause]) => hasCause(failure, cause)))?.[1] ?? 502;
}

/** The figures of a prompt that is too long by itself. If a lower output cap may do, that is for `overflowRewriter`. */
function tooLong(failure: Failure): OverflowFigures | undefined {
  const overflow = overflowOf(failure);
  if (!overflow) return undefined;
  const { tokens, limit, maxTokens } = overflow;
  const mayFit = tokens && limit ? tokens <= limit : Boolean(maxTokens);
  return mayFit ? undefined : defined({ tokens, limit });
}

/**
 * Maps an upstream's error, in any of the usual envelopes, to a `GatewayError` with the same status, message
 * and `retry-after`. Leave out `response` for an error that came as an event of a stream.
 */
export function upstreamError(
  body: unknown,
  response: { status?: number; headers?: HeaderValues | Headers } = {},
): GatewayError {
  const headers = plain(response.headers ?? {});
  const error = innermost(body);
  const fields = isRecord(error) ? error : {};
  const labels = [fields.code, fields.type, fields.status, fields.error_type].filter(
    (label) => typeof label === 'string',
  );
  const label = labels.join('\n');
  const message = redact(messageIn(error) ?? '');
  const stated = [response.status, Number(fields.code), fields.status].find(
    (value): value is number => typeof value === 'number' && value >= 400 && value <= 599,
  );
  const failure: Failure = { status: stated ?? 502, message, code: label, body };
  const status = statusOf(stated, failure, label);
  // The wait may stand in the error, or beside it.
  const wait = waitOf(
    headers,
    status === 429 || status >= 500 ? { ...recordOf(body), ...fields, message } : {},
  );
  const incurable = INCURABLE.test(label) || headers['x-should-retry'] === 'false';
  return new GatewayError(status, message || `The upstream failed with status ${status} and no message.`, {
    code: labels[0],
    body,
    upstreamRequestId: requestIdIn(headers) ?? anthropicRequestId(body),
    headers: { ...keptHeaders(headers), 'retry-after': wait, 'request-id': anthropicRequestId(body) },
    details:
      isRecord(fields.details) && 'error_code' in fields.details
        ? { error_code: fields.details.error_code }
        : undefined,
    retryable: incurable ? false : undefined,
    overflow: status < 500 ? tooLong(failure) : undefined,
    promptFault: PROMPT_FAULTS.find(([cause]) => hasCause(failure, cause))?.[1],
  });
}
