import { isRecord } from '../spec/values.ts';
import { recordOf, type Wire } from '../helpers/lenient.ts';

const SAYS_ERROR = /^(\[error\]|error:)\s*\S/i;
const SOUNDS_FAILED = /error|exception|fail|time[d ]*out|unavailable|bad gateway|<html/i;
/** The fields that carry an answer in the known protocols. A value with one of them is no bare envelope of an error. */
const ANSWER_FIELDS = ['type', 'delta', 'text', 'content', 'output', 'data', 'usage', 'done'];
const CODE_FIELDS = ['code', 'status_code', 'statusCode', 'error_code', 'errcode', 'status'];

/** Hosts that put a code on every reply give a good one 0 or 200. */
const isBadCode = (code: unknown): boolean => Boolean(code) && !/^(0+|20\d|ok|success)$/i.test(String(code));

/** Whether a value is an error in the envelope of OpenAI or of Anthropic. */
function isUsualFailure(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { error, object, type } = value;
  return (
    object === 'error' ||
    type === 'error' ||
    Boolean(isRecord(error) ? Object.values(error).some(isBadCode) : error)
  );
}

function isBareFailure(value: Wire): boolean {
  const { choices, success, errors } = value;
  if (Array.isArray(choices) && choices.length > 0) return false;
  if (success === false || (Array.isArray(errors) && errors.length > 0)) return true;
  if (ANSWER_FIELDS.some((field) => value[field])) return false;
  if (value.detail || value.error_message || value.errorMessage) return true;
  // Bedrock, Tencent and iFlytek have envelopes of their own.
  if (
    recordOf(value.Output).__type ||
    recordOf(value.Response).Error ||
    isBadCode(recordOf(value.header).code)
  ) {
    return true;
  }
  const words = value.message ?? value.msg ?? value.error_msg ?? value.errmsg;
  if (typeof words !== 'string') return false;
  const given = CODE_FIELDS.map((field) => value[field]).find((code) => code != null);
  return given === undefined ? SOUNDS_FAILED.test(words) : isBadCode(given);
}

/** Whether a value inside a 200, a whole body or one event, is an error in any host's envelope. */
export function isFailure(value: unknown): boolean {
  if (typeof value === 'string') return SAYS_ERROR.test(value);
  const first: unknown = Array.isArray(value) ? value[0] : value;
  if (!isRecord(first)) return false;
  return isUsualFailure(first) || isBadCode(recordOf(first.base_resp).status_code) || isBareFailure(first);
}

/** Whether text that a server wrote between its events tells of a failure. Other such text is to be ignored. */
export function isStrayFailure(text: string, json: unknown): boolean {
  return json === undefined ? SOUNDS_FAILED.test(text) : isFailure(json);
}
