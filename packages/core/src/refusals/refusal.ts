import type { GatewayError } from '../spec/errors.ts';
import { recordOf, stringOf } from '../helpers/lenient.ts';

/** Validators quote the part of the request that they refuse, and a caller's own words say nothing of the host. */
const ECHO = /\binput(_value)?["']?\s?[:=]\s?[[{]/;
/** Some validators list the fields that they do take, after the one that they do not. */
const OTHER_FIELDS = /(unknown field \S{1,80}), expected .*/is;
/** A validator quotes the value of a field that it does not know, though the value is not the fault. */
const EXTRA_VALUE = /(extra inputs are not permitted)\W{1,4}input\W{1,4}[\w.]+/gi;
const LONGEST = 2000;

/** What a host said in a refusal, with the name of the field that it blamed. */
export function wordsOf({ message, body }: GatewayError): string {
  const param = stringOf(recordOf(recordOf(body).error).param ?? recordOf(body).param);
  const [said = ''] = message.slice(0, LONGEST).split(ECHO, 1);
  return `${said.replace(OTHER_FIELDS, '$1').replace(EXTRA_VALUE, '$1')} ${param.slice(0, 80)}`.trim();
}

/** Whether a host blames the request. An overflow does too, but it has a cure of its own. */
export function isBadRequest({ status, overflow }: GatewayError): boolean {
  return (status === 400 || status === 422) && !overflow;
}

/** Local servers report a template's or a model's refusal as a failure of their own, and routers as a missing model. */
export function mayBeRefusal(error: GatewayError): boolean {
  return isBadRequest(error) || [404, 413, 415, 500, 501, 502].includes(error.status);
}

/** The whole numbers in a text, but not those inside an id, a path or a fraction. */
export function numbersIn(text: string): { value: number; before: string; after: string }[] {
  // The ends of a range, such as [1,512] or 1-512, are two numbers.
  const spaced = text.replace(/([[( ]\d)(?:-|\.\.=?)(?=\d)|([[(]\d),/g, '$1$2, ');
  const numbers = spaced.matchAll(/(?<![\w.,/-])(\d{1,3}(?:,\d{3})+|\d{1,10})(?![\w/-]|\.(?!0\b)\w)/g);
  return Array.from(numbers, ({ 0: digits, index }) => ({
    value: Number(digits.replaceAll(',', '')),
    before: spaced.slice(Math.max(0, index - 40), index),
    after: spaced.slice(index + digits.length, index + digits.length + 20),
  }));
}
