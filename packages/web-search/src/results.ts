import { type ContentBlock, type Message, signatures } from '@turnout/core';
import { lenient, type Wire } from '@turnout/core/kit';
import type { DomainRules } from './domains.ts';

// Saved conversations hold a page's text in `encrypted_content`. Read `docs/reference/formats.md` first.
const origin = signatures('web-search', '');
const VERSION_1 = '1.';

const MOST_CHARS = { url: 2048, title: 300, age: 64, text: 4000 };
/** The most results of one search that are read, however many the engine returns. */
const MOST_CANDIDATES = 200;

const ADVICE: Record<string, string> = {
  max_uses_exceeded: 'No more searches are allowed. Answer with what you have found.',
  invalid_tool_input: 'Give the search as "query".',
  query_too_long: 'Write a shorter query.',
};

/**
 * Trims and shortens a text. A cut can split a surrogate pair, whose remaining half is dropped because some hosts
 * refuse it.
 */
const cut = (value: unknown, chars: number): string =>
  lenient
    .string(value)
    .trim()
    .slice(0, chars)
    .replace(/\p{Surrogate}/gu, '');

/** An engine's results as `web_search_result` blocks: each page once, and only those that the rules admit. */
export function resultBlocks(results: readonly unknown[], rules: DomainRules): Wire[] {
  const blocks = new Map<string, Wire>();
  for (const result of lenient.records(results.slice(0, MOST_CANDIDATES))) {
    const url = URL.parse(lenient.string(result.url));
    if (!url || !/^https?:$/.test(url.protocol) || url.href.length > MOST_CHARS.url) continue;
    if (blocks.has(url.href) || !rules.admits(url)) continue;
    const text = cut(result.snippet ?? result.content ?? result.text, MOST_CHARS.text);
    blocks.set(url.href, {
      type: 'web_search_result',
      url: url.href,
      title: cut(result.title, MOST_CHARS.title) || url.href,
      encrypted_content: origin.seal(VERSION_1 + text),
      page_age: cut(result.pageAge, MOST_CHARS.age) || null,
    });
  }
  return [...blocks.values()];
}

/** The text of a page. Another host's result has none that can be read. */
function textIn({ encrypted_content: sealed }: Wire): string | undefined {
  const payload = origin.open(lenient.string(sealed));
  return payload?.startsWith(VERSION_1) ? payload.slice(VERSION_1.length) : undefined;
}

/**
 * What a model reads of a result block's content. Each page is one line of JSON, so its text cannot pose as
 * another page.
 */
export function resultText(content: unknown): string {
  if (!Array.isArray(content)) {
    const code = lenient.string(lenient.record(content).error_code);
    return `The search failed: ${code}. ${Object.hasOwn(ADVICE, code) ? ADVICE[code] : ''}`.trim();
  }
  const pages = lenient.records(content).map((page) => {
    const { title, url, page_age: age } = page;
    return JSON.stringify({ title, url, age: age ?? undefined, text: textIn(page) || undefined });
  });
  return pages.join('\n') || 'The search found nothing.';
}

function holdsPages({ type, content }: ContentBlock): boolean {
  return (
    type === 'web_search_tool_result' && lenient.records(content).some((page) => textIn(page) !== undefined)
  );
}

/** For a request whose searches the gateway does not run: its earlier searches as text, so their pages stay known. */
export function withSearchesAsText(messages: Message[]): Message[] {
  const affected = ({ content }: Message): boolean => Array.isArray(content) && content.some(holdsPages);
  if (!messages.some(affected)) return messages;
  return messages.map((message) => {
    if (!affected(message)) return message;
    const blocks = message.content as ContentBlock[];
    const ids = new Set(blocks.filter(holdsPages).map((block) => block.tool_use_id));
    const content = blocks.map((block): ContentBlock => {
      const isCall = block.type === 'server_tool_use' && ids.has(block.id);
      if (!isCall && !holdsPages(block)) return block;
      const text = isCall
        ? `[Web search: ${JSON.stringify(block.input)}]`
        : `[Web search results]\n${resultText(block.content)}`;
      return { type: 'text', text, ...(block.cache_control ? { cache_control: block.cache_control } : {}) };
    });
    return { ...message, content };
  });
}
