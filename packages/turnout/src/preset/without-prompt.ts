import type { MessagesRequest } from '@turnout/core';
import { isRecord, redact } from '@turnout/core/kit';

type Span = [start: number, end: number];

const LONGEST_MESSAGE = 500;
/** A run of this many characters that is in both the message and the prompt is taken for a quote. */
const LEAST_QUOTE = 20;
/** Searching more text than this would stall other turns. */
const LARGEST_PROMPT = 4_000_000;
const MARK = '[…]';

/** The values of these keys are the protocol's words, or encoded data. */
const NOT_PROSE = /^(type|role|name|id|tool_use_id|media_type|signature|cache_control|required|format)$/;
/** Text in quotes, and words with a digit or an `@`, such as an address or a card's number. Each may be short. */
const SUSPECT = /(?<!\w)(["'`])(.+?)\1(?!\w)|(?=[\w.+-]*[\d@])\w[\w.+@-]{4,}\w/g;
/** A host names a setting, or a value such as `none`, in quotes. A long prompt holds such words by chance. */
const SETTING = /^([a-z]{1,6}|temperature|thinking|reasoning|[a-z]+([_.][a-z]+)+)$/;
const ENCODED = /[\w+/=]{80,}/g;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

function collect(value: unknown, texts: string[]): void {
  if (typeof value === 'string') texts.push(value);
  else if (Array.isArray(value)) for (const item of value) collect(item, texts);
  else if (isRecord(value) && value.type !== 'base64') {
    for (const [key, inner] of Object.entries(value)) {
      // The keys of a tool's arguments are the tool's own, so a `name` among them may be a person's.
      if (key === 'input' && isRecord(inner)) collect(Object.values(inner), texts);
      else if (!NOT_PROSE.test(key)) collect(inner, texts);
    }
  }
}

/** A host quotes the prompt as JSON or as Python does, and sometimes twice over. */
function unescaped(message: string): string {
  return message.replace(/\\+(?:u([\da-f]{4})|([nrt"']))/gi, (_, code?: string, letter: string = '') =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[letter] ?? letter),
  );
}

/** From the first long run that the message shares with the prompt to the last, since short lines may lie between. */
function longQuote(message: string, prompt: string): Span[] {
  let [first, last] = [Infinity, 0];
  // A run is looked for at each word, and every ten characters in a script that has no spaces.
  for (const { index } of message.matchAll(/[\p{L}\p{N}]{1,10}/gu)) {
    if (index < last || index + LEAST_QUOTE > message.length) continue;
    const offset = prompt.indexOf(message.slice(index, index + LEAST_QUOTE)) - index;
    if (offset + index < 0) continue;
    let start = index;
    while (start > 0 && message[start - 1] === prompt[offset + start - 1]) start--;
    first = Math.min(first, start);
    last = index;
    while (last < message.length && message[last] === prompt[offset + last]) last++;
  }
  return last > 0 ? [[first, last]] : [];
}

function shortQuotes(message: string, prompt: string, texts: readonly string[]): Span[] {
  const isFromPrompt = (text: string): boolean =>
    // A host may shorten a long value to its two ends.
    text.split(/\.\.\.|…/).some((part) => part.length > 2 && !SETTING.test(part) && prompt.includes(part));
  const suspects = [...message.matchAll(SUSPECT)].flatMap(([found, , quoted]) =>
    [quoted ?? found, ...[...(quoted ?? '').matchAll(SUSPECT)].map(([inner]) => inner)].filter(isFromPrompt),
  );
  const wholeTexts = texts
    .map((text) => text.trim())
    .filter(({ length }) => length > 3 && length < 2 * LEAST_QUOTE);
  return [...new Set([...suspects, ...wholeTexts])].flatMap((text) => {
    const spans: Span[] = [];
    for (let at = message.indexOf(text); at >= 0; at = message.indexOf(text, at + text.length)) {
      spans.push([at, at + text.length]);
    }
    return spans;
  });
}

/** An error's message for the log: short, with no key, and with a mark in place of what it quotes of these requests. */
export function withoutPrompt(given: string, requests: readonly MessagesRequest[]): string {
  const texts: string[] = [];
  for (const { system, messages, tools } of new Set(requests)) collect([system, messages, tools], texts);
  // A little more than is shown, so that a quote which begins just before the cut is still found.
  const message = unescaped(redact(given.slice(0, 8 * LONGEST_MESSAGE)))
    .replace(ENCODED, MARK)
    .slice(0, LONGEST_MESSAGE + 2 * LEAST_QUOTE);
  if (texts.reduce((sum, { length }) => sum + length, 0) > LARGEST_PROMPT) {
    return message.replace(/[:"'`{[].*/s, ` ${MARK}`).slice(0, LONGEST_MESSAGE);
  }

  const prompt = texts.join('\0');
  const isHidden = new Uint8Array(message.length);
  for (const [start, end] of [...longQuote(message, prompt), ...shortQuotes(message, prompt, texts)]) {
    isHidden.fill(1, start, end);
  }
  return message
    .slice(0, LONGEST_MESSAGE)
    .replace(/./gs, (character, at: number) => (isHidden[at] ? (isHidden[at - 1] ? '' : MARK) : character));
}
