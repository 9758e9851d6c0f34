import type { Exchange } from '@turnout/core';
import { lenient } from '@turnout/core/kit';
import type { Reading } from '../memory.ts';
import { queue } from '../queue.ts';
import { extract } from './extract.ts';
import { pdfText, unreadPdf } from './pdf-text.ts';

export interface PdfLimits {
  maxPages: number;
  maxPdfBytes: number;
  timeoutMs: number;
}

/** About a million tokens, which is the largest window. */
const MAX_CHARS = 4_000_000;
/** A turn begins no more PDFs after it has spent this many times the limit for one. Later turns do the rest. */
const TIMEOUTS_PER_TURN = 2;
/** For the whole process, since it bounds the cores and the memory that PDFs take. */
const threads = queue(2);

/** Reads the PDFs of one attempt, one after the other, so that other turns get a thread in between. */
export function pdfReader(exchange: Exchange, limits: PdfLimits): (base64: string) => Promise<Reading> {
  const { maxPages, maxPdfBytes, timeoutMs } = limits;
  const inTurn = queue(1);
  let spentMs = 0;

  async function read(base64: string): Promise<Reading> {
    if (spentMs >= TIMEOUTS_PER_TURN * timeoutMs) {
      return { ...unreadPdf('there were too many PDFs to read in one turn'), failure: 'passing' };
    }
    const start = performance.now();
    try {
      const extracted = await extract({ base64, maxPages, maxChars: MAX_CHARS }, timeoutMs, exchange.signal);
      return { ...pdfText(extracted), failure: extracted.end === 'time' ? 'lasting' : undefined };
    } catch (error) {
      if (exchange.signal.aborted) throw error;
      exchange.log.error(
        `media: the thread that reads PDFs failed: ${lenient.message(error)}. ` +
          'If this is a bundle, leave turnout out of it.',
      );
      return { ...unreadPdf('the gateway could not read the PDF'), failure: 'lasting' };
    } finally {
      spentMs += performance.now() - start;
    }
  }

  return async (base64) =>
    Buffer.byteLength(base64, 'base64') > maxPdfBytes
      ? unreadPdf('the PDF is too large')
      : inTurn(() => threads(() => read(base64)));
}
