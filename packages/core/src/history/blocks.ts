import type {
  ContentBlock,
  Message,
  Prompt,
  RedactedThinkingBlock,
  ThinkingBlock,
} from '../spec/messages.ts';
import type { ModelFacts } from '../spec/facts.ts';
import { isRecord } from '../spec/values.ts';

/** How Claude Code's attribution line begins. Anthropic takes it for its own accounts, and does not cache it. */
export const ATTRIBUTION_PREFIX = 'x-anthropic-billing-header:';

/** Content as a list of blocks, whichever way the client wrote it. */
export function blocksOf(
  content: string | readonly ContentBlock[] | null | undefined,
): readonly ContentBlock[] {
  if (typeof content !== 'string') return content ?? [];
  return content === '' ? [] : [{ type: 'text', text: content }];
}

/** The text of some content, one block to a paragraph. Blocks of other types add nothing. */
export function textOf(content: string | readonly ContentBlock[] | null | undefined): string {
  if (typeof content === 'string') return content;
  return blocksOf(content)
    .flatMap((block) => (block.type === 'text' && block.text ? [block.text] : []))
    .join('\n\n');
}

/**
 * Replaces each block by what `change` returns for it, in order. `undefined` drops the block, and with it a message
 * that is left empty. What does not change stays the same object, and so does the array.
 */
export function mapBlocks(
  messages: Message[],
  change: (block: ContentBlock) => ContentBlock | undefined,
): Message[] {
  return mapChanged(messages, (message) => {
    // Passthrough uses this on bodies that nobody has checked.
    if (!Array.isArray(message?.content)) return message;
    const content = mapChanged(message.content, (block) => (isRecord(block) ? change(block) : block));
    if (content === message.content) return message;
    return content.length > 0 ? { ...message, content } : undefined;
  });
}

/** Maps a list, and drops the items that map to `undefined`. It makes no copy until an item changes. */
export function mapChanged<T>(items: T[], change: (item: T, index: number) => T | undefined): T[] {
  let copy: T[] | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = items[index] as T;
    const changed = change(item, index);
    if (changed !== item) copy ??= items.slice(0, index);
    if (changed !== undefined) copy?.push(changed);
  }
  return copy ?? items;
}

/** Drops some blocks, and the messages that this leaves empty. With none to drop it returns the same array. */
export function withoutBlocks(messages: Message[], unwanted: (block: ContentBlock) => boolean): Message[] {
  return mapBlocks(messages, (block) => (unwanted(block) ? undefined : block));
}

/** The prompt without the thinking that the provider would drop. */
export function asSent<T extends Prompt>(prompt: T, { keepsThinking }: ModelFacts): T {
  if (!keepsThinking) return prompt;
  const messages = withoutBlocks(prompt.messages, (block) => isThinking(block) && !keepsThinking(block));
  return messages === prompt.messages ? prompt : { ...prompt, messages };
}

/** Whether a block is text with nothing but white space, which most hosts refuse. */
export const isBlank = (block: ContentBlock): boolean => block.type === 'text' && block.text.trim() === '';

/** Whether a block is thinking, readable or redacted. */
export function isThinking(block: ContentBlock | undefined): block is ThinkingBlock | RedactedThinkingBlock {
  return block?.type === 'thinking' || block?.type === 'redacted_thinking';
}

/** Marks text in a user message as the system's, in the way that Claude Code does. */
export const systemReminder = (text: string): string => `<system-reminder>\n${text}\n</system-reminder>`;
