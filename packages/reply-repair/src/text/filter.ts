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

/** One repair of text. It says what it does not hold back. */
export interface Filter {
  push: Say;
  /** Whether it has done all that it can do in this reply, and only passes text on. */
  isDone(): boolean;
  /** The reply ends with this text, and holds no call. `flush` comes next. */
  end(reason: StopReason): void | Promise<void>;
  /** Gives up what it holds, since something else follows the text, or nothing does. */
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

  /** Whether it does, or nothing while it still may. */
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
