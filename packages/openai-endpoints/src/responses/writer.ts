import {
  type ContentBlock,
  GatewayError,
  type Reply,
  type SendEvent,
  type StopReason,
  type Usage,
} from '@turnout/core';
import type { Wire } from '@turnout/core/kit';
import { streamError } from '../errors.ts';
import type { ReplyWriter } from '../reply/reader.ts';
import { cutShortBy, nowInSeconds, usageAs } from '../reply/values.ts';
import { textBlock } from '../request/content.ts';
import type { Toolbox } from '../request/toolbox.ts';
import {
  callItem,
  compactionItem,
  type Emit,
  MessageItem,
  type OutputItem,
  reasoningItem,
  webSearchItem,
} from './output.ts';

export interface ResponseSettings {
  toolbox: Toolbox;
  echo: Wire;
  /** Whether the answer is a summary, which the client wants as one compaction item. */
  summarises: boolean;
  isCodex: boolean;
}

const NO_BLOCK = textBlock('');

/** Writes a response. */
export class ResponsesWriter implements ReplyWriter {
  readonly #settings: ResponseSettings;
  readonly #send: SendEvent | undefined;
  readonly #head = { id: '', object: 'response', created_at: nowInSeconds(), model: '' };
  readonly #output: Wire[] = [];
  #item: OutputItem | undefined;
  #summary = '';
  #sequence = 0;

  constructor(settings: ResponseSettings, send?: SendEvent) {
    this.#settings = settings;
    this.#send = send;
  }

  begin({ id, model }: Reply): void {
    Object.assign(this.#head, { id: `resp_${id}`, model });
    const response = this.#response('in_progress');
    this.#event('response.created', { response });
    this.#event('response.in_progress', { response });
  }

  open(block: ContentBlock): void {
    if (this.#settings.summarises || (block.type === 'text' && this.#item instanceof MessageItem)) return;
    this.#finishMessage();
    if (block.type === 'text') this.#start(new MessageItem());
    else if (block.type === 'compaction') this.#start(compactionItem());
    else if (block.type !== 'tool_use') this.#start(reasoningItem(block));
    else this.#start(callItem(block.id, this.#settings.toolbox.declared(block.name)));
  }

  add(text: string): void {
    this.#item?.add?.(text, this.#emit);
  }

  close(block: ContentBlock, text: string): void {
    if (this.#settings.summarises) this.#summary += block.type === 'text' ? text : '';
    else if (this.#item instanceof MessageItem) this.#item.cite(block, text);
    else this.#finish(block, text);
    if (block.type === 'server_tool_use' && block.name === 'web_search') {
      this.#start(webSearchItem(block));
      this.#finish(block);
    }
  }

  end(reason: StopReason | null, usage: Usage): Wire {
    // A host pauses a long run of searches. Told that the turn goes on, Codex sends the history again.
    const pauses = reason === 'pause_turn' && this.#settings.isCodex;
    const cut = pauses ? undefined : cutShortBy(reason);
    const status = cut ? 'incomplete' : 'completed';
    this.#finishMessage(status);
    if (this.#settings.summarises && !cut) this.#writeSummary();
    const response = this.#response(status, {
      completed_at: cut ? null : nowInSeconds(),
      incomplete_details: cut ? { reason: cut === 'length' ? 'max_output_tokens' : cut } : null,
      usage: usageAs('input', 'output', usage),
      ...(pauses && { end_turn: false }),
    });
    this.#event(`response.${status}`, { response });
    // The Open Responses specification asks for this line.
    this.#send?.(undefined, '[DONE]');
    return response;
  }

  keepAlive(): void {
    this.#event('keepalive', {});
  }

  /** The SDK throws only at an `error` event, and Codex reads most codes only in `response.failed`. */
  fail(failure: GatewayError): void {
    const error = streamError(failure);
    const { code, message, param } = error;
    this.#event('error', { code, message, param, error });
    this.#event('response.failed', { response: this.#response('failed', { error: { code, message } }) });
  }

  #writeSummary(): void {
    // The client drops its history when it gets the item, so an empty summary would lose all of it.
    if (!this.#summary) throw new GatewayError(502, 'The model wrote no summary. Try again.');
    this.#start(compactionItem());
    this.#finish(textBlock(`A summary of the conversation so far:\n\n${this.#summary}`));
  }

  #start(item: OutputItem): void {
    this.#item = item;
    this.#event('response.output_item.added', { output_index: this.#output.length, item: item.start });
  }

  #finishMessage(status = 'completed'): void {
    if (this.#item instanceof MessageItem) this.#finish(NO_BLOCK, '', { status });
  }

  #finish(block: ContentBlock, text = '', fields?: Wire): void {
    if (!this.#item) return;
    const item = { ...this.#item.start, ...this.#item.finish(block, text, this.#emit), ...fields };
    this.#event('response.output_item.done', { output_index: this.#output.length, item });
    this.#output.push(item);
    this.#item = undefined;
  }

  #response(status: string, fields?: Wire): Wire {
    const unknown = { completed_at: null, incomplete_details: null, error: null, usage: null };
    return { ...this.#head, status, ...unknown, ...fields, output: this.#output, ...this.#settings.echo };
  }

  readonly #emit: Emit = (type, fields) =>
    this.#event(`response.${type}`, {
      item_id: this.#item?.start.id,
      output_index: this.#output.length,
      ...fields,
    });

  #event(type: string, fields: Wire): void {
    this.#send?.(type, JSON.stringify({ type, sequence_number: this.#sequence++, ...fields }));
  }
}
