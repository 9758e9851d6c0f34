const HEAD_CHARS = 64;
const TAIL_CHARS = 12;
/** A fence may stand in a list or a quotation. */
const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}|~{3,})(.*)/;
const QUOTED_LINE = /^(?: {0,3}>| {4}|\t)/;
/** The end of a sentence, or a colon with no space after it, where a model goes straight on to its call. */
const BREAK = /(?:(?<!\be\.g|\bi\.e)[.!?。！？] *|[:：])$/;
const END_OF_MARKUP = /[>}\]]/;

/** Follows a reply's Markdown just enough to tell whether what comes next would be quoted. */
export class Quoting {
  #fence = '';
  /** The two ends of the line so far. Nothing between them matters but its backticks. */
  #head = '';
  #tail = '';
  #inCode = false;
  /** Most replies hold no markup, so text is read only when the question is asked. */
  #unread = '';
  /** The last character that is not white space. */
  #last = '';
  #lastTagWasQuoted = false;

  /** Records that a tag opens here. Returns true if the model is making a call, and false if it is quoting markup. */
  opensCall(): boolean {
    this.#read(this.#unread);
    this.#last = this.#unread.trimEnd().at(-1) ?? this.#last;
    this.#unread = '';
    // Quoted markup may span lines, and its later tags are quoted too.
    const goesOn = this.#lastTagWasQuoted && END_OF_MARKUP.test(this.#last);
    this.#lastTagWasQuoted = goesOn || !this.#isFree;
    return !this.#lastTagWasQuoted;
  }

  get #isFree(): boolean {
    if (this.#fence || this.#inCode || QUOTED_LINE.test(this.#head) || FENCE.test(this.#head)) return false;
    return this.#head.trim() === '' || BREAK.test(this.#tail);
  }

  add(text: string): void {
    this.#unread += text;
  }

  #read(text: string): void {
    let start = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      this.#extend(text.slice(start, end));
      this.#endLine();
      start = end + 1;
    }
    this.#extend(text.slice(start));
  }

  #extend(text: string): void {
    if (this.#head.length < HEAD_CHARS) this.#head += text.slice(0, HEAD_CHARS - this.#head.length);
    this.#tail = (this.#tail + text).slice(-TAIL_CHARS);
    for (let at = text.indexOf('`'); at >= 0; at = text.indexOf('`', at + 1)) this.#inCode = !this.#inCode;
  }

  #endLine(): void {
    const [, marks, rest = ''] = FENCE.exec(this.#head) ?? [];
    if (this.#fence) {
      if (marks?.startsWith(this.#fence) && rest.trim() === '') this.#fence = '';
    } else if (marks && !rest.includes('`')) this.#fence = marks;
    // Models also open a fence at the end of a sentence.
    else if (this.#inCode) this.#fence = /(`{3,})\w*\s*$/.exec(this.#tail)?.[1] ?? '';
    this.#head = this.#tail = '';
    this.#inCode = false;
  }
}
