import type { SharedV4ProviderMetadata } from '@ai-sdk/provider';
import type { ContentPart } from '@turnout/core';
import type { CallArguments } from '@turnout/core/kit';
import type { Note, Notes, PartKind } from './notes.ts';

/** One reasoning, text or call of the model's answer. */
export interface Item {
  kind: PartKind;
  id: string;
  metadata?: SharedV4ProviderMetadata;
  /** The metadata that the client has been given, as JSON. */
  noted?: string;
  /** Its place among the blocks of its kind, once it has one. */
  index?: number;
  /** For text, the white space held until its block begins. For a tool call, the arguments so far. */
  text: string;
  /** Reads the deltas of a call, which may restate each other. */
  fragments?: CallArguments;
}

/**
 * Turns the AI SDK's items into parts, adding the notes that carry their metadata to the next turn. Text is never held
 * back for a note: metadata that is known in time goes before its block, and the rest after it.
 */
export class ContentWriter {
  readonly #notes: Notes;
  readonly #blocks: Record<PartKind, number> = { reasoning: 0, text: 0, 'tool-call': 0 };
  /** The item of the block that was begun last. */
  #open: Item | undefined;
  #notesWritten = 0;

  constructor(notes: Notes) {
    this.#notes = notes;
  }

  reasoning(item: Item, text: string): ContentPart[] {
    if (text === '') return [];
    if (this.#open === item) return [{ type: 'thinking', id: item.id, text }];
    this.#begin(item);
    return [{ type: 'thinking', id: item.id, text, signature: this.#seal(item) }];
  }

  text(item: Item, delta: string): ContentPart[] {
    if (this.#open === item) return [{ type: 'text', id: item.id, text: delta }];
    item.text += delta;
    // White space alone makes no block, and the notes count blocks.
    if (delta.trim() === '') return [];
    const { id, text } = item;
    item.text = '';
    return [...this.#announce(item), { type: 'text', id, text }];
  }

  call(item: Item, name: string): ContentPart[] {
    return item.index === undefined
      ? [...this.#announce(item), { type: 'tool_call', id: item.id, name }]
      : [];
  }

  /** Writes the metadata that the client does not have yet. */
  end(item: Item): ContentPart[] {
    if (!this.#hasNews(item)) return [];
    if (item.index === undefined) {
      // An empty part that has metadata is represented only by its note's block.
      this.#begin(item);
      return [this.#noteBlock(item)];
    }
    if (item.kind === 'reasoning' && this.#open === item) {
      return [{ type: 'thinking', id: item.id, signature: this.#seal(item) }];
    }
    return [this.#noteBlock(item, item.index - this.#blocks[item.kind])];
  }

  #announce(item: Item): ContentPart[] {
    const notes = this.#hasNews(item) ? [this.#noteBlock(item, 0)] : [];
    this.#begin(item);
    return notes;
  }

  #begin(item: Item): void {
    item.index = this.#blocks[item.kind]++;
    this.#open = item;
  }

  #hasNews({ metadata, noted }: Item): boolean {
    return metadata !== undefined && JSON.stringify(metadata) !== noted;
  }

  #noteBlock(item: Item, offset?: number): ContentPart {
    this.#open = undefined;
    return { type: 'thinking', id: `note ${this.#notesWritten++}`, signature: this.#seal(item, offset) };
  }

  #seal(item: Item, offset?: Note['offset']): string {
    item.noted = JSON.stringify(item.metadata);
    return this.#notes.seal({ part: item.kind, offset, metadata: item.metadata });
  }
}
