import type { Usage } from '@turnout/core';
import { isRecord, mergeUsage, promptTokens } from '@turnout/core/kit';
import type { PricedCall } from './call.ts';
import { BILLED_REFUSALS, claudeIdOf } from './claude.ts';
import { deployedModel } from './seller.ts';

/** One run of a model over the prompt. */
export interface Pass {
  model: string;
  usage: Usage;
}

const MOST_PASSES = 256;

const isPass = (entry: unknown): entry is Record<string, unknown> =>
  isRecord(entry) && (entry.type === 'message' || entry.type === 'fallback_message');

const sizeOf = (usage: Usage): number => promptTokens(usage) + usage.output_tokens;

export function isClaude(call: PricedCall): boolean {
  return claudeIdOf(deployedModel(call) ?? call.model) !== undefined;
}

/**
 * A call may make several passes, as when the upstream runs a tool or falls back to another model. Each has its own
 * tier and its own model, so each is priced alone. The last one is that of the model which answered.
 */
export function passesOf(call: PricedCall): Pass[] {
  const { iterations, server_tool_use } = call.usage;
  if (!Array.isArray(iterations) || iterations.length > MOST_PASSES) return [call];
  const entries = iterations.filter(isPass);
  const fellBack = entries.some(({ type }) => type === 'fallback_message');
  const passes = entries.map((entry, index) => ({
    model: fellBack && typeof entry.model === 'string' ? entry.model : call.model,
    usage: mergeUsage(entry, index === entries.length - 1 ? { server_tool_use } : undefined),
  }));
  // After a fallback, the top-level counts are those of the last attempt alone.
  if (fellBack) return passes;
  const addsUp = passes.reduce((sum, { usage }) => sum + sizeOf(usage), 0) === sizeOf(call.usage);
  return passes.length > 0 && addsUp ? passes : [call];
}

/** The passes that cost money. Claude reports the tokens of an attempt that it declines at once, but may not charge them. */
export function billedPasses(call: PricedCall): Pass[] {
  const passes = passesOf(call);
  if (!isClaude(call)) return passes;
  const { declined = [] } = call;
  // Each attempt has a model of its own.
  const models = [...new Set(passes.map(({ model }) => model))];
  return models.flatMap((model, index) => {
    const attempt = passes.filter((pass) => pass.model === model);
    const wasDeclined = index < models.length - 1 || index < declined.length;
    // Bedrock counts one output token for an empty refusal.
    const wroteNothing = attempt.every(({ usage }) => usage.output_tokens <= 1);
    return wasDeclined && wroteNothing && !BILLED_REFUSALS.includes(declined[index]) ? [] : attempt;
  });
}
