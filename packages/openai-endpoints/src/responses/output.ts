import type { ContentBlock } from '@turnout/core';
import { lenient, newId, type Wire } from '@turnout/core/kit';
import { citedPages, customInput } from '../reply/values.ts';
import type { Declared } from '../request/toolbox.ts';
import { saveBlock } from '../saved-blocks.ts';

/** Sends an event about the item. */
export type Emit = (type: string, fields: Wire) => void;

/** One item of a response's output, while it is written. */
export interface OutputItem {
  /** The item as it begins. Codex keeps only an id of the form that `newId` gives. */
  start: Wire & { id: string };
  add?(text: string, emit: Emit): void;
  /** The fields that the finished item adds to `start`. */
  finish(block: ContentBlock, text: string, emit: Emit): Wire;
}

/** Claude cuts its text into blocks at each citation, and Codex shows each message apart. So one message takes a run of blocks. */
export class MessageItem implements OutputItem {
  readonly start = {
    id: newId('msg'),
    type: 'message',
    status: 'in_progress',
    role: 'assistant',
    content: [],
  };
  readonly #part = { type: 'output_text', text: '', annotations: [] as Wire[], logprobs: [] };

  add(delta: string, emit: Emit): void {
    if (this.#part.text === '') emit('content_part.added', { content_index: 0, part: this.#part });
    this.#part.text += delta;
    emit('output_text.delta', { content_index: 0, delta, logprobs: [] });
  }

  cite(block: ContentBlock, text: string): void {
    const end = this.#part.text.length;
    for (const page of citedPages(block, end - text.length, end)) {
      this.#part.annotations.push({ type: 'url_citation', ...page });
    }
  }

  finish(_block: ContentBlock, _text: string, emit: Emit): Wire {
    const part = this.#part;
    if (part.text === '') return { status: 'completed' };
    emit('output_text.done', { content_index: 0, text: part.text, logprobs: [] });
    emit('content_part.done', { content_index: 0, part });
    return { status: 'completed', content: [part] };
  }
}

/** Thinking, or any other block that the model needs back. Clients return `encrypted_content` unchanged and in place. */
export function reasoningItem({ type }: ContentBlock): OutputItem {
  const partOf = (text: string): Wire => ({ summary_index: 0, part: { type: 'summary_text', text } });
  let hasSummary = false;
  return {
    start: { id: newId('rs'), type: 'reasoning', summary: [] },
    add(delta, emit) {
      if (type !== 'thinking') return;
      if (!hasSummary) emit('reasoning_summary_part.added', partOf(''));
      hasSummary = true;
      emit('reasoning_summary_text.delta', { summary_index: 0, delta });
    },
    finish(block, text, emit) {
      if (hasSummary) {
        emit('reasoning_summary_text.done', { summary_index: 0, text });
        emit('reasoning_summary_part.done', partOf(text));
      }
      return { summary: hasSummary ? [partOf(text).part] : [], encrypted_content: saveBlock(block) };
    },
  };
}

export function compactionItem(): OutputItem {
  return {
    start: { id: newId('cmp'), type: 'compaction', encrypted_content: '' },
    finish: (block) => ({ encrypted_content: saveBlock(block) }),
  };
}

/** Shows the client that a search was made. */
export function webSearchItem({ input }: ContentBlock): OutputItem {
  const action = { type: 'search', query: lenient.string(lenient.record(input).query) };
  return {
    start: { id: newId('ws'), type: 'web_search_call', status: 'in_progress', action },
    finish: () => ({ status: 'completed' }),
  };
}

export function callItem(call_id: string, { kind, name, namespace }: Declared): OutputItem {
  const call = { call_id, status: 'in_progress' };
  const status = 'completed';
  if (kind === 'tool_search') {
    return {
      start: { id: newId('tsc'), type: 'tool_search_call', ...call, execution: 'client', arguments: {} },
      finish: (_block, json) => ({ status, arguments: lenient.record(lenient.json(json)) }),
    };
  }
  if (kind === 'custom') {
    return {
      start: { id: newId('ctc'), type: 'custom_tool_call', ...call, name, namespace, input: '' },
      finish(_block, json, emit) {
        const input = customInput(json);
        emit('custom_tool_call_input.delta', { delta: input });
        emit('custom_tool_call_input.done', { input });
        return { status, input };
      },
    };
  }
  return {
    start: { id: newId('fc'), type: 'function_call', ...call, name, namespace, arguments: '' },
    add: (delta, emit) => emit('function_call_arguments.delta', { delta }),
    finish(_block, json, emit) {
      emit('function_call_arguments.done', { name, arguments: json });
      return { status, arguments: json };
    },
  };
}
