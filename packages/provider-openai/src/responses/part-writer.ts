import type { Part, Signatures } from '@turnout/core';
import { CallArguments, lenient, LIMITS, replyTooLarge, type Wire } from '@turnout/core/kit';
import { remainingArguments } from './arguments.ts';
import { type Item, textOfMessage } from './item.ts';
import { type Memo, phaseOf, writeMemo } from './memo.ts';
import type { Translation } from './request.ts';
import { ToolSearches } from './tool-search.ts';
import { WebSearches } from './web-search.ts';

export interface ReplySettings extends Omit<Translation, 'body' | 'dropped'> {
  signatures: Signatures;
  /** Whether this reply answers a request from which refused reasoning was removed. */
  fresh: boolean;
}

/** Turns what happens to the output items of one reply into parts. */
export class PartWriter {
  readonly searches: WebSearches;
  /** The calls that have been named, by id. */
  readonly calls = new Map<unknown, Item>();
  readonly #settings: ReplySettings;
  readonly #toolSearches: ToolSearches | undefined;
  /** The thinking block that is still open, and so can still take the phase of the next message. */
  #thinking: { key: string; memo: Memo } | undefined;
  #size = 0;
  parts: Part[] = [];
  refused = false;
  /** Whether the reply has anything but reasoning. */
  answered = false;

  constructor(settings: ReplySettings) {
    this.#settings = settings;
    this.searches = new WebSearches(settings.signatures.seal(''));
    if (settings.searchTool) this.#toolSearches = new ToolSearches(settings.searchTool, settings.names);
  }

  begin(item: Item, wire: Wire): void {
    if (item.type === 'message') item.phase = phaseOf(wire.phase);
    else if (item.type === 'function_call') this.#nameCall(item, wire);
    // Open a thinking block now, since Claude Code tolerates a long silence only inside one. The blob may be
    // incomplete.
    else if (item.type === 'reasoning' && wire.encrypted_content) this.#seal(item.key, {});
  }

  text(item: Item, text: string): void {
    if (!text) return;
    if (!item.text && item.phase) {
      this.#seal(this.#thinking?.key ?? item.key, { ...this.#thinking?.memo, phase: item.phase });
    }
    this.#keep(item, text);
    this.#push({ type: 'text', text, id: item.key });
  }

  cite(item: Item, annotation: Wire): void {
    const citation = this.searches.citation(annotation);
    if (!citation) return;
    item.cited = true;
    this.#push({ type: 'text', text: '', citations: [citation], id: item.key });
  }

  think(item: Item, delta: string, section?: unknown): void {
    if (!delta || this.#settings.thinking !== 'shown') return;
    const text = item.text && section !== item.section ? `\n\n${delta}` : delta;
    item.section = section;
    this.#keep(item, text);
    this.parts.push({ type: 'thinking', text, id: item.key });
    if (this.#thinking?.key !== item.key) this.#thinking = { key: item.key, memo: {} };
  }

  argue(item: Item, fragment: string): void {
    item.fragments ??= new CallArguments();
    const fresh = item.fragments.add(fragment);
    if (item.fragments.holds) this.#count(fragment);
    else this.#passArguments(item, fresh);
  }

  /** Takes the whole arguments, of which the deltas may have given all, some or none. */
  settleArguments(item: Item, whole: string): void {
    this.#passArguments(item, remainingArguments(item, whole));
  }

  /** Takes the finished item, and writes whatever its deltas left out. */
  end(item: Item, wire: Wire): void {
    item.done = true;
    if (item.type === 'message') this.#endMessage(item, wire);
    else if (item.type === 'reasoning') this.#endReasoning(item, wire);
    else if (item.type === 'web_search_call') for (const part of this.searches.blocks(wire)) this.#push(part);
    else if (
      item.type === 'function_call' ||
      (item.type === 'tool_search_call' && wire.execution === 'client')
    ) {
      this.#nameCall(item, item.type === 'function_call' ? wire : { ...wire, name: 'tool_search' });
      const whole = wire.arguments ?? '';
      this.settleArguments(item, typeof whole === 'string' ? whole : JSON.stringify(whole));
    } else if (item.type === 'tool_search_call' || item.type === 'tool_search_output') {
      for (const part of this.#toolSearches?.blocks(wire) ?? []) this.#push(part);
    }
  }

  /** Azure can give encrypted reasoning only in its last event, when the block has long been closed. */
  sealLate(item: Item, wire: Wire): void {
    const memo = { id: lenient.string(wire.id), encrypted: lenient.string(wire.encrypted_content) };
    if (item.sealed || !memo.encrypted) return;
    this.#seal(`${item.key}-late`, { ...memo, late: true });
  }

  #endMessage(item: Item, wire: Wire): void {
    const content = lenient.records(wire.content);
    const whole = textOfMessage(wire);
    item.whole = whole;
    item.phase ??= phaseOf(wire.phase);
    this.refused ||= content.some((part) => part.type === 'refusal');
    if (whole.length > item.text.length && whole.startsWith(item.text)) {
      this.text(item, whole.slice(item.text.length));
    }
    if (item.cited) return;
    for (const annotation of content.flatMap((part) => lenient.records(part.annotations))) {
      this.cite(item, annotation);
    }
  }

  #endReasoning(item: Item, wire: Wire): void {
    if (!item.text) {
      const sections = [...lenient.records(wire.summary), ...lenient.records(wire.content)];
      for (const [index, section] of sections.entries()) {
        this.think(item, lenient.string(section.text), index);
      }
    }
    const encrypted = lenient.string(wire.encrypted_content);
    item.sealed = encrypted !== '';
    if (!item.sealed) return;
    const id = lenient.string(wire.id);
    item.replay = { type: 'reasoning', id: id || undefined, summary: [], encrypted_content: encrypted };
    this.#seal(item.key, { id, encrypted });
  }

  /** Arguments that come before the name of their call wait for it. */
  #passArguments(item: Item, fragment: string): void {
    this.#keep(item, fragment);
    if (item.callId && fragment) this.#push({ type: 'tool_call', id: item.callId, arguments: fragment });
  }

  #nameCall(item: Item, wire: Wire): void {
    const name = lenient.string(wire.name);
    if (item.callId || !name) return;
    const given = lenient.string(wire.call_id) || lenient.string(wire.id) || 'call';
    const id = this.calls.has(given) ? `${given}_${item.key}` : given;
    item.callId = id;
    this.calls.set(id, item);
    this.#push({ type: 'tool_call', id, name: this.#settings.names.restore(name), arguments: item.text });
  }

  /** A later signature of an open block replaces the earlier one. */
  #seal(key: string, memo: Memo): void {
    const { thinking, signatures, fresh } = this.#settings;
    if (thinking === 'off') return;
    this.parts.push({ type: 'thinking', signature: signatures.seal(writeMemo({ ...memo, fresh })), id: key });
    this.#thinking = { key, memo };
  }

  #push(part: Part): void {
    this.#thinking = undefined;
    this.answered = true;
    this.parts.push(part);
  }

  #keep(item: Item, text: string): void {
    item.text += text;
    this.#count(text);
  }

  #count(text: string): void {
    this.#size += text.length;
    if (this.#size > LIMITS.replyBytes) throw replyTooLarge();
  }
}
