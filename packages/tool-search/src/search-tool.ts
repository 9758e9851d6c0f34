import { lenient } from '@turnout/core/kit';
import type { GatewayTool } from '@turnout/tool-loop/internal';
import { type Budget, SearchFailure } from './budget.ts';
import type { Catalog } from './catalog.ts';
import type { Variant } from './variants.ts';

export interface SearchSettings {
  catalog: Catalog;
  budget: Budget;
  maxResults: number | undefined;
}

/** Anthropic's default and bound for the `limit` of a search. */
const [USUAL_RESULTS, MOST_RESULTS] = [5, 10_000];

function limitOf({ limit }: Record<string, unknown>, maxResults: number | undefined): number {
  if (limit == null) return maxResults ?? USUAL_RESULTS;
  if (typeof limit !== 'number' || !Number.isInteger(limit) || limit < 1 || limit > MOST_RESULTS) {
    throw new SearchFailure(
      'invalid_tool_input',
      `Give "limit" as a whole number from 1 to ${MOST_RESULTS}.`,
    );
  }
  return Math.min(limit, maxResults ?? limit);
}

/** A search of the request's deferred tools, as the loop runs it. */
export function searchTool(name: string, variant: Variant, settings: SearchSettings): GatewayTool {
  const { catalog, budget, maxResults } = settings;

  async function search(input: Record<string, unknown>): Promise<object> {
    budget.beginSearch();
    // Claude's own calls in a history use either name, and a model may copy them.
    const query = lenient.string(input.pattern ?? input.query);
    if (query === '' || query.length > variant.mostChars) {
      throw new SearchFailure(
        'invalid_tool_input',
        `Give "${variant.argument}", of 1 to ${variant.mostChars} characters.`,
      );
    }
    const limit = limitOf(input, maxResults);
    const found = (await variant.search(query, catalog.searchable, budget)).slice(0, limit);
    const tool_references = found.map((tool) => ({ type: 'tool_reference', tool_name: tool.name }));
    return { type: 'tool_search_tool_search_result', tool_references };
  }

  return {
    name,
    resultType: 'tool_search_tool_result',
    meetsChoice: false,
    run: (input) =>
      search(input).catch((error: unknown) => {
        if (!(error instanceof SearchFailure)) throw error;
        return {
          type: 'tool_search_tool_result_error',
          error_code: error.code,
          error_message: error.message,
        };
      }),
    read(content) {
      const {
        error_code: code,
        error_message: message,
        tool_references: references,
      } = lenient.record(content);
      if (code) return { content: lenient.string(message) || lenient.string(code), is_error: true };
      const found = lenient.records(references).flatMap(({ tool_name }) => lenient.string(tool_name) || []);
      if (found.length === 0) return { content: 'No tool matches. A broader search may find one.' };
      return { content: found.map((tool_name) => ({ type: 'tool_reference', tool_name })) };
    },
    prepare: (request) => catalog.loadedFor(request),
    isSpent: () => budget.isSpent,
  };
}
