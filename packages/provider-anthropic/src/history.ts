import { blocksOf, type ContentBlock, type Message, type Signatures, type TextBlock } from '@turnout/core';
import { isBlank, isThinking, joinText, piecesOf, systemReminder } from '@turnout/core/kit';
import type { Host } from './options.ts';
import { belongsToToolSearch } from './other-hosts.ts';
import { opened } from './thinking.ts';

export interface HistoryRules {
  /** Without them, all earlier thinking is left out. */
  signatures: Signatures | undefined;
  toolSearch: boolean;
  lateSystem: Host['lateSystem'];
}

const text = (value: string): TextBlock => ({ type: 'text', text: value });

/** A text block that keeps the cache mark of the block that it replaces. */
function inPlaceOf({ cache_control }: ContentBlock, value: string): TextBlock {
  return cache_control ? { ...text(value), cache_control } : text(value);
}

function fitBlocks(blocks: readonly ContentBlock[], rules: HistoryRules): ContentBlock[] {
  return blocks.flatMap((block): ContentBlock | [] => {
    if (isBlank(block)) return [];
    if (isThinking(block)) return (rules.signatures && opened(block, rules.signatures)) ?? [];
    if (block.type === 'tool_result' && Array.isArray(block.content)) {
      return { ...block, content: fitBlocks(block.content, rules) };
    }
    if (!rules.toolSearch && belongsToToolSearch(block)) {
      return inPlaceOf(block, joinText(piecesOf([block], {})));
    }
    return block;
  });
}

function asReminder(block: ContentBlock): TextBlock {
  const said = block.type === 'text' ? block.text : JSON.stringify({ ...block, cache_control: undefined });
  return inPlaceOf(block, systemReminder(said));
}

/** The history without what the host would refuse. All else is left as the client wrote it. */
export function fitHistory(messages: readonly Message[], rules: HistoryRules): Message[] {
  return messages.flatMap((message, index): Message | [] => {
    const blocks = blocksOf(message.content);
    const content = fitBlocks(blocks, rules);
    if (message.role === 'system') {
      if (rules.lateSystem === 'user') {
        return content.length > 0 ? { role: 'user', content: content.map(asReminder) } : [];
      }
      // A system message with no content can still change a setting.
      if (content.length === 0) {
        return message.output_config ? { ...message, ...(blocks[0] && { content }) } : [];
      }
    }
    if (content.length > 0) return typeof message.content === 'string' ? message : { ...message, content };
    // An empty message is kept if dropping it would turn the one before into a prefill, or leave a system message
    // unanswered.
    const needed =
      message.role === 'user' || (messages[index - 1]?.role === 'system' && index < messages.length - 1);
    return needed ? { ...message, content: [text('[no content]')] } : [];
  });
}
