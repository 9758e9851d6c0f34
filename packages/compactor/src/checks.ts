import { blocksOf, GatewayError, type MessagesRequest } from '@turnout/core';
import { checkField, isForced, isRecord } from '@turnout/core/kit';
import * as v from 'valibot';
import { awaitsToolResult, hasEdit, hasNews, isCompactEdit } from './request.ts';

const DEFAULT_TRIGGER = 150_000;
const LEAST_TRIGGER = 50_000;
const LONGEST_INSTRUCTIONS = 16_384;

const editSchema = v.object({
  trigger: v.nullish(
    v.object({
      type: v.literal('input_tokens'),
      value: v.pipe(v.number(), v.integer('expected a whole number'), v.minValue(LEAST_TRIGGER)),
    }),
  ),
  instructions: v.nullish(v.string()),
  pause_after_compaction: v.nullish(v.boolean()),
});

const fieldSchema = v.object({
  type: v.literal('summarize'),
  instructions: v.nullish(v.pipe(v.string(), v.maxLength(LONGEST_INSTRUCTIONS))),
});

export interface ThresholdEdit {
  trigger: number;
  instructions: string | undefined;
  pause: boolean;
}

function refusal(message: string, code?: string): GatewayError {
  return new GatewayError(400, message, code ? { details: { error_code: code } } : {});
}

const unlessBlank = (text: string | null | undefined): string | undefined =>
  text?.trim() ? text : undefined;

function hasRemainingBudget(request: MessagesRequest): boolean {
  const budget = request.output_config?.task_budget;
  return isRecord(budget) && budget.remaining != null;
}

export function checkThreshold(request: MessagesRequest): ThresholdEdit {
  const edits = request.context_management?.edits ?? [];
  const index = edits.findIndex(isCompactEdit);
  const last = edits.findLastIndex(isCompactEdit);
  if (last !== index) {
    throw refusal(`context_management.edits.${last}: compact_20260112 may appear only once`);
  }
  const edit = checkField(`context_management.edits.${index}`, editSchema, edits[index]);
  return {
    trigger: edit.trigger?.value ?? DEFAULT_TRIGGER,
    instructions: unlessBlank(edit.instructions),
    pause: edit.pause_after_compaction === true,
  };
}

/** Checks a request for a summary, and returns its instructions. */
export function checkOnDemand(request: MessagesRequest): string | undefined {
  const { instructions } = checkField('compaction', fieldSchema, request.compaction);
  const conflicts = {
    context_management: request.context_management,
    stop_sequences: request.stop_sequences?.length,
    'output_config.format': request.output_config?.format,
    output_format: request.output_format,
    tool_choice: isForced(request.tool_choice),
    'output_config.task_budget.remaining': hasRemainingBudget(request),
  };
  for (const [field, present] of Object.entries(conflicts)) {
    if (present) {
      throw refusal(`${field}: not allowed together with compaction. Leave it out of this request.`);
    }
  }
  if (awaitsToolResult(request.messages)) {
    throw refusal(
      'messages: the last tool call has no result. Add its result, then compact.',
      'compaction_incomplete_turn',
    );
  }
  if (!hasNews(request.messages)) {
    throw refusal('messages: there is nothing new to summarize.', 'compaction_nothing_to_summarize');
  }
  return unlessBlank(instructions);
}

/** Checks the blocks that came back. A signed one is the on-demand form, which has stricter rules. */
export function checkBlocks(request: MessagesRequest): void {
  const signed: string[] = [];
  for (const [index, message] of request.messages.entries()) {
    for (const [position, block] of blocksOf(message.content).entries()) {
      if (block.type !== 'compaction') continue;
      const path = `messages.${index}.content.${position}`;
      if (block.signature && !block.content) {
        throw refusal(
          `${path}.content: send the compaction block back unchanged`,
          'compaction_content_mismatch',
        );
      }
      if (block.content === '') throw refusal(`${path}.content: expected a summary, or null`);
      if (block.signature) signed.push(path);
    }
  }
  const [first, second] = signed;
  if (!first) return;
  if (second) {
    throw refusal(`${second}: send only the newest signed compaction block`, 'compaction_block_ambiguous');
  }
  if (first !== 'messages.0.content.0') {
    throw refusal(
      `${first}: a signed compaction block must come first. Remove the messages that it summarizes.`,
      'compaction_block_misplaced',
    );
  }
  if (hasEdit(request)) {
    throw refusal('context_management.edits: compact_20260112 cannot be used with a signed compaction block');
  }
  if (hasRemainingBudget(request)) {
    throw refusal('output_config.task_budget.remaining: not allowed with a signed compaction block');
  }
}
