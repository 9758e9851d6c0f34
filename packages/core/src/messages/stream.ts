import type { StreamWriter } from '../spec/client-protocol.ts';
import type { MessagesRequest, StopReason } from '../spec/messages.ts';
import type { FinishPart, Part, StartPart } from '../spec/parts.ts';
import { type BlockSink, BlockWriter } from './block-writer.ts';
import { emptyReply, endedEarly, messageDelta } from './message.ts';
import { toolIdIssuer } from './tool-ids.ts';

/** Writes parts as Anthropic's events. Nothing is sent before the first block, or the first ping. */
export class StreamedReply implements BlockSink {
  readonly #out: StreamWriter;
  readonly #request: MessagesRequest;
  readonly #onCommit: () => object;
  readonly #writer: BlockWriter;
  #start: StartPart | undefined;
  #index = -1;
  #committed = false;

  /** `onCommit` is called just before the first event, and gives fields that replace the message's own. */
  constructor(out: StreamWriter, request: MessagesRequest, onCommit: () => object) {
    this.#out = out;
    this.#request = request;
    this.#onCommit = onCommit;
    this.#writer = new BlockWriter(this, toolIdIssuer(request.messages));
  }

  /** It may be called again after a failure that came before any content. A slow client makes it wait for `backlog`. */
  async write(parts: AsyncIterable<Part>, backlog: () => Promise<void> | undefined): Promise<StopReason> {
    for await (const part of parts) {
      if (part.type === 'finish') return this.#finish(part);
      if (part.type === 'start') this.#start = part;
      else this.#writer.push(part);
      const caughtUp = backlog();
      if (caughtUp) await caughtUp;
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
    this.#out.event({ type: 'content_block_delta', index: this.#index, delta });
  }

  stop(): void {
    this.#send('content_block_stop', { index: this.#index });
  }

  #finish(part: FinishPart): StopReason {
    const stopReason = this.#writer.finish(part.reason);
    this.#send('message_delta', messageDelta(stopReason, this.#start, part));
    this.#send('message_stop', {});
    return stopReason;
  }

  #send(type: string, fields: object): void {
    if (!this.#committed) {
      this.#committed = true;
      const message = { ...emptyReply(this.#request, this.#start), ...this.#onCommit() };
      this.#send('message_start', { message });
    }
    this.#out.event({ type, ...fields });
  }
}
