import { byContent } from './caches.ts';
import { type Count, sum } from './pace.ts';

/** The number of tokens in a text of at most 16,384 characters. Longer texts come in slices. */
export type Tokenizer = (text: string) => number | Promise<number>;

export const SLICE_LENGTH = 16_384;
const SEARCH_LENGTH = 1024;
/**
 * Matches a safe place to cut a slice, where no token continues: before a space, or at the end of a word or a number.
 */
const LAST_OF_PIECE = /\S(?= )|\p{L}(?=[^\p{L}\p{M}\p{Cs}'])|\p{N}(?=[^\p{N}\p{Cs}])/u;

function sliceEnd(text: string, limit: number): number {
  if (limit >= text.length) return text.length;
  const from = limit - SEARCH_LENGTH;
  const match = LAST_OF_PIECE.exec(text.slice(from, limit));
  if (match) return from + match.index + match[0].length;
  const splitsPair = (text.codePointAt(limit - 1) ?? 0) > 0xffff;
  return splitsPair ? limit - 1 : limit;
}

function* slicesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const end = sliceEnd(text, start + SLICE_LENGTH);
    yield text.slice(start, end);
    start = end;
  }
}

/** Gives a tokenizer a cache, and work in steps that are too short to stall the event loop. */
export function textCounter(tokenize: (text: string) => Count): (text: string) => Count {
  const countSlice = byContent(tokenize);
  return (text) => {
    if (text === '') return 0;
    return text.length > SLICE_LENGTH ? sum(slicesOf(text), countSlice) : countSlice(text);
  };
}
