import type { ContentPart, Part, TokenCounter } from '@turnout/core';

/** With no counter in the gateway, a token is taken to be this long. */
const BYTES_PER_TOKEN = 4;

const writtenIn = (part: ContentPart): string =>
  (part.type === 'block' ? '' : part.type === 'tool_call' ? part.arguments : part.text) ?? '';

async function tokensOf(text: string, count: TokenCounter | undefined): Promise<number> {
  if (!count) return Buffer.byteLength(text) / BYTES_PER_TOKEN;
  const countOf = (content: string): Promise<number> => count({ messages: [{ role: 'assistant', content }] });
  // A counter adds some tokens for the message itself.
  return Math.max(0, (await countOf(text)) - (await countOf('')));
}

function shortened(part: ContentPart, share: number): ContentPart {
  const whole = writtenIn(part);
  const kept = whole.slice(0, Math.floor(whole.length * share)).replace(/[\uD800-\uDBFF]$/, '');
  if (part.type === 'block') return part;
  return part.type === 'tool_call' ? { ...part, arguments: kept } : { ...part, text: kept };
}

/** Ends the parts once the model has written `cap` tokens. Leaving the loop cancels the call. */
async function* cutAt(parts: AsyncIterable<Part>, cap: number, count?: TokenCounter): AsyncGenerator<Part> {
  let left = cap;
  let uncounted = '';
  let bytes = 0;
  for await (const part of parts) {
    if (part.type !== 'start' && part.type !== 'finish') {
      const written = writtenIn(part);
      bytes += Buffer.byteLength(written);
      // No token is shorter than a byte, so text is counted only when it could reach the cap.
      if (bytes <= left) uncounted += written;
      else {
        const [all, before] = [await tokensOf(uncounted + written, count), uncounted];
        if (all > left) {
          const earlier = await tokensOf(before, count);
          yield shortened(part, (left - earlier) / (all - earlier));
          return yield { type: 'finish', reason: 'max_tokens', usage: { output_tokens: cap } };
        }
        [left, uncounted, bytes] = [left - all, '', 0];
      }
    }
    yield part;
  }
}

/**
 * Keeps an answer within `max_tokens` when its provider says that the host was sent no cap. Every turn passes
 * through here, so the iterator is written by hand, and adds no promise to the parts of a capped call.
 */
export function withinCap(
  parts: AsyncIterable<Part>,
  cap: number | undefined,
  count: TokenCounter | undefined,
): AsyncIterable<Part> {
  if (!cap) return parts;
  const source = parts[Symbol.asyncIterator]();
  let current = source;
  let isDecided = false;
  async function decide(): Promise<IteratorResult<Part>> {
    const step = await source.next();
    const start = !step.done && step.value?.type === 'start' ? step.value : undefined;
    isDecided = !start || start.uncapped === true;
    if (start?.uncapped) current = cutAt({ [Symbol.asyncIterator]: () => source }, cap as number, count);
    return step;
  }
  return {
    [Symbol.asyncIterator]: () => ({
      next: () => (isDecided ? current.next() : decide()),
      return: async () => (await source.return?.()) ?? { done: true, value: undefined },
    }),
  };
}
