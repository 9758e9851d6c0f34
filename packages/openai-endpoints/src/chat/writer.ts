import type { ContentBlock, GatewayError, Reply, SendEvent, StopReason, Usage } from '@turnout/core';
import type { Wire } from '@turnout/core/kit';
import { openaiError } from '../errors.ts';
import type { ReplyWriter } from '../reply/reader.ts';
import { citedPages, customInput, cutShortBy, nowInSeconds, usageAs } from '../reply/values.ts';
import type { Declared, Toolbox } from '../request/toolbox.ts';
import { saveBlock } from '../saved-blocks.ts';

/** Writes a chat completion. */
export class ChatWriter implements ReplyWriter {
  readonly #includeUsage: boolean;
  readonly #toolbox: Toolbox;
  readonly #send: SendEvent | undefined;
  readonly #head = { id: '', object: 'chat.completion.chunk', created: nowInSeconds(), model: '' };
  readonly #calls: Wire[] = [];
  readonly #details: Wire[] = [];
  readonly #annotations: Wire[] = [];
  #content = '';
  #reasoning = '';
  #type = '';
  #tool: Declared | undefined;

  constructor(toolbox: Toolbox, includeUsage: boolean, send?: SendEvent) {
    this.#includeUsage = includeUsage;
    this.#toolbox = toolbox;
    this.#send = send;
  }

  begin({ id, model }: Reply): void {
    Object.assign(this.#head, { id: `chatcmpl-${id}`, model });
    this.#delta({ role: 'assistant', content: '' });
  }

  open(block: ContentBlock): void {
    this.#type = block.type;
    this.#tool = block.type === 'tool_use' ? this.#toolbox.declared(block.name) : undefined;
    if (this.#tool?.kind !== 'function') return;
    this.#callDelta({ id: block.id, type: 'function', function: { name: this.#tool.name, arguments: '' } });
  }

  add(text: string): void {
    if (this.#type === 'text') this.#delta({ content: text });
    else if (this.#type === 'thinking') this.#delta({ reasoning_content: text });
    else if (this.#tool?.kind === 'function') this.#callDelta({ function: { arguments: text } });
  }

  close(block: ContentBlock, text: string): void {
    if (this.#tool) return this.#closeCall(block.id, this.#tool, text);
    if (block.type === 'text') {
      const start = this.#content.length;
      this.#content += text;
      for (const page of citedPages(block, start, this.#content.length)) {
        this.#annotations.push({ type: 'url_citation', url_citation: page });
      }
      return;
    }
    if (block.type === 'thinking') this.#reasoning += text;
    this.#details.push({ type: 'reasoning.encrypted', index: this.#details.length, data: saveBlock(block) });
  }

  end(reason: StopReason | null, counts: Usage): Wire {
    const hasCalls = this.#calls.length > 0;
    const finish_reason = cutShortBy(reason) ?? (hasCalls ? 'tool_calls' : 'stop');
    const usage = usageAs('prompt', 'completion', counts);
    // The SDK overwrites a field that it does not know, so these lists go whole, and once.
    const lists = {
      ...(this.#details.length > 0 && { reasoning_details: this.#details }),
      ...(this.#annotations.length > 0 && { annotations: this.#annotations }),
    };
    if (Object.keys(lists).length > 0) this.#delta(lists);
    this.#delta({}, finish_reason);
    if (this.#includeUsage) this.#send?.(undefined, JSON.stringify({ ...this.#head, choices: [], usage }));
    this.#send?.(undefined, '[DONE]');

    const message = {
      role: 'assistant',
      content: this.#content || (hasCalls ? null : ''),
      refusal: null,
      ...(this.#reasoning && { reasoning_content: this.#reasoning }),
      ...lists,
      ...(hasCalls && { tool_calls: this.#calls }),
    };
    const choices = [{ index: 0, message, logprobs: null, finish_reason }];
    return { ...this.#head, object: 'chat.completion', choices, usage };
  }

  keepAlive(): void {
    this.#delta({});
  }

  fail(error: GatewayError): void {
    this.#send?.(undefined, JSON.stringify({ error: openaiError(error) }));
  }

  #closeCall(id: string, { kind, name }: Declared, json: string): void {
    if (kind === 'function') {
      this.#calls.push({ id, type: 'function', function: { name, arguments: json } });
      return;
    }
    const call = { id, type: 'custom', custom: { name, input: customInput(json) } };
    this.#callDelta(call);
    this.#calls.push(call);
  }

  #callDelta(fields: Wire): void {
    this.#delta({ tool_calls: [{ index: this.#calls.length, ...fields }] });
  }

  #delta(delta: Wire, finish_reason: string | null = null): void {
    const choices = [{ index: 0, delta, logprobs: null, finish_reason }];
    this.#send?.(undefined, JSON.stringify({ ...this.#head, choices }));
  }
}
