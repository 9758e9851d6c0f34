import { mergeUsage, promptTokens } from '../helpers/usage.ts';
import { CHARS_PER_TOKEN } from '../spec/limits.ts';
import type { Prompt, Usage } from '../spec/messages.ts';
import type { PromptSize } from './prompt-size.ts';

/** Only this much output is tokenized. The rest is estimated at the same tokens per character. */
const SAMPLE_CHARS = 256 * 1024;

/** The usage of one call: as reported, else as counted, else by the length of its text. */
export class Meter {
  readonly prompt: PromptSize;
  reported: Usage = mergeUsage();
  readonly #count: (prompt: Prompt) => Promise<number>;
  #sample = '';
  #outputChars = 0;

  /** `count` gives 0 when it cannot count. */
  constructor(prompt: PromptSize, count: (prompt: Prompt) => Promise<number>) {
    this.prompt = prompt;
    this.#count = count;
  }

  report(usage: Partial<Usage> | undefined): void {
    this.reported = mergeUsage(this.reported, usage);
  }

  /** Adds output: its text, or only its length where the text is not read. */
  add(output: string | number): void {
    this.#outputChars += typeof output === 'number' ? output : output.length;
    if (typeof output === 'string' && this.#sample.length < SAMPLE_CHARS) this.#sample += output;
  }

  /** Whether the upstream gave no size for the prompt. Zeros mean that too, unless the work is in `iterations`. */
  get estimated(): boolean {
    return promptTokens(this.reported) === 0 && !this.reported.iterations;
  }

  /** Whether the upstream has given any figure or output, and so has begun to work. */
  get hasBegun(): boolean {
    return !this.estimated || this.reported.output_tokens > 0 || this.#outputChars > 0;
  }

  /** What is known before the end, for `message_start`. */
  get soFar(): Usage {
    return this.estimated ? mergeUsage(this.reported, { input_tokens: this.prompt.tokens }) : this.reported;
  }

  /** `final` is what the finish reported. An output figure from before it is only a placeholder. */
  async total(final?: Partial<Usage>): Promise<Usage> {
    this.report(final);
    const { reported } = this;
    if (!this.estimated && !reported.iterations) this.prompt.remember(reported);
    const usage = this.estimated ? mergeUsage(reported, await this.prompt.usage()) : reported;
    if (final?.output_tokens || this.#outputChars === 0) return usage;
    return mergeUsage(usage, { output_tokens: Math.max(await this.#output(), reported.output_tokens) });
  }

  async #output(): Promise<number> {
    const content = this.#sample;
    const counted = content && (await this.#count({ messages: [{ role: 'assistant', content }] }));
    return Math.ceil(
      counted ? (counted * this.#outputChars) / content.length : this.#outputChars / CHARS_PER_TOKEN,
    );
  }
}
