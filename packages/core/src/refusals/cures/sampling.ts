import type { ModelFacts } from '../../spec/facts.ts';
import { blamesRequest, diagnose, hasCause } from '../diagnose.ts';
import { type Remedy, withFields } from '../remedy.ts';

type Field = NonNullable<ModelFacts['omit']>[number];
/** `field`: the model never accepts this field. `here`: the host refused it only in this request. */
type Finding = 'field' | 'here';

/** `top_p` comes before `temperature`, so that it is the one to go when a host takes only one of them. */
const SAMPLING_FIELDS = ['top_k', 'top_p', 'temperature'] as const;

/** Whether Claude would accept the value. An invalid one is the caller's mistake, and is not dropped for them. */
function isValid(field: Field, value: unknown): boolean {
  return (
    typeof value === 'number' && value >= 0 && (field === 'top_k' ? Number.isInteger(value) : value <= 1)
  );
}

function samplingRemedy(field: Field): Remedy<unknown, Finding> {
  return {
    name: field,
    fields: [field],
    isStated: ({ context }) => context.stated.omit !== undefined,
    known: ({ omit }) => (omit?.includes(field) ? 'field' : undefined),
    recognise(refusal, { request }) {
      const diagnosis = diagnose(refusal);
      const value = request[field];
      if (!blamesRequest(refusal)) return undefined;
      if (typeof value !== 'number' || !diagnosis.names(field) || diagnosis.isNested) return undefined;
      const blamesValue = diagnosis.names('value') || diagnosis.words.includes(` ${value} `);
      const blamesField =
        hasCause(refusal, 'fixed-value') || (hasCause(refusal, 'unsupported') && !blamesValue);
      if (!isValid(field, value)) return blamesField ? 'here' : undefined;
      if (hasCause(refusal, 'bad-value')) return 'here';
      return blamesField ? 'field' : undefined;
    },
    apply: (draft) =>
      draft.request[field] === undefined ? draft : withFields(draft, { [field]: undefined }),
    setting: (finding) => (finding === 'field' ? `omit: [${field}]` : undefined),
    summary: () => `no ${field}`,
    scope: (finding) => (finding === 'field' ? 'everyone' : 'conversation'),
    trial: { step: 'settings', findings: ({ request }) => (isValid(field, request[field]) ? ['field'] : []) },
  };
}

/** The host refuses a sampling field, or a value of it that Claude takes. */
export const refusedSampling: Remedy[] = SAMPLING_FIELDS.map(samplingRemedy);
