// Reads a host's context overflow: first its token figures, and then the rows that recognise one.
import type { Pattern, Row } from './row.ts';

/** The token figures that an error states. */
export interface Figures {
  /** The prompt alone. */
  tokens?: number;
  /** The window. */
  limit?: number;
  /** The output that was asked for. */
  maxTokens?: number;
}

/** `part` is one share of the prompt, such as its tools. `total` may include the output. */
type Role = 'input' | 'part' | 'output' | 'total' | 'limit';

interface Figure {
  value: number;
  role: Role | undefined;
}

/** A whole number such as 8192, 8,192 or 8k, but not the digits of a name or a version. */
const NUMBER = /(?<![\w.-])(\d{1,3}(?:,\d{3}){1,3}|\d{1,10})(k?)(?!\w|[.-]\d)/g;
const CLAUSE_BREAK = /[.;!]\s|\n|\b(?:but|however|while|whereas)\b/;
const SUM = /(\d{1,10}) ?\+ ?(\d{1,10}) ?>=? ?(\d{1,10})/;
const OUTPUT = 'completion|output|max_?(?:new_|output_|completion_)?tokens';
const OUTPUT_WORD = new RegExp(OUTPUT);

// A number counts something else when these words follow it, or go before it.
const OTHER_AFTER = /^ ?(char|byte|[kmg]i?b\b|draft|image|page|message|tool|%)/;
const OTHER_BEFORE = /(\bby|value|code|status|http|error)\W{0,4}$/;
/** What follows this is the limit, even in "at most 8192 input tokens". */
const BOUND = /(at most|up to|less than|exceeds?|(limit|maximum) (of|is)) $/;
// The words right after a number name it best. Failing those, its clause does. The first match wins.
const ROLE_AFTER: [RegExp, Role][] = [
  [new RegExp(`^[ \`]{1,2}(tokens? )?((in|for|of|from) (the )?)?(${OUTPUT})`), 'output'],
  [/^ (tokens? )?(in|of|from) (the )?(\w+ )?(messages|prompt|input|functions|tools)/, 'part'],
  [/^[ `]{1,2}(prompt|inputs?)\b/, 'input'],
  [/^[ -](tokens? )?(max|maximum|limit|context|allowed)\b(?! ?[:=(]| of| is)/, 'limit'],
];
const ROLE_BEFORE: [RegExp, Role][] = [
  [new RegExp(`(${OUTPUT})\\W{0,4}(is|of|is too large)?\\W{0,4}$`), 'output'],
  [/limit|\bmax|context[ _](length|size|window)|n_ctx|allow|<=|(?<![\d-])>/, 'limit'],
  [/total|requested/, 'total'],
  [
    /prompt|input|messages|conversation|request|length|token|n_keep|first|\b(got|given|sent|received)\b/,
    'input',
  ],
];

function roleOf(before: string, after: string): Role | undefined {
  const clause = before.split(CLAUSE_BREAK).at(-1) ?? '';
  const named = ROLE_AFTER.find(([pattern]) => pattern.test(after));
  if (!named && (OTHER_AFTER.test(after) || OTHER_BEFORE.test(clause))) return undefined;
  if (named?.[1] !== 'output' && BOUND.test(clause)) return 'limit';
  if (named) return named[1];
  const role = ROLE_BEFORE.find(([pattern]) => pattern.test(clause))?.[1];
  return role ?? (after.startsWith(' token') ? 'input' : undefined);
}

function labelled(text: string): Figure[] {
  const matches = [...text.matchAll(NUMBER)];
  const between = (index: number): string => {
    const left = matches[index - 1];
    return text.slice(left ? left.index + left[0].length : 0, matches[index]?.index);
  };
  return matches.map(([, digits = '', thousands], index) => ({
    value: Number(digits.replaceAll(',', '')) * (thousands ? 1000 : 1),
    role: roleOf(between(index), between(index + 1)),
  }));
}

/** Reads the figures of a message in lower case, by the words around each number and in any order. */
export function figuresIn(message: string): Figures {
  const sum = SUM.exec(message);
  if (sum) return { tokens: Number(sum[1]), maxTokens: Number(sum[2]), limit: Number(sum[3]) };
  // A lone number in brackets, in a message that never speaks of tokens, is an error code.
  if (/^\D*\(\d+\)\W*$/.test(message) && !message.includes('token')) return {};

  const figures = labelled(message.replace(/\[[01], ?(\d+)\]/, 'at most $1'));
  const all = (role: Role): number[] =>
    figures.filter((figure) => figure.role === role).map(({ value }) => value);
  const [maxTokens] = all('output');
  const [total] = all('total');
  const [limit, otherLimit] = new Set(all('limit'));
  const parts = all('part').reduce((a, b) => a + b, 0);
  const tokens = parts || all('input')[0] || (total && total - (maxTokens ?? 0)) || undefined;
  if (tokens === undefined && limit && otherLimit) {
    // Both numbers follow words for the limit, as in "exceeds the limit: 9000 (max 8192)".
    return { tokens: Math.max(limit, otherLimit), limit: Math.min(limit, otherLimit), maxTokens };
  }
  return { tokens, limit, maxTokens };
}

/** Some servers subtract the prompt from the window, and then report the negative `max_tokens` that is left. */
export const NEGATIVE_CAP = /max_\w{0,12}tokens.{0,60}(got|is|was) -\d/;
/** Rate limits and quotas, whose errors may be worded like an overflow. */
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

/**
 * The prompt does not fit the window. Trial cannot discover that, so these patterns are broader than their examples.
 */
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
