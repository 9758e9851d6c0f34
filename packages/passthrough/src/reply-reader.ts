import type { AppliedEdit, StopReason, TurnEvent, Usage } from '@turnout/core';
import { isRecord, mergeUsage } from '@turnout/core/internal';

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});

/** Turns the events of Anthropic's reply, or its one JSON value, into events for observers. */
export class ReplyReader {
  readonly outcome: { status?: number; stopReason?: StopReason; errorType?: string } = {};
  readonly #emit: (event: TurnEvent) => void;
  #usage: Usage | undefined;
  #silent = true;

  constructor(emit: (event: TurnEvent) => void) {
    this.#emit = emit;
  }

  read(value: unknown): void {
    const event = fieldsOf(value);
    if (event.type === 'message_start') this.#readTotals(fieldsOf(event.message));
    else if (event.type === 'message_delta') this.#readTotals({ ...event, ...fieldsOf(event.delta) });
    else if (event.type === 'content_block_start') this.#readBlock(event.content_block);
    else if (event.type === 'error') this.#readError(fieldsOf(event.error));
    else if (event.type === 'message') {
      if (Array.isArray(event.content)) for (const block of event.content) this.#readBlock(block);
      this.#readTotals(event);
    }
  }

  /** Also after a cut stream: its prompt was paid for. */
  end(): void {
    const iterations = this.#usage?.iterations;
    // A summary's cost is in no total of the reply.
    for (const iteration of Array.isArray(iterations) ? iterations.map(fieldsOf) : []) {
      if (iteration.type === 'compaction')
        this.#emit({ type: 'usage', usage: mergeUsage(iteration), side: true });
    }
    if (this.#usage) this.#emit({ type: 'usage', usage: this.#usage });
  }

  #readBlock(block: unknown): void {
    if (this.#silent) this.#emit({ type: 'first_token' });
    this.#silent = false;
    if (fieldsOf(block).type === 'compaction') this.#emit({ type: 'compaction' });
  }

  #readTotals({ usage, stop_reason, context_management }: Fields): void {
    if (isRecord(usage)) this.#usage = mergeUsage(this.#usage, usage);
    if (typeof stop_reason === 'string') this.outcome.stopReason = stop_reason;
    const edits = fieldsOf(context_management).applied_edits;
    if (Array.isArray(edits) && edits.length > 0) this.#emit({ type: 'edit', edits: edits as AppliedEdit[] });
  }

  #readError({ type, message }: Fields): void {
    this.outcome.errorType = String(type);
    const overflow = /^prompt is too long(?:: (\d+) tokens > (\d+))?/.exec(String(message));
    if (!overflow) return;
    const [, tokens, limit] = overflow;
    this.#emit({ type: 'overflow', ...(tokens && { tokens: Number(tokens), limit: Number(limit) }) });
  }
}
