import { isBadRequest, numbersIn, wordsOf } from './refusal.ts';
import { type Remedy, withFacts } from './remedies.ts';

const NAMES_CAP =
  /max(imum)?[_ -]?(allowed |number of )?((new|output|completion|generated)[_ -]?)?tokens|(output|completion)[_ ](tokens?|limit|length)|num_predict/i;
/** These limits move with the prompt, the budget or the account, so they are no ceiling of the model. */
const MOVING_LIMIT =
  /input[_ ](length|tokens?)|`inputs`|prompt|in the messages|context[_ ](length|size|limit|window)\D{0,20}\d|\d\D{0,20}context (length|size|limit|window)|remaining|budget|afford|credit|per (min|hour|day|month)|daily/i;
const IS_EXCLUSIVE = /(less than|below|under|<)\s?[`'"]?$/i;
const IS_NO_CEILING =
  /(at least|greater than or equal to|minimum( value)?( of| is)?|>=|code|status|error|\bid)\W{0,3}$|^\[$/i;
/** MiniMax ends each refusal with this code in brackets. */
const MINIMAX_CODE = 2013;
/** A smaller number may be the start of a range, or an HTTP status. It counts only after words that make it a ceiling. */
const LOWEST_UNMARKED = 501;
const MARKS_CEILING = /(at most|up to|equal to|exceed|limit (of|is)|<=|\d,|\d and)\W{1,2}$/i;

function ceilingIn(words: string, sent: number): number | undefined {
  const candidates = numbersIn(words)
    .filter(({ value, before }) => value !== MINIMAX_CODE && !IS_NO_CEILING.test(before))
    .filter(({ value, before }) => value >= LOWEST_UNMARKED || MARKS_CEILING.test(before))
    .map(({ value, before, after }) => {
      const endsOpenRange = /\[\d, +$/.test(before) && after.startsWith(')');
      return IS_EXCLUSIVE.test(before) || endsOpenRange || /^\W{0,3}exclusive/.test(after)
        ? value - 1
        : value;
    })
    .filter((value) => value > 1 && value < sent);
  return candidates.length > 0 ? Math.max(...candidates) : undefined;
}

/** `max_tokens` is above what the model can write, and the host says how much that is. */
export const outputCeiling: Remedy<unknown, number> = {
  name: 'output-ceiling',
  fields: ['max_tokens', 'max_completion_tokens', 'max_output_tokens'],
  recognise(refusal, { request, context: { facts, stated } }) {
    const words = wordsOf(refusal);
    if (stated?.maxOutputTokens || !isBadRequest(refusal)) return undefined;
    if (!NAMES_CAP.test(words) || MOVING_LIMIT.test(words)) return undefined;
    return ceilingIn(words, Math.min(request.max_tokens ?? 0, facts.maxOutputTokens ?? Infinity));
  },
  apply(draft, ceiling) {
    const { request, context } = draft;
    if (context.stated?.maxOutputTokens) return draft;
    const maxOutputTokens = Math.min(ceiling, context.facts.maxOutputTokens ?? Infinity);
    const max_tokens = request.max_tokens && Math.min(request.max_tokens, ceiling);
    return withFacts({ ...draft, request: { ...request, max_tokens } }, { maxOutputTokens });
  },
  setting: (ceiling) => `maxOutputTokens: ${ceiling}`,
};
