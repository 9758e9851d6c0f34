import type {
  LanguageModelV4Message,
  LanguageModelV4ReasoningPart,
  LanguageModelV4TextPart,
  LanguageModelV4ToolCallPart,
  LanguageModelV4ToolResultPart,
} from '@ai-sdk/provider';
import {
  blocksOf,
  type ContentBlock,
  type Prompt,
  type ToolNames,
  type ToolResultBlock,
} from '@turnout/core';
import { joinText, pairedTurns, piecesOf, type Senses, shortName, systemReminder } from '@turnout/core/kit';
import type { Caching } from './cache.ts';
import type { Note, Notes, PartKind } from './notes.ts';
import { toUserPart, type UrlTest, type UserPart } from './user-parts.ts';

export interface Target extends Senses {
  notes: Notes;
  names: ToolNames;
  caching: Caching;
  reads: UrlTest;
}

type AssistantPart = LanguageModelV4TextPart | LanguageModelV4ReasoningPart | LanguageModelV4ToolCallPart;

/** The lowest limit among the common upstreams. */
const LONGEST_CALL_ID = 40;

const callId = (id: string): string => shortName(id, LONGEST_CALL_ID);

/** The parts of an answer, each with the metadata that it came with. Thinking of another origin is left out. */
function assistantParts(blocks: readonly ContentBlock[], { notes, names, caching }: Target): AssistantPart[] {
  const parts: AssistantPart[] = [];
  const byKind: Record<PartKind, AssistantPart[]> = { reasoning: [], text: [], 'tool-call': [] };
  const pointers: { note: Note; index: number }[] = [];
  const marks: [AssistantPart | undefined, ContentBlock][] = [];
  const add = (part: AssistantPart): void => {
    parts.push(part);
    byKind[part.type].push(part);
  };

  for (const block of blocks) {
    if (block.type === 'tool_use') {
      add({
        type: 'tool-call',
        toolCallId: callId(block.id),
        toolName: names.shorten(block.name),
        input: block.input,
      });
    } else if (block.type === 'thinking') {
      const note = notes.open(block.signature);
      if (note?.offset !== undefined) pointers.push({ note, index: byKind[note.part].length + note.offset });
      else if (note && note.part !== 'tool-call') {
        add({ type: note.part, text: block.thinking, providerOptions: note.metadata });
      }
    } else {
      const text = joinText(piecesOf([block], { vision: false }));
      if (text) add({ type: 'text', text });
    }
    if (block.cache_control) marks.push([parts.at(-1), block]);
  }
  for (const { note, index } of pointers) {
    const part = byKind[note.part][index];
    if (part) part.providerOptions = note.metadata;
  }
  for (const [part, block] of marks) caching.mark(part, block);
  return parts;
}

/**
 * The results in the order of their calls, then their media as a user's message. Many SDK packages would send
 * media inside a result as base64 text.
 */
function resultMessages(
  calls: readonly LanguageModelV4ToolCallPart[],
  results: readonly ToolResultBlock[],
  target: Target,
): LanguageModelV4Message[] {
  const byId = new Map(results.map((result) => [callId(result.tool_use_id), result]));
  const media: UserPart[] = [];
  const content = calls.map(({ toolCallId, toolName }): LanguageModelV4ToolResultPart => {
    const result = byId.get(toolCallId);
    const texts = piecesOf(result?.content, target).map((piece) => {
      const part = toUserPart(piece, target);
      if (part.type === 'text') return part;
      media.push({ type: 'text', text: `From the result of the tool call ${toolCallId}:` }, part);
      return { type: 'text', text: `[The ${piece.type} follows the tool results]` } as const;
    });
    const failed = result?.is_error || result?.status === 'failed';
    const output = { type: failed ? 'error-text' : 'text', value: joinText(texts) } as const;
    const part: LanguageModelV4ToolResultPart = { type: 'tool-result', toolCallId, toolName, output };
    target.caching.mark(part, result);
    return part;
  });
  return [
    { role: 'tool', content },
    ...(media.length > 0 ? [{ role: 'user', content: media } as const] : []),
  ];
}

function userParts(blocks: readonly ContentBlock[], target: Target): UserPart[] {
  return blocks.flatMap((block) => {
    const parts = piecesOf([block], target).map((piece) => toUserPart(piece, target));
    target.caching.mark(parts.at(-1), block);
    return parts;
  });
}

/** The text of a system message in the middle of the history, which few upstreams take as such. */
function reminder(blocks: readonly ContentBlock[], { caching }: Target): UserPart[] {
  const text = joinText(piecesOf(blocks, { vision: false }));
  const part: UserPart = { type: 'text', text: systemReminder(text) };
  caching.mark(part, { content: blocks });
  return text ? [part] : [];
}

/** One system message, since some upstreams take no more. Where the cache needs it, each mark ends a message. */
function systemMessages(blocks: readonly ContentBlock[], { caching }: Target): LanguageModelV4Message[] {
  const runs: ContentBlock[][] = [[]];
  for (const block of blocks) {
    runs.at(-1)?.push(block);
    if (block.cache_control && caching.needsMarks) runs.push([]);
  }
  return runs.flatMap((run) => {
    const message: LanguageModelV4Message = {
      role: 'system',
      content: joinText(piecesOf(run, { vision: false })),
    };
    caching.mark(message, { content: run });
    return message.content ? [message] : [];
  });
}

/** The request as an AI SDK prompt. It keeps the client's order, so that each turn's prompt extends the last one's. */
export function toPrompt({ system, messages }: Prompt, target: Target): LanguageModelV4Message[] {
  const head = [blocksOf(system)];
  const prompt: LanguageModelV4Message[] = [];
  for (const turn of pairedTurns(messages)) {
    if (turn.role === 'assistant') {
      const content = assistantParts(turn.blocks, target);
      // Upstreams refuse a turn that is empty, or holds only the reasoning of an answer that never came.
      if (content.some((part) => part.type !== 'reasoning')) prompt.push({ role: 'assistant', content });
      const calls = content.filter((part) => part.type === 'tool-call');
      if (calls.length > 0) prompt.push(...resultMessages(calls, turn.results, target));
    } else if (turn.role === 'system' && prompt.length === 0) head.push(turn.blocks);
    else {
      const content = (turn.role === 'user' ? userParts : reminder)(turn.blocks, target);
      if (content.length > 0) prompt.push({ role: 'user', content });
    }
  }
  return [...systemMessages(head.flat(), target), ...prompt];
}
