import type { MessagesRequest, StopReason } from '../spec/messages.ts';
import type { FinishPart, Part, StartPart } from '../spec/parts.ts';
import { type BlockSink, BlockWriter } from './block-writer.ts';
import { emptyReply, endedEarly, finalUsage } from './message.ts';
import { toolIdIssuer } from './tool-ids.ts';

/** Where the events of a stream go. */
export interface EventChannel {
  send(type: string, json: string): void;
  /** A promise while the client is behind, which resolves when it has caught up or left. */
  backlog(): Promise<void> | undefined;
}

/** Writes parts as Anthropic's events. Nothing is sent before the first block, or the first ping. */
export class StreamedReply implements BlockSink {
  readonly #channel: EventChannel;
  readonly #request: MessagesRequest;
  readonly #onCommit: () => object;
  readonly #writer: BlockWriter;
  #start: StartPart | undefined;
  #index = -1;
  #committed = false;

  /** `onCommit` is called just before the first event, and gives fields that replace the message's own. */
  constructor(channel: EventChannel, request: MessagesRequest, onCommit: () => object) {
    this.#channel = channel;
    this.#request = request;
    this.#onCommit = onCommit;
    this.#writer = new BlockWriter(this, toolIdIssuer(request.messages));
  }

  async write(parts: AsyncIterable<Part>): Promise<StopReason> {
    for await (const part of parts) {
      if (part.type === 'finish') return this.#finish(part);
      if (part.type === 'start') this.#start = part;
      else this.#writer.push(part);
      const backlog = this.#channel.backlog();
      if (backlog) await backlog;
    }
    throw endedEarly();
  }

  ping(): void {
    this.#send('ping', {});
  }

  start(block: object): void {
    this.#send('content_block_start', { index: ++this.#index, content_block: block });
  }

  delta(delta: object): void {
    const json = `{"type":"content_block_delta","index":${this.#index},"delta":${JSON.stringify(delta)}}`;
    this.#channel.send('content_block_delta', json);
  }

  stop(): void {
    this.#send('content_block_stop', { index: this.#index });
  }

  #finish(part: FinishPart): StopReason {
    const stopReason = this.#writer.finish(part.reason);
    const delta = { stop_reason: stopReason, stop_sequence: null, ...part.delta };
    this.#send('message_delta', { ...part.fields, delta, usage: finalUsage(this.#start, part) });
    this.#send('message_stop', {});
    return stopReason;
  }

  #send(type: string, fields: object): void {
    if (!this.#committed) {
      this.#committed = true;
      const message = { ...emptyReply(this.#request, this.#start), ...this.#onCommit() };
      this.#send('message_start', { message });
    }
    this.#channel.send(type, JSON.stringify({ type, ...fields }));
  }
}
