import { figuresIn, OUTPUT_WORD } from '../figures.ts';
import type { Pattern, Row } from './row.ts';

/** A server that subtracts the prompt from the window complains of what is left. */
export const NEGATIVE_CAP = /max_\w{0,12}tokens.{0,60}(got|is|was) -\d/;
/** A limit of the account may be worded like the window. */
export const QUOTA =
  /rate.?limit|quota|throttl|\b[io]?tp[mdh]\b|(per|\/) ?(sec|min|hour|day|month)|daily|credit|please wait/;

const PROMPT = /prompt|input|messages|conversation|history/;
const EXCESS =
  /exceed|too[ _](long|large|big|many)|(longer|larger|greater|more|less|fewer) than|overflow|reduce|shorten|(not|n't) fit|\b(over|above|beyond|full)\b|(must|should) be (<|\[|at most)|\d (tokens )?>/;
/** Limits that a shorter conversation does not cure. */
const OTHER_LIMIT =
  /\b(bytes?|[kmg]i?b|images?|pages?|pixels?|files?|audio)\b|(string|array) too long|minimum/;

/** The words or their figures say that something is too large, and it is not the output cap alone. */
const TOO_MUCH: Pattern = {
  test(words) {
    const { tokens, limit = Infinity, maxTokens = 0 } = figuresIn(words);
    if (QUOTA.test(words) || (OUTPUT_WORD.test(words) && !PROMPT.test(words) && tokens === undefined)) {
      return false;
    }
    return EXCESS.test(words) || (tokens ?? 0) + maxTokens > limit;
  },
};

/** The prompt does not fit the window. No trial can find that out, so these rows are wider than their examples. */
export const OVERFLOW_ROWS: readonly Row[] = [
  {
    cause: 'overflow',
    says: [
      /context[ _-]?(length|window|size|limit|overflow)|model's context|max_(model|seq)_len|n_ctx|token limit|max(imum)? (\w+ )?(prompt|input|sequence|model) length/,
      TOO_MUCH,
    ],
    host: 'xAI',
    example: "This model's maximum prompt length is 131072 but the request contains 136973 tokens.",
  },
  {
    cause: 'overflow',
    says: [
      /(prompt|input|conversation|context|history|messages)[ _](is |was |are )?too[ _](long|large|big)|(prompt|input) (length|exceeds)|length of (the |your )?(prompt|input|messages)/,
      TOO_MUCH,
    ],
    unless: OTHER_LIMIT,
    host: 'Bedrock',
    example: 'Input is too long for requested model.',
  },
  {
    cause: 'overflow',
    says: [PROMPT, /\btokens?\b/, TOO_MUCH],
    unless: OTHER_LIMIT,
    host: 'Copilot',
    example: 'prompt token count of 138898 exceeds the limit of 64000',
  },
  {
    cause: 'overflow',
    says: [/token count|too many tokens|\brequest\b.*\btokens?\b/, TOO_MUCH],
    unless: { test: (words) => OTHER_LIMIT.test(words) || OUTPUT_WORD.test(words) },
    host: 'llama.cpp',
    example: 'request (8708 tokens) exceeds the available context size (8192 tokens), try increasing it',
  },
  {
    cause: 'overflow',
    says: [NEGATIVE_CAP],
    host: 'vLLM',
    example: 'max_tokens must be at least 1, got -7584. (parameter=max_tokens, value=-7584)',
  },
];
