import type { GatewayError } from '../../spec/errors.ts';
import { blamesRequest, diagnose, hasCause } from '../diagnose.ts';
import { type Draft, type Remedy, withFacts, withFields } from '../remedy.ts';
import { type Numeral, numbersIn } from './numbers.ts';

const CAP_FIELDS = ['max_tokens', 'max_completion_tokens', 'max_output_tokens'];
/** Nearly every host takes a cap between these two. */
const LOWEST_CAP = 16;
const PLAIN_CAP = 8192;
/** Some hosts allow less. Trial takes such a cap only if the refusal has that figure. */
const LOWER_CAPS = [4096, 2048, 1024];

const IS_EXCLUSIVE = /(less than|below|under|<)\s?[`'"]?$/;
const IS_NO_CEILING =
  /(at least|greater than or equal to|minimum( value)?( of| is)?|>=|code|status|error|\bid)\W{0,3}$|^\[$/;
/** MiniMax ends each refusal with this code in brackets. */
const MINIMAX_CODE = 2013;
/** A smaller number may be the start of a range, or an HTTP status. It counts only after words that make it a ceiling. */
const LOWEST_UNMARKED = 501;
const MARKS_CEILING = /(at most|up to|equal to|exceed|limit (of|is)|<=|\d,|\d and)\W{1,2}$/;

function isExclusive({ before, after }: Numeral): boolean {
  const endsOpenRange = before.trimEnd().endsWith(',') && before.includes('[') && after.startsWith(')');
  return IS_EXCLUSIVE.test(before) || endsOpenRange || after.slice(0, 12).includes('exclusive');
}

function ceilingIn(words: string, sent: number): number | undefined {
  const candidates = numbersIn(words)
    .filter(({ value, before }) => value !== MINIMAX_CODE && !IS_NO_CEILING.test(before))
    .filter(({ value, before }) => value >= LOWEST_UNMARKED || MARKS_CEILING.test(before))
    .map((numeral) => numeral.value - (isExclusive(numeral) ? 1 : 0))
    .filter((value) => value > 1 && value < sent);
  return candidates.length > 0 ? Math.max(...candidates) : undefined;
}

const capSent = ({ request, context }: Draft): number =>
  Math.min(request.max_tokens ?? 0, context.facts.maxOutputTokens ?? Infinity);

/** The cap to try after a refusal. With no refusal, every cap that trial may have chosen. */
function capsToTry(draft: Draft, refusal?: GatewayError): number[] {
  const isSaid = (cap: number): boolean => !refusal || diagnose(refusal).names(String(cap));
  const caps = [...LOWER_CAPS.filter(isSaid), PLAIN_CAP].filter((cap) => cap < capSent(draft));
  return refusal ? caps.slice(0, 1) : caps;
}

/** `max_tokens` is above what the model can write. */
export const outputCeiling: Remedy<unknown, number> = {
  name: 'output-ceiling',
  fields: CAP_FIELDS,
  isStated: ({ context }) => context.stated.maxOutputTokens !== undefined,
  recognise: (refusal, draft) =>
    hasCause(refusal, 'cap-too-high') && blamesRequest(refusal)
      ? ceilingIn(diagnose(refusal).words, capSent(draft))
      : undefined,
  apply(draft, ceiling) {
    const { request, context } = draft;
    const maxOutputTokens = Math.min(ceiling, context.facts.maxOutputTokens ?? Infinity);
    const max_tokens = request.max_tokens && Math.min(request.max_tokens, ceiling);
    return withFacts(withFields(draft, { max_tokens }), { maxOutputTokens });
  },
  setting: (ceiling) => `maxOutputTokens: ${ceiling}`,
  trial: { step: 'settings', findings: capsToTry },
};

const isTiny = ({ request }: Draft): boolean => (request.max_tokens ?? Infinity) < LOWEST_CAP;

/** Clients check a model with a cap of 1, which some hosts refuse. */
export const outputFloor: Remedy<unknown, true> = {
  name: 'output-floor',
  fields: CAP_FIELDS,
  recognise: (refusal, draft) => (hasCause(refusal, 'cap-too-low') && isTiny(draft)) || undefined,
  apply: (draft) => (isTiny(draft) ? withFields(draft, { max_tokens: LOWEST_CAP }) : draft),
  summary: () => `a cap of at least ${LOWEST_CAP}`,
  scope: () => 'everyone',
  trial: { step: 'shape', findings: (draft) => (isTiny(draft) ? [true] : []) },
};
