import type { ContentBlock, MessagesRequest, Signatures, ToolNames, ToolResultBlock } from '@turnout/core';
import {
  digest,
  joinText,
  leaveOut,
  pairedTurns,
  type Piece,
  piecesOf,
  resultPieces,
  type Senses,
  shortName,
  systemReminder,
} from '@turnout/core/kit';
import { lastMark, type Marked, markedPieces, markOf, withMark } from './cache-marks.ts';
import type { Dialect } from './dialect.ts';
import { recall, withReasoning } from './reasoning.ts';

export interface ChatMessage {
  role: string;
  [field: string]: unknown;
}

export interface HistoryRules {
  dialect: Dialect;
  names: ToolNames;
  senses: Senses;
  strictTurns: boolean | undefined;
  /** Without them, no reasoning goes back. */
  signatures: Signatures | undefined;
}

const LONGEST_CALL_ID = 40;
const text = (value: string): Piece => ({ type: 'text', text: value });
const textOnly = (senses: Senses): Senses => ({ ...senses, vision: false, pdf: false });

function callId(id: string, { strictTurns }: HistoryRules): string {
  if (!strictTurns) return shortName(id, LONGEST_CALL_ID);
  return /^[A-Za-z0-9]{9}$/.test(id) ? id : digest(id, 9);
}

function toPart(piece: Marked, senses: Senses): object {
  if (piece.type === 'text') return piece;
  const { url, cache_control } = piece;
  if (piece.type === 'image') return { type: 'image_url', image_url: { url }, cache_control };
  if (piece.remote) {
    return { ...text(leaveOut('pdf', `this model cannot fetch ${url}`, senses)), cache_control };
  }
  return { type: 'file', file: { filename: piece.filename, file_data: url }, cache_control };
}

/** Cache marks move on from turn to turn. Where they are sent, text is never joined, so that its form stays the same. */
function toContent(pieces: Marked[], { dialect, senses }: HistoryRules): string | object[] {
  const isList = dialect.cacheControl || pieces.some(({ type }) => type !== 'text');
  return isList ? pieces.map((piece) => toPart(piece, senses)) : joinText(pieces);
}

function assistantMessage(blocks: readonly ContentBlock[], rules: HistoryRules): ChatMessage | undefined {
  const { dialect, names, signatures } = rules;
  const uses = blocks.filter((block) => block.type === 'tool_use');
  const said = blocks.filter((block) => block.type !== 'tool_use');
  const content = said.length > 0 ? joinText(piecesOf(said, textOnly(rules.senses))) : '';
  if (!content && uses.length === 0) return undefined;
  const recalled = recall(blocks, signatures);
  const calls = uses.map(({ id, name, input }, position) => ({
    id: callId(id, rules),
    type: 'function',
    function: { name: names.shorten(name), arguments: JSON.stringify(input) },
    extra_content: recalled.calls[position] ?? (position === 0 ? dialect.unsignedCall : undefined),
  }));
  const message: ChatMessage = {
    role: 'assistant',
    content,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
  Object.assign(message, withReasoning(content, recalled, dialect.replayReasoning));
  if (typeof message.content !== 'string') return message;
  const mark = lastMark(blocks, dialect);
  if (dialect.nullContent && calls.length > 0 && message.content.trim() === '') message.content = null;
  else if (mark && message.content) message.content = withMark([text(message.content)], mark);
  return message;
}

/** A tool message holds only text, so its media go to the user's message that follows. */
function toolMessage(
  result: ToolResultBlock,
  rules: HistoryRules,
): { message: ChatMessage; media: Marked[] } {
  const id = callId(result.tool_use_id, rules);
  const pieces = resultPieces(result, rules.senses);
  const media = pieces.filter((piece) => piece.type !== 'text');
  const note = text('[The files of this result are in the next user message]');
  const content = joinText(media.length > 0 ? [...pieces, note] : pieces) || '[No output]';
  const { dialect } = rules;
  const mark =
    markOf(result, dialect) ??
    (Array.isArray(result.content) ? lastMark(result.content, dialect) : undefined);
  const said = withMark([text(content)], media.length > 0 ? undefined : mark);
  return {
    message: { role: 'tool', tool_call_id: id, content: toContent(said, rules) },
    media: media.length > 0 ? withMark([text(`Files from the tool call ${id}:`), ...media], mark) : [],
  };
}

/** The conversation in the client's order. */
export function toMessages(prompt: MessagesRequest, rules: HistoryRules): ChatMessage[] {
  const { dialect, senses } = rules;
  const messages: ChatMessage[] = [];
  const system = [markedPieces(prompt.system, senses, dialect)];
  /** Consecutive user content is collected into one message, since many chat templates refuse two in a row. */
  let said: Marked[][] = [];

  function endUserTurn(): void {
    if (said.length === 0) return;
    const pieces = said.flat();
    said = [];
    if (pieces.length === 0) return;
    if (rules.strictTurns && messages.at(-1)?.role === 'tool') {
      messages.push({ role: 'assistant', content: 'I have the results.' });
    }
    messages.push({ role: 'user', content: toContent(pieces, rules) });
  }

  for (const turn of pairedTurns(prompt.messages)) {
    if (turn.role === 'assistant') {
      const message = assistantMessage(turn.blocks, rules);
      if (!message) continue;
      endUserTurn();
      messages.push(message);
      for (const result of turn.results) {
        const { message, media } = toolMessage(result, rules);
        messages.push(message);
        if (media.length > 0) said.push(media);
      }
    } else if (turn.role === 'user') said.push(markedPieces(turn.blocks, senses, dialect));
    else {
      const content = joinText(piecesOf(turn.blocks, textOnly(senses)));
      if (!content) continue;
      const marked = (value: string): Marked[] => withMark([text(value)], lastMark(turn.blocks, dialect));
      if (messages.length === 0 && said.length === 0) system.push(marked(content));
      else if (dialect.lateSystem === 'user') {
        said.push(marked(systemReminder(content)));
      } else {
        endUserTurn();
        messages.push({ role: dialect.lateSystem, content: toContent(marked(content), rules) });
      }
    }
  }
  endUserTurn();

  // A mark on the request itself stands for one on its last block.
  const last = messages.findLast(({ role }) => role !== 'assistant');
  if (last && Array.isArray(last.content)) last.content = withMark(last.content, markOf(prompt, dialect));
  const top = system.flat().filter(({ type }) => type === 'text');
  return top.length > 0 ? [{ role: 'system', content: toContent(top, rules) }, ...messages] : messages;
}
