import { blocksOf } from '@turnout/core';
import {
  type Draft,
  diagnose,
  hasCause,
  isForced,
  type Remedy,
  refusesField,
  unusedRemedies,
} from '@turnout/core/kit';
import { readMemo } from './memo.ts';
import { OPTIONAL_FIELDS } from './options.ts';
import { type Dialect, thinkingMode } from './request.ts';

export interface ResponsesSettings extends Dialect {
  /** The host refused the reasoning of earlier turns, so this call goes without it. */
  forgets?: boolean;
}

/** Turnout adds these by itself. The other optional fields are limits that the client set, so trial keeps them. */
const UNASKED_FIELDS = ['prompt_cache_key', 'include'];

type ResponsesDraft = Draft<ResponsesSettings>;

function holdsReasoning({ request, context, settings }: ResponsesDraft): boolean {
  if (settings.forgets || context.facts.efforts?.length === 0) return false;
  return request.messages.some(({ content }) =>
    blocksOf(content).some(
      (block) => block.type === 'thinking' && readMemo(settings.signatures.open(block.signature))?.encrypted,
    ),
  );
}

/** A model that does not reason refuses to be asked for its encrypted reasoning. */
const noReasoning: Remedy<ResponsesSettings, true> = {
  name: 'no-reasoning',
  recognise: (refusal, { context }) =>
    (hasCause(refusal, 'no-encrypted-reasoning') && !context.facts.efforts) || undefined,
  apply(draft) {
    const { context } = draft;
    return context.stated.efforts
      ? draft
      : { ...draft, context: { ...context, facts: { ...context.facts, efforts: [] } } };
  },
  setting: () => 'efforts: []',
};

/**
 * Encrypted reasoning works only for the account that made it. The reply's signature tells later turns to omit it too.
 */
const earlierReasoning: Remedy<ResponsesSettings, true> = {
  name: 'earlier-reasoning',
  recognise(refusal, draft) {
    if (!hasCause(refusal, 'earlier-reasoning') || !holdsReasoning(draft)) return undefined;
    draft.context.log.warn('The upstream refused earlier reasoning, so the request goes again without it.');
    return true;
  },
  apply: (draft) => ({ ...draft, settings: { ...draft.settings, forgets: true } }),
  summary: () => 'no earlier reasoning',
  trial: { step: 'costly', findings: (draft) => (holdsReasoning(draft) ? [true] : []) },
};

const asksForSummary = ({ request, context, settings }: ResponsesDraft): boolean =>
  thinkingMode(request) === 'shown' &&
  settings.options.reasoningSummary !== false &&
  context.facts.efforts?.length !== 0;

/** OpenAI gives summaries only to verified organisations, and some models and hosts have none. */
const reasoningSummary: Remedy<ResponsesSettings, true> = {
  name: 'reasoning-summary',
  isStated: ({ settings }) => Boolean(settings.options.reasoningSummary),
  recognise: (refusal, draft) =>
    (hasCause(refusal, 'no-reasoning-summary') && asksForSummary(draft)) || undefined,
  apply: (draft) => ({
    ...draft,
    settings: { ...draft.settings, options: { ...draft.settings.options, reasoningSummary: false } },
  }),
  setting: () => 'reasoningSummary: false',
  trial: { step: 'costly', names: ['summary'], findings: (draft) => (asksForSummary(draft) ? [true] : []) },
};

/** The host takes no forced tool while its model reasons. The tool matters more. */
const forcedTool: Remedy<ResponsesSettings, true> = {
  name: 'forced-tool',
  fields: ['reasoning'],
  recognise(
    refusal,
    { request: { tool_choice: choice, output_config: config }, context: { facts, effortBy } },
  ) {
    const canStop = effortBy !== 'operator' && facts.efforts?.includes('none') !== false;
    return (
      (isForced(choice) && canStop && config?.effort !== 'none' && hasCause(refusal, 'forced-tool')) ||
      undefined
    );
  },
  apply: (draft) => ({
    ...draft,
    request: {
      ...draft.request,
      thinking: { type: 'disabled' },
      output_config: { ...draft.request.output_config, effort: 'none' },
    },
    // A default effort would not be sent to a model whose levels are unknown.
    context: { ...draft.context, effortBy: 'client' },
  }),
};

const namesTool = ({ request, settings }: ResponsesDraft): boolean =>
  request.tool_choice?.type === 'tool' && settings.options.namedToolChoice !== false;

/** Local servers take only a string as `tool_choice`. */
const namedToolChoice: Remedy<ResponsesSettings, true> = {
  name: 'named-tool-choice',
  fields: ['tool_choice'],
  isStated: ({ settings }) => settings.options.namedToolChoice === true,
  recognise: (refusal, draft) => (hasCause(refusal, 'named-tool-choice') && namesTool(draft)) || undefined,
  apply: (draft) => ({
    ...draft,
    settings: { ...draft.settings, options: { ...draft.settings.options, namedToolChoice: false } },
  }),
  setting: () => 'namedToolChoice: false',
  trial: { step: 'hints', findings: (draft) => (namesTool(draft) ? [true] : []) },
};

/** Other hosts of the protocol know only some of its fields. */
function refusedField(field: string): Remedy<ResponsesSettings, true> {
  const isSent = ({ settings, context }: ResponsesDraft): boolean =>
    !settings.refuses.includes(field) && !(field === 'include' && context.facts.efforts?.length === 0);
  return {
    name: field,
    fields: [field],
    isStated: ({ settings }) => settings.options.refusedFields !== undefined,
    recognise(refusal, draft) {
      const diagnosis = diagnose(refusal);
      // A refusal of a value, or of a part of the input, may be about one caller's request.
      const isNarrower = diagnosis.isNested || diagnosis.names('value') || hasCause(refusal, 'cap-too-high');
      return (refusesField(refusal, field) && !isNarrower && isSent(draft)) || undefined;
    },
    apply: (draft) => ({
      ...draft,
      settings: { ...draft.settings, refuses: [...draft.settings.refuses, field] },
    }),
    setting: () => `refusedFields: [${field}]`,
    trial: UNASKED_FIELDS.includes(field)
      ? { step: 'costly', findings: (draft) => (isSent(draft) ? [true] : []) }
      : undefined,
  };
}

export const responsesRemedies: readonly Remedy<ResponsesSettings>[] = [
  noReasoning,
  earlierReasoning,
  reasoningSummary,
  namedToolChoice,
  forcedTool,
  // Without `store: false` a host may keep the conversation, so only the operator can drop that field.
  ...OPTIONAL_FIELDS.filter((field) => field !== 'store').map(refusedField),
  // A Responses body is built without what these would change, and has a cap of at least 16 already.
  ...unusedRemedies(
    'hints',
    'betas',
    'cache-marks',
    'top_k',
    'thinking-type',
    'reasoning-wanted',
    'output-floor',
  ),
];
