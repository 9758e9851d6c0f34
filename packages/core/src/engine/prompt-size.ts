import { LRUCache } from 'lru-cache';
import { lenient, type Wire } from '../helpers/lenient.ts';
import { mergeUsage, promptTokens } from '../helpers/usage.ts';
import { ATTRIBUTION_PREFIX } from '../history/blocks.ts';
import { fingerprint } from '../history/fingerprint.ts';
import { CHARS_PER_TOKEN } from '../spec/limits.ts';
import type { Prompt, Usage } from '../spec/messages.ts';
import { defined, isRecord } from '../spec/values.ts';

/** What is kept of a thread's last call. It holds figures, and no text. */
interface LastCall {
  messages: number;
  chars: number;
  /** Changes with the system text and the tools. */
  head: string;
  /** Our own count of its prompt, if one was made. */
  counted: number | undefined;
  usage: Usage;
}

export type LastCalls = LRUCache<string, LastCall>;

/** No host keeps a prompt in its cache for longer by default. */
const KEPT_MS = 60 * 60_000;
/** What an image or a file counts as where no counter looks into it. */
const FILE_CHARS = 1600 * CHARS_PER_TOKEN;

export function lastCalls(): LastCalls {
  return new LRUCache({ max: 2048, ttl: KEPT_MS, ttlResolution: 0 });
}

/** The length of the text in a value. It is the same whether text is a string or a block, with a cache mark or none. */
function charsOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  let chars = 0;
  if (Array.isArray(value)) for (const item of value) chars += charsOf(item);
  else if (isRecord(value)) {
    if (value.type === 'base64') return FILE_CHARS;
    for (const key in value) if (key !== 'type' && key !== 'cache_control') chars += charsOf(value[key]);
  }
  return chars;
}

/** The system texts and the tools that a host caches: not Claude Code's attribution line, and no deferred tool. */
function cachedHeadOf({ system, tools }: Prompt): [system: string[], tools: Wire[]] {
  const texts =
    typeof system === 'string' ? [system] : lenient.records(system).map(({ text }) => lenient.string(text));
  return [
    texts.filter((text) => !text.startsWith(ATTRIBUTION_PREFIX)),
    lenient.records(tools).filter((tool) => !tool.defer_loading),
  ];
}

/** The size of a call's prompt, for when the host has not said. */
export class PromptSize {
  /** The best estimate, and our own count. Both are 0 until `estimate` has resolved, or when nothing counts. */
  tokens = 0;
  counted: number | undefined;
  readonly #prompt: Prompt;
  readonly #count: (prompt: Prompt) => Promise<number>;
  readonly #thread: { calls: LastCalls; key: string } | undefined;
  readonly #last: LastCall | undefined;
  #lengths: number[] | undefined;
  #estimating: Promise<void> | undefined;

  /** `count` gives 0 when it cannot count. */
  constructor(
    prompt: Prompt,
    count: (prompt: Prompt) => Promise<number>,
    thread?: { calls: LastCalls; key: string },
  ) {
    this.#prompt = prompt;
    this.#count = count;
    this.#thread = thread;
    this.#last = thread?.calls.get(thread.key);
  }

  estimate(): Promise<void> {
    return (this.#estimating ??= this.#measure());
  }

  /**
   * The estimate, split as the host would bill it. What the thread's last call read from the cache or wrote to it is
   * there now, and a thread that wrote its last messages to the cache writes its new ones too. Its service
   * tier is taken to be the same as well.
   */
  async usage(): Promise<Partial<Usage>> {
    await this.estimate();
    const tokens = this.tokens || Math.ceil(this.#chars() / CHARS_PER_TOKEN);
    const last = this.#last?.usage ?? mergeUsage();
    const cached = last.cache_read_input_tokens + last.cache_creation_input_tokens;
    // A change of the system text or the tools loses all of the cache.
    const read = this.#last?.head === this.#head() ? Math.min(tokens, cached) : 0;
    const written = last.cache_creation_input_tokens > 0 ? Math.max(tokens - read - last.input_tokens, 0) : 0;
    return {
      input_tokens: tokens - read - written,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: written,
      ...defined({ service_tier: last.service_tier }),
    };
  }

  /** Keeps what the host reported, for the thread's next call. */
  remember(reported: Usage): void {
    if (!this.#thread) return;
    const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens, service_tier } = reported;
    const usage = mergeUsage({
      input_tokens,
      cache_read_input_tokens,
      cache_creation_input_tokens,
      service_tier,
    });
    const { counted } = this;
    const sizes = { messages: this.#messages.length, chars: this.#chars(), head: this.#head() };
    this.#thread.calls.set(this.#thread.key, { ...sizes, counted, usage });
  }

  /** On passthrough nothing has been checked. */
  get #messages(): Prompt['messages'] {
    return Array.isArray(this.#prompt.messages) ? this.#prompt.messages : [];
  }

  /** The tools count by their names and their length, since serialising them on every turn would cost too much. */
  #head(): string {
    const [system, tools] = cachedHeadOf(this.#prompt);
    const names = tools.map(({ name }) => lenient.string(name)).join();
    return [this.#chars(0), ...[names, ...system].map(fingerprint)].join();
  }

  /** The length of the prompt's text, up to so many messages. */
  #chars(messages = this.#messages.length): number {
    if (!this.#lengths) {
      let total = charsOf(cachedHeadOf(this.#prompt));
      this.#lengths = [total, ...this.#messages.map((message) => (total += charsOf(message)))];
    }
    return this.#lengths[messages] ?? 0;
  }

  /**
   * If the prompt has only grown, the host's last figure plus a count of the new messages is cheaper and more exact.
   */
  async #measure(): Promise<void> {
    const last = this.#last;
    if (!last || last.messages >= this.#messages.length || this.#chars(last.messages) !== last.chars) {
      this.tokens = this.counted = await this.#count(this.#prompt);
      return;
    }
    const messages = this.#messages.slice(last.messages);
    const added = (await this.#count({ messages })) || Math.ceil(charsOf(messages) / CHARS_PER_TOKEN);
    this.tokens = promptTokens(last.usage) + added;
    this.counted = last.counted && last.counted + added;
  }
}
