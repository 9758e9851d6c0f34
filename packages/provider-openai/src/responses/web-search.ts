import type { BlockPart } from '@turnout/core';
import { lenient, serverToolId, type Wire } from '@turnout/core/kit';

/** Turns the hosted searches of one reply into Anthropic's server-tool blocks and citations. */
export class WebSearches {
  /** Fills the fields in which Anthropic has an opaque value, and marks the block as Turnout's. */
  readonly #tag: string;
  /** Titles by URL. */
  readonly #cited = new Map<string, string>();
  /** The searches that came with no list of sources. */
  readonly #unanswered: string[] = [];
  count = 0;

  constructor(tag: string) {
    this.#tag = tag;
  }

  /** The blocks of a finished `web_search_call`. */
  blocks(item: Wire): BlockPart[] {
    this.count++;
    const id = serverToolId();
    const action = lenient.record(item.action);
    const queries = Array.isArray(action.queries) ? action.queries.map(lenient.string).join('; ') : '';
    const query = lenient.string(action.query) || queries || lenient.string(action.url);
    const use: BlockPart = {
      type: 'block',
      block: { type: 'server_tool_use', id, name: 'web_search', input: {} },
      deltas: [{ type: 'input_json_delta', partial_json: JSON.stringify({ query }) }],
    };
    if (item.status === 'failed') {
      return [use, resultBlock(id, { type: 'web_search_tool_result_error', error_code: 'unavailable' })];
    }
    // Opening a page, or looking in one, has that page as its source.
    const sources = action.sources ?? (action.url ? [action] : undefined);
    if (!sources) {
      this.#unanswered.push(id);
      return [use];
    }
    const pages = lenient
      .records(sources)
      .map(({ url, title }) => [lenient.string(url), lenient.string(title)] as const);
    return [use, this.#results(id, new Map(pages))];
  }

  citation(annotation: Wire): Wire | undefined {
    const [url, title] = [lenient.string(annotation.url), lenient.string(annotation.title)];
    if (annotation.type !== 'url_citation' || !url) return undefined;
    this.#cited.set(url, title);
    return { type: 'web_search_result_location', url, title, cited_text: '', encrypted_index: this.#tag };
  }

  /** Where a host lists no sources, the pages that the answer cited are all that is known of them. */
  lateResults(): BlockPart[] {
    return this.#unanswered.map((id, index) => this.#results(id, index === 0 ? this.#cited : new Map()));
  }

  #results(id: string, pages: ReadonlyMap<string, string>): BlockPart {
    const results = [...pages]
      .filter(([url]) => url)
      .map(([url, title]) => ({
        type: 'web_search_result',
        url,
        title: title || url,
        encrypted_content: this.#tag,
        page_age: null,
      }));
    return resultBlock(id, results);
  }
}

function resultBlock(id: string, content: unknown): BlockPart {
  return { type: 'block', block: { type: 'web_search_tool_result', tool_use_id: id, content } };
}
