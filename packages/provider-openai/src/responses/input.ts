import type { ContentBlock, Signatures, ToolNames, ToolResultBlock } from '@turnout/core';
import {
  joinText,
  type PairedTurn,
  type Piece,
  piecesOf,
  resultPieces,
  type Senses,
  shortName,
  type Wire,
} from '@turnout/core/kit';
import { type Phase, readMemo } from './memo.ts';
import type { HostedSearch } from './tool-search.ts';

export interface InputSettings {
  senses: Senses;
  names: ToolNames;
  signatures: Signatures;
  /** Whether earlier reasoning is sent. */
  reasoning: boolean;
  /** Whether a message whose phase was not kept gets the one that its place implies. */
  phases: boolean;
  /** The definitions of tools that the model gets after a turn, by the index of that turn. */
  toolsAfter: ReadonlyMap<number, Wire[]>;
  search: HostedSearch | undefined;
}

interface AssistantMessage extends Wire {
  content: Wire[];
  phase: Phase | undefined;
}

const isReasoning = (item: Wire | undefined): boolean => item?.type === 'reasoning';

function inputPart(piece: Piece): Wire {
  if (piece.type === 'text') return { type: 'input_text', text: piece.text };
  // With `detail: auto`, newer models read a screenshot at full size, for three times the tokens.
  if (piece.type === 'image') return { type: 'input_image', image_url: piece.url, detail: 'high' };
  return piece.remote
    ? { type: 'input_file', file_url: piece.url }
    : { type: 'input_file', filename: piece.filename, file_data: piece.url };
}

export function inputMessage(role: 'user' | 'developer', pieces: readonly Piece[]): Wire {
  return { type: 'message', role, content: pieces.map(inputPart) };
}

function callOutput(result: ToolResultBlock, senses: Senses): Wire {
  const pieces = resultPieces(result, senses);
  return {
    type: 'function_call_output',
    call_id: shortName(result.tool_use_id),
    output: pieces.every((piece) => piece.type === 'text') ? joinText(pieces) : pieces.map(inputPart),
  };
}

/** Calls and messages go without their item ids, which would tie them to reasoning that may be gone. */
function assistantItems(
  blocks: readonly ContentBlock[],
  settings: InputSettings,
  reasoningIds: Set<string>,
): { items: Wire[]; fresh: boolean } {
  const items: Wire[] = [];
  const late: Wire[] = [];
  let message: AssistantMessage | undefined;
  let phase: Phase | undefined;
  let fresh = false;

  for (const block of blocks) {
    if (block.type === 'thinking') {
      const memo = readMemo(settings.signatures.open(block.signature));
      if (!memo) continue;
      const { id, encrypted } = memo;
      message = undefined;
      phase = memo.phase;
      fresh ||= Boolean(memo.fresh);
      if (!encrypted || !settings.reasoning || (id && reasoningIds.has(id))) continue;
      if (id) reasoningIds.add(id);
      (memo.late ? late : items).push({ type: 'reasoning', id, summary: [], encrypted_content: encrypted });
    } else if (block.type === 'tool_use') {
      message = phase = undefined;
      const name = settings.names.shorten(block.name);
      items.push({
        type: 'function_call',
        call_id: shortName(block.id),
        name,
        // The host puts each tool that its search loads in a namespace of the tool's own name.
        namespace: settings.search?.definitions.has(block.name) ? name : undefined,
        arguments: JSON.stringify(block.input),
        status: 'completed',
      });
    } else {
      const searched = settings.search?.itemsOf(block);
      if (searched) {
        message = phase = undefined;
        items.push(...searched);
        continue;
      }
      // An assistant's message holds only text.
      const text =
        block.type === 'text'
          ? block.text
          : joinText(piecesOf([block], { ...settings.senses, vision: false, pdf: false }));
      if (!text) continue;
      if (!message) {
        message = { type: 'message', role: 'assistant', content: [], phase };
        items.push(message);
      }
      message.content.push({ type: 'output_text', text });
    }
  }

  // Reasoning with nothing after it is refused.
  while (isReasoning(items.at(-1))) items.pop();
  if (settings.phases) {
    const last = items.at(-1);
    const ending = items.some((item) => item.type === 'function_call') ? undefined : last;
    for (const item of items) {
      if (item.type === 'message') item.phase ??= item === ending ? 'final_answer' : 'commentary';
    }
  }
  return { items: late.length > 0 && items.length > 0 ? late.concat(items) : items, fresh };
}

/** A history as input items. The items of a turn depend on no later turn, so the prompt only grows. */
export function toInput(turns: readonly PairedTurn[], settings: InputSettings): Wire[] {
  const input: Wire[] = [];
  const reasoningIds = new Set<string>();
  let refusedBefore = 0;
  for (const [at, turn] of turns.entries()) {
    if (turn.role === 'assistant') {
      const { items, fresh } = assistantItems(turn.blocks, settings, reasoningIds);
      if (fresh) refusedBefore = input.length;
      for (const item of items) input.push(item);
      for (const result of turn.results) input.push(callOutput(result, settings.senses));
    } else {
      const pieces = piecesOf(turn.blocks, settings.senses);
      if (pieces.length > 0) input.push(inputMessage(turn.role === 'system' ? 'developer' : 'user', pieces));
    }
    const tools = settings.toolsAfter.get(at);
    if (tools) input.push({ type: 'additional_tools', role: 'developer', tools });
  }
  return refusedBefore > 0 ? input.filter((item, at) => at >= refusedBefore || !isReasoning(item)) : input;
}
