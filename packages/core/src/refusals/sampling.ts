import type { ModelFacts } from '../spec/facts.ts';
import { isBadRequest, wordsOf } from './refusal.ts';
import type { Remedy } from './remedies.ts';

type Field = NonNullable<ModelFacts['omit']>[number];

/** `top_p` comes before `temperature`, so that it is the one to go when a host takes only one of them. */
const SAMPLING_FIELDS = ['top_k', 'top_p', 'temperature'] as const;

const NO_SUCH_FIELD =
  /(un|not |n't )(support|recogni[sz]ed|known|expected|permitted|allowed|accept)|deprecated|extra inputs|cannot be (set|changed)/i;
const ONE_VALUE = /only (the default|[\d.]+ is)|\bfixed\b|must be (exactly )?[\d.]+ for this model/i;
const RANGE =
  /range|between|(less|greater) than|at (most|least)|[<>]=? ?\d|positive|zero|exceed|above|below|too (high|large|low|small)|\bvalue\b/i;
const CONDITION = /\b(when|while|unless|together|both|if)\b|with (thinking|reasoning|tools)/i;
/** A tool may have an argument of the same name. */
const ELSEWHERE = /\b(messages|input|tools)(\.|\[|["'], ?)\d|schema|function|properties/i;

function samplingRemedy(field: Field): Remedy<unknown, 'model' | 'request'> {
  const name = new RegExp(`(?<![a-z_])${field.replace('_', '[_ -]?')}(?![a-z_])`, 'i');
  return {
    name: field,
    fields: [field],
    known: ({ omit }) => (omit?.includes(field) ? 'model' : undefined),
    recognise(refusal, { request, context }) {
      const words = wordsOf(refusal);
      const value = request[field];
      if (typeof value !== 'number' || context.stated?.omit) return undefined;
      if (!isBadRequest(refusal) || !name.test(words) || ELSEWHERE.test(words)) return undefined;
      const blamesValue = RANGE.test(words) || words.split(/[^\d.]+/).includes(String(value));
      const blamesField = ONE_VALUE.test(words) || (NO_SUCH_FIELD.test(words) && !blamesValue);
      // Claude would refuse such a value too, so the caller should hear of it.
      if (value < 0 || (field === 'top_k' ? !Number.isInteger(value) : value > 1)) {
        return blamesField ? 'request' : undefined;
      }
      return blamesField && !CONDITION.test(words) ? 'model' : 'request';
    },
    apply(draft) {
      const { request, context } = draft;
      if (request[field] === undefined || context.stated?.omit?.includes(field) === false) return draft;
      return { ...draft, request: { ...request, [field]: undefined } };
    },
    setting: (scope) => (scope === 'model' ? `omit: [${field}]` : undefined),
  };
}

/** The host refuses a sampling field, or a value of it that Claude takes. */
export const refusedSampling: Remedy[] = SAMPLING_FIELDS.map(samplingRemedy);
