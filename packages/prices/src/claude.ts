// Anthropic's rules that the bundled price list does not have. They are from platform.claude.com/docs, on the pages
// "Pricing" and "Refusals and fallback pricing".
import { LONGEST_ID } from './call.ts';
import { versionOf } from './families.ts';

export const FAST_MODE = 2;
/** For `inference_geo: us`, and for a cloud's regional endpoints. */
export const REGIONAL = 1.1;

/** A refusal before any output is free, except in these categories. */
export const BILLED_REFUSALS: readonly unknown[] = ['bio', 'frontier_llm', 'reasoning_extraction'];

/** A model, an inference profile, or the ARN of either. */
const BEDROCK_ID = /^(?:arn:.*\/)?(?:([a-z-]+)\.)?anthropic\.(claude-.+?)(?:-v\d+(?::\w+)*)?$/;

export interface ClaudeId {
  /** As Anthropic's own API spells it. */
  id: string;
  /** Whether the spelling is Bedrock's for a call that stays in a region. */
  regional: boolean;
}

/** Reads any cloud's spelling of a Claude id. Nothing for another model. */
export function claudeIdOf(model: string): ClaudeId | undefined {
  if (model.length > LONGEST_ID) return undefined;
  const [, profile, id] = BEDROCK_ID.exec(model) ?? [];
  if (id) return { id, regional: profile !== 'global' };
  // Vertex puts an @ before the date, and sometimes a version before that.
  return /^claude-/i.test(model) ? { id: model.replace(/(-v\d)?@/, '-'), regional: false } : undefined;
}

/** Models before 4.5 cost the same in every region. */
export function hasRegionalPrice(id: string): boolean {
  return versionOf(id) >= versionOf('4.5');
}
