import type { Logger, MessagesRequest, TokenCounter } from '@turnout/core';
import { asSent } from '@turnout/core/internal';
import type { Call } from '../trace.ts';
import { type Outline, outlineOf } from './outline.ts';
import { type Tally, tallyOf } from './tally.ts';

const NO_PROMPT: MessagesRequest = { model: '', messages: [] };

export interface Measured {
  outline: Outline;
  tally: Tally | undefined;
}

/** Reduces the prompt of a call to hashes and counts. */
export async function measure(call: Call, count: TokenCounter, log: Logger): Promise<Measured> {
  const request = call.request && asSent(call.request, call.facts);
  const outline = await outlineOf(request ?? NO_PROMPT, call.route === 'passthrough');
  try {
    return { outline, tally: request && (await tallyOf(request, count)) };
  } catch {
    // The error's own message might quote the prompt.
    log.debug('The inspector could not count a prompt: it is malformed, or the counter failed.');
    return { outline, tally: undefined };
  }
}
