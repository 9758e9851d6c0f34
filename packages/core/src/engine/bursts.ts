import type { ContentPart, Part } from '../spec/parts.ts';

/** So many parts in a row, with no wait for the upstream between them, mean that the gateway is behind. */
const BURST = 32;
/** Joining stops here, so that a provider which never waits cannot hold the event loop. */
const MOST_JOINED = 256;

/** The text of a part that holds nothing else but its id and its tool's name. Only such parts can be joined. */
function plainText(part: Part | undefined): string | undefined {
  if (part?.type !== 'text' && part?.type !== 'thinking' && part?.type !== 'tool_call') return undefined;
  const { fields, deltas, citations, signature } = part as unknown as Record<string, unknown>;
  const text: unknown = part.type === 'tool_call' ? part.arguments : part.text;
  return typeof text === 'string' && !(fields || deltas || citations || signature) ? text : undefined;
}

function continues(first: ContentPart, next: ContentPart): boolean {
  if (first.type === 'block' || next.type !== first.type || next.id !== first.id) return false;
  return next.type !== 'tool_call' || next.name === undefined || next.name === (first as typeof next).name;
}

/**
 * Reads a provider's parts. When a long run of them has arrived at once, `joined` makes one part of them, so that
 * the wrappers and the writer work once and not for each token. No part ever waits for one that has yet to arrive.
 */
export class BurstReader {
  readonly #source: AsyncIterator<Part>;
  /** The step that `joined` asked for, and could not use. */
  #ahead: Promise<IteratorResult<Part>> | undefined;
  #inRow = 0;

  constructor(parts: AsyncIterable<Part>) {
    this.#source = parts[Symbol.asyncIterator]();
  }

  get inBurst(): boolean {
    return this.#inRow > BURST;
  }

  next(): Promise<IteratorResult<Part>> {
    // A tick runs when no promise is left to settle, which is when the provider waits for its upstream.
    if (this.#inRow++ === 0) process.nextTick(this.#endRow);
    const step = this.#ahead ?? this.#source.next();
    this.#ahead = undefined;
    return step;
  }

  /** The part, with the text of those that follow it at once. */
  joined(first: ContentPart): ContentPart | Promise<ContentPart> {
    const opening = plainText(first);
    if (opening === undefined) return first;
    return new Promise((resolve) => {
      let text = opening;
      let left = MOST_JOINED;
      const end = (): void => {
        left = 0;
        resolve({ ...first, [first.type === 'tool_call' ? 'arguments' : 'text']: text });
      };
      const ask = (): void => void (this.#ahead = this.#source.next()).then(take, end);
      const take = ({ value }: IteratorResult<Part, Part | undefined>): void => {
        const more = left-- > 0 ? plainText(value) : undefined;
        if (more === undefined || !continues(first, value as ContentPart)) return end();
        text += more;
        ask();
      };
      process.nextTick(end);
      ask();
    });
  }

  async close(): Promise<void> {
    await this.#source.return?.();
  }

  readonly #endRow = (): void => {
    this.#inRow = 0;
  };
}
