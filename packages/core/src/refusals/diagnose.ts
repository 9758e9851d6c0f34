import { recordOf, stringOf } from '../helpers/lenient.ts';
import type { GatewayError, OverflowFigures } from '../spec/errors.ts';
import { defined, isRecord } from '../spec/values.ts';
import { CONTENT_ROWS } from './table/content.ts';
import { type Figures, figuresIn, NEGATIVE_CAP, OVERFLOW_ROWS, QUOTA } from './table/overflow.ts';
import { REQUEST_ROWS } from './table/request.ts';
import type { Cause, Row } from './table/row.ts';
import { SERVICE_ROWS } from './table/service.ts';

/** The fields of an error that a diagnosis reads. A `GatewayError` fits. */
export type Failure = Pick<GatewayError, 'status' | 'message' | 'code' | 'body'> & {
  overflow?: OverflowFigures;
};

export interface Overflow extends Figures {
  /** The upstream stopped counting, so the prompt may be larger than `tokens`. */
  atLeast?: boolean;
}

/** What a host's refusal says. It may have several causes, as when a template refuses a late system message. */
export interface Diagnosis {
  causes: ReadonlySet<Cause>;
  /** The host's complaint in lower case, without the part of the request that it goes on to quote. */
  words: string;
  /** Whether the complaint is about a place inside the messages or a tool, where any name may stand. */
  isNested: boolean;
  /** Whether the complaint names a field, in any spelling: `top_k`, `topK` or `top-k`. */
  names(field: string): boolean;
  /** The figures, when the cause is `overflow`. */
  overflow: Overflow | undefined;
}

const LONGEST = 2000;
/**
 * The statuses that a refused request may have. Local servers report a template error as a 500, and routers as a 404.
 */
const REFUSING = new Set([400, 404, 413, 415, 422, 500, 501, 502]);
const ACCOUNT_STATUSES = new Set([401, 402, 429]);

