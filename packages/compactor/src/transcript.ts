import { setImmediate as breathe } from 'node:timers/promises';
import { blocksOf, type ContentBlock, type Message } from '@turnout/core';
import { joinText, piecesOf } from '@turnout/core/kit';

const LINES_PER_SLICE = 2048;

function render(block: ContentBlock): string {
  if (block.type === 'tool_use') return `Tool call ${block.id}: ${block.name} ${JSON.stringify(block.input)}`;
  // An upstream that compacts by itself keeps its own summaries as blocks.
  if (block.type === 'compaction') return block.content ?? '';
  return joinText(piecesOf([block], { vision: false }));
}

/** A history as plain text, which can be cut anywhere without separating a tool call from its result. */
export async function transcriptOf(messages: readonly Message[]): Promise<string> {
  const lines: string[] = [];
  for (const { role, content } of messages) {
    for (const item of [`\n[${role}]`, ...blocksOf(content)]) {
      const line = typeof item === 'string' ? item : render(item);
      if (line && lines.push(line) % LINES_PER_SLICE === 0) await breathe();
    }
  }
  return lines.join('\n');
}
