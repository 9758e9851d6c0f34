import type { GatewayError } from '@turnout/core';
import { diagnose, hasCause, type Remedy } from '@turnout/core/kit';
import type { ChatDraft, ChatSettings } from './draft.ts';
import { effortFields, forcesTool, isSwitch } from './effort.ts';

/** Recognises Alibaba's refusal. Its switch is `enable_thinking`, where other hosts have `thinking`. */
const QWEN = 'required or object';

const isRefusedForThinking = (refusal: GatewayError, { request }: ChatDraft): boolean =>
  forcesTool(request) && hasCause(refusal, 'forced-tool');

const effortSent = ({ request, context, settings }: ChatDraft): string =>
  JSON.stringify(effortFields(request, context, settings.dialect));

/** Whether nothing is known of how the model reasons, and the operator has fixed no effort. */
const isUnknown = ({ context }: ChatDraft): boolean =>
  !context.facts.efforts && context.effortBy !== 'operator';

const withoutThinking = <T extends ChatDraft>(draft: T): T => ({
  ...draft,
  request: { ...draft.request, thinking: { type: 'disabled' } },
});

/** The client asked for both thinking and a forced tool, and the host takes only one. The tool matters more. */
const askedThinking: Remedy<ChatSettings, true> = {
  name: 'forced-tool',
  recognise(refusal, draft) {
    const { context, settings } = draft;
    const canStop = isSwitch(settings.dialect.effortField) || context.facts.efforts?.includes('none');
    if (!(canStop || isUnknown(draft)) || !isRefusedForThinking(refusal, draft)) return undefined;
    return effortSent(withoutThinking(draft)) !== effortSent(draft) || undefined;
  },
  apply: withoutThinking,
};

/**
 * The model thinks although the call had no effort, so thinking must be switched off. Only requests that force a tool
 * are changed: others would lose their effort, and a host that accepts "off" may not accept "on".
 */
const unaskedThinking: Remedy<ChatSettings, 'thinking' | 'enable_thinking'> = {
  name: 'forced-tool-switch',
  fields: ['thinking', 'enable_thinking', 'reasoning_effort'],
  recognise(refusal, draft) {
    const { dialect, stated } = draft.settings;
    const isDefaultField = dialect.effortField === 'reasoning_effort' && !stated.effortField;
    if (!isDefaultField || !isUnknown(draft) || !isRefusedForThinking(refusal, draft)) return undefined;
    return diagnose(refusal).words.includes(QWEN) ? 'enable_thinking' : 'thinking';
  },
  apply(draft, effortField) {
    const { request, settings } = draft;
    if (!forcesTool(request) || !isUnknown(draft)) return draft;
    return withoutThinking({
      ...draft,
      settings: { ...settings, dialect: { ...settings.dialect, effortField } },
    });
  },
  setting: (field) => `effortField: ${field}`,
};

/** For a host that refuses a forced tool while its model thinks. The choice stays forced. */
export const forcedToolRemedies: readonly Remedy<ChatSettings>[] = [askedThinking, unaskedThinking];
