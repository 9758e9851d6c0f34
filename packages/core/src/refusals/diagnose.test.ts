import { expect, test } from '@jest/globals';
import { upstreamError } from '../index.ts';
import { diagnose } from '../kit.ts';
import { ROWS } from './test-kit.ts';

const errorOf = (message, status, code?) => upstreamError({ error: { message, code } }, { status });

test.each(ROWS)("$host's example of $cause shows its own row", ({ says, unless, example, code = '' }) => {
  const unquoted = example.replace(/(?<=id )'.*?'/, '');
  const words = `${code}\n${unquoted}`.trim().toLowerCase();
  const fits = (text) => says.every((pattern) => pattern.test(text)) && !unless?.test(text);
  expect(fits(words) || fits(example.toLowerCase())).toBe(true);
});

test.each([
  [403, "You've reached your weekly (7-day) usage limit.", 402, undefined],
  [403, "You've reached kimi monthly usage limit for this billing cycle.", 402, undefined],
  [403, "You've hit your session limit", 402, undefined],
  [400, 'Weekly/Monthly Limit Exhausted. Your limit will reset at 2026-09-23', 402, undefined],
  [403, 'Key limit exceeded (total limit).', 402, undefined],
  [403, 'Your subscription has expired.', 402, undefined],
  [403, 'Your API key has expired.', 403, undefined],
  [403, 'Your plan does not include this model.', 403, undefined],
  [400, 'Service temporarily overloaded', 503, undefined],
  [400, 'The model is unavailable in your region.', 400, undefined],
  [400, "Function 'a-1': DEGRADED function cannot be invoked", 503, undefined],
  [503, 'Prompt flagged by rule 7', 503, 'content'],
  [403, 'You do not have access to this model.', 403, undefined],
  [403, 'Your input was flagged for "harassment".', 403, 'content'],
  [403, 'Your key was flagged as leaked.', 403, undefined],
  [402, 'Prompt tokens limit exceeded: 82634 > 38936', 402, 'price'],
  [402, 'Insufficient Balance', 402, undefined],
  [429, 'Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 30601.', 429, 'size'],
  [429, 'Rate limit reached for gpt-4o on tokens per min (TPM): Limit 30000, Used 29000.', 429, undefined],
  [500, 'the request exceeds the available context size', 500, 'size'],
  [500, 'Context size has been exceeded.', 500, undefined],
  [500, 'Jinja Exception: the moon is wrong', 500, 'content'],
  [400, "Function id 'a-1': DEGRADED function cannot be invoked", 503, undefined],
  [400, "Invalid role 'DEGRADED function cannot be invoked'", 400, undefined],
  [400, 'Bad line:\nDEGRADED function cannot be invoked', 400, undefined],
  [400, 'No such tool: DEGRADED function cannot be invoked', 400, undefined],
  [400, 'Invalid name "You have reached your usage limit"', 400, undefined],
  [400, 'Unknown tool: insufficient_credits', 400, undefined],
])('a %i with %j is a %i, whose fault in the prompt is %s', (status, message, expected, promptFault) => {
  const error = errorOf(message, status);
  expect([error.status, error.promptFault]).toEqual([expected, promptFault]);
});

test.each([
  ['no-pdf', 'Password-protected PDFs are not supported.'],
  ['no-pdf', 'This model does not support PDFs with more than 100 pages'],
  ['no-pdf', "The model doesn't support documents that need a passphrase"],
  ['no-images', 'This model does not support images with an alpha channel'],
  ['no-images', 'This model does not support images larger than 8000x8000'],
  ['no-images', 'The model does not support image type image/tiff'],
  ['no-images', "Unknown tool 'generate_image' is not supported"],
  ['no-images', 'The `image_generation` tool is not supported with this model'],
  ['no-images', 'The model gpt-4-vision is not supported'],
  ['grammar-schema', "Invalid schema for function 'grammar': '^.+\\z' is not a 'regex'."],
  ['cap-too-high', 'max_tokens is above what is left: you can only afford at most 4000'],
  ['effort', "Field required: model, 'input': {'effort': 'high'}"],
])('the cause is not %s in %j', (cause, message) => {
  expect([...diagnose(errorOf(message, 400)).causes]).not.toContain(cause);
});

test('a field is named in any spelling, but not where the host lists those that it takes', () => {
  const names = (message) => diagnose(errorOf(message, 400)).names('top_k');
  const messages = ['Unknown name "topK"', 'No top-k here', 'unknown field `a`, expected one of `top_k`'];
  expect(messages.map(names)).toEqual([true, true, false]);
});

test.each([
  ['prompt token count of 138898 exceeds the limit of 64000', { tokens: 138_898, limit: 64_000 }],
  ['Input is too long for requested model.', {}],
  ['input length and `max_tokens` exceed context limit: 178959 + 64000 > 200000', undefined],
])('the overflow in %j is %j', (message, overflow) => {
  expect(errorOf(message, 400).overflow).toEqual(overflow);
});
