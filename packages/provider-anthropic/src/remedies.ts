import type { MessagesRequest, ModelFacts } from '@turnout/core';
import {
  commonRemedies,
  type Draft,
  diagnose,
  hasCause,
  isForced,
  type Remedy,
  refusesField,
} from '@turnout/core/kit';
import { type Settings, toBody } from './request.ts';

type ThinkingTypes = NonNullable<ModelFacts['thinkingTypes']>;
type MessagesDraft = Draft<Settings>;

/** What a model gets to think with in place of adaptive thinking. The cap may lower it. */
const BUDGET_TOKENS = 16_000;

function withSettings<T extends Settings>(draft: Draft<T>, settings: Partial<Settings>): Draft<T> {
  return { ...draft, settings: { ...draft.settings, ...settings } };
}

function changesBody(draft: MessagesDraft, settings: Partial<Settings>): boolean {
  return JSON.stringify(toBody(withSettings(draft, settings))) !== JSON.stringify(toBody(draft));
}

/** Claude checks the signature of every thinking block, so it never gets an empty one. */
const lacksThinking = (draft: MessagesDraft): boolean =>
  !draft.settings.host.isAnthropic && changesBody(draft, { thinksBesideCalls: true });

/** The host wants a thinking block in every message that has a tool call. An empty one keeps thinking on. */
const thinkingBesideCalls: Remedy<Settings, true> = {
  name: 'reasoning-wanted',
  recognise: (refusal, draft) => (hasCause(refusal, 'reasoning-wanted') && lacksThinking(draft)) || undefined,
  apply: (draft) => withSettings(draft, { thinksBesideCalls: true }),
  summary: () => 'thinking beside every tool call',
  scope: () => 'everyone',
  trial: {
    step: 'addition',
    // A refusal that the provider raised itself has no body, and building one to compare would raise it again.
    findings: (draft, refusal) => (refusal?.body !== undefined && lacksThinking(draft) ? [true] : []),
  },
};

const FORGETS: Partial<Settings> = { signatures: undefined, thinksBesideCalls: false };

/**
 * Retries without earlier thinking, which the host refuses or finds incomplete. It is not remembered for other turns.
 */
const earlierThinking: Remedy<Settings, true> = {
  name: 'earlier-thinking',
  recognise(refusal, draft) {
    if (!hasCause(refusal, 'earlier-reasoning', 'reasoning-wanted') || !changesBody(draft, FORGETS)) {
      return undefined;
    }
    draft.context.log.warn(
      'anthropic: the upstream refused the earlier thinking. Trying once more without it.',
    );
    return true;
  },
  apply: (draft) => withSettings(draft, FORGETS),
};

const hasLateSystem = ({ request, settings: { host } }: MessagesDraft): boolean =>
  host.lateSystem !== 'user' && request.messages.some(({ role }) => role === 'system');

/** The host takes only the roles `user` and `assistant`. Anthropic's own refusal is for the client. */
const lateSystem: Remedy<Settings, true> = {
  name: 'late-system',
  isStated: ({ settings: { host }, context }) =>
    host.statedLateSystem || (host.isAnthropic && !context.facts.cloud),
  recognise: (refusal, draft) => (hasCause(refusal, 'late-system') && hasLateSystem(draft)) || undefined,
  apply: (draft) => withSettings(draft, { host: { ...draft.settings.host, lateSystem: 'user' } }),
  setting: () => 'lateSystem: user',
  trial: { step: 'shape', findings: (draft) => (hasLateSystem(draft) ? [true] : []) },
};

/** Roles in turns leave no room for a late system message, so a stated `lateSystem: system` rules them out. */
function keepingStatedRole(remedy: Remedy): Remedy<Settings> {
  if (remedy.name !== 'strict-turns') return remedy;
  return {
    ...remedy,
    isStated: (draft) =>
      Boolean(remedy.isStated?.(draft) || (draft.settings.host.statedLateSystem && hasLateSystem(draft))),
  };
}

function thinkingWithin(
  types: readonly string[],
  { thinking }: MessagesRequest,
): MessagesRequest['thinking'] {
  if (!thinking || types.includes(thinking.type)) return thinking;
  const hasBudget = thinking.type === 'adaptive' && types.includes('enabled');
  return hasBudget ? { type: 'enabled', budget_tokens: BUDGET_TOKENS } : undefined;
}

/** Another host knows no `thinking` field, or not its adaptive kind. Anthropic's own refusal is for the client. */
const thinkingType: Remedy<Settings, ThinkingTypes> = {
  name: 'thinking-type',
  fields: ['thinking'],
  isStated: ({ context }) => context.stated.thinkingTypes !== undefined,
  known: ({ anthropicApi, thinkingTypes }) => (anthropicApi ? undefined : thinkingTypes),
  recognise(refusal, { request: { thinking }, context: { facts } }) {
    const diagnosis = diagnose(refusal);
    if (!thinking || facts.anthropicApi || diagnosis.isNested || !diagnosis.names('thinking')) {
      return undefined;
    }
    // A fault in a tool choice, or in a field inside `thinking`, may be one caller's mistake.
    const others = ['tool_choice', ...Object.keys(thinking).filter((field) => field !== 'type')];
    if (refusal.status >= 500 || others.some((field) => diagnosis.names(field))) return undefined;
    if (thinking.type === 'adaptive' && (diagnosis.names('adaptive') || diagnosis.names('type'))) {
      return ['enabled', 'disabled'];
    }
    return refusesField(refusal, 'thinking') ? [] : undefined;
  },
  apply(draft, types) {
    const { request } = draft;
    return { ...draft, request: { ...request, thinking: thinkingWithin(types, request) } };
  },
  setting: (types) => `thinkingTypes: [${types.join(', ')}]`,
  trial: { step: 'costly', findings: ({ request }) => (request.thinking ? [[]] : []) },
};

/** The host refuses a forced tool while its model thinks, although the request did not ask for thinking. */
const unaskedThinking: Remedy<Settings, true> = {
  name: 'forced-tool',
  fields: ['thinking'],
  recognise(refusal, { request, settings: { host } }) {
    if (host.isAnthropic || host.thinksByDefault !== undefined || request.thinking) return undefined;
    return (isForced(request.tool_choice) && hasCause(refusal, 'forced-tool')) || undefined;
  },
  apply: (draft) => withSettings(draft, { host: { ...draft.settings.host, thinksByDefault: true } }),
  setting: () => 'thinksByDefault: true',
};

export const MESSAGES_REMEDIES: readonly Remedy<Settings>[] = [
  thinkingBesideCalls,
  earlierThinking,
  lateSystem,
  thinkingType,
  unaskedThinking,
  ...commonRemedies.map(keepingStatedRole),
];
