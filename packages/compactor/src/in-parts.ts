import type { MessagesRequest, TokenCounter } from '@turnout/core';
import { CHARS_PER_TOKEN } from '@turnout/core/middleware';
import { partPrompt } from './prompts.ts';
import { type Outcome, type Summariser, TOO_LARGE } from './summariser.ts';

/** The most summary calls for one request, which bounds what it can spend. */
const MOST_CALLS = 64;
const SMALLEST_WINDOW = 1024;

export interface PartsJob {
  transcript: string;
  prompt: string;
  /** The fields of each summary call, apart from its messages. */
  base: Omit<MessagesRequest, 'messages'> & { model: string; max_tokens: number };
  /** The summariser's window, or a guess that is halved at each overflow. */
  window: number;
  count: TokenCounter;
}

/** The longest prefix of `text` that has at most `budget` tokens. */
async function headOf(text: string, budget: number, count: TokenCounter): Promise<string> {
  for (let length = Math.min(text.length, Math.floor(budget * CHARS_PER_TOKEN)); ; ) {
    const splitsPair = (text.codePointAt(length - 1) ?? 0) > 0xffff;
    const head = text.slice(0, splitsPair ? length + 1 : length);
    const tokens = await count({ messages: [{ role: 'user', content: head }] });
    if (tokens <= budget || length <= 1) return head;
    length = Math.max(1, Math.floor((0.95 * length * budget) / tokens));
  }
}

/**
 * Summarises a transcript a stretch at a time, each call taking in the summary so far. Half of the window is
 * for the stretch, and a quarter each for that summary and the new one.
 */
export async function summariseInParts(summariser: Summariser, job: PartsJob): Promise<Outcome> {
  const { base, prompt, count } = job;
  let { transcript: rest, window } = job;
  let summary: string | undefined;
  for (let callsLeft = MOST_CALLS; window >= SMALLEST_WINDOW; callsLeft--) {
    // Give up before paying for calls that cannot reach the end.
    if (rest.length > callsLeft * (window / 2) * CHARS_PER_TOKEN) break;
    const part = await headOf(rest, window / 2, count);
    const last = part.length === rest.length;
    const outcome = await summariser.ask({
      ...base,
      max_tokens: Math.min(base.max_tokens, Math.floor(window / 4)),
      messages: [{ role: 'user', content: partPrompt(summary, part, last, prompt) }],
    });
    if (outcome.reason === TOO_LARGE) {
      window = outcome.window && outcome.window < window ? outcome.window : window / 2;
    } else if (last || !outcome.summary) return outcome;
    else {
      summary = outcome.summary;
      rest = rest.slice(part.length);
    }
  }
  return { reason: TOO_LARGE };
}
