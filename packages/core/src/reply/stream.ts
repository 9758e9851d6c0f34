import type { Response } from 'express';
import type { GatewayError } from '../errors.ts';
import { stateOf } from '../request/state.ts';
import type { MessagesRequest } from '../types/messages.ts';
import type { FinishPart, Part, StartPart } from '../types/parts.ts';
import { type BlockSink, BlockWriter } from './block-writer.ts';
import { EventStream } from './event-stream.ts';
import { emptyReply, endedEarly, finalUsage } from './message.ts';
import { recordError, sendError } from './send.ts';
import { toolIdIssuer } from './tool-ids.ts';

/** Writes parts as Anthropic's event stream. The 200 waits for the first block, or the first silence. */
export class StreamedReply implements BlockSink {
  readonly #res: Response;
  readonly #request: MessagesRequest;
  readonly #events: EventStream;
  readonly #writer: BlockWriter;
  #start: StartPart | undefined;
  #index = -1;
  committed = false;

  constructor(res: Response, request: MessagesRequest, pingIntervalMs: number) {
    this.#res = res;
    this.#request = request;
    this.#writer = new BlockWriter(this, toolIdIssuer(request.messages));
    this.#events = new EventStream(res, pingIntervalMs, () => {
      // A middleware may be answering by itself.
      if (this.committed || !res.headersSent) this.#send('ping', {});
    });
  }

  async write(parts: AsyncIterable<Part>): Promise<void> {
    for await (const part of parts) {
      if (this.#res.destroyed) return;
      if (part.type === 'finish') return this.#finish(part);
      if (part.type === 'start') this.#start = part;
      else this.#writer.push(part);
      if (this.#res.writableNeedDrain) await this.#events.drained();
    }
    throw endedEarly();
  }

  fail(error: GatewayError): void {
    this.#events.release();
    if (!this.committed) return sendError(this.#res, error);
    recordError(this.#res, error);
    this.#events.send('error', JSON.stringify(error));
    this.#events.end();
  }

  start(block: object): void {
    this.#send('content_block_start', { index: ++this.#index, content_block: block });
  }

  delta(delta: object): void {
    const json = `{"type":"content_block_delta","index":${this.#index},"delta":${JSON.stringify(delta)}}`;
    this.#events.send('content_block_delta', json);
  }

  stop(): void {
    this.#send('content_block_stop', { index: this.#index });
  }

  #finish(part: FinishPart): void {
    const stopReason = this.#writer.finish(part.reason);
    const delta = { stop_reason: stopReason, stop_sequence: null, ...part.delta };
    this.#send('message_delta', { ...part.fields, delta, usage: finalUsage(this.#start, part) });
    this.#send('message_stop', {});
    stateOf(this.#res.req).outcome = { stopReason };
    this.#events.end();
  }

  #send(type: string, fields: object): void {
    if (!this.committed) {
      this.committed = true;
      this.#send('message_start', { message: emptyReply(this.#request, this.#start) });
    }
    this.#events.send(type, JSON.stringify({ type, ...fields }));
  }
}
