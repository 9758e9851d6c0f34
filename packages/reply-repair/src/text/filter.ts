import { type MessagesRequest, type Signatures, type StopReason, textOf } from '@turnout/core';
import type { Repairs, Report } from '../repairs.ts';

export interface TextContext {
  request: MessagesRequest;
  repairs: Repairs;
  report: Report;
  /** Seals the thinking that this model wrote in tags. */
  origin: Signatures;
  /** Whether the prompt may have shown the model one of these pieces of markup. */
  isCopied: (markups: readonly string[]) => Promise<boolean>;
}

/** Takes the next piece of a reply's text. */
export type Say = (text: string) => void;

/** One repair of a reply's text. It passes on whatever it does not hold back. */
export interface Filter {
  push: Say;
  /** Whether it has finished its work on this reply, and now only passes text on. */
  isDone(): boolean;
  /** The reply ends with this text, and holds no call. `flush` comes next. */
  end(reason: StopReason): void | Promise<void>;
  /** Passes on the text that it holds, because the text block has ended. */
  flush(): void;
}

/** Finds out whether a text opens with one of some phrases, after white space. Each character is looked at once. */
export class Opening {
  /** The white space before the phrase. */
  space = '';
  /** All that has come after that white space. */
  text = '';
  #phrases: readonly string[];

  constructor(...phrases: string[]) {
    this.#phrases = phrases;
  }

  /** Whether the text opens with a phrase, or `undefined` while it is too short to tell. */
  push(piece: string): boolean | undefined {
    const solid = this.text === '' ? piece.trimStart() : piece;
    const at = this.text.length;
    this.space += piece.slice(0, piece.length - solid.length);
    this.text += solid;
    this.#phrases = this.#phrases.filter((phrase) =>
      phrase.startsWith(solid.slice(0, phrase.length - at), at),
    );
    if (this.#phrases.length === 0) return false;
    return this.#phrases.some((phrase) => this.text.length >= phrase.length) || undefined;
  }
}

/** The start of the answer that the client wrote for the model, or an empty string. */
export function prefillOf({ messages }: MessagesRequest): string {
  const last = messages.at(-1);
  return last?.role === 'assistant' ? textOf(last.content).trim() : '';
}
