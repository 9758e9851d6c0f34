import { blocksOf, type ContentBlock, type Message } from '@turnout/core';

function render(content: string | ContentBlock[] | null | undefined): string {
  return blocksOf(content).map(renderBlock).filter(Boolean).join('\n');
}

function renderBlock(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'thinking':
    case 'redacted_thinking':
      return '';
    case 'tool_use':
      return `[call ${block.id}: ${block.name} ${JSON.stringify(block.input)}]`;
    case 'tool_result':
      return `[${block.is_error ? 'error' : 'result'} of ${block.tool_use_id}]\n${render(block.content)}`;
    case 'image':
      return '[image, not shown]';
    case 'document': {
      const { type, data, content } = block.source;
      const text = type === 'text' ? data : type === 'content' ? render(content) : '[not shown]';
      return `[document${block.title ? `: ${block.title}` : ''}]\n${text}`;
    }
    default:
      return JSON.stringify(block, (key, value: unknown) =>
        key.startsWith('encrypted_') ? undefined : value,
      );
  }
}

/** A history as plain text, which can be cut anywhere without parting a call from its result. */
export function transcriptOf(messages: readonly Message[]): string {
  return messages.map(({ role, content }) => `[${role}]\n${render(content)}`).join('\n\n');
}
