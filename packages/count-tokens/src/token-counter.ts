import type { ContentBlock, Message, TokenCounter, Tool } from '@turnout/core';
import { checkOptions, optionsSchema, RecentObjects } from '@turnout/core/middleware';
import * as v from 'valibot';
import { byContent, byIdentity } from './caches.ts';
import { blockItems, bulkOf, type Item, MESSAGE_FRAMING, toolItems } from './items.ts';
import { mediaTokens } from './media/count-media.ts';
import { countO200k } from './o200k/count.ts';
import { type Count, sum } from './pace.ts';
import { type Tokenizer, textCounter } from './text-counter.ts';

export interface TokenCounterOptions {
  /** Counts plain text in place of o200k_base. Its results are cached. */
  tokenizer?: Tokenizer;
}

/** A larger block or tool is not hashed in one go: its text is cached by the slice, and its images need no hash. */
const BULKY = 256 * 1024;

const schema = optionsSchema({ tokenizer: v.optional(v.function()) });

function cached<T extends ContentBlock | Tool>(costOf: (item: T) => Count): (item: T) => Count {
  const [usual, bulky] = [byContent(costOf), byIdentity(costOf)];
  return (item) => (bulkOf(item) > BULKY ? bulky : usual)(item);
}

function promptCounter(tokenize: (text: string) => Count): TokenCounter {
  const countText = textCounter(tokenize);
  const countItem = (item: Item): Count => {
    if (typeof item === 'string') return countText(item);
    return typeof item === 'number' ? item : mediaTokens(item);
  };
  const countTool = cached((tool: Tool) => sum(toolItems(tool), countItem));
  const countBlock = cached((block: ContentBlock) => sum(blockItems(block), countItem));
  const countContent = (content: Message['content'] | null): Count =>
    typeof content === 'string' ? countText(content) : sum(content ?? [], countBlock);
  const countMessage = byIdentity((message: Message) => countContent(message.content), new RecentObjects());

  return async ({ system, tools, messages }) => {
    let total = messages.length * MESSAGE_FRAMING;
    if (system) total += await countContent(system);
    if (tools) total += await sum(tools, countTool);
    return total + (await sum(messages, countMessage));
  };
}

/** Wraps a user's function, so that a result which is no count raises an error that names it. */
export function checked<T>(name: string, count: (input: T) => Count): (input: T) => Promise<number> {
  return async (input) => {
    const result: unknown = await count(input);
    if (typeof result === 'number' && Number.isFinite(result) && result >= 0) return Math.ceil(result);
    const found = typeof result === 'number' ? result : `a value of type ${typeof result}`;
    throw new TypeError(`The ${name} must return a number of tokens, but it returned ${found}.`);
  };
}

const defaultCounter = promptCounter(countO200k);

/**
 * A function that counts the tokens of a prompt. All counters with no `tokenizer` share one vocabulary and
 * one cache. Counts are remembered by object, so replace a message or a block rather than change it.
 *
 * @example
 * const tokens = await tokenCounter()({ messages: [{ role: 'user', content: 'Hello' }] });
 */
export function tokenCounter(options: TokenCounterOptions = {}): TokenCounter {
  checkOptions('tokenCounter', schema, options);
  return options.tokenizer ? promptCounter(checked('tokenizer', options.tokenizer)) : defaultCounter;
}
