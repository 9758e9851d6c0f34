import { blocksOf, type ContentBlock, type Message } from '@turnout/core';
import { joinText, piecesOfBlock } from '@turnout/core/internal';

function render(block: ContentBlock): string {
  if (block.type === 'tool_use') return `Tool call ${block.id}: ${block.name} ${JSON.stringify(block.input)}`;
  return joinText(piecesOfBlock(block, { vision: false }));
}

/** A history as plain text, which can be cut anywhere without parting a call from its result. */
export function transcriptOf(messages: readonly Message[]): string {
  return messages
    .map(({ role, content }) => [`[${role}]`, ...blocksOf(content).map(render).filter(Boolean)].join('\n'))
    .join('\n\n');
}
