import { blocksOf, type ContentBlock } from '@turnout/core';
import { hasCause, type Remedy, unusedRemedies } from '@turnout/core/kit';
import { CURES, type Cure, holds, replaysReasoning } from './cures.ts';
import type { ChatDraft, ChatSettings } from './draft.ts';
import { forcedToolRemedies } from './forced-tool.ts';

function toRemedy(cure: Cure): Remedy<ChatSettings, true> {
  const { name, option, value, step, names } = cure;
  const matters = (draft: ChatDraft): boolean =>
    draft.settings.dialect[option] !== value && (cure.matters?.(draft) ?? true);
  return {
    name,
    isStated: ({ settings }) => settings.stated[option] !== undefined,
    recognise: (refusal, draft) => (cure.isSaid(refusal) && matters(draft)) || undefined,
    apply: (draft) => ({
      ...draft,
      settings: { ...draft.settings, dialect: { ...draft.settings.dialect, [option]: value } },
    }),
    setting: () => `${option}: ${value}`,
    trial: { step, names, findings: (draft) => (matters(draft) ? [true] : []) },
  };
}

const isResult = ({ type }: ContentBlock): boolean => type === 'tool_result';
const hasFiles = (block: ContentBlock): boolean =>
  block.type === 'tool_result' &&
  blocksOf(block.content).some(({ type }) => type === 'image' || type === 'document');

/** Whether a user's message would follow a tool's. A tool message holds only text, so its files make one too. */
function speaksAfterResult({ request: { messages } }: ChatDraft): boolean {
  return messages.some(({ content }, at) => {
    const blocks = blocksOf(content);
    if (!blocks.some(isResult)) return false;
    return (
      !blocks.every(isResult) ||
      blocks.some(hasFiles) ||
      (messages[at + 1]?.role ?? 'assistant') !== 'assistant'
    );
  });
}

const takesTurns = ({ context }: ChatDraft): boolean => context.facts.strictTurns === true;

/** It replaces the kit's remedy of this name, since the translation merges and adds messages by itself. */
const strictTurns: Remedy<ChatSettings, true> = {
  name: 'strict-turns',
  isStated: ({ context }) => context.stated.strictTurns !== undefined,
  recognise: (refusal, draft) =>
    (hasCause(refusal, 'strict-turns', 'call-id') && !takesTurns(draft) && holds(draft, isResult)) ||
    undefined,
  apply: (draft) => ({
    ...draft,
    context: { ...draft.context, facts: { ...draft.context.facts, strictTurns: true } },
  }),
  setting: () => 'strictTurns: true',
  trial: {
    step: 'shape',
    findings: (draft) => (!takesTurns(draft) && speaksAfterResult(draft) ? [true] : []),
  },
};

/**
 * Retries without earlier reasoning, whose signature may have expired or be another account's. It is not remembered.
 */
export const earlierReasoning: Remedy<ChatSettings, true> = {
  name: 'reasoning',
  recognise: (refusal, draft) =>
    (refusal.status < 500 && hasCause(refusal, 'earlier-reasoning') && replaysReasoning(draft)) || undefined,
  apply: (draft) => ({ ...draft, settings: { ...draft.settings, forgets: true } }),
};

/** The remedies that only Chat Completions needs. A Chat body has none of the client's optional fields or betas. */
export const chatRemedies: readonly Remedy<ChatSettings>[] = [
  ...forcedToolRemedies,
  strictTurns,
  ...CURES.map(toRemedy),
  ...unusedRemedies('hints', 'betas', 'top_k', 'thinking-type'),
];
