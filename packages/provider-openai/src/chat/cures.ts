import { blocksOf, type ContentBlock, type GatewayError } from '@turnout/core';
import { diagnose, hasCause, refusesField, type TrialStep } from '@turnout/core/kit';
import type { ChatDialect } from './dialect.ts';
import type { ChatDraft } from './draft.ts';
import { effortFields, isSwitch } from './effort.ts';
import { capFieldOf } from './request.ts';

/** A refusal that one option cures. */
export type Cure = {
  [Option in keyof ChatDialect]-?: {
    name: string;
    /** Whether the host's refusal names this cause. */
    isSaid(refusal: GatewayError): boolean;
    option: Option;
    value: NonNullable<ChatDialect[Option]>;
    /** When trial sets the option, and the words of a refusal that make it do so first. */
    step: TrialStep;
    names?: string[];
    /** Whether the option would change this call. Default: whenever it has another value. */
    matters?(draft: ChatDraft): boolean;
  };
}[keyof ChatDialect];

export function holds({ request }: ChatDraft, isWanted: (block: ContentBlock) => unknown): boolean {
  return request.messages.some(({ content }) => blocksOf(content).some(isWanted));
}

export function replaysReasoning(draft: ChatDraft): boolean {
  const { dialect, forgets } = draft.settings;
  const kept = (block: ContentBlock): unknown =>
    block.type === 'thinking' && draft.context.facts.keepsThinking?.(block);
  return !forgets && dialect.replayReasoning !== 'never' && holds(draft, kept);
}

function hasOnlyCalls(blocks: readonly ContentBlock[]): boolean {
  const says = blocks.some((block) => block.type === 'text' && block.text.trim());
  return !says && blocks.some(({ type }) => type === 'tool_use');
}

/** The `isSaid` and `names` of a cure for a host that refuses these fields. */
const field = (...names: string[]): Pick<Cure, 'isSaid' | 'names'> => ({
  isSaid: (refusal) => refusesField(refusal, ...names),
  names,
});
const capField = ({ settings, context }: ChatDraft): string => capFieldOf(settings.dialect, context);

export const CURES: Cure[] = [
  {
    name: 'empty-content',
    isSaid: (refusal) => hasCause(refusal, 'empty-content'),
    option: 'nullContent',
    value: true,
    step: 'shape',
    matters: ({ request }) => request.messages.some(({ content }) => hasOnlyCalls(blocksOf(content))),
  },
  {
    name: 'late-system',
    isSaid: (refusal) => hasCause(refusal, 'late-system'),
    option: 'lateSystem',
    value: 'user',
    step: 'shape',
    matters: ({ request }) => request.messages.some(({ role }) => role === 'system'),
  },
  {
    name: 'named-tool-choice',
    isSaid: (refusal) => hasCause(refusal, 'named-tool-choice'),
    option: 'namedToolChoice',
    value: false,
    step: 'hints',
    names: ['tool_choice'],
    matters: ({ request }) => request.tool_choice?.type === 'tool',
  },
  {
    name: 'single-tool-call',
    ...field('parallel_tool_calls'),
    option: 'singleToolCall',
    value: false,
    step: 'costly',
    matters: ({ request }) => request.tool_choice?.disable_parallel_tool_use === true,
  },
  {
    name: 'strict-tools',
    ...field('strict'),
    option: 'strictTools',
    value: false,
    step: 'hints',
    matters: ({ request }) => request.tools?.some(({ strict }) => strict) === true,
  },
  {
    name: 'cap-field',
    isSaid: (refusal) =>
      refusesField(refusal, 'max_completion_tokens') && refusesField(refusal, 'max_tokens'),
    option: 'maxTokensField',
    value: 'max_completion_tokens',
    step: 'named',
    names: ['max_completion_tokens'],
    matters: (draft) => capField(draft) === 'max_tokens',
  },
  {
    name: 'old-cap-field',
    isSaid: (refusal) => refusesField(refusal, 'max_completion_tokens') && !hasCause(refusal, 'cap-too-high'),
    option: 'maxTokensField',
    value: 'max_tokens',
    step: 'named',
    matters: (draft) => capField(draft) !== 'max_tokens',
  },
  {
    name: 'stream-usage',
    ...field('stream_options', 'include_usage'),
    option: 'streamUsage',
    value: false,
    step: 'costly',
  },
  { name: 'cache-key', ...field('prompt_cache_key'), option: 'promptCacheKey', value: false, step: 'costly' },
  { name: 'cache-marks', ...field('cache_control'), option: 'cacheControl', value: false, step: 'costly' },
  {
    name: 'thinking-switch',
    ...field('chat_template', 'chat_template_kwargs', 'enable_thinking', 'thinking'),
    option: 'effortField',
    value: 'none',
    step: 'costly',
    matters: ({ request, context, settings: { dialect } }) =>
      context.effortBy !== 'operator' &&
      isSwitch(dialect.effortField) &&
      Object.keys(effortFields(request, context, dialect)).length > 0,
  },
  {
    name: 'output-format',
    isSaid: (refusal) =>
      hasCause(refusal, 'no-output-format') ||
      (refusesField(refusal, 'response_format', 'json_schema') && !diagnose(refusal).names('schema')),
    option: 'structuredOutput',
    value: 'prompt',
    step: 'named',
    names: ['response_format'],
    matters: ({ request }) => Boolean(request.output_config?.format),
  },
  {
    name: 'reasoning-wanted',
    isSaid: (refusal) => hasCause(refusal, 'reasoning-wanted'),
    option: 'replayReasoning',
    value: 'always',
    step: 'addition',
    matters: (draft) => holds(draft, ({ type }) => type === 'tool_use'),
  },
  {
    name: 'reasoning-field',
    isSaid: (refusal) =>
      refusesField(refusal, 'reasoning_content', 'reasoning_details') ||
      (refusesField(refusal, 'reasoning') && diagnose(refusal).isNested),
    option: 'replayReasoning',
    value: 'never',
    step: 'costly',
    matters: (draft) =>
      replaysReasoning(draft) ||
      (draft.settings.dialect.replayReasoning === 'always' &&
        draft.request.messages.some(({ role }) => role === 'assistant')),
  },
];
