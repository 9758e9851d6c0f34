import type { BlockPart, FinishPart, Message, StopReason, Usage } from '@turnout/core';
import { mergeUsage, summaryBlock } from '@turnout/core/kit';

/** The threshold form of a block starts empty, and one delta holds its value. `null` marks a failed summary. */
export function thresholdBlock(content: string | null, summarised: readonly Message[]): BlockPart {
  // Only the on-demand form has a signature, so here the tag goes into `encrypted_content`.
  const { signature: tag, ...block } = summaryBlock(content, summarised);
  return {
    type: 'block',
    block: { ...block, content: null },
    deltas: [{ type: 'compaction_delta', content, encrypted_content: tag }],
  };
}

/** An entry of `usage.iterations`. */
export function iteration(type: 'compaction' | 'message', usage: Partial<Usage> | undefined): object {
  const all = mergeUsage(usage);
  return {
    type,
    input_tokens: all.input_tokens,
    output_tokens: all.output_tokens,
    cache_read_input_tokens: all.cache_read_input_tokens,
    cache_creation_input_tokens: all.cache_creation_input_tokens,
    cache_creation: all.cache_creation ?? null,
  };
}

/** Ends a reply that holds no answer. The top-level counts never include a summary's. */
export function finishWithoutAnswer(reason: StopReason, cost: Usage): FinishPart {
  // A `stop_reason` in `delta` is sent as it is. The gateway would turn `tool_use` into `end_turn`, as there is no call.
  const delta = { stop_reason: reason };
  return { type: 'finish', reason, delta, usage: { iterations: [iteration('compaction', cost)] } };
}
