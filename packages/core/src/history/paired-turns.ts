import type { ContentBlock, Message, ToolResultBlock } from '../spec/messages.ts';
import { blocksOf } from './blocks.ts';

export type Turn =
  /** Consecutive assistant messages as one. `results` has exactly one entry for each `tool_use` block. */
  | { role: 'assistant'; blocks: ContentBlock[]; results: ToolResultBlock[] }
  /** Never empty. A `tool_result` here has no call to answer, and is to be rendered as plain content. */
  | { role: 'user' | 'system'; blocks: readonly ContentBlock[] };

type AssistantTurn = Extract<Turn, { role: 'assistant' }>;

const NO_RESULT = '[No result was recorded for this call]';

/**
 * A history in the order that other protocols demand: each call has an id of its own and one result, and the
 * results stand before whatever else was said. All else keeps the client's order, and nothing is copied deeply.
 */
export function pairedTurns(messages: readonly Message[]): Turn[] {
  const turns: Turn[] = [];
  const usedIds = new Set<string>();
  /** The calls that wait for a result: their unique ids, by the client's id. */
  const waiting = new Map<string, { ids: string[]; answered: number }>();
  let asking: AssistantTurn | undefined;
  let answering = false;

  function register(block: ContentBlock): ContentBlock {
    if (block.type !== 'tool_use') return block;
    let id = block.id;
    while (usedIds.has(id)) id = `${id}_${usedIds.size}`;
    usedIds.add(id);
    const calls = waiting.get(block.id);
    if (calls) calls.ids.push(id);
    else waiting.set(block.id, { ids: [id], answered: 0 });
    return id === block.id ? block : { ...block, id };
  }

  /** Whether the block is the result of a call that waits. */
  function claim(block: ContentBlock): boolean {
    if (block.type !== 'tool_result') return false;
    const calls = waiting.get(block.tool_use_id);
    const id = calls?.ids[calls.answered++];
    if (id === undefined) return false;
    asking?.results.push(id === block.tool_use_id ? block : { ...block, tool_use_id: id });
    return true;
  }

  function settle(): void {
    if (waiting.size === 0) return;
    for (const { ids, answered } of waiting.values()) {
      for (const id of ids.slice(answered)) {
        asking?.results.push({ type: 'tool_result', tool_use_id: id, content: NO_RESULT });
      }
    }
    waiting.clear();
  }

  for (const { role, content } of messages) {
    if (role === 'assistant') {
      if (!asking || answering) {
        settle();
        asking = { role, blocks: [], results: [] };
        turns.push(asking);
        answering = false;
      }
      for (const block of blocksOf(content)) asking.blocks.push(register(block));
    } else {
      answering = true;
      const blocks = blocksOf(content).filter((block) => !claim(block));
      if (blocks.length > 0) turns.push({ role, blocks });
    }
  }
  settle();
  return turns;
}
