import { recordsOf } from '../helpers/lenient.ts';
import type { ContentBlock } from '../spec/messages.ts';
import { isRecord } from '../spec/values.ts';

type Block = { type: string; [field: string]: unknown };

/** The blocks that say who made the call: the model, or code that the model ran. */
const WITH_CALLER = new Set([
  'tool_use',
  'server_tool_use',
  'web_search_tool_result',
  'web_fetch_tool_result',
]);

/**
 * A block of a reply, with the fields that the official SDKs' types require. `citations` is an empty list and not
 * `null`, which those types allow too, because Vercel's AI SDK refuses a reply with `null` there.
 */
export function withRequiredFields(block: Block): Block {
  if (block.type === 'text') return { ...block, citations: block.citations ?? [] };
  return WITH_CALLER.has(block.type) ? { ...block, caller: block.caller ?? { type: 'direct' } } : block;
}

/**
 * Removes those fields from a block of the history where they are empty. Strict hosts refuse them, and the prompt must
 * be the same bytes whether or not a client sends them back.
 */
export function withoutRequiredFields(block: ContentBlock): ContentBlock {
  if (block.type === 'text' && 'citations' in block && recordsOf(block.citations).length === 0) {
    const { citations, ...rest } = block;
    return rest as ContentBlock;
  }
  if (!isRecord(block.caller) || block.caller.type !== 'direct') return block;
  const { caller, ...rest } = block;
  return rest as ContentBlock;
}