/** Validators go on to quote the request, or to list the fields that they do take. Neither is the complaint. */
const AFTER_COMPLAINT = /\binput(_value)?["']?\s?[:=]\s?[[{]|(?<=unknown field \S{1,80}), expected /;
/** The value of an unknown field, and the name of a tool, are the caller's words and not the host's. */
const CALLERS_WORD = /(?<=not permitted)\W{1,4}input\W{1,4}[\w.]+|(?<=\b(tool|function) )["'`][\w.-]+["'`]/g;
const NESTED = /\b(messages|input|tools)(\.|\[|["'], ?)\d|schema|properties/;
export const QUOTED = /(?<!\w)(["'`])(.*?)\1/g;

const OVERFLOW_CODE =
  /(context.?(length|window|size|limit)|(prompt|input).?(tokens?|length)).{0,12}exceed|exceeds?.?context|context.?overflow|(prompt|input).?too.?long/;
/** llama-server's slots share one cache. When it is full, requests that each fit fail, and a retry may succeed. */
const BUSY = /context size has been exceeded|\bkv[ _-]?cache\b|memory slot/;

const CODE_FIELDS = ['code', 'type', 'error_type'];
const TOKENS_FIELDS = ['n_prompt_tokens', 'prompt_tokens', 'input_tokens'];
const LIMIT_FIELDS = ['n_ctx', 'max_model_len', 'max_context_length', 'context_length', 'context_window'];

/** The values of some fields in an error body, and in the envelopes inside it. */
function valuesIn(body: unknown, fields: readonly string[], depth = 0): unknown[] {
  if (depth > 4) return [];
  if (Array.isArray(body)) return valuesIn(body[0], fields, depth + 1);
  if (!isRecord(body)) return [];
  const inner = [body.error, body.response, body.metadata, body.details];
  return [
    ...fields.map((field) => body[field]),
    ...inner.flatMap((value) => valuesIn(value, fields, depth + 1)),
  ];
}

function causesIn(rows: readonly Row[], words: string): Cause[] {
  return rows
    .filter(({ says, unless }) => says.every((pattern) => pattern.test(words)) && !unless?.test(words))
    .map(({ cause }) => cause);
}

function overflowIn(
  { status, body, overflow }: Failure,
  message: string,
  codes: string,
): Overflow | undefined {
  if (ACCOUNT_STATUSES.has(status) || QUOTA.test(codes)) return undefined;
  const stated = (fields: string[]): number | undefined =>
    valuesIn(body, fields).find((value): value is number => Number.isInteger(value));
  const figures = {
    ...figuresIn(message),
    ...defined({ tokens: stated(TOKENS_FIELDS), limit: stated(LIMIT_FIELDS) }),
    ...defined(overflow),
  };
  const isBusy = status >= 500 && BUSY.test(message) && !(Number(figures.tokens) > Number(figures.limit));
  const isSaid = !isBusy && causesIn(OVERFLOW_ROWS, message).length > 0;
  if (!overflow && !OVERFLOW_CODE.test(codes) && !isSaid) return undefined;
  return NEGATIVE_CAP.test(message) ? {} : { ...figures, atLeast: /at least \d/.test(message) };
}

const squeezed = (name: string): string => name.toLowerCase().replaceAll('_', '').replaceAll('-', '');

function read(failure: Failure): Diagnosis {
  const { status, code, body } = failure;
  const message = failure.message.slice(0, LONGEST).toLowerCase();
  const labels = [code, ...valuesIn(body, CODE_FIELDS)].filter((label) => typeof label === 'string');
  const codes = labels.join('\n').slice(0, LONGEST).toLowerCase();
  const param = stringOf(recordOf(recordOf(body).error).param ?? recordOf(body).param).slice(0, 80);
  const [complaint = ''] = message.split(AFTER_COMPLAINT, 1);
  const words = `${complaint.replace(CALLERS_WORD, '')} ${param.toLowerCase()}`.trim();

  const overflow = overflowIn(failure, message, codes);
  // A caller's words, quoted by the host, must not put a target on cooldown.
  // The message becomes one line, so that a row which begins with `^` matches only its start, or a code.
  const unquoted = message.slice(0, 400).replaceAll('\n', ' ').replace(QUOTED, '');
  const causes = new Set(causesIn(SERVICE_ROWS, `${codes}\n${unquoted}`));
  if (overflow) causes.add('overflow');
  else if (REFUSING.has(status)) {
    for (const cause of causesIn(REQUEST_ROWS, words)) causes.add(cause);
    for (const cause of causesIn(CONTENT_ROWS, `${words}\n${codes}`)) causes.add(cause);
  }
  const named = new Set(words.split(/[^\w-]+/).map(squeezed));
  return {
    causes,
    words,
    isNested: NESTED.test(words),
    names: (field) => named.has(squeezed(field)),
    overflow,
  };
}

const diagnoses = new WeakMap<Failure, Diagnosis>();

/**
 * Reads a host's refusal by the table of causes. It is read once, however many ask.
 *
 * @example recognise: (refusal) => diagnose(refusal).causes.has('no-thinking') || undefined
 */
export function diagnose(failure: Failure): Diagnosis {
  const diagnosis = diagnoses.get(failure) ?? read(failure);
  diagnoses.set(failure, diagnosis);
  return diagnosis;
}

/** What an error says of a context overflow, or nothing when it is another error. */
export const overflowOf = (failure: Failure): Overflow | undefined => diagnose(failure).overflow;

/** Whether a refusal has one of these causes. */
export const hasCause = (failure: Failure, ...causes: Cause[]): boolean =>
  causes.some((cause) => diagnose(failure).causes.has(cause));

/** Whether an error blames the request: a 400, a 422, or a local server's 500 from its chat template. */
export const blamesRequest = (failure: Failure): boolean =>
  failure.status === 400 ||
  failure.status === 422 ||
  (failure.status === 500 && hasCause(failure, 'template'));

/** Whether a host says that it does not support one of these fields. */
export const refusesField = (failure: Failure, ...fields: string[]): boolean =>
  hasCause(failure, 'unsupported') && fields.some((field) => diagnose(failure).names(field));
