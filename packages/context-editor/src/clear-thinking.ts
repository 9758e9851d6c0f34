import { blocksOf, type ContentBlock, type Message } from '@turnout/core';
import { type HistoryMeter, isThinking, withoutBlocks } from '@turnout/core/kit';
import type { ClearThinkingEdit } from './types.ts';

export interface ThinkingCut {
  cleared: Set<ContentBlock>;
  turns: number;
  tokens: number;
  /** By the index of a message: the tokens of older thinking that its arrival removed. */
  freedAt: Map<number, number>;
}

/** How many turns keep their thinking. With no edit, all do. */
export function turnsToKeep(edit: ClearThinkingEdit | undefined): number {
  if (!edit || edit.keep === 'all' || edit.keep?.type === 'all') return Infinity;
  return edit.keep?.value ?? 1;
}

/** Finds the thinking of all but the newest `keep` turns that have any. */
export async function cutThinking(
  messages: readonly Message[],
  keep: number,
  meter: HistoryMeter,
): Promise<ThinkingCut> {
  const cut: ThinkingCut = { cleared: new Set(), turns: 0, tokens: 0, freedAt: new Map() };
  if (keep === Infinity) return cut;
  /** For each turn, its messages that hold thinking. */
  const turns: Message[][] = [];
  let open: Message[] | undefined;
  let calling = false;

  for (const [index, message] of messages.entries()) {
    const blocks = blocksOf(message.content);
    if (message.role === 'assistant') {
      calling = blocks.some((block) => block.type === 'tool_use');
      if (blocks.some(isThinking)) {
        if (!open) turns.push((open = []));
        open.push(message);
      }
    } else if (message.role === 'user' && !calling) open = undefined;

    // A message opens or closes at most one turn, so at most one old turn loses its thinking here.
    if (turns.length - cut.turns <= Math.max(keep, open ? 1 : 0)) continue;
    let freed = 0;
    for (const old of turns[cut.turns++] ?? []) {
      for (const block of blocksOf(old.content)) if (isThinking(block)) cut.cleared.add(block);
      const [rest] = withoutBlocks([old], isThinking);
      freed += (await meter.size(old)) - (rest ? await meter.size(rest) : 0);
    }
    cut.freedAt.set(index, freed);
    cut.tokens += freed;
  }
  return cut;
}
