import { EFFORTS, nearestEffort, withEffort } from '../../helpers/effort.ts';
import type { Effort } from '../../spec/messages.ts';
import { blamesRequest, type Diagnosis, diagnose, hasCause, refusesField } from '../diagnose.ts';
import { type Draft, type Remedy, withFacts, withFields } from '../remedy.ts';

interface Finding {
  /** The levels that the host may take. */
  efforts: Effort[];
  /** Set when the host refused one level and listed none: that level, and the safest one in its place. */
  swap?: [refused: Effort, instead: Effort | undefined];
  /** Which requests the refusal is about. */
  holds: 'always' | 'with tools' | 'sometimes';
}

const LEVEL = new RegExp(`(?<![\\w/.-])(${EFFORTS.join('|')})(?![\\w-])`, 'g');
/** Matches the words that introduce the rejected level, to tell it from the accepted levels in the same error. */
const BLAMED =
  /(not support|n't support|\bgot|received|variant|(invalid|unsupported) (\w+ )?value|\binput)\W{1,4}$/;
const SAFEST: Partial<Record<Effort, Effort>> = { none: 'low', minimal: 'low', xhigh: 'high', max: 'high' };

function findingIn(diagnosis: Diagnosis, { request, context }: Draft): Finding {
  const { words, causes } = diagnosis;
  const conditional = causes.has('bad-value') ? 'sometimes' : 'always';
  const holds = diagnosis.names('tools') ? 'with tools' : conditional;
  const named = Array.from(words.matchAll(LEVEL), ({ 0: word, index }) => ({ word, index }));
  const blamed =
    named.find(({ index }) => BLAMED.test(words.slice(0, index)))?.word ?? request.output_config?.effort;
  const listed = EFFORTS.filter((level) => level !== blamed && named.some(({ word }) => word === level));
  if (listed.length > 0) return { efforts: listed, holds };
  const refused = EFFORTS.find((level) => level === blamed);
  const blamesValue = named.length > 0 || ['value', 'level', 'invalid'].some((word) => diagnosis.names(word));
  if (!refused || !blamesValue) return { efforts: [], holds };
  const efforts = (context.facts.efforts ?? EFFORTS).filter((level) => level !== refused);
  return { efforts, swap: [refused, SAFEST[refused]], holds };
}

/** An effort that nobody asked for goes only to a model that is known to take one. */
function sendsEffort({ request, context: { facts, effortBy } }: Draft): boolean {
  return Boolean(request.output_config?.effort && (facts.efforts?.length ?? effortBy !== 'default'));
}

/** The host refuses the effort field, or the level in it. */
export const refusedEffort: Remedy<unknown, Finding> = {
  name: 'effort',
  fields: ['reasoning_effort', 'reasoning', 'output_config', 'think'],
  isStated: ({ context }) => context.effortBy === 'operator' || context.stated.efforts !== undefined,
  recognise(refusal, draft) {
    const { request, context } = draft;
    const diagnosis = diagnose(refusal);
    // A provider may make an effort of the request's `thinking`.
    if (!(request.output_config?.effort || request.thinking) || context.facts.efforts?.length === 0) {
      return undefined;
    }
    const isNamed =
      hasCause(refusal, 'effort', 'no-thinking') ||
      (refusesField(refusal, 'reasoning', 'output_config') && !diagnosis.names('format'));
    // An error about earlier reasoning or about a tool may use the same field names.
    const isElsewhere = diagnosis.isNested || hasCause(refusal, 'forced-tool', 'no-reasoning-summary');
    return blamesRequest(refusal) && isNamed && !isElsewhere ? findingIn(diagnosis, draft) : undefined;
  },
  apply(draft, { efforts, swap, holds }) {
    const { request, context } = draft;
    if (holds === 'with tools' && !request.tools?.length) return draft;
    const wanted = request.output_config?.effort ?? undefined;
    if (swap) {
      const cured = wanted === swap[0] ? { ...draft, request: withEffort(request, swap[1]) } : draft;
      const left = context.facts.efforts?.filter((level) => level !== swap[0]);
      return left ? withFacts(cured, { efforts: left }) : cured;
    }
    const nearest = wanted && nearestEffort(wanted, efforts);
    // If the host accepts only `none`, send no effort: its default still reasons.
    const keepsDefault = nearest === 'none' && wanted !== 'none' && holds === 'always';
    return withFacts(
      { ...draft, request: withEffort(request, keepsDefault ? undefined : nearest) },
      { efforts },
    );
  },
  setting: ({ efforts, holds }) => (holds === 'sometimes' ? undefined : `efforts: [${efforts.join(', ')}]`),
  trial: {
    step: 'costly',
    names: ['effort'],
    findings: (draft) => (sendsEffort(draft) ? [{ efforts: [], holds: 'always' }] : []),
  },
};

/** The host knows no `thinking` field. A provider that makes something else of that field replaces this remedy. */
export const refusedThinking: Remedy<unknown, true> = {
  name: 'thinking-type',
  fields: ['thinking'],
  isStated: ({ context }) => context.stated.thinkingTypes !== undefined,
  recognise: () => undefined,
  apply: (draft) => withFields(draft, { thinking: undefined }),
  summary: () => 'no thinking field',
  trial: { step: 'costly', findings: ({ request }) => (request.thinking ? [true] : []) },
};
