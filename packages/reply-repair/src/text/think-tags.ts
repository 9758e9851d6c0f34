import type { ContentBlock, Message, Signatures } from '@turnout/core';
import { lenient, mapChanged, type Wire } from '@turnout/core/kit';
import { type Emit, isFinished } from '../repairs.ts';
import { type Filter, Opening, type Say, type TextContext } from './filter.ts';

type Pair = readonly [open: string, close: string];

const THINK: Pair = ['<think>', '</think>'];
/** The tokens that models are trained to reason in. `<thinking>` is not among them, since prompts often ask for it. */
const PAIRS: readonly Pair[] = [
  THINK,
  ['[THINK]', '[/THINK]'], // Mistral
  ['◁think▷', '◁/think▷'], // Kimi
  ['<seed:think>', '</seed:think>'], // Seed
  ['<|channel>thought', '<channel|>'], // Gemma
];
const OPENERS = PAIRS.map(([open]) => open);
const BLOCK_ID = 'think-tags';

/** How a sentence goes on after a word, as in "<think> is a tag". Reasoning and answers begin otherwise. */
const SENTENCE_GOES_ON = /^(?:[,.:;…)/'’，。、]| [^\p{Lu}\s])/u;
/**
 * The same in Chinese, Japanese and Korean, which put no space there: their particles, and how "is" and "tag" begin.
 * An answer may begin so too, so this counts only when it follows both tags.
 */
const UNSPACED_GOES_ON = /^[是和与则之标はとがをのタ는은와과태]/;

/** Whether a sentence goes on with this text, or nothing while the text is too short to tell. */
function goesOn(text: string): boolean | undefined {
  return text === '' || text === ' ' ? undefined : SENTENCE_GOES_ON.test(text);
}

/** The same for tags with words between them. Those are reasoning, unless they are plainly the subject of a sentence. */
function isSubject(text: string): boolean | undefined {
  return /^( [a-z]{0,4})?$/.test(text) ? undefined : /^ (is|are|tags?) /.test(text);
}

/** The length of a text without an ending that could become this tag. */
function startOfPartialTag(text: string, tag: string): number {
  const at = text.lastIndexOf(tag.charAt(0));
  return at >= 0 && tag.startsWith(text.slice(at)) ? at : text.length;
}

/** `opened` and `closed` wait for the first characters after a tag. */
type Stage = 'before' | 'opened' | 'inside' | 'closed' | 'after' | 'done';

/**
 * Turns reasoning tags that open a reply into a thinking block, unless the tag is a word of the answer. The
 * signature keeps the white space `before` and `after` the tags, and the opening `tag` unless it is `<think>`. Saved
 * conversations hold it: see `docs/reference/formats.md`.
 */
export function thinkTags({ origin, report }: TextContext, say: Say, emit: Emit): Filter {
  const opening = new Opening(...OPENERS);
  let [opener, closer] = THINK;
  let stage: Stage = 'before';
  /** All the text so far, in case it turns out to be the answer. */
  let written = '';
  /** Reasoning that has not been sent, and later the white space after the closing tag. */
  let unsent = '';
  /** What may be the start of the closing tag, or the first characters after a tag. */
  let held = '';
  /** The opening tag may be a word of a sentence, so nothing is sent until the closing tag decides that. */
  let isDoubtful = false;
  let isOneLine = true;
  let hasThought = false;
  let hasWords = false;

  function think(text: string): void {
    hasThought ||= text.trim() !== '';
    hasWords ||= /[\p{L}\d]/u.test(text);
    isOneLine &&= !text.includes('\n');
    unsent += text;
    // Tags with only white space in them make no block.
    if (!hasThought || isDoubtful) return;
    emit({ type: 'thinking', id: BLOCK_ID, text: unsent });
    unsent = '';
  }

  /** Settles that the tags held reasoning. */
  function accept(): void {
    isDoubtful = false;
    think('');
    unsent = '';
    stage = 'after';
    report('thinkTags');
  }

  /** Settles that the tag was a word of the answer. Thinking that was sent gets no signature, so it never goes back. */
  function reject(): void {
    stage = 'done';
    say(written);
  }

  function sign(): void {
    const tag = opener === THINK[0] ? undefined : opener;
    const signature = origin.seal(JSON.stringify({ before: opening.space, after: unsent, tag }));
    if (hasThought) emit({ type: 'thinking', id: BLOCK_ID, signature });
    stage = 'done';
  }

  /** Moves to a stage, and gives it the text that is left. */
  function enter(next: Stage, text: string): void {
    [stage, held] = [next, ''];
    steps[next](text);
  }

  const steps: Record<Stage, Say> = {
    before(piece) {
      const opens = opening.push(piece);
      if (opens === false) reject();
      if (!opens) return;
      [opener, closer] = PAIRS.find(([open]) => opening.text.startsWith(open)) ?? THINK;
      enter('opened', opening.text.slice(opener.length));
    },
    opened(piece) {
      held += piece;
      const isWord = UNSPACED_GOES_ON.test(held) || goesOn(held);
      if (isWord === undefined) return;
      isDoubtful = isWord;
      enter('inside', held);
    },
    inside(piece) {
      const text = held + piece;
      const close = text.indexOf(closer);
      const end = close >= 0 ? close : startOfPartialTag(text, closer);
      think(text.slice(0, end));
      held = text.slice(end);
      if (close >= 0) enter('closed', held.slice(closer.length));
    },
    closed(piece) {
      held += piece;
      if (isDoubtful && UNSPACED_GOES_ON.test(held)) return reject();
      const isWord = isDoubtful || (isOneLine && !hasWords) ? goesOn(held) : isOneLine && isSubject(held);
      if (isWord === undefined) return;
      if (isWord) return reject();
      accept();
      enter('after', held);
    },
    after(piece) {
      const answer = piece.trimStart();
      unsent += piece.slice(0, piece.length - answer.length);
      if (answer === '') return;
      sign();
      say(answer);
    },
    done: say,
  };

  return {
    push(piece) {
      if (stage !== 'done') written += piece;
      steps[stage](piece);
    },
    isDone: () => stage === 'done',
    end(reason) {
      // If the reply ends with the tag still open, the text was the answer and not reasoning.
      const isAnswer = stage === 'inside' || (stage === 'closed' && isDoubtful);
      if (isAnswer && isFinished(reason)) reject();
    },
    flush() {
      if (stage === 'done') return;
      if (stage === 'before' || stage === 'opened' || (stage === 'inside' && isDoubtful)) return reject();
      if (stage === 'inside') think(held);
      const rest = stage === 'closed' ? held : '';
      if (stage !== 'after') accept();
      enter('after', rest);
      if (rest.trim() === '') sign();
    },
  };
}

/** The history with this model's thinking back in its tags, as the host sent it. With none it is the same array. */
export function withTagsRestored(messages: Message[], origin: Signatures): Message[] {
  const isTagged = (block: ContentBlock): boolean =>
    block.type === 'thinking' && block.thinking !== '' && origin.open(block.signature) !== undefined;
  const holdsTagged = ({ role, content }: Message): boolean =>
    role === 'assistant' && Array.isArray(content) && content.some(isTagged);

  function inTags({ thinking, signature }: Wire): string {
    const { before, after, tag } = lenient.record(lenient.json(origin.open(signature as string) ?? ''));
    // The payload comes from the client, and must not add words.
    const blank = (text: unknown): string => (typeof text === 'string' && text.trim() === '' ? text : '');
    const [opener, closer] = PAIRS.find(([open]) => open === tag) ?? THINK;
    return `${blank(before)}${opener}${thinking as string}${closer}${blank(after)}`;
  }
  // The tags join the text that follows, because providers put a paragraph break between two blocks.
  const restore = (block: ContentBlock, at: number, blocks: ContentBlock[]): ContentBlock | never[] => {
    const previous = blocks[at - 1];
    if (isTagged(block)) return blocks[at + 1]?.type === 'text' ? [] : { type: 'text', text: inTags(block) };
    if (block.type !== 'text' || !previous || !isTagged(previous)) return block;
    return { ...block, text: inTags(previous) + block.text };
  };
  return mapChanged(messages, (message) =>
    holdsTagged(message)
      ? { ...message, content: (message.content as ContentBlock[]).flatMap(restore) }
      : message,
  );
}
