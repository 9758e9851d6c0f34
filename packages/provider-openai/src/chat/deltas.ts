import type { ContentPart, Signatures, ToolNames } from '@turnout/core';
import { isRecord, lenient, LIMITS, replyTooLarge, type Wire } from '@turnout/core/kit';
import { CallTracker } from './calls.ts';
import { addDetail, type Memo, REASONING_FIELDS } from './reasoning.ts';

/** A string, or the text of a list of items. */
function textIn(value: unknown): string {
  if (typeof value === 'string') return value;
  return lenient
    .records(value)
    .map(({ text, summary }) => lenient.string(text ?? summary))
    .join('');
}

/** Turns the deltas of one message into parts. It understands every dialect, so it needs no settings for the host. */
export class DeltaReader {
  readonly #signatures: Signatures;
  readonly #calls: CallTracker;
  #parts: ContentPart[] = [];
  /** What the next thinking block's signature will hold. */
  #memo: Memo | undefined;
  /**
   * Reasoning that came after the answer began. It is held back, since a thinking block would split the answer in two.
   */
  #late = '';
  /** The text of the entry of `thinking_blocks` that has not been signed yet. */
  #unsigned = '';
  #thoughts = 0;
  #heldBytes = 0;
  #hasText = false;
  /** The prefill that the host will repeat, and how much of it has come. */
  #echo: string;
  #echoed = 0;
  refused = false;
  reasoned = false;

  /** `echo` is text that the host repeats at the start of its answer. */
  constructor(signatures: Signatures, names: ToolNames, echo = '') {
    this.#signatures = signatures;
    this.#calls = new CallTracker(names);
    this.#echo = echo;
  }

  get answered(): boolean {
    return this.#hasText || this.#echoed > 0 || this.#calls.count > 0;
  }

  /** Whether the arguments of a call broke off. Ask after `end`. */
  get hasUnfinishedCall(): boolean {
    return this.#calls.unfinished;
  }

  get hasWholeCalls(): boolean {
    return this.#calls.count > 0 && !this.#calls.unfinished;
  }

  read(delta: Wire): ContentPart[] {
    this.#parts = [];
    this.#readReasoning(delta);
    const { content, refusal, tool_calls: calls, function_call: legacyCall } = delta;
    if (typeof content === 'string') this.#say(content);
    else for (const item of lenient.records(content)) this.#readItem(item);
    if (typeof refusal === 'string' && refusal) {
      this.refused = true;
      this.#say(refusal);
    }
    if (Array.isArray(calls) && calls.length > 0) for (const call of lenient.records(calls)) this.#call(call);
    else if (isRecord(legacyCall)) this.#call({ index: 0, function: legacyCall });
    return this.#parts;
  }

  end(): ContentPart[] {
    this.#parts = this.#calls.release();
    if (this.#echo && this.#echoed > 0) {
      this.#parts.push({ type: 'text', text: this.#echo.slice(0, this.#echoed) });
    }
    // Late reasoning is kept after text only in a tool loop, which needs it back. Clients read the last block as the
    // answer.
    if (this.#calls.count > 0 || !this.#hasText) this.#sign();
    return this.#parts;
  }

  #readReasoning(delta: Wire): void {
    const field = REASONING_FIELDS.find((name) => typeof delta[name] === 'string' && delta[name] !== '');
    if (field) this.#think(delta[field] as string, field);
    if (delta.thinking_blocks) {
      for (const entry of lenient.records(delta.thinking_blocks)) this.#readBlock(entry, field !== undefined);
    }
    if (!delta.reasoning_details) return;
    if (!field) this.#think(textIn(delta.reasoning_details), 'reasoning');
    for (const entry of lenient.records(delta.reasoning_details)) {
      addDetail((this.#hold(entry).details ??= []), entry);
    }
  }

  /** LiteLLM streams Claude's blocks in pieces. The piece with the signature may repeat all of the block's text. */
  #readBlock({ type, thinking, signature, data }: Wire, isShown: boolean): void {
    if (type === 'redacted_thinking') {
      (this.#hold(data ?? '').blocks ??= []).push({ type, data });
      return;
    }
    const text = lenient.string(thinking);
    const added = signature && text.startsWith(this.#unsigned) ? text.slice(this.#unsigned.length) : text;
    if (!isShown) this.#think(added, 'reasoning_content');
    const memo = this.#hold(added);
    this.#unsigned += added;
    if (!signature) return;
    this.#hold(signature);
    (memo.blocks ??= []).push({ type: 'thinking', thinking: this.#unsigned, signature });
    this.#unsigned = '';
  }

  /** Mistral's content is a list of items, of which some are reasoning. */
  #readItem(item: Wire): void {
    if (item.type !== 'thinking') return this.#say(textIn([item]));
    this.#think(textIn(item.thinking), 'content');
    const signature = lenient.string(item.signature);
    if (signature) this.#hold(signature).signature = signature;
  }

  #think(text: string, field: Memo['field']): void {
    if (!text) return;
    this.reasoned = true;
    (this.#memo ??= {}).field ??= field;
    if (this.#hasText) {
      this.#hold(text);
      this.#late += text;
    } else this.#parts.push({ type: 'thinking', id: String(this.#thoughts), text });
  }

  /** Counts a value against the size limit, and returns the memo to store it in. */
  #hold(value: unknown): Memo {
    this.#heldBytes += JSON.stringify(value).length;
    if (this.#heldBytes <= LIMITS.replyBytes) return (this.#memo ??= {});
    throw replyTooLarge();
  }

  /** Ends the thinking block, if there is one. */
  #sign(): void {
    if (!this.#memo) return;
    const signature = this.#signatures.seal(JSON.stringify(this.#memo));
    this.#parts.push({ type: 'thinking', id: String(this.#thoughts++), text: this.#late, signature });
    this.#memo = undefined;
    this.#late = '';
  }

  #withoutEcho(text: string): string {
    const rest = this.#echo.slice(this.#echoed, this.#echoed + text.length);
    const matches = text.startsWith(rest);
    const shown = matches ? text.slice(rest.length) : this.#echo.slice(0, this.#echoed) + text;
    if (matches) this.#echoed += rest.length;
    if (!matches || this.#echoed === this.#echo.length) this.#echo = '';
    return shown;
  }

  #say(said: string): void {
    const text = this.#echo ? this.#withoutEcho(said) : said;
    if (!text) return;
    // Some hosts send a line break before the reasoning, and that is not yet the answer.
    if (!this.#hasText && text.trim() !== '') {
      this.#sign();
      this.#hasText = true;
    }
    this.#parts.push({ type: 'text', text });
  }

  #call(delta: Wire): void {
    const read = this.#calls.read(delta);
    if (!read) return;
    if (isRecord(delta.extra_content)) {
      (this.#hold(delta.extra_content).calls ??= {})[read.position] = delta.extra_content;
    }
    this.#sign();
    this.#parts.push(read.part);
  }
}
