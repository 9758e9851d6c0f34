import type { ContentBlock, GatewayError, Reply, StopReason, StreamEvent, Usage } from '@turnout/core';
import { isRecord, LIMITS, lenient, mergeUsage, replyTooLarge, type Wire } from '@turnout/core/kit';

/** Writes one reply in an OpenAI format. It builds the whole body also while it streams, so the two cannot differ. */
export interface ReplyWriter {
  begin(message: Reply): void;
  open(block: ContentBlock): void;
  /** More of the open block's text, thinking or JSON arguments. */
  add(text: string): void;
  /** The whole block, and all that `add` gave. A call that the cap cut off is never closed. */
  close(block: ContentBlock, text: string): void;
  /** Returns the body for a client that does not stream. */
  end(reason: StopReason | null, usage: Usage): Wire;
  keepAlive(): void;
  fail(error: GatewayError): void;
}

function argumentsOf(input: unknown): string {
  const { INVALID_JSON: written } = lenient.record(input);
  return typeof written === 'string' ? written : JSON.stringify(input ?? {});
}

/** Follows the events of a Messages stream, and tells a writer of each block. */
export class ReplyReader {
  readonly #writer: ReplyWriter;
  #block: ContentBlock = { type: 'text', text: '' };
  #text = '';
  #length = 0;
  #usage: Partial<Usage> | undefined;
  #reason: StopReason | null = null;

  constructor(writer: ReplyWriter) {
    this.#writer = writer;
  }

  event(event: StreamEvent): void {
    switch (event.type) {
      case 'content_block_delta':
        return this.#delta(lenient.record(event.delta));
      case 'content_block_start':
        return this.#open(event.content_block as ContentBlock);
      case 'content_block_stop':
        return this.#close();
      case 'message_start':
        this.#usage = (event.message as Reply).usage;
        return this.#writer.begin(event.message as Reply);
      case 'message_delta':
        this.#usage = mergeUsage(this.#usage, event.usage as Partial<Usage>);
        this.#reason = lenient.string(lenient.record(event.delta).stop_reason);
        return;
      case 'message_stop':
        return void this.#writer.end(this.#reason, mergeUsage(this.#usage));
      case 'ping':
        return this.#writer.keepAlive();
    }
  }

  /** The body for a reply that was not streamed. */
  whole(reply: Reply): Wire {
    this.#writer.begin(reply);
    for (const block of reply.content) {
      this.#open(block);
      this.#close();
    }
    return this.#writer.end(reply.stop_reason, reply.usage);
  }

  #open(block: ContentBlock): void {
    this.#block = { ...block, ...(block.citations && { citations: lenient.records(block.citations) }) };
    this.#text = '';
    this.#writer.open(this.#block);
    if (block.type === 'text') this.#add(block.text);
    else if (block.type === 'thinking') this.#add(block.thinking);
  }

  #delta(delta: Wire): void {
    const text = delta.text ?? delta.thinking ?? delta.partial_json;
    if (typeof text === 'string') return this.#add(text);
    const { type, ...fields } = delta;
    if (type === 'citations_delta') ((this.#block.citations ??= []) as unknown[]).push(fields.citation);
    else if (type === 'signature_delta' || type === 'compaction_delta') Object.assign(this.#block, fields);
  }

  #add(text: string): void {
    if (!text) return;
    this.#text += text;
    this.#length += text.length;
    if (this.#length > LIMITS.replyBytes) throw replyTooLarge();
    this.#writer.add(text);
  }

  #close(): void {
    const block = this.#block;
    if (block.type === 'thinking') block.thinking = this.#text;
    else if (block.type === 'tool_use') this.#add(this.#text ? '' : argumentsOf(block.input));
    else if (isRecord(block.input) && this.#text) block.input = lenient.json(this.#text) ?? {};
    this.#writer.close(block, this.#text);
  }
}
