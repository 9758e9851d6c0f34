import { expect, test } from '@jest/globals';
import { GatewayError, upstreamError } from '@turnout/core';
import { sharedFiles, sharedTest } from '../../tests/shared.ts';
import { overflowOf } from '@turnout/core/overflow';
import { errorFor } from './remedy.ts';

const figuresOf = (overflow) => overflow && [overflow.tokens, overflow.limit, overflow.maxTokens];
const read = (message, status = 400) => figuresOf(overflowOf(new GatewayError(status, message)));

test.each([
  'Context window is 8192 tokens, but the conversation has 9000.',
  'The prompt has 9,000 tokens, which exceeds the limit of 8,192.',
  'Too many input tokens: 9000 (max: 8192)',
  'Input too long: 9000 > 8192',
  'Token count 9000 is over the maximum 8192',
  'Too many tokens: 9000 in the prompt, 8192 allowed.',
  'The total of tokens in a prompt may not exceed 8192, received 9000.',
  'Context size exceeded: 9000 > 8192',
  'input exceeds the context limit: 9000 tokens (maximum 8192)',
  'You sent 9000 tokens, more than the 8192-token context window of llama-3.1-70b.',
  'Model qwen2.5:32b accepts at most 8192 input tokens; got 9000.',
  'Error code: 400 - prompt of 9000 tokens does not fit in n_ctx=8192',
  'Sequence of 9000 tokens is longer than max_model_len 8192',
  'Your messages take 9000 tokens. Context length: 8192.',
  'HTTP 400: token limit 8192 exceeded, total 9000',
  'maximum context length 8192, requested 9000 (7000 in the messages, 2000 in the functions)',
])('reads the prompt and the window in: %s', (message) => {
  expect(read(message)).toEqual([9000, 8192, undefined]);
});

test.each([
  'prompt + max_tokens is over the context size: 6000 + 4000 > 8192',
  'A prompt of 6000 tokens and max_tokens=4000 exceed the context window of 8192.',
  "'max_tokens' is too large: 4000. The context length is 8192 and you have 6000 input tokens (4000 > 8192 - 6000).",
  'Context limit 8192 exceeded: 5000 of text input, 1000 of tool input, 4000 in the output',
  'Context length is 8192, but you requested 10000 tokens in all, with 4000 for the completion.',
])('tells the prompt from the output cap in: %s', (message) => {
  expect(read(message)).toEqual([6000, 8192, 4000]);
});

test.each([
  ['Rejected: prompt_too_long', undefined],
  ['The conversation is too long.', undefined],
  ['Context window is full (1042)', undefined],
  ['Prompt too long: over the context length by 808 tokens', undefined],
  ['max_tokens has to be positive but is -808', undefined],
  ['Input of 50000 characters exceeds the 8k context window', 8000],
])('invents no figure for: %s', (message, limit) => {
  expect(read(message)).toEqual([undefined, limit, undefined]);
});

test.each([
  ['The prompt is too long for what is left of your allowance.', 429],
  ['Input tokens per day exceeded: 9000 > 8192', 400],
  ['Prompt tokens exceed your remaining credits.', 403],
  ['100 prompt tokens are less than the minimum for a cache', 400],
  ['The request asks for too many output tokens.', 400],
  ['context deadline exceeded', 500],
  ['Context size has been exceeded.', 500],
  ['The KV cache is full: the context size is exceeded by the running requests', 503],
  ['Could not read the input: context canceled', 500],
  ['max_tokens 90000 is greater than the context length 8192', 400],
  ['max_output_tokens must be at least 16, got 1', 400],
  ['Input is too large: 9000000 bytes', 413],
  ['messages.3: too many images', 400],
  ['Unknown parameter: context_window', 400],
  ['The input has an invalid token.', 400],
  ['tools.0.description is too long', 400],
  ['messages.2.content: thinking.budget_tokens must be less than max_tokens', 400],
])('leaves alone: %s', (message, status) => {
  expect(read(message, status)).toBeUndefined();
});

test('a server error is an overflow when its code or its figures say so', () => {
  const error = { message: 'Context size has been exceeded.', type: 'exceed_context_size_error' };
  expect(overflowOf(upstreamError({ error }, { status: 500 }))).toBeDefined();
  expect(read('Context size has been exceeded: 9000 > 8192', 500)).toEqual([9000, 8192, undefined]);
});

test("a provider's own word for an overflow needs no wording", () => {
  const error = new GatewayError(400, 'Nein.', { overflow: { tokens: 9000, limit: 8192 } });
  expect(figuresOf(overflowOf(error))).toEqual([9000, 8192, undefined]);
});

test('reads codes and fields, whatever the message says', () => {
  const error = { message: 'Nein.', type: 'ContextWindowExceeded', input_tokens: 9000, context_window: 8192 };
  expect(figuresOf(overflowOf(upstreamError({ error })))).toEqual([9000, 8192, undefined]);
});

sharedTest('gets every recorded error right', () => {
  const recorded = JSON.parse(sharedFiles('overflow-errors.json')[0].text);
  for (const { id, status, body, expected, cause } of recorded.overflow) {
    const overflow = overflowOf(upstreamError(body, { status }));
    const figures = figuresOf(overflow)?.map((figure) => figure ?? null);
    expect([id, figures]).toEqual([id, [expected.actual, expected.limit, expected.maxTokens]]);
    const opening = cause === 'input+max_tokens' ? /^input length and/ : /^prompt is too long/;
    expect([id, errorFor(overflow, {}).message]).toEqual([id, expect.stringMatching(opening)]);
  }
  for (const { id, status, body } of recorded.notOverflow) {
    expect([id, overflowOf(upstreamError(body, { status }))]).toEqual([id, undefined]);
    expect([id, read(upstreamError(body).message)]).toEqual([id, undefined]);
  }
  for (const template of Object.values(recorded.wordingsWithoutSample.templates)) {
    const figures = /\bY\b/.test(template) ? [9000, 8192] : [undefined, undefined];
    const message = template.replace(/\bX\b/, '9000').replace(/\bY\b/, '8192');
    expect([message, read(message)]).toEqual([message, [...figures, undefined]]);
  }
});
