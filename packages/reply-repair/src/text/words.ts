import { setImmediate as nextTurn } from 'node:timers/promises';
import { isOverdue, pacedMap } from '@turnout/core/kit';

/** How other notations write a character: as in source code, HTML, a URL or a terminal's colours. */
const ESCAPE = [
  /(?:\\u005c|\\x5c|\\|%5c|&#92;|&#x5c;|&bsol;){1,16}(?:u\{[\da-f]{1,6}\}|u[\da-f]{4}|x[\da-f]{2}|[0-7]{3}|[nrt])?/,
  /&(?:amp;){0,4}#?\w{1,32};/,
  /%(?:25){0,4}[\da-f]{2}/,
  // oxlint-disable-next-line no-control-regex -- A terminal's codes begin with this character.
  /\x1b\[[\d;]{0,32}[mk]|\[[\d;]{1,32}m/,
  /\ufffd/,
];
/** A word is a run of ASCII letters, a run of digits, or one letter of any other alphabet. */
const TOKEN = new RegExp(
  `(?<escape>${ESCAPE.map(({ source }) => source).join('|')})|[a-z]{1,64}|\\d{1,64}|\\p{L}`,
  'gu',
);
/**
 * Matches a character that continues a value, as after `ls` in `ls -la`, or after `build` in `build/tmp` and `build2`.
 */
const GOES_ON = /(?: --?|[/._-])[a-z]|[/._-]?\d/y;
/** A line break that may have cut a word in two. */
const WRAP = /^-?\r?\n$/;

/** The most that may stand between two words of a copy, such as a line's number, its file's name or a span of HTML. */
const MOST_GAP_CHARS = 500;
/** Only the start of a long call is compared. */
const MOST_WORDS = 256;
/** When a search takes more steps than this, the text counts as shown, which is the safe answer. */
const MOST_STEPS = 20_000_000;
const STEPS_PER_SLICE = 4096;
/** Text is normalised in slices, since a long run of accents takes quadratic time. */
const SLICE_CHARS = 4096;
/** No word or escape is longer. */
const TOKEN_CHARS = 128;

/** A text without the differences that a reader does not see or keep: case, invisible characters and accents' forms. */
function normalised(text: string): string {
  // A UTF-16 file that is read as UTF-8 has a NUL after each letter.
  return text
    .replace(/[\p{Cf}\0]/gu, '')
    .normalize()
    .toLowerCase();
}

function slicesOf(text: string): string[] {
  const length = Math.ceil(text.length / SLICE_CHARS);
  return Array.from({ length }, (_, at) => text.slice(at * SLICE_CHARS, (at + 1) * SLICE_CHARS));
}

/** The first words of a text, without one that the end of its first slice may have cut. */
function firstWords(text: string): string[] {
  const start = normalised(text.slice(0, SLICE_CHARS));
  const end = text.length > SLICE_CHARS ? start.length - TOKEN_CHARS : start.length;
  return [...wordsIn(start)]
    .flatMap(({ word, isJoined, end: wordEnd }) => (word && !isJoined && wordEnd <= end ? word : []))
    .slice(0, MOST_WORDS);
}

/** One word of the text that is looked for, and where the words up to it were last seen in order. */
interface Step {
  word: string;
  before: Step | undefined;
  /** How many words of the searched text had been read then. */
  count: number;
  /** The end of the last match after which other words may stand. */
  end: number;
}

/** Follows how much of one text has been seen in another, a word at a time. */
class Search {
  readonly #last: Step | undefined;
  /** The steps of each word, later ones first, so that one word of the searched text takes only one step. */
  readonly #steps = new Map<string, Step[]>();
  /** The steps of letters that an escape may stand for. */
  readonly #escapable: Step[] = [];

  constructor(text: string) {
    for (const word of firstWords(text)) {
      this.#last = { word, before: this.#last, count: -Infinity, end: -Infinity };
      this.#steps.set(word, [this.#last, ...(this.#steps.get(word) ?? [])]);
      if (word.charCodeAt(0) > 0x7f) this.#escapable.unshift(this.#last);
    }
  }

  get isFound(): boolean {
    return (this.#last?.count ?? 0) >= 0;
  }

  /** Takes the next word, or an escape, and returns the number of steps that this took. */
  take({ word, start, end, countBefore, count, goesOn }: Seen): number {
    const steps = word === undefined ? this.#escapable : (this.#steps.get(word) ?? []);
    for (const step of steps) {
      const { before } = step;
      if (before && before.count < countBefore && start - before.end > MOST_GAP_CHARS) continue;
      step.count = count;
      if (!goesOn) step.end = end;
    }
    return steps.length + 1;
  }
}

/** A word of the searched text, or with no `word` an escape. */
interface Seen {
  word: string | undefined;
  start: number;
  end: number;
  /** How many words there are before it, and up to its end. */
  countBefore: number;
  count: number;
  goesOn: boolean;
  /** Whether it is two words joined across a line break. */
  isJoined?: boolean;
}

function* wordsIn(text: string): Generator<Seen> {
  let last: Seen | undefined;
  for (const { 0: token, index: start, groups } of text.matchAll(TOKEN)) {
    const word = groups?.escape ? undefined : token;
    const countBefore = last?.count ?? 0;
    const end = start + token.length;
    GOES_ON.lastIndex = end;
    const count = countBefore + (word ? 1 : 0);
    const seen = { word, start, end, countBefore, count, goesOn: word !== undefined && GOES_ON.test(text) };
    yield seen;
    if (word && last?.word && WRAP.test(text.slice(last.end, start))) {
      yield {
        ...seen,
        word: last.word + word,
        start: last.start,
        countBefore: last.countBefore,
        isJoined: true,
      };
    }
    last = seen;
  }
}

/**
 * Whether a text contains one of the wanted texts in any form: all of its words, in order, and close together. Spacing,
 * punctuation and escapes are ignored, and other words may come between, unless they extend a value.
 */
export async function showsAny(shown: string, texts: readonly string[]): Promise<boolean> {
  const searches = await pacedMap(texts, (text) => new Search(text));
  const slices = await pacedMap(slicesOf(shown), normalised);
  let [steps, nextPause] = [0, STEPS_PER_SLICE];
  for (const seen of wordsIn(slices.join(''))) {
    for (const search of searches) {
      steps += search.take(seen);
      if (search.isFound || steps > MOST_STEPS) return true;
    }
    if (steps < nextPause) continue;
    nextPause = steps + STEPS_PER_SLICE;
    if (isOverdue()) await nextTurn();
  }
  return false;
}
