import type { AppliedEdit, Message } from '@turnout/core';
import { type HistoryMeter, mapBlocks, withoutBlocks } from '@turnout/core/kit';
import { cutThinking, turnsToKeep } from './clear-thinking.ts';
import { cutToolUses } from './clear-tool-uses.ts';
import { CLEAR_THINKING, CLEAR_TOOL_USES, type Edits } from './edits.ts';
import { withWarning } from './memory-warning.ts';

export interface EditedHistory {
  messages: Message[];
  applied: AppliedEdit[];
}

/**
 * Applies both kinds of edit. Messages that do not change stay the same objects. With `warns`, the model is told
 * when results will soon be cleared.
 */
export async function editHistory(
  history: Message[],
  edits: Edits,
  meter: HistoryMeter,
  placeholder: string,
  warns = false,
): Promise<EditedHistory> {
  const applied: AppliedEdit[] = [];
  let messages = history;
  const { cleared, turns, tokens, freedAt } = await cutThinking(
    history,
    turnsToKeep(edits[CLEAR_THINKING]),
    meter,
  );

  // The replay needs the history with its thinking, since that was in the window when the old steps were taken.
  const edit = edits[CLEAR_TOOL_USES];
  const cut = edit && (await cutToolUses(history, edit, { meter, placeholder, freedAt }));
  if (warns && cut?.warnAt !== undefined) {
    messages = messages.with(cut.warnAt, withWarning(messages[cut.warnAt] as Message));
  }
  if (turns > 0) {
    messages = withoutBlocks(messages, (block) => cleared.has(block));
    applied.push({ type: CLEAR_THINKING, cleared_thinking_turns: turns, cleared_input_tokens: tokens });
  }
  if (cut && cut.uses > 0) {
    messages = mapBlocks(messages, (block) => cut.replacements.get(block) ?? block);
    // A result can be shorter than the placeholder.
    const freed = Math.max(0, cut.tokens);
    applied.push({ type: CLEAR_TOOL_USES, cleared_tool_uses: cut.uses, cleared_input_tokens: freed });
  }
  return { messages, applied };
}
