import type { CompactionBlock, ContentBlock, Message, TextBlock } from '../spec/messages.ts';
import { blocksOf, withoutBlocks } from './blocks.ts';
import { isSealed, SUMMARY_TAG } from './signatures.ts';
import { toolChangesOf } from './tool-changes.ts';

export function isOurSummary(block: CompactionBlock): boolean {
  return isSealed(block.encrypted_content) || isSealed(block.signature);
}

/**
 * The block that stands for some messages. Saved conversations hold it. Its signature is a tag that marks it as
 * ours, and it carries the tool changes of those messages, if they have any.
 */
export function summaryBlock(content: string | null, summarised: readonly Message[]): CompactionBlock {
  const changes = content ? toolChangesOf(summarised) : [];
  return {
    type: 'compaction',
    content,
    encrypted_content: null,
    signature: SUMMARY_TAG,
    ...(changes.length > 0 && { tool_changes: changes }),
  };
}

function summaryText({ content, cache_control }: CompactionBlock): TextBlock {
  const opening =
    'The earlier part of this conversation was replaced by this summary. Go on from where it ends.';
  const text = `${opening}\n\n<summary>\n${content}\n</summary>`;
  return { type: 'text', text, ...(cache_control ? { cache_control } : {}) };
}

/** Inserts the tool changes after the first user message, since Claude takes a system message only after one. */
function withChanges(messages: Message[], content: ContentBlock[]): Message[] {
  if (content.length === 0) return messages;
  const at = messages.findIndex((message) => message?.role !== 'user');
  return messages.toSpliced(at < 0 ? messages.length : at, 0, { role: 'system', content });
}

/**
 * Replaces all that precedes the last compaction block by that block's summary, as a user's text.
 * The tool changes of those messages stay in force.
 * A block with no content is dropped and cuts nothing. With no block it returns the same array.
 */
export function cutAtSummary(
  messages: Message[],
  applies: (block: CompactionBlock) => boolean = () => true,
): Message[] {
  const isBlock = (block: ContentBlock): block is CompactionBlock =>
    block?.type === 'compaction' && applies(block);
  const cuts = (block: ContentBlock): boolean => isBlock(block) && Boolean(block.content);
  const at = messages.findLastIndex(
    (message) => Array.isArray(message?.content) && message.content.some(cuts),
  );
  const holder = messages[at];
  if (!holder) return withoutBlocks(messages, isBlock);

  const blocks = blocksOf(holder.content);
  const position = blocks.findLastIndex(cuts);
  const summary: Message = { role: 'user', content: [summaryText(blocks[position] as CompactionBlock)] };
  const rest = blocks.slice(position + 1);
  const kept = [...(rest.length > 0 ? [{ ...holder, content: rest }] : []), ...messages.slice(at + 1)];
  const summarised = [...messages.slice(0, at), { ...holder, content: blocks.slice(0, position + 1) }];
  return withChanges([summary, ...withoutBlocks(kept, isBlock)], toolChangesOf(summarised));
}
