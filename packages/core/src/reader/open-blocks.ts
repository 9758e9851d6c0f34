import type { ContentPart } from '../spec/parts.ts';
import { type BlockRules, malformed, type OpenBlock, openBlock, type Typed } from './blocks.ts';

type Parts = (ContentPart | undefined)[];

const MOST_OPEN_BLOCKS = 256;
const PROSE_OF_DELTA = new Map([
  ['text_delta', 'text'],
  ['thinking_delta', 'thinking'],
]);

/**
 * The content blocks of one message, by index. Some hosts omit the stop of a text or thinking block, repeat its start,
 * continue after its stop, or mix text and thinking deltas. Those faults lose nothing, so they are repaired. The same
 * faults in a tool call are errors.
 */
export class OpenBlocks {
  readonly #rules: BlockRules;
  readonly #open = new Map<unknown, OpenBlock>();
  /** The blocks that a later start has ended. A host that interleaves its blocks may still go on with one. */
  readonly #ended = new WeakSet<OpenBlock>();
  readonly #callIds = new Set<string>();
  #closed: OpenBlock | undefined;
  #latest: OpenBlock | undefined;
  #count = 0;
  /** Whether the host has sent text and thinking in one block. */
  #mixed = false;

  constructor(rules: BlockRules) {
    this.#rules = rules;
  }

  get unfinished(): OpenBlock[] {
    return [...this.#open.values()].filter((block) => !this.#ended.has(block));
  }

  get endsInCutCall(): boolean {
    return this.#latest?.isCut?.() === true;
  }

  start(index: unknown, block: Typed): Parts {
    const before = this.#open.get(index);
    if (before && !before.prose) throw malformed('the start of a block that was already open');
    if (before?.prose === block.type && before === this.#latest && !block[block.type]) return [];
    const ending = this.#latest?.prose && this.unfinished.includes(this.#latest) ? this.#latest : undefined;
    if (ending) this.#ended.add(ending);
    if (this.#open.size >= MOST_OPEN_BLOCKS) this.#makeRoom();
    // The space makes this id invalid on purpose, so that the reply writer replaces it with a new one.
    let id = `block ${this.#count++}`;
    if (block.type === 'tool_use' && typeof block.id === 'string' && !this.#callIds.has(block.id)) {
      this.#callIds.add((id = block.id));
    }
    this.#latest = openBlock(block, id, this.#rules);
    this.#open.set(index, this.#latest);
    return [ending?.stop(), this.#closed?.whole?.(), this.#latest.start];
  }

  delta(index: unknown, delta: Typed): Parts {
    const kind = PROSE_OF_DELTA.get(delta.type);
    const isReopened = kind && !this.#open.has(index) && this.#closed?.prose;
    if (isReopened) return [...this.start(index, { type: kind }), ...this.delta(index, delta)];
    const block = this.#at(index);
    // The thinking that this signature belongs to was closed when the text began.
    if (block.prose === 'text' && delta.type === 'signature_delta' && this.#mixed) return [];
    if (block.prose && kind && kind !== block.prose) {
      this.#mixed = true;
      return delta[kind] === '' ? [] : [...this.start(index, { type: kind }), ...this.delta(index, delta)];
    }
    if (block !== this.#latest) this.#ended.delete(block);
    return [block.delta(delta)];
  }

  stop(index: unknown): Parts {
    // A host that repeats a start may repeat the stop too.
    if (!this.#open.has(index) && this.#closed?.prose) return [];
    this.#closed = this.#at(index);
    this.#open.delete(index);
    return this.#ended.has(this.#closed) ? [] : [this.#closed.stop()];
  }

  #at(index: unknown): OpenBlock {
    const block = this.#open.get(index);
    if (!block) throw malformed('an event for a block that is not open');
    return block;
  }

  #makeRoom(): void {
    for (const [index, block] of this.#open) if (this.#ended.has(block)) this.#open.delete(index);
    if (this.#open.size >= MOST_OPEN_BLOCKS) throw malformed(`more than ${MOST_OPEN_BLOCKS} open blocks`);
  }
}
