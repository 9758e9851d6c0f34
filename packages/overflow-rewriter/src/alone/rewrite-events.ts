import { eventReader, LIMITS } from '@turnout/core/overflow';
import { errorOfEvent, type Rewrite } from './judge.ts';

const BLANK_LINE = /\n\r?\n|\r\r/g;
/** Matches only real error fields: in a model's text, the quotation marks would be escaped. */
const MAY_BE_ERROR = /"error"|^event: ?error/m;

function rewriteEvent(raw: string, rewrite: Rewrite): string {
  if (raw.length + 2 > LIMITS.eventBytes || !MAY_BE_ERROR.test(raw)) return raw;
  const [event] = eventReader()(Buffer.from(`${raw}\n\n`, 'latin1'));
  const error = event && errorOfEvent(event);
  const rewritten = error && rewrite(error);
  return rewritten ? `event: error\ndata: ${JSON.stringify(rewritten)}\n\n` : raw;
}

/**
 * Returns a function that passes a stream's chunks on unchanged, except for overflow events. It holds back only an
 * unfinished event. Bytes are handled as Latin-1, so that decoding changes none.
 */
export function eventRewriter(rewrite: Rewrite): (chunk: Buffer, ended: boolean) => Buffer {
  let unfinished = '';
  // A blank line may begin in the chunk before.
  let tail = '';
  return (chunk, ended) => {
    const text = tail + chunk.toString('latin1');
    let start = tail.length;
    let output = '';
    let lastEnd = 0;
    for (const blank of text.matchAll(BLANK_LINE)) {
      lastEnd = blank.index + blank[0].length;
      output += rewriteEvent(unfinished + text.slice(start, lastEnd), rewrite);
      unfinished = '';
      start = lastEnd;
    }
    unfinished += text.slice(start);
    tail = text.slice(lastEnd).slice(-2);
    if (ended || unfinished.length > LIMITS.eventBytes) {
      output += rewriteEvent(unfinished, rewrite);
      unfinished = '';
    }
    return Buffer.from(output, 'latin1');
  };
}
