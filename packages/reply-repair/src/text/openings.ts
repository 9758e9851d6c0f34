import type { StopReason } from '@turnout/core';
import { JsonScanner } from '@turnout/core/kit';
import { insideFence, parseBounded } from '../json.ts';
import { isFinished } from '../repairs.ts';
import { type Filter, Opening, prefillOf, type Say, type TextContext } from './filter.ts';

/** A longer prefill is not searched for repeats: no model continues with a copy of so much text by chance. */
const LONG_PREFILL = 1024;
/** A reply is read synchronously, so a longer one stays as it is. */
const MOST_CHARS = 1024 * 1024;
/** How far past the opening words a rule may still decide at once. */
const EARLY_CHARS = 64;

interface Rule {
  /** The words that a reply opens with when it needs this repair. */
  words: string;
  /** The text as it should be, if its start is enough to tell. Otherwise the whole text is held. */
  mendStart?: (opening: Opening) => string | undefined;
  /** The whole text as it should be, or nothing to leave it. */
  mendWhole?: (text: string, reason: StopReason) => string | undefined;
}

/** A reply that opens in any other way is held back only until that is clear. */
function whenOpening({ words, mendStart, mendWhole }: Rule, report: () => void, say: Say): Filter {
  const opening = new Opening(words);
  let matched: boolean | undefined;
  let isDone = false;
  function release(mended?: string): void {
    isDone = true;
    if (mended !== undefined) report();
    say(mended ?? opening.space + opening.text);
  }
  return {
    push(text) {
      if (isDone) return say(text);
      const isEarly = opening.text.length < words.length + EARLY_CHARS;
      if (matched) opening.text += text;
      else matched = opening.push(text);
      if (matched === undefined || !isEarly) return;
      const mended = matched ? mendStart?.(opening) : undefined;
      if (!matched || mended !== undefined || !mendWhole) release(mended);
    },
    isDone: () => isDone,
    end(reason) {
      if (!isDone && matched) release(mendWhole?.(opening.text, reason));
    },
    flush() {
      if (!isDone && (opening.text || opening.space)) release();
    },
  };
}

/** Takes structured output out of a code fence. */
export function codeFence({ request, report }: TextContext, say: Say): Filter | undefined {
  if (request.output_config?.format?.type !== 'json_schema') return undefined;
  function mendWhole(text: string, reason: StopReason): string | undefined {
    const json = isFinished(reason) ? insideFence(text) : undefined;
    return json !== undefined && parseBounded(json) !== undefined ? json : undefined;
  }
  return whenOpening({ words: '```', mendWhole }, () => report('codeFence'), say);
}

/** Whether a prefill may rightly be followed by more of the same, as a few digits or `ha ha` may. */
function cannotGoOnWithItself(words: string): boolean {
  if (words.length > LONG_PREFILL) return true;
  const repeats = (text: string): boolean => (text + text).indexOf(text, 1) < text.length;
  const isDistinct = words.length >= (/\p{L}/u.test(words) ? 3 : 8);
  return isDistinct && !repeats(words) && !repeats(`${words} `);
}

/** How many more brackets and tags a text opens than it closes. Only the tags with these names count. */
function depthOf(text: string, tags: readonly string[]): number {
  let depth = 0;
  const { depth: brackets } = new JsonScanner().push(text, (char) => {
    if (char === '(') depth++;
    else if (char === ')') depth--;
  });
  for (const [, closes, name = ''] of text.matchAll(/<(\/?)([\w:-]{1,64})/g)) {
    if (tags.includes(name)) depth += closes ? -1 : 1;
  }
  return depth + brackets;
}

/**
 * A prefill that leaves a bracket or a tag open may be followed by itself, as in a tree. A reply that continues it
 * closes more than it opens, and one that restarts it does not.
 */
function nestingRule(words: string, tags: readonly string[]): Rule {
  // In JSON, an object can follow only these marks.
  const mayNest = (text: string): boolean => !/^\{\s*"/.test(text) || /[[:,]$/.test(words);
  return {
    words,
    mendStart: ({ text }) => (mayNest(text) ? undefined : text.slice(words.length)),
    mendWhole(text, reason) {
      const isWhole = reason === 'stop_sequence' || isFinished(reason);
      return isWhole && text.length <= MOST_CHARS && depthOf(text, tags) >= 0
        ? text.slice(words.length)
        : undefined;
    },
  };
}

function prefillRule(words: string): Rule | undefined {
  const isShort = words.length <= LONG_PREFILL;
  const tags = isShort ? Array.from(words.matchAll(/<([\w:-]+)/g), ([, name]) => name as string) : [];
  if (isShort && depthOf(words, tags) > 0) return nestingRule(words, tags);
  if (!cannotGoOnWithItself(words)) return undefined;
  // After a space, one word may be there twice on purpose, as in "Bora Bora".
  const isSaidTwice = (space: string): boolean => space === ' ' && /^\p{L}+,?$/u.test(words);
  return {
    words,
    mendStart: ({ space, text }) => (isSaidTwice(space) ? undefined : text.slice(words.length)),
  };
}

/** Drops a prefill that the model wrote again, as it does on hosts that start a new message after it. */
export function prefill({ request, report }: TextContext, say: Say): Filter | undefined {
  const rule = prefillRule(prefillOf(request));
  return rule && whenOpening(rule, () => report('prefill'), say);
}
