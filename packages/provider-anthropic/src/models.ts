import type { NativeFeature, Effort, ModelFacts } from '@turnout/core';
import { claudeId } from './model-ids.ts';

const ALL: Effort[] = ['low', 'medium', 'high', 'xhigh', 'max'];
const EDITS: NativeFeature[] = ['clear_tool_uses_20250919', 'clear_thinking_20251015'];
const COMPACTS: NativeFeature[] = [...EDITS, 'compact_20260112', 'summarize'];

/** An id that the table lacks is taken to be a newer model. */
export const CURRENT_CLAUDE: ModelFacts = { efforts: ALL, vision: true, native: COMPACTS };

const LARGE: ModelFacts = {
  ...CURRENT_CLAUDE,
  contextWindow: 1_000_000,
  maxOutputTokens: 128_000,
  thinkingTypes: ['adaptive', 'disabled'],
};
const ALWAYS_THINKS: ModelFacts = { ...LARGE, thinkingTypes: ['adaptive'] };
const NO_XHIGH: ModelFacts = {
  ...LARGE,
  efforts: ['low', 'medium', 'high', 'max'],
  thinkingTypes: ['adaptive', 'enabled', 'disabled'],
};
const OLD: ModelFacts = {
  contextWindow: 200_000,
  efforts: [],
  thinkingTypes: ['enabled', 'disabled'],
  vision: true,
  native: EDITS,
};
const SMALL: ModelFacts = { ...OLD, maxOutputTokens: 64_000 };

function aware(facts: ModelFacts): ModelFacts {
  return { ...facts, native: [...(facts.native ?? []), 'context_awareness'] };
}

const MODELS = new Map<string, ModelFacts>([
  ['claude-fable-5-2', ALWAYS_THINKS],
  ['claude-fable-5-1', ALWAYS_THINKS],
  ['claude-fable-5', ALWAYS_THINKS],
  ['claude-mythos-5', ALWAYS_THINKS],
  ['claude-mythos-preview', { ...NO_XHIGH, thinkingTypes: ['adaptive', 'enabled'] }],
  ['claude-opus-5-5', ALWAYS_THINKS],
  ['claude-opus-5', LARGE],
  ['claude-opus-4-8', LARGE],
  ['claude-opus-4-7', LARGE],
  ['claude-opus-4-6', NO_XHIGH],
  ['claude-opus-4-5', { ...SMALL, efforts: ['low', 'medium', 'high'] }],
  ['claude-opus-4-1', OLD],
  ['claude-opus-4', OLD],
  ['claude-sonnet-5-5', { ...LARGE, thinkingTypes: ['adaptive', 'between_tools'] }],
  ['claude-sonnet-5', aware(LARGE)],
  ['claude-sonnet-4-6', aware(NO_XHIGH)],
  ['claude-sonnet-4-5', aware(SMALL)],
  ['claude-sonnet-4', OLD],
  ['claude-haiku-5-5', LARGE],
  ['claude-haiku-4-5', aware(SMALL)],
]);

/** The facts of a Claude model, in any spelling of its id. */
export function claudeFacts(id: string): ModelFacts | undefined {
  return MODELS.get(claudeId(id)?.name ?? '');
}
