import { mergeUsage, promptTokens } from '../helpers/usage.ts';
import type { TokenCounter } from '../spec/exchange.ts';
import type { Prompt, Usage } from '../spec/messages.ts';
import type { ContentPart } from '../spec/parts.ts';
import type { Logger } from '../spec/provider.ts';
import { messageOf } from '../spec/values.ts';

/** Past this much output, the rest is taken to be as dense as the sample. */
const SAMPLE_CHARS = 256 * 1024;
/** A prompt of this size that is reported as less than this share was cut: no two tokenizers differ so much. */
const [LARGE_PROMPT, LEAST_SHARE] = [4096, 0.4];

/** The usage of one call: as reported, else as counted, else 0. */
export class Meter {
  readonly #count: (prompt: Prompt) => Promise<number>;
  #reported: Usage = mergeUsage();
  #estimate = 0;
  #estimating: Promise<void> | undefined;
  #sample = '';
  #outputChars = 0;

  constructor(count: TokenCounter | undefined, log: Logger) {
    // A counter that fails must not fail the turn, so its count is then 0.
    this.#count = async (prompt) => {
      try {
        return (await count?.(prompt)) ?? 0;
      } catch (error) {
        log.warn(`The token counter failed: ${messageOf(error)}`);
        return 0;
      }
    };
  }

  estimate(prompt: Prompt): Promise<void> {
    this.#estimating = this.#count(prompt).then((tokens) => {
      this.#estimate = tokens;
    });
    return this.#estimating;
  }

  report(usage: Partial<Usage> | undefined): void {
    this.#reported = mergeUsage(this.#reported, usage);
  }

  add(part: ContentPart): void {
    if (part.type === 'block') return;
    const text = (part.type === 'tool_call' ? part.arguments : part.text) ?? '';
    this.#outputChars += text.length;
    if (this.#sample.length < SAMPLE_CHARS) this.#sample += text;
  }

  /** Whether the upstream gave no size for the prompt. Zeros mean that too, unless the work is in `iterations`. */
  get estimated(): boolean {
    return promptTokens(this.#reported) === 0 && !this.#reported.iterations;
  }

  /** Whether the upstream has given any figure, and so has begun to work. */
  get hasFigures(): boolean {
    return !this.estimated || this.#outputChars > 0;
  }

  /** The two sizes of a large prompt that the upstream reports as a small share of our count. */
  get shortfall(): { reported: number; counted: number } | undefined {
    const reported = promptTokens(this.#reported);
    const counted = this.#estimate;
    const isShort = reported > 0 && counted >= LARGE_PROMPT && reported < counted * LEAST_SHARE;
    return isShort && !this.#reported.iterations ? { reported, counted } : undefined;
  }

  get usage(): Usage {
    return this.estimated ? mergeUsage(this.#reported, { input_tokens: this.#estimate }) : this.#reported;
  }

  /** `final` is what the finish reported. An output figure from before it is only a placeholder. */
  async total(final: Partial<Usage> | undefined): Promise<Usage> {
    this.report(final);
    await this.#estimating;
    if (final?.output_tokens || this.#sample === '') return this.usage;
    const counted = await this.#count({ messages: [{ role: 'assistant', content: this.#sample }] });
    const output = (counted * this.#outputChars) / this.#sample.length;
    return mergeUsage(this.usage, { output_tokens: Math.max(output, this.#reported.output_tokens) });
  }
}
