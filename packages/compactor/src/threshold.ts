import {
  type BlockPart,
  type Exchange,
  type FinishPart,
  GatewayError,
  type Message,
  type MessagesRequest,
  type Part,
  type Usage,
  type Next,
  textOf,
} from '@turnout/core';
import { recovering, summaryBlock } from '@turnout/core/kit';
import type { ThresholdEdit } from './checks.ts';
import { awaitsToolResult, hasNews } from './request.ts';
import { type Job, type Settings, summarise } from './summarise.ts';
import { isOverflow, Summariser } from './summariser.ts';
import { finishWithoutAnswer, iteration, thresholdBlock } from './wire.ts';

/** A trigger beyond the window is lowered to this share of it, which leaves room for the summary. */
const SHARE_OF_WINDOW = 0.8;

function triggerFor({ trigger }: ThresholdEdit, { window }: Exchange): number {
  return window && trigger >= window ? window * SHARE_OF_WINDOW : trigger;
}

/** A history that ends with a summary is not compacted again, or a client that resumes a pause would loop. */
function canCompact({ messages, max_tokens }: MessagesRequest): boolean {
  return max_tokens !== 0 && hasNews(messages) && !awaitsToolResult(messages);
}

/** The system text that applies to this turn only. The summary call adds a user message, which would expire it. */
function instructionsForThisTurn({ messages }: MessagesRequest): Message[] {
  return messages
    .slice(messages.findLastIndex(({ role }) => role === 'user') + 1)
    .filter(({ role, clear_at }) => role === 'system' && clear_at === 'next_user_message')
    .map(({ content }): Message => ({ role: 'system', content: textOf(content) }))
    .filter(({ content }) => content !== '');
}

/**
 * The request with a block in place of its history. The gateway turns the block into text, as it will on the next
 * turn. A prefill stays, since the answer has to continue it.
 */
function afterSummary(request: MessagesRequest, content: string, original: MessagesRequest): MessagesRequest {
  const block = summaryBlock(content, request.messages);
  const prefill = request.messages.slice(-1).filter((message) => message.role === 'assistant');
  return {
    ...request,
    messages: [{ role: 'user', content: [block] }, ...instructionsForThisTurn(original), ...prefill],
  };
}

function withEditReport(finish: FinishPart): FinishPart {
  return { ...finish, fields: { context_management: { applied_edits: [] }, ...finish.fields } };
}

/** The model's answer. The compaction block is held until the answer begins, so that a failure is still an HTTP error. */
async function* answer(
  parts: AsyncIterable<Part>,
  model: string,
  compaction?: { block: BlockPart; cost: Usage },
): AsyncGenerator<Part> {
  let block = compaction?.block;
  for await (const part of parts) {
    if (block && part.type !== 'start') {
      yield block;
      block = undefined;
    }
    if (part.type !== 'finish') {
      yield part;
      continue;
    }
    const reported = part.usage?.iterations;
    const iterations = [
      ...(compaction ? [iteration('compaction', compaction.cost)] : []),
      ...(Array.isArray(reported)
        ? (reported as unknown[])
        : [{ ...iteration('message', part.usage), model }]),
    ];
    yield withEditReport({ ...part, usage: { ...part.usage, iterations } });
  }
}

/** With no summary the turn goes on with its whole history. `outage` is a failure that a retry may cure. */
async function trySummary(summariser: Summariser, job: Job): Promise<{ summary?: string; outage?: Error }> {
  const { log, signal } = job.exchange;
  const warn = (cause: string): void => log.warn(`Compaction failed, so the history was kept. ${cause}`);
  try {
    const { summary, reason } = await summarise(summariser, job);
    if (!summary) warn(`The summariser stopped with ${reason} and no whole summary.`);
    return { summary };
  } catch (error) {
    if (signal.aborted || !(error instanceof GatewayError)) throw error;
    // An upstream's message may quote the prompt, so only its status is logged.
    warn(error.body === undefined ? error.message : `The summariser answered with status ${error.status}.`);
    return error.retryable ? { outage: error } : {};
  }
}

interface Threshold {
  exchange: Exchange;
  settings: Settings;
  edit: ThresholdEdit;
  edited: MessagesRequest;
  next: Next;
}

/** Compacts when the edited prompt reaches the trigger, or proves too long for the model before that. */
export function atThreshold(threshold: Threshold): AsyncIterable<Part> {
  const { exchange, edit, edited, next } = threshold;
  const { original } = exchange;
  let tokens = 0;
  let mayCompact = canCompact(original);
  const compacting = (overflow?: GatewayError): AsyncIterable<Part> => {
    mayCompact = false;
    return compactAndAnswer(threshold, tokens, overflow);
  };
  return recovering(
    async () => {
      tokens = await exchange.measure(edited);
      return mayCompact && tokens >= triggerFor(edit, exchange)
        ? compacting()
        : answer(next(edited), original.model);
    },
    (error) => (mayCompact && isOverflow(error) ? () => compacting(error) : undefined),
  );
}

async function* compactAndAnswer(
  { exchange, settings, edit, edited, next }: Threshold,
  tokens: number,
  overflow: GatewayError | undefined,
): AsyncGenerator<Part> {
  const { original } = exchange;
  // A slow summary sends `message_start` before the size of the new prompt is known.
  yield { type: 'start', usage: { input_tokens: edit.pause ? 0 : tokens } };
  const summariser = new Summariser(exchange);
  const job: Job = {
    exchange,
    edited,
    model: settings.model,
    prompt: edit.instructions ?? settings.prompt,
    maxTokens: Math.max(edited.max_tokens ?? 0, settings.maxTokens + (edited.thinking?.budget_tokens ?? 0)),
  };
  const { summary, outage } = await trySummary(summariser, job);
  if (summary) exchange.report({ type: 'compaction' });
  else if (overflow) throw outage ?? overflow;

  const block = thresholdBlock(summary ?? null, original.messages);
  if (summary && edit.pause) {
    yield block;
    return yield withEditReport(finishWithoutAnswer('compaction', summariser.usage));
  }
  const request = summary ? afterSummary(edited, summary, original) : edited;
  try {
    yield* answer(next(request), original.model, { block, cost: summariser.usage });
  } catch (error) {
    // The history overflowed only because the summary failed. A client retries that failure, but not an overflow.
    throw outage && isOverflow(error) ? outage : error;
  }
}
