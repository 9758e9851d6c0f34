import type { IncomingMessage } from 'node:http';
import { type AppliedEdit, type GatewayError, upstreamError } from '@turnout/core';
import { type Call, decompressor, eventReader, type Turn, type WireTap } from '@turnout/core/internal';
import { isRecord, LIMITS, lenient, redact, type Wire } from '@turnout/core/kit';
import { isEventStream } from './headers.ts';
import { brokeOff } from './pipe-reply.ts';

/** For estimating the output of a cut reply: the JSON around a delta's text. */
const DELTA_FRAME_CHARS = 80;

export interface ReadOptions {
  /** Nothing for a request that is no turn. */
  call: Call | undefined;
  tap: WireTap | undefined;
  /** The credentials of the request, which an error may quote. */
  credentials: Record<string, string>;
}

/** Reads a copy of Anthropic's reply, and tells the turn's observers what it says. It never holds the reply up. */
export class ReplyReader {
  /** Resolves when the reply has shown content, has failed or has ended. */
  readonly opened: Promise<void>;
  /** The failure, if it came before any content. */
  openingFailure: GatewayError | undefined;
  failure: GatewayError | undefined;
  /** Whether the reply is an error that was read whole, and quotes no credential. */
  isHarmless = false;
  readonly #turn: Turn;
  readonly #reply: IncomingMessage;
  readonly #options: ReadOptions;
  readonly #resolve: () => void;
  #hasOpened = false;
  #ending: Wire | undefined;
  #isDropped = false;

  constructor(turn: Turn, reply: IncomingMessage, options: ReadOptions) {
    const { promise, resolve } = Promise.withResolvers<void>();
    const { statusCode: status = 502, headers } = reply;
    this.opened = promise;
    this.#resolve = resolve;
    this.#turn = turn;
    this.#reply = reply;
    this.#options = options;
    // The status is enough to fail over, so a body that stalls delays nothing.
    if (status >= 400) {
      this.failure = upstreamError(`Anthropic answered with status ${status}.`, { status, headers });
    }
    this.openingFailure = this.failure;
    const conclude = (): void => this.#conclude();
    turn.observers.hold(this.#readCopy().then(conclude, conclude));
  }

  /** Says that another target answers the client, so this reply is not the turn's outcome. */
  drop(): void {
    this.#isDropped = true;
  }

  async #readCopy(): Promise<void> {
    const reply = this.#reply;
    const copy = decompressor(reply.headers['content-encoding']);
    if (!copy) return;
    // Paused first, since a `data` listener would start the flow before the reply's real reader is attached.
    reply.pause().on('data', (chunk: Buffer) => copy.destroyed || copy.write(chunk));
    reply.once('close', () => copy.end());
    const readEvents = !this.failure && isEventStream(reply.headers) ? eventReader() : undefined;
    const chunks: Buffer[] = [];
    let room: number = this.failure ? LIMITS.errorBodyBytes : LIMITS.replyBytes;
    for await (const chunk of copy as AsyncIterable<Buffer>) {
      this.#options.tap?.bytes(chunk);
      if (readEvents) for (const { event, data } of readEvents(chunk)) this.#readEvent(event, data);
      else if ((room -= chunk.length) < 0) return;
      else chunks.push(chunk);
    }
    if (readEvents && !this.#ending && !this.#turn.stopped) this.failure ??= brokeOff();
    if (readEvents) return;
    const text = Buffer.concat(chunks).toString();
    if (this.failure) this.#readError(text, reply.statusCode);
    else this.#readMessage(lenient.record(lenient.json(text)));
  }

  #readEvent(name: string | undefined, data: string): void {
    if (name === 'error') return this.#readError(data);
    if (name === 'content_block_delta') {
      // Nearly all events are deltas, and only their size is of use. Anthropic pads them with spaces before the last brace.
      this.#options.call?.meter.add(Math.max(data.slice(0, -1).trimEnd().length - DELTA_FRAME_CHARS, 1));
      return this.#open();
    }
    const event = lenient.record(lenient.json(data));
    if (event.type === 'message_start') this.#readTotals(lenient.record(event.message));
    else if (event.type === 'content_block_start') this.#readBlock(lenient.record(event.content_block));
    else if (event.type === 'error') this.#readError(data);
    else if (name !== 'ping') this.#open();
    if (event.type === 'message_delta') this.#readTotals({ ...event, ...lenient.record(event.delta) });
  }

  #readMessage(message: Wire): void {
    if (message.type !== 'message') return;
    for (const block of lenient.records(message.content)) this.#readBlock(block);
    this.#readTotals(message);
  }

  #readBlock(block: Wire): void {
    this.#options.call?.content(block);
    if (block.type === 'compaction') this.#turn.emit({ type: 'compaction' });
    // The start of a text or of thinking says nothing yet.
    if (block.text !== '' && block.thinking !== '') this.#open();
  }

  #readTotals(totals: Wire): void {
    const { usage, stop_reason, context_management } = totals;
    if (isRecord(usage)) this.#options.call?.meter.report(usage);
    if (typeof stop_reason === 'string') this.#ending = totals;
    const edits = lenient.record(context_management).applied_edits;
    if (Array.isArray(edits) && edits.length > 0) {
      this.#turn.emit({ type: 'edit', edits: edits as AppliedEdit[] });
    }
  }

  #readError(text: string, status?: number): void {
    const shown = redact(text, this.#options.credentials);
    this.isHarmless = shown === text && this.#reply.complete;
    if (text) {
      this.failure = upstreamError(lenient.json(shown) ?? shown, { status, headers: this.#reply.headers });
    }
    if (this.failure?.overflow) this.#turn.emit({ type: 'overflow', ...this.failure.overflow });
    this.#open();
  }

  #open(): void {
    if (!this.#hasOpened) this.openingFailure = this.failure;
    this.#hasOpened = true;
    this.#resolve();
  }

  #conclude(): void {
    const turn = this.#turn;
    const { call, tap } = this.#options;
    const ending = this.#ending;
    const isCut = !ending && this.#reply.destroyed && !this.#reply.complete;
    if (isCut && !turn.stopped) this.failure ??= brokeOff();
    tap?.end();
    this.#open();
    if (this.failure) call?.fail(this.failure);
    else if (isCut) call?.cancel();
    else if (turn.counting || this.#reply.statusCode !== 200) call?.close();
    // An answer was paid for, even when its figures cannot be read.
    else void call?.finish(lenient.record(ending?.usage), ending);
    if (this.#isDropped || turn.stopped) return;
    if (this.failure) turn.noteFailure(this.failure);
    else turn.outcome.stopReason = lenient.string(ending?.stop_reason) || undefined;
  }
}
